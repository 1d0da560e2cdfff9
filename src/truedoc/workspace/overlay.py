"""A file tree with unsaved content on top: an editor's buffers, or fixes that are not yet written."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping

from truedoc.queries.project import Differences, Kind
from truedoc.text.paths import with_folders
from truedoc.workspace.git import GitAnswer
from truedoc.workspace.tree import FileTree, require_size_within_limit


class OverlayTree:
    def __init__(self, below: FileTree, contents: Mapping[str, bytes]) -> None:
        """A path of `contents` need not exist below. Content shows through every symbolic link to its file."""
        self._below = below
        self._contents = {below.real_path(path) or path: data for path, data in contents.items()}
        absent = (path for path in self._contents if below.kind(path) is None)
        self._added = sorted(path for path in absent if not self._is_excluded_here(path))
        self._added_in: defaultdict[str, set[str]] = defaultdict(set)
        for path in self._added:
            while path:
                path, _, name = path.rpartition("/")
                self._added_in[path].add(name)

    def _is_excluded_here(self, path: str) -> bool:
        """Whether it is on the disk already, where git leaves it out. Opening it adds nothing to the project."""
        is_local = not with_folders([path]).isdisjoint(self._below.differences().local_only)
        return is_local and bool(self._below.stamp(path))

    def files(self) -> tuple[str, ...]:
        files = self._below.files()
        return tuple(sorted({*files, *self._added})) if self._added else files

    def kind(self, path: str) -> Kind | None:
        if path in self._contents:
            return "file"
        return "folder" if path in self._added_in else self._below.kind(path)

    def listing(self, folder: str) -> tuple[str, ...]:
        names = self._below.listing(folder)
        return tuple(sorted(self._added_in[folder].union(names))) if folder in self._added_in else names

    def real_path(self, path: str) -> str | None:
        return self._below.real_path(path)

    def differences(self) -> Differences:
        return self._below.differences()

    def read_bytes(self, path: str) -> bytes:
        data = self._unsaved(path)
        if data is None:
            return self._below.read_bytes(path)
        require_size_within_limit(path, len(data))
        return data

    def stamp(self, path: str) -> str:
        return self._below.stamp(path) if self._unsaved(path) is None else ""

    def _unsaved(self, path: str) -> bytes | None:
        if path in self._contents or not self._contents:
            return self._contents.get(path)
        return self._contents.get(self._below.real_path(path) or path)

    def git(self, command: str, *arguments: str) -> GitAnswer:
        return self._below.git(command, *arguments)

"""The files that a sparse checkout left out, read from the commit at `HEAD`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from truedoc.config.errors import UsageError
from truedoc.queries.project import Kind
from truedoc.text import Unreadable
from truedoc.text.paths import with_folders
from truedoc.workspace.disk import DiskTree
from truedoc.workspace.git import run_git
from truedoc.workspace.revision import RevisionTree


class LeftOut:
    """Its methods take a path whose links on the disk are resolved, or None for one that leads outside."""

    def __init__(self, root: Path, files: Iterable[str]) -> None:
        self._root = root
        self.files = tuple(sorted(files))
        self._files = frozenset(self.files)
        self._names: defaultdict[str, set[str]] = defaultdict(set)
        for path in with_folders(self.files):
            folder, _, name = path.rpartition("/")
            self._names[folder].add(name)

    @cached_property
    def _commit(self) -> RevisionTree | None:
        try:
            return RevisionTree(DiskTree(self._root), "HEAD")
        except UsageError:
            return None

    @cached_property
    def unfetched(self) -> tuple[str, ...]:
        """Those whose content a partial clone doesn't have."""
        objects = run_git(self._root, "rev-list", "--objects", "--no-walk", "--missing=print", "HEAD", "--")
        if objects is None or self._commit is None:
            return self.files
        missing = {line[1:] for line in objects.split("\n") if line.startswith("?")}
        return tuple(path for path in self.files if self._commit.blob_of(path) in missing)

    @cached_property
    def _unfetched(self) -> frozenset[str]:
        return frozenset(self.unfetched)

    def real_path(self, path: str) -> str | None:
        """The path with the links that were left out resolved too. One that wasn't fetched stays as it is."""
        on_the_way = self._files.intersection(with_folders([path]))
        if not on_the_way or self._commit is None or on_the_way & self._unfetched:
            return path
        return self._commit.real_path(path)

    def kind(self, path: str | None) -> Kind | None:
        if path in self._names:
            return "folder"
        if path is None or self._files.isdisjoint(with_folders([path])):
            return None
        if self._commit is None or path in self._unfetched:
            return "file" if path in self._files else None
        return self._commit.kind(path)

    def listing(self, folder: str | None) -> Iterable[str]:
        if folder is None or self.kind(folder) != "folder":
            return ()
        return self._names.get(folder) or (self._commit.listing(folder) if self._commit else ())

    def read_bytes(self, path: str) -> bytes:
        if self._commit is None or self.real_path(path) in self._unfetched:
            raise Unreadable("this sparse checkout lacks its content")
        return self._commit.read_bytes(path)

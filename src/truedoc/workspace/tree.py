"""The one interface to a set of files: the disk, a git revision, or an editor's buffers."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Protocol

from truedoc.config.patterns import verdict
from truedoc.queries.project import Differences, Kind
from truedoc.text import Unreadable
from truedoc.workspace.git import GitAnswer

MAX_FILE_BYTES = 8 * 1024 * 1024
MAX_NOTEBOOK_BYTES = 100 * 1024 * 1024
"""Nearly all of a large notebook is saved output, which is passed over."""
LIST_FILES = ("ls-files", "-z", "-t", "--cached", "--others", "--exclude-standard")
"""What `files` asks of git for a folder on disk."""
_DEEPEST_FOLDER = 100


class FileTree(Protocol):
    """Paths are normalised and relative, with `/`. The methods mean what those of `Project` do."""

    def files(self) -> tuple[str, ...]: ...

    def kind(self, path: str) -> Kind | None: ...

    def listing(self, folder: str) -> tuple[str, ...]: ...

    def real_path(self, path: str) -> str | None: ...

    def differences(self) -> Differences: ...

    def read_bytes(self, path: str) -> bytes:
        """A file's content. Raises `Unreadable`, with the cause."""

    def stamp(self, path: str) -> str:
        """Something cheap that changes whenever the file's content does; empty where there is no such thing."""

    def git(self, command: str, *arguments: str) -> GitAnswer: ...


def require_size_within_limit(path: str, size: int) -> None:
    limit = MAX_NOTEBOOK_BYTES if path.endswith(".ipynb") else MAX_FILE_BYTES
    if size > limit:
        raise Unreadable(f"it is larger than the limit of {limit // 1024 // 1024} MiB")


def is_ignored(path: str, patterns_in: Callable[[str], tuple[str, ...]]) -> bool:
    """Whether git ignores a path, given the lines of each folder's `.gitignore`. The deepest verdict wins."""
    folder = "/".join(path.rstrip("/").split("/")[:_DEEPEST_FOLDER])
    while folder:
        folder = folder.rpartition("/")[0]
        ignored = verdict(patterns_in(folder), path[len(folder) :].lstrip("/"))
        if ignored is not None:
            return ignored
    return False


class MountedTree:
    """A tree with others shown under folders of their own, which `files` leaves out."""

    def __init__(self, main: FileTree, mounts: Mapping[str, FileTree]) -> None:
        self._main = main
        self._mounts = mounts

    def _route(self, path: str) -> tuple[FileTree, str]:
        folder, _, rest = path.partition("/")
        return (self._mounts[folder], rest) if folder in self._mounts else (self._main, path)

    def files(self) -> tuple[str, ...]:
        return self._main.files()

    def kind(self, path: str) -> Kind | None:
        tree, inner = self._route(path)
        return tree.kind(inner)

    def listing(self, folder: str) -> tuple[str, ...]:
        tree, inner = self._route(folder)
        return tree.listing(inner)

    def real_path(self, path: str) -> str | None:
        tree, inner = self._route(path)
        return tree.real_path(inner) if tree is self._main else path

    def differences(self) -> Differences:
        return self._main.differences()

    def read_bytes(self, path: str) -> bytes:
        tree, inner = self._route(path)
        return tree.read_bytes(inner)

    def stamp(self, path: str) -> str:
        tree, inner = self._route(path)
        return tree.stamp(inner)

    def git(self, command: str, *arguments: str) -> GitAnswer:
        return self._main.git(command, *arguments)

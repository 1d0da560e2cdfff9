"""A folder on disk as a file tree. Nothing outside the folder is read."""

from __future__ import annotations

import os
import stat
import time
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from truedoc.queries.project import Differences, Kind
from truedoc.text import Source, Unreadable, decode
from truedoc.workspace.git import GitAnswer, GitFailure, ask_git, printed_by
from truedoc.workspace.locate import is_inside
from truedoc.workspace.tree import LIST_FILES, is_ignored, require_size_within_limit

_NEVER_WALKED = frozenset({".git", ".hg", ".svn", ".tox", ".nox", "node_modules", "__pycache__", "site-packages"})
_READ_BY_GIT = (".gitignore", ".gitattributes", ".gitmodules", ".mailmap")
_BLOCKED = GitFailure("it would wait for ever on a named pipe that stands in the place of one of its files")
_TICK_NS = 20_000_000
_COARSE_TICK_NS = 2_000_000_000


class _Listed(NamedTuple):
    paths: frozenset[str]
    """What git tracks or would add: files, links, submodules and other repositories."""
    skipped: tuple[str, ...]
    """Those that it doesn't expect on the disk."""


class DiskTree:
    """It remembers folder listings and what git printed, so make a new one for each run."""

    def __init__(self, root: Path, *, project: Path | None = None) -> None:
        """`project` marks the folder as that project's Python environment."""
        self.root = root
        self._prefix = os.path.join(os.path.realpath(root), "")
        self._project = project
        self._started_ns = time.time_ns()
        self._blocks_git = False
        self._folders: dict[str, dict[str, os.DirEntry[str]]] = {}
        self._printed: dict[tuple[str, ...], GitAnswer] = {}

    def files(self) -> tuple[str, ...]:
        # Nothing listed may mean that the folder lies in an ignored part of some other repository.
        paths = self._listed_by_git.paths or self.walk()
        return tuple(sorted(path for path in paths if self._is_listed_file(path)))

    @cached_property
    def _listed_by_git(self) -> _Listed:
        # Each path follows a letter and a space.
        entries = (printed_by(self.git(*LIST_FILES)) or "").split("\0")[:-1]
        paths = frozenset(entry[2:].removesuffix("/") for entry in entries)
        return _Listed(paths, skipped=tuple(entry[2:] for entry in entries if entry[0] == "S"))

    def differences(self) -> Differences:
        return Differences({})

    def _has_entry(self, path: str) -> bool:
        folder, _, name = path.rpartition("/")
        return name in self._entries(folder)

    def _is_listed_file(self, path: str) -> bool:
        """Whether the path is a file.

        A broken link counts, so that it is reported as unreadable rather than skipped.
        """
        folder, _, name = path.rpartition("/")
        entry = self._entries(folder).get(name)
        return entry is not None and not _is_folder(entry)

    def walk(self) -> set[str]:
        """The files that are found without git's help."""
        excluded = self._locally_excluded()
        patterns_in = cache(lambda folder: (() if folder else excluded) + self._ignore_patterns(folder))
        paths, folders = set(), [""]
        while folders:
            folder = folders.pop()
            entries = self._entries(folder)
            if folder and ("pyvenv.cfg" in entries or "conda-meta" in entries):
                continue
            for name, entry in entries.items():
                path = f"{folder}/{name}" if folder else name
                if not entry.is_dir(follow_symlinks=False):
                    if not is_ignored(path, patterns_in):
                        paths.add(path)
                elif name not in _NEVER_WALKED and not is_ignored(path + "/", patterns_in):
                    folders.append(path)
        return paths

    def _locally_excluded(self) -> tuple[str, ...]:
        path = self._prefix + os.path.join(".git", "info", "exclude")
        if os.path.realpath(path) != path or not os.path.isfile(path):
            return ()
        try:
            return tuple(Path(path).read_text("utf-8", "replace").splitlines())
        except OSError:
            return ()

    def _ignore_patterns(self, folder: str) -> tuple[str, ...]:
        path = f"{folder}/.gitignore".lstrip("/")
        try:
            return tuple(Source(path, decode(path, self._read_from_disk(path)).text).text.split("\n"))
        except Unreadable:
            return ()

    def _entries(self, folder: str) -> dict[str, os.DirEntry[str]]:
        entries = self._folders.get(folder)
        if entries is None:
            entries = self._folders[folder] = self._scan(folder)
        return entries

    def _scan(self, folder: str) -> dict[str, os.DirEntry[str]]:
        # Going down from the root keeps letter case exact, and checks each link on the way.
        parent = ""
        for name in folder.split("/") if folder else ():
            if parent not in self._folders:
                self._folders[parent] = self._list(parent)
            entry = self._folders[parent].get(name)
            parent = f"{parent}/{name}" if parent else name
            if entry is None or self._kind_of(entry, parent) != "folder":
                return {}
        return self._list(folder)

    def _list(self, folder: str) -> dict[str, os.DirEntry[str]]:
        try:
            with os.scandir(self._prefix + folder) as entries:
                return {entry.name: entry for entry in entries if entry.name != ".git"}
        except OSError:
            return {}

    def _kind_of(self, entry: os.DirEntry[str], path: str) -> Kind | None:
        if entry.is_symlink() and (self.real_path(path) is None or not os.path.exists(entry.path)):
            return None
        return "folder" if _is_folder(entry) else "file"

    def kind(self, path: str) -> Kind | None:
        return self._kind_on_disk(path)

    def _kind_on_disk(self, path: str) -> Kind | None:
        if not path:
            return "folder"
        folder, _, name = path.rpartition("/")
        entry = self._entries(folder).get(name)
        return None if entry is None else self._kind_of(entry, path)

    def listing(self, folder: str) -> tuple[str, ...]:
        return tuple(sorted(self._entries(folder)))

    @cached_property
    def _trusts_links(self) -> bool:
        """Whether links may lead out of this tree.

        Installers fill an environment with links into their stores; one that came with the project is suspect.
        """
        return self._project is not None and (not is_inside(self.root, self._project) or self.git("ls-files") == "")

    def real_path(self, path: str) -> str | None:
        if not self._meets_link(path) or self._trusts_links:
            return path
        try:
            real = os.path.realpath(self._prefix + path)
        except (ValueError, RecursionError):
            return None
        if os.path.islink(real) or not os.path.join(real, "").startswith(self._prefix):
            return None
        inner = real[len(self._prefix) :].replace(os.sep, "/")
        return None if ".git" in inner.split("/") else inner

    def _meets_link(self, path: str) -> bool:
        """Whether the path has a symbolic link on the way, or doesn't exist."""
        while path:
            path, _, name = path.rpartition("/")
            entry = self._entries(path).get(name)
            if entry is None or entry.is_symlink():
                return True
        return False

    def _status(self, path: str) -> os.stat_result:
        """The file's status. It is taken once, before any reading, so that it never vouches for newer content."""
        folder, _, name = path.rpartition("/")
        return self._entries(folder)[name].stat()

    def size_and_ctime(self, path: str) -> tuple[int, int] | None:
        try:
            status = self._status(path)
        except (KeyError, OSError):
            return None
        return status.st_size, status.st_ctime_ns

    def stamp(self, path: str) -> str:
        try:
            status = self._status(path)
        except (KeyError, OSError):
            return ""
        # As in git: a file changed within one tick of the clock could change again unnoticed.
        tick = _TICK_NS if status.st_ctime_ns % 10**9 else _COARSE_TICK_NS
        if max(status.st_mtime_ns, status.st_ctime_ns) > self._started_ns - tick:
            return ""
        return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"

    def read_bytes(self, path: str) -> bytes:
        return self._read_from_disk(path)

    def _read_from_disk(self, path: str) -> bytes:
        if not path:
            raise Unreadable("it is not a regular file")
        if self._kind_on_disk(path) is None:
            if not self._is_listed_file(path):
                raise Unreadable("it doesn't exist")
            where = "leaves the repository or loops" if self.real_path(path) is None else "leads nowhere"
            raise Unreadable(f"it is a symbolic link that {where}")
        try:
            status = self._status(path)
            if not stat.S_ISREG(status.st_mode):
                raise Unreadable("it is not a regular file")
            require_size_within_limit(path, status.st_size)
            return _read(self._prefix + path, status.st_size)
        except OSError as error:
            raise Unreadable((error.strerror or str(error)).lower()) from None

    def git(self, command: str, *arguments: str) -> GitAnswer:
        line = (command, *arguments)
        if line not in self._printed and not self._blocks_git:
            self._printed[line] = ask_git(self.root, *line, is_stuck=self._finds_pipe_for_git)
        return self._printed.get(line, _BLOCKED)

    def _finds_pipe_for_git(self) -> bool:
        """Whether a named pipe stands in the place of one of git's own files, on which git would wait for ever."""
        self.walk()
        own = (entries[name] for entries in list(self._folders.values()) for name in _READ_BY_GIT if name in entries)
        self._blocks_git = any(Path(entry.path).is_fifo() for entry in own)
        return self._blocks_git


def _read(path: str, size: int) -> bytes:
    """A file's bytes. Knowing its size beforehand halves the system calls."""
    descriptor = os.open(path, os.O_RDONLY | getattr(os, "O_BINARY", 0))
    try:
        data = os.read(descriptor, size + 1)
        if len(data) != size:  # it has changed since, or comes in parts
            with open(descriptor, "rb", closefd=False) as file:
                data += file.read()
        return data
    finally:
        os.close(descriptor)


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:  # a loop of links
        return False

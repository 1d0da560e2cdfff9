"""An earlier commit as a file tree, read from git's objects. The checkout, index and refs are never touched."""

from __future__ import annotations

import os
import posixpath
import re
import subprocess
import weakref
from collections import defaultdict
from functools import cached_property
from pathlib import Path

from truedoc.config.errors import UsageError
from truedoc.queries.project import Differences, Kind
from truedoc.text import Unreadable
from truedoc.text.paths import with_folders
from truedoc.text.regex import regex
from truedoc.workspace.disk import DiskTree
from truedoc.workspace.git import GitAnswer, git_command, run_git
from truedoc.workspace.tree import MAX_FILE_BYTES, MAX_NOTEBOOK_BYTES, require_size_within_limit

_LINK = "120000"
_MOST_LINKS_FOLLOWED = 40
_INDEX_ENTRY = regex(r"\d+ (\w+) 0\t([^\0]+)\0\s*ctime: (\d+):(\d+)[^\0]*?size: (\d+)\s+flags: \w+\n")


class RevisionTree:
    """What git doesn't track (generated files, the content of submodules) is taken from the disk.

    It is in no commit, so it must not look like something that the change added.
    """

    def __init__(self, disk: DiskTree, commit: str) -> None:
        self._disk = disk
        self._commit = commit
        self._entries: dict[str, tuple[str, str]] = {}
        self._folders: defaultdict[str, set[str]] = defaultdict(set, {"": set()})
        self._blobs: _BlobReader | None = None
        listed = run_git(disk.root, "ls-tree", "-r", "-t", "-z", commit)
        if listed is None:
            raise UsageError(f"this clone lacks the files of commit {commit[:10]}; fetch it without `--filter`")
        for line in listed.split("\0")[:-1]:
            details, _, path = line.partition("\t")
            if path.endswith("/"):  # the way down to a root that lies below the repository's
                continue
            mode, kind, blob = details.split()
            folder, _, name = path.rpartition("/")
            self._folders[folder].add(name)
            if kind == "blob":
                self._entries[path] = (mode, blob)
            else:
                self._folders.setdefault(path, set())

    @cached_property
    def _listed_on_disk(self) -> frozenset[str]:
        return frozenset({"", *with_folders(self._disk.files())})

    def _is_untracked(self, path: str) -> bool:
        return self._disk.kind(path) is not None and self._disk.real_path(path) not in self._listed_on_disk

    def files(self) -> tuple[str, ...]:
        paths = (path for path, (mode, _) in self._entries.items() if mode != _LINK or self.kind(path) != "folder")
        return tuple(sorted(paths))

    def kind(self, path: str) -> Kind | None:
        real = self.real_path(path)
        if real in self._entries:
            return "file"
        if real in self._folders:
            return "folder"
        return self._disk.kind(path) if self._is_untracked(path) else None

    def listing(self, folder: str) -> tuple[str, ...]:
        real = self.real_path(folder)
        untracked = [name for name in self._disk.listing(folder) if self._is_untracked(posixpath.join(folder, name))]
        return tuple(sorted({*(() if real is None else self._folders.get(real, ())), *untracked}))

    def real_path(self, path: str) -> str | None:
        done: list[str] = []
        left = path.split("/")[::-1]
        links = 0
        while left:
            name = left.pop()
            if name in ("", "."):
                continue
            if name == "..":
                if not done:
                    return None
                done.pop()
                continue
            mode, blob = self._entries.get("/".join([*done, name]), ("", ""))
            if mode != _LINK:
                done.append(name)
                continue
            target = os.fsdecode(self._blob(blob) or b"/")
            links += 1
            if target.startswith("/") or links > _MOST_LINKS_FOLLOWED:
                return None
            left += target.split("/")[::-1]
        return "/".join(done)

    def differences(self) -> Differences:
        return self._disk.differences()

    def blob_of(self, path: str) -> str | None:
        """The id of a file's or a link's content."""
        return self._entries[path][1] if path in self._entries else None

    def _blob(self, name: str) -> bytes | None:
        # A worker process must not share its parent's pipes.
        if self._blobs is None or self._blobs.owner != os.getpid():
            self._blobs = _BlobReader(self._disk.root)
        return self._blobs.read(name)

    def read_bytes(self, path: str) -> bytes:
        entry = self._entries.get(self.real_path(path) or "")
        if entry is None:
            if self._is_untracked(path):
                return self._disk.read_bytes(path)
            raise Unreadable("it doesn't exist")
        data = self._blob(entry[1])
        if data is None:
            raise Unreadable("this clone lacks its content")
        require_size_within_limit(path, len(data))
        return data

    def stamp(self, path: str) -> str:
        return self._entries.get(self.real_path(path) or "", ("", ""))[1]

    def git(self, command: str, *arguments: str) -> GitAnswer:
        pinned = [re.sub(r"^HEAD(?![\w/-])", self._commit, argument) for argument in arguments]
        return self._disk.git(command, *pinned)

    def changed_files(self) -> tuple[str, ...]:
        """The paths that are added, removed or different on disk.

        `git diff` would be simpler, but it runs the filter drivers that the repository configures.
        """
        index = run_git(self._disk.root, "ls-files", "-z", "--stage", "--debug") or ""
        left_out = set(self._disk.differences().left_out)
        untouched = {
            path
            for blob, path, seconds, nanoseconds, size in _INDEX_ENTRY.findall(index)
            if self.blob_of(path) == blob
            and (
                path in left_out
                or self._disk.size_and_ctime(path) == (int(size), int(seconds) * 10**9 + int(nanoseconds))
            )
        }
        old, new = set(self.files()), set(self._disk.files())
        return tuple(sorted((old ^ new) | set(filter(self._differs, (old & new) - untouched))))

    def _differs(self, path: str) -> bool:
        try:
            return self.read_bytes(path).replace(b"\r\n", b"\n") != self._disk.read_bytes(path).replace(b"\r\n", b"\n")
        except Unreadable:
            return False


class _BlobReader:
    """One `git cat-file` process for all the files of a run."""

    def __init__(self, root: Path) -> None:
        line, environment = git_command(root, "cat-file", "--batch")
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(line, env=environment, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
        self.owner = os.getpid()
        weakref.finalize(self, _stop, self._process, self.owner)

    def read(self, name: str) -> bytes | None:
        """A blob, cut short just past the size limit; None where the clone lacks it."""
        requests, answers = self._process.stdin, self._process.stdout
        assert requests and answers
        try:
            requests.write(f"{name}\n".encode())
            requests.flush()
        except OSError:
            return None
        header = answers.readline().split()
        if len(header) != 3:
            return None
        size = int(header[2])
        data: bytes = answers.read(min(size, MAX_NOTEBOOK_BYTES + 1))
        left = size + 1 - len(data)
        while left and (skipped := answers.read(min(left, MAX_FILE_BYTES))):
            left -= len(skipped)
        return data


def _stop(process: subprocess.Popen[bytes], owner: int) -> None:
    if owner == os.getpid():
        process.kill()
        process.communicate()

"""The repository around a project. CI and hooks start at its top, which may be above the project's root."""

from __future__ import annotations

import os
import posixpath
import re
import shlex
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from truedoc.adoption.additions import LeftAlone, open_text
from truedoc.text.regex import regex
from truedoc.workspace.locate import find_root, repository_top
from truedoc.workspace.tree import is_ignored

_RUNS_TRUEDOC = regex(r"(?i)\btruedoc[\"']? +check\b|^[\w.-]+/truedoc@")
"""The command, or the GitHub Action."""
_FOLDER = regex(
    r"^truedoc \((?P<named>.+)\)$"
    r"""|(?:\b(?:cd|pushd|check|directory|project)|-C)[ =]+(?:["'](?P<quoted>[^"'\n]+)["']|(?P<word>[^\s;&"')]+))"""
)


class Repository(NamedTuple):
    top: Path
    folder: str
    """The project's root from the top; empty where they are the same."""
    is_git: bool

    def in_folder(self, command: str) -> str:
        """A shell command that runs in the project's root."""
        return f"cd {shlex.quote(f'./{self.folder}')} && {command}" if self.folder else command

    def name_for(self, name: str) -> str:
        """A name for a file or a job, which differs between the projects of one repository."""
        return "-".join([name, *re.findall(r"[^\W_]+", self.folder)])

    def ignores(self, path: Path) -> bool:
        """Whether a `.gitignore` would keep a file out of a commit, and so out of CI."""

        def patterns_in(folder: str) -> tuple[str, ...]:
            try:
                return tuple(open_text(self.top / folder / ".gitignore", self.top).text.splitlines())
            except LeftAlone:
                return ()

        return is_ignored(path.relative_to(self.top).as_posix(), patterns_in)

    def is_checked_by(self, strings: Iterable[str]) -> bool:
        """Whether a workflow or a job with these strings runs truedoc on this project."""
        listed = list(strings)
        return any(map(_RUNS_TRUEDOC.search, listed)) and self.is_named_by(listed)

    def is_named_by(self, strings: Iterable[str]) -> bool:
        """Whether the strings lead to the project's folder. For the top, they lead to no other project's."""
        folders = {posixpath.normpath(each) for text in strings for each in (text, *_folders_in(text))}
        if self.folder:
            return self.folder in folders
        below = [self.top / each for each in folders if not each.startswith(("/", "."))]
        return all(find_root(each, ()).folder == self.top for each in below if os.path.isdir(each))


def _folders_in(text: str) -> Iterator[str]:
    """What a command changes to or checks, and what a hook's name says."""
    for match in _FOLDER.finditer(text):
        yield match["named"] or match["quoted"] or match["word"]


def repository_around(root: Path) -> Repository:
    top = repository_top(root)
    if top is None or top == root:
        return Repository(root, "", is_git=top is not None)
    return Repository(top, root.relative_to(top).as_posix(), is_git=True)

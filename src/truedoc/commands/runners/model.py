"""The shape that all runners share. A runner's module sets `RUNNER`, and `targets.py` lists its program."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from truedoc.commands.tokens import is_metavariable
from truedoc.evidence.lookup import Lookup, Missing, Namespace
from truedoc.queries.project import Project
from truedoc.syntax.shell.model import Word
from truedoc.text import Fragment, Location

Answer = tuple[Fragment, Lookup[Location]]
"""A target as the page writes it, and where it is defined."""


class Request(NamedTuple):
    """What a command line asks of a runner."""

    words: Sequence[Word] = ()
    """The words that name targets, with any that may be a target's own arguments."""
    folder: str | None = None
    """Where an option has it run."""
    file: str | None = None
    """The file that an option has it read."""
    options: tuple[tuple[str, str], ...] = ()
    """The options that change what the words mean to this runner, each with its value."""


class RunnerFile(NamedTuple):
    path: str
    folder: str
    """Where the runner works when it reads this file."""

    def lacks(self, noun: str, name: str, candidates: Iterable[str]) -> Missing:
        namespace = Namespace(open_to=None, where=Location.of_line(self.path))
        return namespace.lacks(name, f"`{self.path}` has no {noun} `{name}`", tuple(candidates))


class Runner(NamedTuple):
    file_noun: str
    """What a message calls its file: `Makefile`."""
    file_names: tuple[str, ...]
    """In the order in which it looks for them."""
    request: Callable[[Sequence[Word]], Request]
    answers: Callable[[Project, RunnerFile, Request], Iterable[Answer]]
    searches_upward: bool = False
    """Where a folder has no such file, it tries the folders above."""
    reads: Callable[[Project, str], bool] | None = None
    """Whether a file is for this runner, for names such as `setup.cfg` that other tools use too."""
    is_run_by_users: bool = False
    """Those who only use a Python project often run it too, in a project of their own."""


def is_named(word: Word) -> bool:
    """Whether a word names a target, and doesn't only hold the place of one."""
    return word.is_literal and bool(word.value) and not is_metavariable(word.value) and "*" not in word.value

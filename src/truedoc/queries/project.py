"""The `Project` protocol, and the decorators that turn a function into one of its queries.

A query is a pure function of a project and hashable arguments. The project remembers its answer and records what it
asked in turn, so an answer is reused exactly as long as everything that it rested on is unchanged. A query therefore
keeps no state of its own, never asks itself in a cycle, and its answer is never mutated.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import update_wrapper
from typing import Any, Concatenate, Literal, NamedTuple, ParamSpec, Protocol, TypeVar, cast

from truedoc.config.schema import Config
from truedoc.text import Source

SITE_PACKAGES = "<site-packages>"
"""The folder under which a project shows the third-party packages of `--python`."""

BUILT_SITE = "<site>"
"""The folder under which a project shows the HTML of `--site`."""

Kind = Literal["file", "folder"]


class Differences(NamedTuple):
    """Where the folder on disk is not what a fresh, full clone would be. A project shows the clone's side of each."""

    local_only: Mapping[str, str]
    """The topmost paths that only this machine has, each with a sentence that says so."""
    left_out: tuple[str, ...] = ()
    """The files that a sparse checkout didn't write."""
    unfetched: tuple[str, ...] = ()
    """Those of them that can't be read, since the clone is partial too."""


class Project(Protocol):
    """One state of a repository. Paths are relative to its root, with `/`; the root itself is `""`."""

    @property
    def config(self) -> Config: ...

    @property
    def base(self) -> Project | None:
        """The revision that `--since` compares with."""

    def changed_files(self) -> tuple[str, ...]:
        """The files that are added, removed or different since `base`, sorted; none without one."""

    def files(self) -> tuple[str, ...]:
        """Every file that git doesn't ignore, sorted. Symbolic links to folders are not followed."""

    def kind(self, path: str) -> Kind | None:
        """What is at this path, in exactly this letter case. What lies outside the repository is not there."""

    def listing(self, folder: str) -> tuple[str, ...]:
        """The sorted names in a folder, ignored ones included."""

    def real_path(self, path: str) -> str | None:
        """The path with symbolic links resolved, or None where it leaves the repository or loops."""

    def differences(self) -> Differences: ...

    def is_ignored(self, path: str) -> bool:
        """Whether git would ignore the path, which need not exist."""

    def read(self, path: str) -> Source:
        """A file's text. Raises `Unreadable`, with the cause."""

    def source(self, path: str) -> Source | None:
        """A file's text, or None where it is missing or unreadable. Bytes of a legacy encoding become U+FFFD."""

    def content(self, path: str) -> bytes | None:
        """The bytes of a file that is no text, or None where it is missing or unreadable. Every run reads it anew."""

    def remotes(self) -> tuple[str, ...]:
        """The URLs of the repository's git remotes."""

    def git(self, command: str, *arguments: str) -> str | None:
        """What a command that only reads history prints, or None where it doesn't. `HEAD` stands for this revision."""

    def ask(self, query: Query, arguments: tuple[Hashable, ...]) -> Any:
        """The remembered answer to a query. Call the decorated function instead of this."""

    def expect(self, query: Query, names: Sequence[str]) -> None:
        """A stored query will be asked about each of these, so processes may share that. Call `ask_each` instead."""


def text_of(project: Project, path: str | None) -> str:
    """A file's text; empty where it is missing or unreadable."""
    source = project.source(path) if path else None
    return source.text if source else ""


class Focus(NamedTuple):
    """How a stored query about one name tells that a change to a large fact is none of its business."""

    source: str
    """The name of the stored query whose answers it searches."""
    is_touched: Callable[[str, Any, Any], bool]
    """Given the name, and an old and a new answer of `source`. It may err only towards True."""


class Query(NamedTuple):
    name: str
    function: Callable[..., Any]
    stored: bool
    """The arguments are strings and the answer is plain data, so the cache keeps it."""
    focus: Focus | None = None


P = ParamSpec("P")
R = TypeVar("R")


def query_of(decorated: Callable[..., Any]) -> Query:
    query: Query = vars(decorated)["query"]
    return query


def ask_each(project: Project, stored: Callable[[Project, str], R], names: Sequence[str]) -> dict[str, R]:
    """A stored query's answer for each name. Unlike a loop, this lets a run's processes share the work."""
    project.expect(query_of(stored), names)
    return {name: stored(project, name) for name in names}


class _QueryDecorator:
    def __init__(self, *, stored: bool, focus: Focus | None = None) -> None:
        self.stored = stored
        self.focus = focus

    def __call__(self, function: Callable[Concatenate[Project, P], R]) -> Callable[Concatenate[Project, P], R]:
        asked = Query(f"{function.__module__}:{function.__name__}", function, self.stored, self.focus)

        def ask(project: Project, *arguments: Hashable) -> Any:
            return project.ask(asked, arguments)

        update_wrapper(ask, function).__dict__["query"] = asked
        return cast("Callable[Concatenate[Project, P], R]", ask)


query = _QueryDecorator(stored=False)
"""Remembers a function's answers for the life of the project. Pass its arguments by position."""

stored_query = _QueryDecorator(stored=True)
"""A `query` over string arguments whose answer is plain data, kept in the cache between runs.

Plain data is `None`, `bool`, `int`, `float`, `str`, `Literal`, `Any` (for JSON values), `Location`, and tuples,
frozensets, string-keyed dicts, unions, named tuples and dataclasses of these.
"""


def focused_query(source: Callable[[Project, str], R], is_touched: Callable[[str, R, R], bool]) -> _QueryDecorator:
    """A `stored_query` about one name, which searches many answers of the stored query `source`.

    A run asks thousands of these, and each would be redone after an edit that changes any answer of `source`. Instead,
    it is kept unless `is_touched(name, old_answer, new_answer)`. That must be true whenever the change could alter the
    query's answer, or a warm run would report what a cold one doesn't.
    """
    return _QueryDecorator(stored=True, focus=Focus(query_of(source).name, is_touched))

"""A `Project` in which a few files have been edited, for trying a fix without working out the project anew.

It answers only the questions that an edit bears on, and passes all others to the real project. Every look at a file
goes through the real project too, so the query that holds a trial rests on all that the trial saw.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, cast

from truedoc.document.blocks import Block
from truedoc.document.claims import Code
from truedoc.document.model import Document
from truedoc.queries.project import Project, Query
from truedoc.text import Source
from truedoc.text.path_kinds import PYTHON_SUFFIXES

Arguments = tuple[Hashable, ...]
Concern = Callable[[Query, Arguments], bool]
"""Whether the edits may change the answer to a question."""

_READERS_OF_PYTHON_AS_DOCS = frozenset({"documents", "docstrings", "_structure_without_mask"})
_BESIDE_THE_DOCS = ("truedoc.python.", "truedoc.packaging.", "truedoc.vocabulary.", "truedoc.history.")


def about_pages(paths: set[str]) -> Concern:
    """For edits to pages: the questions about those pages or their parts. The code and the site stay as they are."""

    def is_concerned(query: Query, arguments: Arguments) -> bool:
        if arguments and isinstance(arguments[0], (Document, Block, Code)):
            return True
        named = [each for each in arguments if isinstance(each, str) and each in paths]
        if named and named[0].endswith(PYTHON_SUFFIXES):
            return query.function.__name__ in _READERS_OF_PYTHON_AS_DOCS
        return bool(named)

    return is_concerned


def about_settings(paths: set[str]) -> Concern:
    """For edits to a site's settings: every question, but for the stored facts of the code and of other files."""

    def is_concerned(query: Query, arguments: Arguments) -> bool:
        if not query.stored:
            return True
        if arguments:
            return not paths.isdisjoint(arguments)
        return not query.name.startswith(_BESIDE_THE_DOCS)

    return is_concerned


@contextmanager
def edited_project(real: Project, sources: Mapping[str, Source], concern: Concern) -> Iterator[Project]:
    edited = _EditedProject(real, sources, concern)
    try:
        yield cast("Project", edited)
    finally:
        # Some answers refer to their project, and no collector runs that would free such a cycle.
        edited.answers.clear()


class _EditedProject:
    def __init__(self, real: Project, sources: Mapping[str, Source], concern: Concern) -> None:
        self._real = real
        self._sources = sources
        self._concern = concern
        self.answers: dict[tuple[str, Arguments], Any] = {}

    def __getattr__(self, name: str) -> Any:
        return getattr(self._real, name)

    def read(self, path: str) -> Source:
        return self._sources.get(path) or self._real.read(path)

    def source(self, path: str) -> Source | None:
        return self._sources.get(path) or self._real.source(path)

    def ask(self, query: Query, arguments: Arguments) -> Any:
        # A view of a site carries its project, and the real one must not keep what is seen through this one.
        is_through_a_view = bool(arguments) and getattr(arguments[0], "project", None) is self
        if not is_through_a_view and not self._concern(query, arguments):
            return self._real.ask(query, arguments)
        question = query.name, arguments
        if question not in self.answers:
            self.answers[question] = query.function(self, *arguments)
        return self.answers[question]

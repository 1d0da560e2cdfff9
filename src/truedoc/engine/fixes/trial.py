"""Runs rules twice, on the text as it is and as it would be after some edits."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import NamedTuple, Protocol

from truedoc.document.model import Document
from truedoc.engine.applicable import MAX_FINDINGS, applicable, rule_set
from truedoc.engine.fixes.edited_project import about_pages, about_settings, edited_project
from truedoc.engine.fixes.rewrite import Rewrite
from truedoc.findings import Edit, Outcome, Problem, Unverified, Verified
from truedoc.markup.docstrings.literal import docstring_text
from truedoc.markup.docstrings.reader import read_docstring
from truedoc.markup.documents import documents
from truedoc.python.facts.docstrings import docstrings
from truedoc.queries.project import Project
from truedoc.rules.catalogue import load_rule


class Candidate(NamedTuple):
    """A fix that is on trial."""

    edits: tuple[Edit, ...]
    """As they are to be written."""
    mends: tuple[Problem, ...]


class Said(NamedTuple):
    """What one rule says of some text."""

    problems: list[Problem]
    unknown: list[Unverified]
    verified: int


class Comparison(NamedTuple):
    """What a rule, given by its name, says without the edits and with them."""

    before: Callable[[str], Said]
    after: Callable[[str], Said]
    rewrite: Rewrite


class Trial(Protocol):
    def __call__(self, edits: Sequence[Edit]) -> AbstractContextManager[Comparison]: ...


class FileTrial:
    """For the problems that checking one file gave. Of a module, only the edited docstrings are read again."""

    def __init__(self, project: Project, path: str) -> None:
        self._project = project
        self._path = path
        self._documents = documents(project, path)
        self._docstrings = [each for each in self._documents if each.owner]

    @contextmanager
    def __call__(self, edits: Sequence[Edit]) -> Iterator[Comparison]:
        project, rewrite = self._project, Rewrite(self._project.read, edits)
        touched = self._docstrings_with(edits)
        # With docstrings alone, the module reads as it was, so that what is known of its code keeps its lines.
        sources = {} if touched else rewrite.sources
        with edited_project(project, sources, about_pages(set() if touched else {self._path, *sources})) as edited:
            old = touched or self._documents
            new = list(self._reread(touched, rewrite)) if touched else documents(edited, self._path)
            yield Comparison(
                before=lambda rule: _said(_of_documents(rule, old, project)),
                after=lambda rule: _said(_of_documents(rule, new, edited)),
                rewrite=rewrite,
            )

    def _docstrings_with(self, edits: Sequence[Edit]) -> list[Document]:
        """The docstrings that hold the edits; none unless each edit lies in one."""
        if not self._docstrings or any(edit.location.path != self._path for edit in edits):
            return []
        source, literals = self._project.read(self._path), docstrings(self._project, self._path)
        owners = set()
        for edit in edits:
            start, end = source.span_of(edit.location)
            literal = literals[bisect_right(literals, start, key=lambda each: each.start) - 1]
            if not literal.start <= start <= end <= literal.end:
                return []
            owners.add((literal.qualname, literal.line))
        return [each for each in self._docstrings if each.owner and (each.owner.qualname, each.owner.line) in owners]

    def _reread(self, touched: Sequence[Document], rewrite: Rewrite) -> Iterator[Document]:
        literals = {(each.qualname, each.line): each for each in docstrings(self._project, self._path)}
        for document in touched:
            if owner := document.owner:
                literal = literals[owner.qualname, owner.line]
                span = rewrite.moved_span(self._path, literal.start, literal.end)
                if text := docstring_text(rewrite.sources[self._path], *span):
                    yield read_docstring(document.page, owner, text)


class ProjectTrial:
    """For the problems that a rule finds in the project as a whole, such as in a site's settings."""

    def __init__(self, project: Project) -> None:
        self._project = project

    @contextmanager
    def __call__(self, edits: Sequence[Edit]) -> Iterator[Comparison]:
        project, rewrite = self._project, Rewrite(self._project.read, edits)
        with edited_project(project, rewrite.sources, about_settings(set(rewrite.sources))) as edited:
            yield Comparison(
                before=lambda rule: _said(_of_project(rule, project)),
                after=lambda rule: _said(_of_project(rule, edited)),
                rewrite=rewrite,
            )


def _of_documents(rule: str, read: Iterable[Document], project: Project) -> Iterator[Outcome]:
    alone = rule_set([rule])
    for document in read:
        for _, check in applicable(alone, document):
            yield from check(document, project)


def _of_project(rule: str, project: Project) -> Iterable[Outcome]:
    check = load_rule(rule).check_project
    return check(project) if check else ()


def _said(outcomes: Iterable[Outcome]) -> Said:
    problems, unknown, verified = [], [], 0
    for outcome in outcomes:
        if isinstance(outcome, Verified):
            verified += outcome.claims
        elif isinstance(outcome, Problem):
            problems.append(outcome)
            if len(problems) > MAX_FINDINGS:
                break
        elif not outcome.is_fallback:
            unknown.append(outcome)
    return Said(problems, unknown, verified)

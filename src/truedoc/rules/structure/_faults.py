"""Reports the faults that a reader noticed."""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.document.model import Document
from truedoc.findings import Fix, Outcome, Problem, Unverified
from truedoc.queries.project import Project
from truedoc.references.shown import is_shown


def rendered_problems(project: Project, document: Document, rule: str) -> Iterator[Outcome]:
    """The rule's faults as problems where a site renders the text, and as unverified where none does."""
    for problem in problems_of(document, rule):
        yield problem if is_shown(project, document) else Unverified(problem.location, "no page shows this docstring")


def problems_of(document: Document, rule: str) -> Iterator[Problem]:
    for fault in document.faults:
        if fault.rule != rule:
            continue
        location = (fault.text.strip(" \t") or fault.text).location()
        fix = None
        if fault.replacement is not None:
            place = (fault.text if fault.replaced is None else fault.replaced).location()
            fix = (Fix.safe if fault.is_safe else Fix.unsafe)(place, fault.replacement)
        yield Problem(location, fault.message, " ".join(fault.text.text.split())[:200], fault.help, fix=fix)

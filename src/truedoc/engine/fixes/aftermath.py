"""Tells the new problems that speak against a fix from the old faults that it only lays open."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence

from truedoc.engine.fixes.rewrite import Rewrite
from truedoc.engine.fixes.trial import Candidate
from truedoc.findings import Problem
from truedoc.text import Location
from truedoc.text.spelling import is_typo

_LONGEST_CALL = 2_000
"""In characters."""


def spoilers(new: Sequence[Problem], batch: Sequence[Candidate], rewrite: Rewrite) -> list[Candidate]:
    """Of fixes to markup or syntax, those that may have caused one of the new problems.

    A parser goes forward, so what a fix lays open lies after it. On its own line, that has to have a fix too, as a
    second missing comma does.
    """
    first_edit = rewrite.moved(batch[0].edits[0].location)
    # Many blocks may each lay a next slip open, and would otherwise all have to be tried apart.
    unexplained = [each.location for each in new if each.fix is None or each.location < first_edit]
    if not unexplained:
        return []
    first = min(unexplained)
    beyond_repair = {each.location[:2] for each in new if each.fix is None}

    def is_spoiler(candidate: Candidate) -> bool:
        edited = rewrite.moved(candidate.edits[0].location)
        return first < edited or (edited.path, edited.end_line) in beyond_repair

    return list(filter(is_spoiler, batch))


def misfits(new: Sequence[Problem], batch: Sequence[Candidate], rewrite: Rewrite) -> list[Candidate]:
    """Of fixes to names, those whose new name doesn't fit the rest of its line or its call.

    A mere slip of the pen proves nothing either way: its fix is right whatever follows, and so is one that it follows.
    """
    firm = (each for each in new if not each.grounds.is_bare_guess and each.location.path in rewrite.sources)
    places = sorted(each.location for each in firm if not _is_slip(each, rewrite))

    def is_misfit(candidate: Candidate) -> bool:
        edit = candidate.edits[0]
        edited = rewrite.moved(edit.location)
        index = bisect_left(places, edited)
        is_followed = index < len(places) and _is_same_statement(edited, places[index], rewrite)
        return is_followed and not is_typo(rewrite.old_text(edit.location), edit.text)

    return list(filter(is_misfit, batch))


def _is_slip(problem: Problem, rewrite: Rewrite) -> bool:
    source = rewrite.sources[problem.location.path]
    edits = problem.fix.edits if problem.fix else ()
    written = source.text_at(problem.location)
    return any(is_typo(written, each.text) for each in edits)


def _is_same_statement(first: Location, later: Location, rewrite: Rewrite) -> bool:
    """Whether the later place is on the same line and in the same code span, or in the call that the first starts."""
    if first.path != later.path:
        return False
    source = rewrite.sources[first.path]
    start, end = source.span_of(first)[1], source.span_of(later)[0]
    if end - start > _LONGEST_CALL:
        return False
    if first.end_line == later.line:
        return "`" not in source.text[start:end]
    if not source.text.startswith("(", start):
        return False
    depth = 0
    for character in source.text[start:end]:
        depth += {"(": 1, ")": -1}.get(character, 0)
        if depth == 0:
            return False
    return True

"""Decides which of the fixes that rules propose are offered. Every output, `--fix` and the server see only those."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from typing import Literal

from truedoc.engine.fixes.escaping import Escaper
from truedoc.engine.fixes.frozen import is_frozen, is_wrong_on_purpose
from truedoc.engine.fixes.trial import Candidate, Trial
from truedoc.engine.fixes.verdict import Doubted, doubted, is_in_doubt
from truedoc.engine.results import RuleProblem
from truedoc.findings import Fix, Problem
from truedoc.queries.project import Project
from truedoc.rules.catalogue import card_of
from truedoc.text import Location, Unreadable
from truedoc.text.regex import regex

MOST_TRIALS = 40
"""For one rule in one file, so that time stays linear. A fix that is still in doubt then is not offered."""

_Fate = Literal["holds", "undecided", "refuted"]

_SUGGESTION = regex(r"(?:^|; )did you mean `(.+)`\?$")


def with_vetted_fixes(project: Project, problems: Sequence[RuleProblem], trial: Trial) -> list[RuleProblem]:
    """The same problems, but without each fix that edits frozen text or after which its claim doesn't verify."""
    proposed: defaultdict[str, defaultdict[Fix, list[Problem]]] = defaultdict(lambda: defaultdict(list))
    for rule, problem in problems:
        if problem.fix:
            proposed[rule][problem.fix].append(problem)
    escaper = Escaper(project.source)
    fates: dict[tuple[str, Fix | None], _Fate] = {}
    for rule, fixes in proposed.items():
        candidates = []
        for fix, mended in fixes.items():
            written = escaper.as_written(fix) if _may_edit(project, rule, fix, mended[0]) else None
            if written and written.edits:
                candidates.append(Candidate(tuple(sorted(written.edits)), tuple(mended)))
        fates |= {(rule, each.mends[0].fix): fate for each, fate in _tried(rule, candidates, trial)}
    return [RuleProblem(rule, _after(fates.get((rule, each.fix)), each)) for rule, each in problems]


def _after(fate: _Fate | None, problem: Problem) -> Problem:
    """The problem as it is reported. A fix that wasn't tried has no fate, and says nothing against its suggestion."""
    if problem.fix is None or fate == "holds":
        return problem
    # What left the problem in doubt leaves its fix undecided too, however right the suggestion is.
    is_discredited = fate == "refuted" or (fate == "undecided" and not is_in_doubt(problem))
    return (_without_suggestion(problem) if is_discredited else problem)._replace(fix=None)


def _may_edit(project: Project, rule: str, fix: Fix, problem: Problem) -> bool:
    if any(is_frozen(project, edit.location) for edit in fix.edits):
        return False
    is_asserted = problem.grounds.doubt_about("context") is None
    return is_asserted or not is_wrong_on_purpose(project, problem.location, card_of(rule).traits.claim)


def _tried(rule: str, candidates: Sequence[Candidate], trial: Trial) -> Iterator[tuple[Candidate, _Fate]]:
    """Each candidate with its fate. They are tried together, and apart only where that leaves a doubt."""
    waiting = deque(_compatible_batches(candidates))
    for _ in range(MOST_TRIALS):
        if not waiting:
            return
        batch = waiting.popleft()
        suspects, is_refuted, is_final = _doubted(rule, batch, trial)
        known = set(map(id, suspects))
        others = [each for each in batch if id(each) not in known]
        if not suspects:
            yield from ((each, "holds") for each in batch)
        elif is_final or len(batch) == 1:
            yield from ((each, "refuted" if is_refuted else "undecided") for each in suspects)
            if others:
                waiting.appendleft(others)
        elif others:
            waiting.appendleft(others)
            waiting.append(suspects)
        else:
            half = len(batch) // 2
            waiting += [batch[:half], batch[half:]]


def _doubted(rule: str, batch: list[Candidate], trial: Trial) -> Doubted:
    try:
        with trial([edit for candidate in batch for edit in candidate.edits]) as compared:
            return doubted(rule, batch, compared)
    except (Unreadable, RecursionError, MemoryError):
        return Doubted(batch)


def _compatible_batches(candidates: Sequence[Candidate]) -> list[list[Candidate]]:
    """The candidates in groups, in each of which the stretches from a fix's first edit to its last lie apart."""
    batches: list[list[Candidate]] = []
    for candidate in sorted(candidates, key=lambda each: each.edits):
        start = candidate.edits[0].location
        free = (each for each in batches if _ends_before(each[-1].edits[-1].location, start))
        if batch := next(free, None):
            batch.append(candidate)
        elif len(batches) < MOST_TRIALS:
            batches.append([candidate])
    return batches


def _ends_before(first: Location, second: Location) -> bool:
    return first < second and not first.overlaps(second)


def _without_suggestion(problem: Problem) -> Problem:
    """The problem without its "did you mean", and without the places of what that named."""
    if not problem.help or not (suggestion := _SUGGESTION.search(problem.help)):
        return problem
    related = tuple(each for each in problem.related if f"`{suggestion[1]}`" not in each.message)
    return problem._replace(help=problem.help[: suggestion.start()] or None, related=related)

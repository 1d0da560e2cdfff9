"""Works out each problem's confidence from its grounds, and from how its like fare in the rest of the project."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from truedoc.engine.results import Result, RuleProblem
from truedoc.findings import Problem
from truedoc.findings.grounds import Confidence, Grounds, Witness
from truedoc.text import Location

FEWEST_PEERS = 4
"""So many like claims must hold for each one that fails, before they are a witness against it."""
FEWEST_PLACES_OF_A_HABIT = 5
FEWEST_PAGES_OF_A_HABIT = 3
FEWEST_NAMES_OF_A_HABIT = 3
"""One missing name is one mistake, however many pages repeat it."""
FEWEST_PLACES_OF_A_CLUMP = 8
"""No project leaves so many glaring faults of one kind in its pages."""

_PROVED = "nothing about it rests on inference"


class Tally(NamedTuple):
    """How the claims of one rule and cause fare in the whole project."""

    held: int = 0
    failed: int = 0
    pages: int = 0
    """How many pages have a claim that fails."""
    subjects: int = 0
    """How many different things the failed claims are about."""
    most_alike: int = 0
    """How many of them are about the commonest of those things."""


class Verdict(NamedTuple):
    confidence: Confidence
    why: str
    is_habit: bool = False
    """Its like mostly fail, so the fault is taken to be in our model of the project."""


class Weighed(NamedTuple):
    rule: str
    problem: Problem
    verdict: Verdict


Tallies = dict[tuple[str, str], Tally]


def count_causes(results: Iterable[Result]) -> Tallies:
    """The tally of each rule and cause that has a problem. What a page doesn't assert is no failure."""
    held: Counter[tuple[str, str]] = Counter()
    failed: defaultdict[tuple[str, str], dict[Location, Problem]] = defaultdict(dict)
    for result in results:
        for rule, counts in result.held.items():
            held.update({(rule, cause): count for cause, count in counts.items()})
        for rule, problem in result.problems:
            if problem.grounds.cause and not problem.grounds.doubt_about("context"):
                failed[rule, problem.grounds.cause][problem.location] = problem
    return {
        key: Tally(
            held=held[key],
            failed=len(problems),
            pages=len({each.location.path for each in problems.values()}),
            subjects=len(set(map(_subject, problems.values()))),
            most_alike=max(Counter(map(_subject, problems.values())).values()),
        )
        for key, problems in failed.items()
    }


def _subject(problem: Problem) -> str:
    """What a failed claim is about. One keyword that several functions of a module have lost is one rename."""
    grounds = problem.grounds
    return grounds.lack.name if grounds.is_indirect and grounds.lack else problem.subject


def rests_on_peers(grounds: Grounds) -> bool:
    """Whether the count of like claims can change the confidence of a problem with these grounds."""
    is_certain = grounds.is_certain_lookup and not grounds.is_indirect
    is_settled = grounds.doubt_about("context") or grounds.witness("history") or is_certain
    return grounds.cause is not None and not is_settled


def weigh(found: RuleProblem, tallies: Tallies) -> Verdict:
    """A problem's confidence, and the reason for it in one line.

    What the page doesn't assert is `possible`, whatever agrees. Otherwise each question that is in doubt needs a
    witness of its own kind, history answers them all, and a built site closes the namespace. Where the project itself
    contradicts us, only history, or a certain referent in a closed namespace, still stands.
    """
    grounds = found.problem.grounds
    if reason := grounds.doubt_about("context"):
        return Verdict("possible", reason)
    if build := grounds.witness("build"):
        grounds = grounds.closed()
        if not grounds.doubts:
            return Verdict("proved", build.reason)
    tally = tallies.get((found.rule, grounds.cause or ""), Tally())
    is_habit = rests_on_peers(grounds) and _is_habit(tally, grounds)
    if grounds.is_certain_lookup and not is_habit:
        return Verdict("proved", _PROVED)
    inferred = [reason for reason in (grounds.doubt_about("referent"), grounds.doubt_about("namespace")) if reason]
    if history := grounds.witness("history"):
        return _likely(inferred, [history]) if inferred else Verdict("proved", history.reason)
    if reason := grounds.doubt_about("model"):
        return Verdict("possible", reason)
    if is_habit:
        return Verdict("possible", _describe_habit(tally, grounds), is_habit=True)
    if not inferred:
        return Verdict("proved", _PROVED)
    witnesses = _one_of_each_kind([*grounds.witnesses, *_peers(tally, grounds)])
    if len(witnesses) >= len(inferred):
        return _likely(inferred, witnesses)
    lack = "only one witness agrees" if witnesses else "nothing confirms it"
    return Verdict("possible", f"{'; '.join(inferred)}, and {lack}")


def _likely(inferred: list[str], witnesses: list[Witness]) -> Verdict:
    return Verdict("likely", f"{'; '.join(inferred)}, but {', and '.join(each.reason for each in witnesses)}")


def _is_habit(tally: Tally, grounds: Grounds) -> bool:
    if grounds.is_rare:
        return tally.failed >= FEWEST_PLACES_OF_A_CLUMP
    if grounds.is_indirect and 2 * tally.most_alike > tally.failed:
        return False  # Most are one rename, whatever else fails beside it.
    if (grounds.is_lookup or grounds.is_indirect) and tally.subjects < FEWEST_NAMES_OF_A_HABIT:
        return False
    # One page may repeat one real mistake. But where no reader sees it, nothing is lost by saying so once.
    is_widespread = grounds.is_harmless or tally.pages >= FEWEST_PAGES_OF_A_HABIT
    return is_widespread and tally.failed >= FEWEST_PLACES_OF_A_HABIT and tally.failed > tally.held


def _describe_habit(tally: Tally, grounds: Grounds) -> str:
    if grounds.is_harmless:
        return f"the project lives with {tally.failed:,} {grounds.cause}"
    if grounds.is_rare:
        return f"there are {tally.failed:,} {grounds.cause}, so truedoc may be misreading them"
    share = f"{tally.failed:,} of {tally.failed + tally.held:,} {grounds.cause}"
    return f"{share} fail, so truedoc may be misreading them"


def _peers(tally: Tally, grounds: Grounds) -> list[Witness]:
    if tally.subjects and not grounds.is_indirect and tally.held >= FEWEST_PEERS * tally.subjects:
        return [Witness("peers", f"{tally.held:,} other {grounds.cause} hold")]
    return []


def _one_of_each_kind(witnesses: Iterable[Witness]) -> list[Witness]:
    first: dict[str, Witness] = {}
    for witness in witnesses:
        first.setdefault(witness.kind, witness)
    return list(first.values())

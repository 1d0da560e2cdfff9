"""Reads from a trial whether some fixes of one rule make their claims hold."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from truedoc.context.model import Claim
from truedoc.engine.fixes.aftermath import misfits, spoilers
from truedoc.engine.fixes.trial import Candidate, Comparison
from truedoc.engine.spans import Spans
from truedoc.findings import Problem
from truedoc.rules.catalogue import card_of, expand, rule_families
from truedoc.text import Location
from truedoc.text.regex import regex
from truedoc.text.spelling import is_typo

_LAYERS: dict[Claim, str] = {
    "markup": "page", "layout": "page", "syntax": "block", "code": "meaning", "link": "meaning", "policy": "policy",
}  # fmt: skip
"""Mending one layer lays the next one open. What is wrong there was wrong before, and doesn't speak against the fix."""
_CO_JUDGES = {
    "snippet": ("snippet",),
    "structure": ("structure",),
    "link": ("link",),
    "example": ("example", "internal-api"),
    "cli": ("cli",),
    "signature-mismatch": ("wrong-type",),
}
"""For a rule or family, the rules that look at its claim next: at the call after the name, the anchor after the file.

Any other rule that could fault the new text would have won the place from this one already.
"""
_ONE_SIDED = frozenset(
    {"bad-call", "bad-value", "outdated-signature", "undefined-label", "unknown-config-key", "unknown-option"}
)
"""These count a whole call or signature as one claim, or look at some kinds of claim only for a fault."""
_ADDRESS = regex(r"https?://|mailto:")


class Doubted(NamedTuple):
    """The candidates of a trial that may have failed."""

    candidates: list[Candidate]
    is_refuted: bool = False
    """A rule finds fault with the result. Otherwise the rules only can't tell that it is right."""
    is_final: bool = False
    """Each failed in its own place. Otherwise a batch has to be taken apart to tell which of them did."""


def doubted(rule: str, batch: Sequence[Candidate], compared: Comparison) -> Doubted:
    """Which candidates may not have made their claims hold.

    A claim holds if nothing is reported or unknown in its place, nothing near it has gone wrong, and the rules count it
    as verified. Other faults may stay, so a fix may mend one of several in a block.
    """
    compared = compared._replace(before=cache(compared.before), after=cache(compared.after))
    problems = [each for judge in _judges(rule) for each in _new_problems(judge, batch, compared, is_own=judge == rule)]
    if failed := _in_the_place_of([each.location for each in problems], batch, compared):
        return Doubted(failed, is_refuted=True, is_final=True)
    find_harmful = misfits if _LAYERS[card_of(rule).traits.claim] == "meaning" else spoilers
    if harmful := find_harmful(problems, batch, compared.rewrite):
        return Doubted(harmful, is_refuted=True)
    # What another rule can't tell of a claim takes nothing from this rule's word that it holds.
    unknown = _new_unknowns(rule, batch, compared)
    strict = [each for each in batch if not _is_slip_under_doubt(each, compared)]
    if undecided := _in_the_place_of(unknown, strict, compared):
        return Doubted(undecided, is_final=True)
    if not strict:
        return Doubted([])
    # A call is unknown at its start, which lies before the keyword that was mended.
    if unknown and rule in _ONE_SIDED and min(unknown) < compared.rewrite.moved(strict[-1].edits[0].location):
        return Doubted(strict)
    if len(strict) < len(batch) and any(_would_be_counted(rule, each) for each in strict):
        return Doubted(strict)  # The slips may have added to the count.
    return Doubted([] if _are_counted(rule, strict, compared) else strict)


def _is_slip_under_doubt(candidate: Candidate, compared: Comparison) -> bool:
    """Whether a mistyped name gives way to the one that the code has, on an owner that was in doubt all along.

    That doubt leaves any name there unknown. The new one is found on the very grounds on which the old one was missed.
    """
    grounds, edit = candidate.mends[0].grounds, candidate.edits[0]
    if not grounds.witness("slip") or not is_in_doubt(candidate.mends[0]):
        return False
    return is_typo(compared.rewrite.old_text(edit.location), edit.text)


def is_in_doubt(problem: Problem) -> bool:
    """Whether it isn't certain what the name was looked up in, or that all of that is known."""
    return any(each.question in ("referent", "namespace") for each in problem.grounds.doubts)


@cache
def _judges(rule: str) -> list[str]:
    """The rule, and the default rules that could speak of the same claim, whether or not they are selected."""
    traits = card_of(rule).traits

    def may_judge(other: str) -> bool:
        theirs = card_of(other).traits
        return theirs.default == "on" and _LAYERS[theirs.claim] == _LAYERS[traits.claim]

    others = expand(_CO_JUDGES.get(rule) or _CO_JUDGES.get(rule_families()[rule], ())) - {rule}
    return [rule, *sorted(filter(may_judge, others))]


def _new_problems(judge: str, batch: Sequence[Candidate], compared: Comparison, *, is_own: bool) -> Iterator[Problem]:
    """A rule's problems after the edits, without those that it had in the same places and that weren't to be mended."""
    after = compared.after(judge).problems
    if not after:
        return
    replaced = _replaced(batch)
    mended = {(each.location, each.message) for candidate in batch for each in candidate.mends if is_own}
    staying = (each for each in compared.before(judge).problems if (each.location, each.message) not in mended)
    old = Counter(compared.rewrite.moved(each.location)[:3] for each in staying if each.location not in replaced)
    for problem in after:
        old[problem.location[:3]] -= 1
        if old[problem.location[:3]] < 0:
            yield problem


def _new_unknowns(rule: str, batch: Sequence[Candidate], compared: Comparison) -> list[Location]:
    after = [each.location for each in compared.after(rule).unknown]
    before = {each.location for each in compared.before(rule).unknown} - _replaced(batch) if after else set()
    old = {compared.rewrite.moved(each)[:3] for each in before}
    return [each for each in after if each[:3] not in old]


def _replaced(batch: Sequence[Candidate]) -> set[Location]:
    return {edit.location for candidate in batch for edit in candidate.edits}


def _in_the_place_of(places: Sequence[Location], batch: Sequence[Candidate], compared: Comparison) -> list[Candidate]:
    """The candidates whose problem or new text overlaps one of these places of the edited files."""
    spans = {path: Spans(each for each in places if each.path == path) for path in {each.path for each in places}}

    def is_hit(candidate: Candidate) -> bool:
        old = [each.location for each in candidate.mends] + [each.location for each in candidate.edits]
        own = map(compared.rewrite.moved, old)
        return any(place.path in spans and spans[place.path].overlap(place) for place in own)

    return list(filter(is_hit, batch))


def _are_counted(rule: str, batch: Sequence[Candidate], compared: Comparison) -> bool:
    """Whether the claims are now among the verified, and haven't merely gone out of the rules' sight."""
    due = sum(_would_be_counted(rule, candidate) for candidate in batch)
    if not due or _gain(rule, compared) >= due:
        return True
    # Another rule may take the claim over, as `broken-anchor` does once a link's file exists.
    return len(batch) == 1 and any(_gain(judge, compared) > 0 for judge in _judges(rule))


def _would_be_counted(rule: str, candidate: Candidate) -> bool:
    """Whether the claim yields a `Verified` where it holds. Any other holds by having no fault.

    Markup and syntax are not counted fault by fault. Nor is a word that only a guess or history marked as a claim,
    since nothing marks it once it is right, or an address outside the repository.
    """
    traits, grounds = card_of(rule).traits, candidate.mends[0].grounds
    if _LAYERS[traits.claim] != "meaning" or rule in _ONE_SIDED:
        return False
    if grounds.doubt_about("referent") or grounds.witness("history"):
        return False
    return not _ADDRESS.match(candidate.edits[0].text)


def _gain(rule: str, compared: Comparison) -> int:
    """How many more claims the rule verifies after the edits. 0 where it then verifies none."""
    verified = compared.after(rule).verified
    return verified - compared.before(rule).verified if verified else 0

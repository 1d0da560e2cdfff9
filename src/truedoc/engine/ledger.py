"""What is kept of one file's outcomes, so that a claim which several rules look at can be counted once."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter
from typing import Any, NamedTuple, TypeVar

from truedoc.findings import UnknownClaim
from truedoc.text import Location

Placed = TypeVar("Placed", bound=tuple[Any, ...])
"""A tuple that starts with a `Location`."""

_END_OF_A_LINE = 1 << 30


class Held(NamedTuple):
    """A place at which a rule verified a claim."""

    location: Location
    rule: str


class Ledger(NamedTuple):
    settled: dict[str, int] = {}  # noqa: RUF012
    """The file's own claims that no rule doubts, by the rules that verified them, with blanks between the names."""
    contested: tuple[Held, ...] = ()
    """The other verified places: a rule objects or gives up there, or they lie in an included file."""
    unread: tuple[UnknownClaim, ...] = ()
    """The fallbacks at whose places no rule has an outcome, and those that know a cure for what a rule doubts."""


def same_claims(items: Iterable[Placed]) -> Iterator[list[Placed]]:
    """The items in order, with those together whose places overlap.

    A place counts only with its first line. A word that holds a shell variable may reach back to where that is set.
    """
    claim: list[Placed] = []
    first, reach = None, 0
    for item in sorted(items, key=itemgetter(0)):
        place = item[0]
        is_same_line = first is not None and place.line == first.line and place.path == first.path
        if not is_same_line or (place.column >= reach and place != first):
            if claim:
                yield claim
            claim, first, reach = [], place, 0
        claim.append(item)
        reach = max(reach, place.end_column if place.end_line == place.line else _END_OF_A_LINE)
    if claim:
        yield claim


def write_ledger(
    path: str, held: Sequence[Held], doubted: Iterable[Location], fallbacks: Sequence[UnknownClaim]
) -> Ledger:
    """The ledger of the file at `path`. `doubted` are the places of its problems and of its unknown claims."""
    settled: Counter[str] = Counter()
    contested: list[Held] = []
    unread: list[UnknownClaim] = []
    items: list[tuple[Location, str | UnknownClaim | None]] = [*held]
    items += [(place, None) for place in doubted]
    items += [(each.location, each) for each in fallbacks]
    for claim in same_claims(items):
        place, said = claim[0]
        if len(claim) == 1 and isinstance(said, str) and place.path == path:
            settled[said] += 1  # most claims, which need none of the lists below
            continue
        verified = [Held(place, said) for place, said in claim if isinstance(said, str)]
        is_doubted = any(said is None for _, said in claim)
        if not verified:
            spare = [said for _, said in claim if isinstance(said, UnknownClaim)]
            unread += [each for each in spare if not is_doubted or (each.gap and each.gap.cure)][:1]
        elif is_doubted or verified[0].location.path != path:
            contested += verified
        else:
            settled[" ".join(sorted({each.rule for each in verified}))] += 1
    return Ledger(dict(settled), tuple(contested), tuple(unread))

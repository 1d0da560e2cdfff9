"""Finds the name that a missing one was meant to be, and says whether that is sure enough for a fix.

`suggest` and `weigh` make what a user is told. The `nearest` functions only measure likeness, as evidence.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable
from enum import IntEnum
from itertools import groupby, islice
from operator import attrgetter
from typing import NamedTuple

from truedoc.text.kinship import Kinship, kinship, path_kinship
from truedoc.text.listing import in_backticks
from truedoc.text.regex import regex
from truedoc.text.spelling import is_renaming, is_sibling, is_typo, words_of

MOST_CANDIDATES = 5_000
"""Each finding is compared with every candidate, so without a limit a page's time would grow with its square."""
_START = regex(r"^(?:\.{0,2}/)+")
_HALF = 50
_MOST_NEAR = 12
_MOST_NEIGHBOURS = 300
_MOST_RIVALS = 2


class Likeness(IntEnum):
    """How much of two names must agree, in per cent. The likelier a match by chance, the more is asked for."""

    ANY = 0
    """Something else has shown that one of the candidates is meant."""
    FAINT = 60
    """Among a few unlike names, of which one is probably meant: truedoc's settings, a function's parameters."""
    FAIR = 70
    """Among names that people reword rather than mistype: headings, keys, values."""
    CLEAR = 75
    """Among the members of a namespace."""
    CLOSE = 80
    """Among many names that share words: files, labels, environment variables."""
    SAME_PATH = 85
    """Among whole paths, which agree in their folders anyway."""
    SLIP = 90
    """So near that the likeness is itself evidence of a mistake."""


class Fit(IntEnum):
    """Whether a candidate could stand where the missing name does. Only the rule knows how that is used."""

    WRONG = 0
    """It is another kind of thing, or is given beside it already."""
    POOR = 1
    """It would take a further edit, or is on its way out."""
    GOOD = 2


class Suggestion(NamedTuple):
    name: str
    is_sure: bool = True
    """It is worth a fix. Otherwise it is only a hint."""
    rivals: tuple[str, ...] = ()
    """What is just as likely."""

    def as_hint(self) -> Suggestion:
        return self._replace(is_sure=False)

    def spelled(self, spell: Callable[[str], str]) -> Suggestion:
        """The same, as the page would write it."""
        return Suggestion(spell(self.name), self.is_sure, tuple(map(spell, self.rivals)))


def suggest(
    name: str,
    candidates: Iterable[str],
    *,
    fit: Callable[[str], Fit] = lambda _: Fit.GOOD,
    least: Kinship = Kinship.OTHER_WORD,
) -> Suggestion | None:
    """The candidate that was meant. Where two are as likely, neither is sure; where many are, there is no telling.

    `fit` is asked only about the few that are akin. Pages and headings are named for their topic, so another word makes
    another one: pass `Kinship.PARTIAL` as the `least` for those.
    """
    from rapidfuzz import fuzz, process

    listed = list(islice(candidates, MOST_CANDIDATES + 1))
    others = sorted({each for each in listed if each != name}) if len(listed) <= MOST_CANDIDATES else []
    near = process.extract(name, others, scorer=fuzz.ratio, processor=str.lower, score_cutoff=_HALF, limit=_MOST_NEAR)
    akin = (
        _Akin(_rank(name, each, kin), each, kin, score)
        for each, score, _ in near
        if (kin := kinship(name, each)) >= least
    )
    for _, group in groupby(sorted(akin, key=attrgetter("rank"), reverse=True), key=attrgetter("rank")):
        fitting = [(each, found) for each in group if _suggestion(each.name, each.kinship, found := fit(each.name))]
        if fitting:
            best_fit = max(found for _, found in fitting)
            return _among_equals([each for each, found in fitting if found is best_fit], best_fit)
    return None


def weigh(name: str, other: str | None, *, fit: Fit = Fit.GOOD, is_singled_out: bool = False) -> Suggestion | None:
    """The suggestion of a candidate that a lookup has chosen.

    It `is_singled_out` where more than its likeness points to it, such as an import that nothing reads.
    """
    if other is None:
        return None
    kin = kinship(name, other)
    if is_singled_out and kin >= Kinship.FAINT:
        kin = Kinship.PARTIAL if kin is Kinship.FAINT else max(kin, Kinship.REWORDED)
    elif kin is Kinship.FAINT and words_of(name)[:1] == words_of(other)[:1]:
        # `card_limit` and `card_ceiling` have one subject. `card_limit` and `stock_limit` only have one type.
        kin = Kinship.OTHER_WORD
    return _suggestion(other, kin, fit)


def weigh_path(path: str, other: str | None, *, fit: Fit = Fit.GOOD) -> Suggestion | None:
    """The suggestion of a file, folder or URL that a lookup has chosen. Both paths are from one root."""
    if other is None:
        return None
    kin = path_kinship(path, other)
    return _suggestion(other, kin, fit) if kin >= Kinship.PARTIAL else None


def weigh_stated_path(written: str, other: str | None) -> Suggestion | None:
    """As `weigh_path`, for paths as a page or a setting writes them. Their start doesn't count."""
    meant = weigh_path(_START.sub("", written), other and _START.sub("", other))
    return Suggestion(other, meant.is_sure) if other and meant else None


def sure_name(meant: Suggestion | None) -> str | None:
    """For a finding that has no use for a hint, as where it lists the choices instead."""
    return meant.name if meant and meant.is_sure else None


class _Akin(NamedTuple):
    rank: tuple[int, int]
    name: str
    kinship: Kinship
    likeness: float


def _among_equals(equals: list[_Akin], fit: Fit) -> Suggestion | None:
    """The suggestion among candidates of one rank and fit, of which the most alike comes first."""
    best = equals[0]
    if best.kinship < Kinship.REWORDED and best.likeness < Likeness.FAIR:
        return None
    # `--dry-run` beside `--dry_run` is another spelling, and no rival.
    rivals = tuple(each.name for each in equals[1:] if kinship(best.name, each.name) is not Kinship.SAME)
    if rivals:
        return Suggestion(best.name, False, rivals) if len(rivals) <= _MOST_RIVALS else None
    return _suggestion(best.name, best.kinship, fit)


def _rank(name: str, other: str, kin: Kinship) -> tuple[int, int]:
    """The sort key of a candidate: its kinship, then the fewest letters mistyped, or else the fewest words added or
    lost.
    """
    from rapidfuzz.distance import OSA

    if kin >= Kinship.SLIP:
        return kin, -OSA.distance(name, other)
    return kin, -abs(len(words_of(name)) - len(words_of(other)))


def _suggestion(name: str, kin: Kinship, fit: Fit) -> Suggestion | None:
    """The suggestion that a kinship and a fit allow. A poor fit turns a fix into a hint, and a hint into nothing."""
    if kin >= Kinship.REWORDED and fit is not Fit.WRONG:
        return Suggestion(name, is_sure=fit is Fit.GOOD)
    return Suggestion(name, is_sure=False) if kin >= Kinship.OTHER_WORD and fit is Fit.GOOD else None


def nearest(name: str, candidates: Iterable[str], *, cutoff: Likeness = Likeness.CLEAR) -> str | None:
    """The most similar other candidate, if it has the likeness `cutoff`. Letter case doesn't count."""
    from rapidfuzz import fuzz, process

    listed = list(islice(candidates, MOST_CANDIDATES + 1))
    if len(listed) > MOST_CANDIDATES:
        return None
    # Candidates often come in order, which makes this sort linear.
    others = sorted([each for each in listed if each != name])
    best = process.extractOne(name, others, scorer=fuzz.ratio, processor=str.lower, score_cutoff=cutoff)
    return best[0] if best else None


def neighbours(name: str, ordered: tuple[str, ...]) -> tuple[str, ...]:
    """The sorted names around this one's place: all of them, unless they are too many to compare each miss with."""
    start = min(bisect_left(ordered, name) - _MOST_NEIGHBOURS // 2, len(ordered) - _MOST_NEIGHBOURS)
    start = max(start, 0)
    return ordered[start : start + _MOST_NEIGHBOURS]


def nearest_member(name: str, members: Iterable[str]) -> str | None:
    """The member of a Python module or class that was meant. A private one is offered only for a private name."""
    offered = sorted(each for each in members if name.startswith("_") or not each.startswith("_"))
    meant = next((each for each in offered if is_typo(name, each)), None)
    # Special methods all look alike, so only a slip tells which was meant.
    meant = meant or nearest(name, [each for each in offered if not each.startswith("__")])
    # `reload` looks like `load`, and `min_size` like `max_size`, but they do something else.
    is_other_action = meant in [prefix + name for prefix in ("re", "un", "de", "pre")]
    return None if meant is None or is_other_action or is_sibling(name, meant) else meant


def nearest_renaming(name: str, candidates: Iterable[str]) -> str | None:
    """The most similar of the candidates that the name may be a renaming of."""
    return nearest(name, [each for each in candidates if is_renaming(name, each)], cutoff=Likeness.ANY)


def if_akin(written: str, near: str | None) -> str | None:
    """The near name, unless it only shares words with the written one, as `bread-prices` does with `apple-prices`."""
    old, new = (re.findall(r"[^\W_]+", each.lower()) for each in (written, near or ""))
    dropped = "".join(each for each in old if each not in new)
    added = "".join(each for each in new if each not in old)
    is_other_word = dropped and added and dropped != added and not nearest(dropped, [added], cutoff=Likeness.FAINT)
    return None if is_other_word else near


def did_you_mean(suggestion: Suggestion | str | None) -> str | None:
    if suggestion is None:
        return None
    names = (suggestion,) if isinstance(suggestion, str) else (suggestion.name, *suggestion.rivals)
    return f"did you mean {in_backticks(names, ' or ')}?"

"""Finds the name that a misspelled one was meant to be."""

from __future__ import annotations

import re
from collections.abc import Iterable
from enum import IntEnum
from itertools import islice

from truedoc.text.spelling import is_renaming, is_sibling, is_typo

MOST_CANDIDATES = 5_000
"""Each finding is compared with every candidate, so without a limit a page's time would grow with its square."""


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


def did_you_mean(suggestion: str | None) -> str | None:
    return None if suggestion is None else f"did you mean `{suggestion}`?"

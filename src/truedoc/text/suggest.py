"""Finds the name that a misspelled one was meant to be."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice

MOST_CANDIDATES = 5_000
"""Each finding is compared with every candidate, so without a limit a page's time would grow with its square."""


def nearest(name: str, candidates: Iterable[str], *, cutoff: int = 75) -> str | None:
    """The most similar other candidate, if it scores at least `cutoff` out of 100. Letter case hardly counts."""
    from rapidfuzz import fuzz, process

    listed = list(islice(candidates, MOST_CANDIDATES + 1))
    if len(listed) > MOST_CANDIDATES:
        return None
    # Candidates often come in order, which makes this sort linear.
    others = sorted([each for each in listed if each != name])
    best = process.extractOne(name, others, scorer=fuzz.ratio, processor=str.lower, score_cutoff=cutoff)
    return best[0] if best else None


def did_you_mean(suggestion: str | None) -> str | None:
    return None if suggestion is None else f"did you mean `{suggestion}`?"

"""Finds the name that a misspelled one was meant to be."""

from __future__ import annotations

from collections.abc import Iterable


def nearest(name: str, candidates: Iterable[str], *, cutoff: int = 75) -> str | None:
    """The most similar other candidate, if it scores at least `cutoff` out of 100. Letter case hardly counts."""
    from rapidfuzz import fuzz, process

    others = sorted(set(candidates) - {name})
    best = process.extractOne(name, others, scorer=fuzz.ratio, processor=str.lower, score_cutoff=cutoff)
    return best[0] if best else None


def did_you_mean(suggestion: str | None) -> str | None:
    return None if suggestion is None else f"did you mean `{suggestion}`?"

"""Searches for the few small edits that make a text parse. The cost is bounded, whatever the text."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import islice
from typing import NamedTuple

from truedoc.syntax.flaws import Flaw
from truedoc.text import Fragment, Source

MOST_REPAIRS = 2
"""A text that needs more follows rules of its own."""
_MOST_TRIES = 150
_MOST_CHARACTERS = 150_000
"""Of all the tries at one flaw together."""


class Reading(NamedTuple):
    """What a parser makes of an edited text."""

    flaw: Flaw | None = None
    is_ordinary: bool = False
    """It parses, and is what people write in that language rather than a schematic of it."""


class Candidate(NamedTuple):
    """A text after one edit. No edit adds or removes a line."""

    text: str
    line: int


def edited(text: str, start: int, end: int, replacement: str) -> Candidate:
    return Candidate(text[:start] + replacement + text[end:], text.count("\n", 0, start) + 1)


def is_repairable(
    text: str,
    read: Callable[[Fragment, tuple[int, ...]], Reading],
    candidates: Callable[[str, Flaw], Iterable[Candidate]],
) -> bool:
    """Whether at most `MOST_REPAIRS` of the candidate edits make all of the text ordinary.

    `read` is also given the numbers of the edited lines. Where no edit is enough, the search goes on from the one that
    gets the parser furthest.
    """
    lines: tuple[int, ...] = ()
    reading = read(_alone(text), lines)
    for _ in range(MOST_REPAIRS):
        if reading.flaw is None:
            break
        best, reached = None, reading.flaw.text.line
        tries = min(_MOST_TRIES, _MOST_CHARACTERS // len(text) + 1)
        for candidate in islice(candidates(text, reading.flaw), tries):
            result = read(_alone(candidate.text), (*lines, candidate.line))
            if result.is_ordinary:
                return True
            if result.flaw and result.flaw.text.line > reached:
                best, reached = (candidate, result), result.flaw.text.line
        if best is None:
            return False
        chosen, reading = best
        text, lines = chosen.text, (*lines, chosen.line)
    return reading.is_ordinary


def _alone(text: str) -> Fragment:
    """The text as a file of its own, so that a flaw's offset is an index into it."""
    return Fragment.of(Source("", text))

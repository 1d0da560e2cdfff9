"""Searches for the few small edits that make a text parse. The cost is bounded, whatever the text."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from truedoc.syntax.flaws import Flaw
from truedoc.text import Fragment, Source

_MOST_TRIES = 300
_MOST_CHARACTERS = 300_000
"""Of all the tries at one text together."""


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


def replaced_throughout(text: str, flaw: Flaw, rules: Iterable[tuple[re.Pattern[str], str]]) -> Iterator[Candidate]:
    """The text with each pattern in turn replaced everywhere. A slip that is repeated counts as one edit."""
    for pattern, replacement in rules:
        if (mended := pattern.sub(replacement, text)) != text:
            yield Candidate(mended, flaw.text.line)


def is_repairable(
    text: str,
    read: Callable[[Fragment, tuple[int, ...]], Reading],
    candidates: Callable[[str, Flaw], Iterable[Candidate]],
    most_edits: int,
) -> bool:
    """Whether at most `most_edits` of the candidate edits make all of the text ordinary.

    `read` is also given the numbers of the edited lines. The search goes on only from an edit that gets the parser to a
    later line.
    """
    first = read(_alone(text), ())
    if first.flaw is None:
        return first.is_ordinary
    tries_left = min(_MOST_TRIES, _MOST_CHARACTERS // len(text) + 1)
    waiting: deque[tuple[str, Flaw, tuple[int, ...]]] = deque([(text, first.flaw, ())])
    while waiting and tries_left:
        text, flaw, lines = waiting.popleft()
        for candidate in islice(candidates(text, flaw), tries_left):
            tries_left -= 1
            edited_lines = (*lines, candidate.line)
            result = read(_alone(candidate.text), edited_lines)
            if result.is_ordinary:
                return True
            if result.flaw and result.flaw.text.line > flaw.text.line and len(edited_lines) < most_edits:
                waiting.append((candidate.text, result.flaw, edited_lines))
    return False


def _alone(text: str) -> Fragment:
    """The text as a file of its own, so that a flaw's offset is an index into it."""
    return Fragment.of(Source("", text))

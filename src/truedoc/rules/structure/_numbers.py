"""Reads the number that opens a title, and finds where a sequence of numbers slips."""

from __future__ import annotations

import re
from collections.abc import Container, Sequence
from typing import NamedTuple

from truedoc.context.lexicon.layout import ANOTHER_WAY
from truedoc.findings.grounds import CERTAIN, Grounds
from truedoc.text import Fragment
from truedoc.text.regex import regex

_NUMBER = regex(
    r"[^\w\n`(\[$<>~+-]{0,6}"
    r"(?:(?P<label>step|part|chapter|section|lesson|exercise|method|option|example|scenario|case|步骤) ?)?"
    r"(?P<number>(?:0?\d|[1-9]\d)(?:\.\d{1,2}){0,5})(?:(?P<mark>\\?[.):、：](?!\d))|(?=[\s*]|$))"
    r"(?!\s*(?:[-–&/+]|and|to)\s*\d+\b(?![-.]\w))(?![xX*]\b)",
    re.IGNORECASE,
)
_WORD = regex(r"\w+")

ONE_COUNT = CERTAIN.doubted("referent", "the numbers may not be meant as one count")
"""The grounds of a slip for which there is no witness."""


class Number(NamedTuple):
    text: Fragment
    parts: tuple[int, ...]
    label: str
    """`step`, `part` and the like, or empty."""
    is_marked: bool
    """A label or punctuation shows that it counts sections, and is no quantity or version."""
    rest: str


def leading_number(title: Fragment) -> Number | None:
    match = _NUMBER.match(title.text)
    if not match:
        return None
    parts = tuple(map(int, match["number"].split(".")))
    label = (match["label"] or "").lower()
    return Number(title.group(match, "number"), parts, label, bool(label or match["mark"]), title.text[match.end() :])


def dotted(parts: Sequence[int]) -> str:
    return ".".join(map(str, parts))


def offers_alternative(text: str) -> bool:
    return bool(ANOTHER_WAY.search(text))


def slips(numbers: Sequence[int], excused: Container[int] = ()) -> dict[int, int]:
    """The number that belongs at each index where the count goes wrong: `{2: 3}` for 1, 2, 4, 5.

    After a slip the count may go on from the wrong number or from the right one, and a fresh start is no slip.
    """
    found: dict[int, int] = {}
    accepted: set[int] = set()
    right = 0
    for index, number in enumerate(numbers):
        previous = numbers[index - 1]
        starts_again = number == numbers[0] <= 1 and previous > number and numbers[index + 1 : index + 2] != [right + 2]
        if not index or index in excused or starts_again or number in (previous + 1, right + 1):
            right = number
        elif number in accepted:
            right += 1
        else:
            found[index] = right = previous + 1
            accepted = set(range(right, min(number, right + 3)))
    return found


def grounds_of_skip(missing: str, between: str) -> Grounds:
    """The grounds of a skipped number. There is no witness if the text `between` has it, if only as 2.1 or 2a for 2."""
    if re.search(rf"(?<![\w.]){re.escape(missing)}(?!\d)", between):
        return ONE_COUNT
    return ONE_COUNT.witnessed("source", f"the other numbers count up, and nothing between the two bears {missing}")


def grounds_of_repeat(first: str, second: str) -> Grounds:
    """The grounds for a repeated number, given both titles. Two ways to take one step are titled much alike."""
    words, others = (set(_WORD.findall(title.lower())) for title in (first, second))
    if words != others and len(words & others) * 2 >= min(len(words), len(others)):
        return ONE_COUNT
    return ONE_COUNT.witnessed("source", "the other numbers count up, and the two are no variants of one step")


def repeats_or_skips(number: str, previous: str) -> str:
    return f"repeats the number {number}" if number == previous else f"is numbered {number}, but follows {previous}"

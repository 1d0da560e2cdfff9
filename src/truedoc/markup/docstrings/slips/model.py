"""A slip, and what finding one in a field and in a title have in common."""

from __future__ import annotations

from typing import Literal, NamedTuple

from truedoc.text import Fragment
from truedoc.text.regex import regex

FIRST_NAME = regex(r"[\s\\*`]*([^\W\d]\w*)")
_LONG_WORD = 9
"""From this length, a word is still recognised with two letters wrong."""


class Slip(NamedTuple):
    text: Fragment
    message: str
    help: str
    form: str
    """What it has in common with others, as a plural phrase: "titles without a colon"."""
    construct: Literal["field", "section"]
    replacement: str | None = None
    parameter: str | None = None
    """It is a slip only if the definition has this parameter."""
    is_layout: bool = False
    """Every word and mark is right, so in the source it reads as it was meant."""


def misspelt(word: str, known: tuple[str, ...]) -> str | None:
    """The known word for which this one is a slip. Another first letter makes another word: `Fields`, `Yields`."""
    from rapidfuzz.distance import OSA

    for each in known:
        is_shuffled = sorted(word) == sorted(each)
        most = 2 if len(each) >= _LONG_WORD or is_shuffled else 1
        if word[0] == each[0] and 0 < OSA.distance(word.lower(), each.lower()) <= most:
            return each
    return None

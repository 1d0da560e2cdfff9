"""Runs a regular expression that the checked project wrote, unless it could take long: `re` has no time limit."""

from __future__ import annotations

import math
import re
import warnings
from functools import lru_cache

from truedoc.text.regex import regex

# A repeated group may take exponential time. In a verbose pattern, spaces and comments can hide one.
_UNBOUNDED = regex(r"\)[*+{]|\(\?[a-zA-Z]*x")
_LONGEST_PATTERN = 1000
_MOST_WAYS = 1_000_000


def foreign_match(pattern: str, text: str, *, is_whole: bool = False, flags: int = 0) -> bool | None:
    """Whether the pattern is found in the text or, with `is_whole`, matches all of it.

    None where that can't be told: Python can't read the pattern, or it has too many ways to try.
    """
    if len(pattern) > _LONGEST_PATTERN or _UNBOUNDED.search(pattern):
        return None
    compiled = _compiled(pattern, flags)
    if compiled is None or _ways_to_try(pattern, len(text), is_whole) > _MOST_WAYS:
        return None
    return bool(compiled.fullmatch(text) if is_whole else compiled.search(text))


def _ways_to_try(pattern: str, length: int, is_whole: bool) -> int:
    """An upper bound. Each repeat may end anywhere in the text, a search may start anywhere, and a choice doubles."""
    free_ends = sum(map(pattern.count, "*+{"))
    if not is_whole:
        free_ends += 1
    choices = sum(map(pattern.count, "?|"))
    return math.comb(length + free_ends, free_ends) << choices


@lru_cache(maxsize=256)
def _compiled(pattern: str, flags: int) -> re.Pattern[str] | None:
    with warnings.catch_warnings():
        # Python warns of syntax that it reads otherwise than other languages do, such as `[[:alpha:]]`.
        warnings.simplefilter("error")
        try:
            return re.compile(pattern, flags)
        except (re.error, OverflowError, RecursionError, ValueError, Warning):
            return None

"""Finds the few words of a text that are worth a closer look."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truedoc.text.regex import regex

_REST_OF_WORD = regex(r"[^ \n]*+")


def words_with(sign: re.Pattern[str], text: str) -> Iterator[tuple[int, int]]:
    """The span of each stretch between spaces and line breaks that holds a sign.

    Matching a pattern in these alone is several times faster than trying it at every word.
    """
    end = 0
    while found := sign.search(text, end):
        at = found.start()
        start = max(text.rfind(" ", end, at), text.rfind("\n", end, at)) + 1
        end = _REST_OF_WORD.match(text, found.end()).end()  # type: ignore[union-attr]  # it matches anywhere
        yield start, end

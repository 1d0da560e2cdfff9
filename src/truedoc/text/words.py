"""Finds the words of a text quickly: all of them, or the few that are worth a closer look."""

from __future__ import annotations

import re
import string
from collections.abc import Iterator

from truedoc.text.regex import regex

_REST_OF_WORD = regex(r"[^ \n]*+")
_WORD_BYTES = (string.ascii_letters + string.digits + "_-").encode()
_BLANK_THE_REST = bytes(byte if byte in _WORD_BYTES else 32 for byte in range(256))


def ascii_words(text: str) -> list[bytes]:
    """Each run of ASCII letters, digits, `_` and `-`."""
    return text.encode(errors="replace").translate(_BLANK_THE_REST).split()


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

"""Measures text as a terminal shows it, which is also how reST lines up titles and tables."""

from __future__ import annotations

import unicodedata


def width(text: str) -> int:
    """How many columns the text fills: two for a wide character, and none for a combining one."""
    if text.isascii():
        return len(text)
    return sum(map(_columns, text))


def _columns(character: str) -> int:
    if unicodedata.combining(character):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1

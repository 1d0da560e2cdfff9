"""Measures text as a terminal shows it, which is also how reST lines up titles and tables."""

from __future__ import annotations

import unicodedata


def width(text: str) -> int:
    """How many columns the text fills: two for a wide character, and none for a combining one."""
    if text.isascii():
        return len(text)
    return sum(0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)

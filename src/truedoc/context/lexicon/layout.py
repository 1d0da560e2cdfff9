"""The words with which a title or an item keeps the number of the one before it."""

from __future__ import annotations

from truedoc.text.regex import regex

ANOTHER_WAY = regex(r"(?i)\b(?:alternat\w+|continued|cont\b|instead|again|revisited|option(?:al)? [a-z]\b)|^\W*or\b")
"""Searched for in what follows a number: "Step 2 (alternative)", "2. Or pay in cash"."""

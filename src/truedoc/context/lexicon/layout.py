"""The words beside the number of a section or an item that show it to be no part of the page's count."""

from __future__ import annotations

import re

from truedoc.text.regex import regex

ANOTHER_WAY = regex(r"(?i)\b(?:alternat\w+|continued|cont\b|instead|again|revisited|option(?:al)? [a-z]\b)|^\W*or\b")
"""Searched for in what follows a number: "Step 2 (alternative)", "2. Or pay in cash"."""

FOLLOWS_A_VERSION = regex(
    r"\W*(?:$|\d{4}\b|\w+ \d{1,2}\w{0,2}, \d{4}|releas|series|and (?:later|earlier))", re.IGNORECASE
)
"""What follows the number in the title of a release: nothing, a date, " series"."""

OF_ANOTHER_TEXT = regex(r"[^.;]{0,60}?\b(?:of|in|from)\s+(?!this\b)(?:the\b|our\b|[A-Z\[`*\"“])")
"""Starts after a cited number that belongs to another text: "section 3" + " of the manual"."""

"""Makes a pattern of a list of words."""

from __future__ import annotations

import re


def any_of(*lists: tuple[str, ...]) -> str:
    """A pattern for any one of these words or phrases, but not for a part of a longer word."""
    longest_first = sorted({phrase for phrases in lists for phrase in phrases}, key=lambda each: (-len(each), each))
    return rf"(?<![\w-])(?:{'|'.join(map(re.escape, longest_first))})(?!\w)"

"""The words of a page that may show the markers of a merge conflict on purpose."""

from __future__ import annotations

from truedoc.text.regex import regex

ABOUT_CONFLICTS = regex(r"(?i)\b(?:conflict\w*|merg(?:e[sd]?|ing)|rebas\w+|markers?|diffs?)\b")
"""Searched for in the whole page."""

ABOUT_GIT = regex(r"(?i)\b(?:git|cherry-pick\w*|stash\w*|both sides)\b")
"""Searched for in the text that introduces a block, since many a page names git somewhere."""

"""The words of a page that may show the markers of a merge conflict on purpose."""

from __future__ import annotations

from truedoc.text.regex import regex

ABOUT_CONFLICTS = regex(r"(?i)\b(?:conflict\w*|merg(?:e[sd]?|ing)|rebas\w+|markers?|diffs?)\b|<{7} (?:search|original)")
"""Searched for in the whole page. Tools that edit code borrow the markers, as in `<<<<<<< SEARCH`."""

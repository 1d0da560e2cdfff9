"""The words of a docstring's lists of parameters and exceptions that name nothing in the code."""

from __future__ import annotations

from truedoc.text.regex import regex

TITLE_OR_POINTER = regex(r"returns?|raises|Returns?|Raises|Yields|Notes?|Examples?|(?:same|see)_(?:as|above)\w*")
"""A whole item that is the title of the next section, or points elsewhere: `Returns`, `same_as_above`."""

NO_PARAMETER = frozenset({"None", "none", "Nothing", "N", "NA", "TODO"})
"""An item that says that the list is empty or unwritten. `N` is how "N/A" is read."""

FILLER_WORDS = frozenset(
    {"the", "not", "raise", "raised", "error", "when", "that", "this", "self", "and", "for", "with"}
)
"""Any exception's description may share these with any `raise`, so they tie it to none."""

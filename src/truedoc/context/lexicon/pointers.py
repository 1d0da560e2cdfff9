"""The words by which a sentence offers a name, or the target of a link, to its reader."""

from __future__ import annotations

from truedoc.text.regex import regex

EXAMPLE_LEADS = ("such as", "for example", "e.g.")
"""Anywhere before a link, in its sentence, they name it in passing: "Some readers, such as"."""

POINTING_VERBS = ("use", "call", "see also", "see")
"""Right before a link, they offer it where they open a clause or follow one of `URGINGS`: "To pay by card, use"."""

URGINGS = ("can", "should", "just", "simply", "please")

TELLS_TO_USE = regex(r"(?i)(?:^|\b(?:can|should|must|just|to|then|simply) |, )\W*(?:call|use|pass|set|import)\b")
"""Searched for in a sentence that names something: "Call", "you can pass", "then import"."""

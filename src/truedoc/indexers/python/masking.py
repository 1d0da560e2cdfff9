"""Hides the strings and comments of Python source, so that its structure can be searched without parsing it."""

from __future__ import annotations

import re

_STRING_OR_COMMENT = re.compile(
    r"""\#[^\n]*+
    |\"\"\"(?:[^"\\]++|\\.|"(?!""))*+(?:\"\"\"|\\?\Z)
    |'''(?:[^'\\]++|\\.|'(?!''))*+(?:'''|\\?\Z)
    |"(?:[^"\\\n]++|\\.)*+"?
    |'(?:[^'\\\n]++|\\.)*+'?""",
    re.VERBOSE | re.DOTALL,
)


def mask(text: str) -> str:
    """Comments become spaces and strings runs of `"`, line breaks in them included. Offsets stay as they are."""
    return _STRING_OR_COMMENT.sub(_blank, text)


def _blank(match: re.Match[str]) -> str:
    text = match[0]
    return (" " if text[0] == "#" else '"') * len(text)

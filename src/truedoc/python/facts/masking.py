"""Hides the strings and comments of Python source, so that its structure can be searched without parsing it."""

from __future__ import annotations

import re

from truedoc.queries.project import Project, query
from truedoc.text.regex import regex

_STRING_OR_COMMENT = regex(
    r"""(\#[^\n]*+
    |\"\"\"(?:[^"\\]++|\\.|"(?!""))*+(?:\"\"\"|\\?\Z)
    |'''(?:[^'\\]++|\\.|'(?!''))*+(?:'''|\\?\Z)
    |"(?:[^"\\\n]++|\\.)*+"?
    |'(?:[^'\\\n]++|\\.)*+'?)""",
    re.VERBOSE | re.DOTALL,
)


@query
def masked_source(project: Project, path: str) -> str:
    """Comments become spaces and strings runs of `"`, line breaks in them included. Offsets stay as they are."""
    parts = _STRING_OR_COMMENT.split(project.read(path).text)
    parts[1::2] = [(" " if hidden[0] == "#" else '"') * len(hidden) for hidden in parts[1::2]]
    return "".join(parts)

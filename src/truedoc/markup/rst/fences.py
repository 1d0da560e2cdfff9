"""Markdown's code fences, which turn up in reST by mistake and in docstrings by habit."""

from __future__ import annotations

from truedoc.markup.rst.lines import Line
from truedoc.text.regex import regex

FENCE = regex(r"(`{3,}+|~{3,}+(?=[ {]*+[a-z]))[ \t]*+(\{?[\w+#.-]*+\}?)[^`]*$")
_LONGEST_FENCE = 1000


def fence_end(lines: list[Line], index: int) -> int:
    """The index after the line that closes the fence which opens at `index`, or 0."""
    if opening := FENCE.match(lines[index].content):
        marks = opening[1]
        for number in range(index + 1, min(len(lines), index + _LONGEST_FENCE)):
            content = lines[number].content
            if content.startswith(marks):
                return 0 if content.strip(marks[0]) else number + 1
    return 0

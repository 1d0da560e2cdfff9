"""Finds the strings, comments and statements of Python without parsing it.

It accepts any text: a module that is newer than the interpreter, or an excerpt in the docs that isn't quite Python.
"""

from __future__ import annotations

import re

from truedoc.text.regex import regex

Span = tuple[int, int]

_STRING_OR_COMMENT = regex(
    r"""(\#[^\n]*+
    |\"\"\"(?:[^"\\]++|\\.|"(?!""))*+(?:\"\"\"|\\?\Z)
    |'''(?:[^'\\]++|\\.|'(?!''))*+(?:'''|\\?\Z)
    |"(?:[^"\\\n]++|\\.)*+"
    |'(?:[^'\\\n]++|\\.)*+'
    # An unclosed string with escaped quotes is taken whole, or each of them would start another failing search.
    |"(?=[^\n]*\\")[^\n]*
    |'(?=[^\n]*\\')[^\n]*)""",
    re.VERBOSE | re.DOTALL,
)
# A pattern can't recur, so it spells out each level. A statement that nests deeper may be cut short.
_DEEPEST_BRACKETS = 20


def _brackets(depth: int) -> str:
    """A pattern for a bracket and all that it holds. One that is never closed ends before the next definition."""
    nested = _brackets(depth - 1) if depth > 1 else r"[(\[{]"
    return rf"[(\[{{](?:[^\n()\[\]{{}}]++|\n(?![ \t]*+(?:def|class|async def) )|{nested})*+[)\]}}]?"


_LOGICAL_LINE = regex(rf"(?m)^[^\S\n]*+(?=\S)(?:[^\n\\(\[{{]++|\\\n?|{_brackets(_DEEPEST_BRACKETS)})++")


def mask(text: str) -> str:
    """The text with each comment turned to spaces and each string to a run of `"`, its line breaks included.

    Offsets stay as they are: `x = f'a' # b` becomes `x = f` with three quotes and four spaces after it.
    """
    parts = _STRING_OR_COMMENT.split(text)
    parts[1::2] = [(" " if hidden[0] == "#" else '"') * len(hidden) for hidden in parts[1::2]]
    return "".join(parts)


def logical_lines(masked: str) -> list[Span]:
    """Each simple statement or header of a block in masked text, from the start of its first line to its last's end."""
    return [line.span() for line in _LOGICAL_LINE.finditer(masked)]


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip(" \t"))

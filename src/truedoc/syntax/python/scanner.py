"""Finds the strings, comments and statements of Python without parsing it.

It accepts any text: a module of any version of Python, or an excerpt in the docs that isn't quite Python.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from truedoc.syntax.python.interpolation import (
    PLAIN_STRING_OR_COMMENT,
    Malformed,
    Span,
    has_fields,
    prefix_before,
    read_interpolated,
)
from truedoc.text.regex import regex

_ANY_BRACKET = regex(r"[][(){}]")
_OPENING = regex(r"""['"#]""")
# An f-string or t-string with a field that isn't simple, and so may go on past where Python 3.11 ends the string.
# Each pattern starts with its quote, which is the quickest to search for.
_MAY_NEED_PEP_701 = [
    regex(
        rf"{quote}(?:(?<=[fFtT].)|(?<=[fFtT][rR].))"
        rf"(?:{quote * 2}(?:[^{{{quote}\\]++|\\[^{{]?|{quote}(?!{quote * 2})|\{{\{{|{field})*+"
        rf"|(?:[^{{{quote}\\\n]++|\\[^{{]?|\{{\{{|{field})*+)\{{"
    )
    for quote, field in (
        ('"', r"""\{(?:[^{}"'#\n]++|'[^{}"'\n]*+'|\{\w*+\})*+\}"""),
        ("'", r"""\{(?:[^{}"'#\n]++|"[^{}"'\n]*+"|\{\w*+\})*+\}"""),
    )
]
# Each f-string that is never closed costs a long search. After so many, the rest are read as plain strings.
_MOST_MALFORMED = 20
# A pattern can't recur, so it spells out each level. A statement that nests deeper may be cut short.
_DEEPEST_BRACKETS = 20
CALL_OR_ASSIGNMENT = regex(r"[\w\]]\(|\w = ")
"""Nearly any piece of Python has one, and few commands do."""


def _brackets(depth: int) -> str:
    """A pattern for a bracket and all that it holds. One that is never closed ends before the next definition."""
    nested = _brackets(depth - 1) if depth > 1 else r"[(\[{]"
    return rf"[(\[{{](?:[^\n()\[\]{{}}]++|\n(?![ \t]*+(?:def|class|async def) )|{nested})*+[)\]}}]?"


_LOGICAL_LINE = regex(rf"(?m)^[^\S\n]*+(?=\S)(?:[^\n\\(\[{{]++|\\\n?|{_brackets(_DEEPEST_BRACKETS)})++")


def mask(text: str) -> str:
    """The text with each comment turned to spaces and each string to a run of `"`, its line breaks included.

    Offsets stay as they are: `x = f'a' # b` becomes `x = f` with three quotes and four spaces after it.
    """
    parts = _split(text)
    parts[1::2] = [(" " if hidden[0] == "#" else '"') * len(hidden) for hidden in parts[1::2]]
    return "".join(parts)


def _split(text: str) -> list[str]:
    """Code, then a string or comment, then code, and so on."""
    if not any(pattern.search(text) for pattern in _MAY_NEED_PEP_701):
        return PLAIN_STRING_OR_COMMENT.split(text)
    cuts = [0, *(offset for span in strings_and_comments(text) for offset in span), len(text)]
    return [text[start:end] for start, end in pairwise(cuts)]


def strings_and_comments(text: str) -> Iterator[Span]:
    """Each comment, and each string without its prefix. What is in the fields of an f-string is a part of it."""
    at = malformed = 0
    while opening := _OPENING.search(text, at):
        start, end = opening.start(), None
        if opening[0] != "#" and malformed < _MOST_MALFORMED and has_fields(prefix_before(text, start)):
            try:
                end = read_interpolated(text, start).end
            except Malformed:
                malformed += 1
        if end is None and (plain := PLAIN_STRING_OR_COMMENT.match(text, start)):
            end = plain.end()
        if end is not None:
            yield start, end
        at = end or start + 1


def logical_lines(masked: str) -> list[Span]:
    """Each simple statement or header of a block in masked text, from the start of its first line to its last's end."""
    return [line.span() for line in _LOGICAL_LINE.finditer(masked)]


def open_brackets(masked: str) -> list[int]:
    """The offset of each bracket that is still open at the end of a masked text, outermost first."""
    opened: list[int] = []
    for bracket in _ANY_BRACKET.finditer(masked):
        if bracket[0] in "([{":
            opened.append(bracket.start())
        elif opened:
            opened.pop()
    return opened


def bracket_balance(masked: str) -> int:
    """How many more brackets a masked text opens than it closes."""
    return sum(map(masked.count, "([{")) - sum(map(masked.count, ")]}"))


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip(" \t"))

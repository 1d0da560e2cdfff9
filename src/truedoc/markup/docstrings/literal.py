"""From a string literal in the source to the docstring that tools see, without losing any position."""

from __future__ import annotations

import re
import unicodedata

from truedoc.markup.rst.lines import BLANK, Line, dedented, margin_of, next_content, split_lines
from truedoc.text import Fragment, Source
from truedoc.text.regex import regex

_OPENING = regex(r"""(?:[\s(\\]|#[^\n]*+)*+([rRuU]?)("{3}|'{3}|"|')""")
_ESCAPE = regex(r"""\\(?:[\n\\'"abfnrtv]|[0-7]{1,3}|x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|N\{[\w -]+\})""")
_SIMPLE = {"\n": "", "\\": "\\", "'": "'", '"': '"', "a": "\a", "b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t"}
_HEADER = regex(r"[A-Z][A-Za-z ]{2,20}:")


def docstring_text(source: Source, start: int, end: int) -> Fragment | None:
    """The value of the literal between two offsets, cleaned like `inspect.cleandoc`. None if it is blank."""
    value = _value(source, start, end)
    if value is None or "\n" not in value.text:
        return value and value.strip()
    lines = split_lines(value.text)
    while lines and lines[-1].indent == BLANK:
        lines.pop()
    if not lines:
        return None
    margin = margin_of(lines[1:]) if len(lines) > 1 else 0
    indent, first, content = lines[0]
    if indent != BLANK:
        # What is indented under `"""Args:` is that section's body.
        if _HEADER.fullmatch(content) and next_content(lines, 1) == 1:
            margin = min(margin, start - source.text.rfind("\n", 0, start) - 1)
        lines[0] = Line(margin, first, content)
    return dedented(value, lines, margin)


def _value(source: Source, position: int, end: int) -> Fragment | None:
    text = source.text
    parts = []
    while opening := _OPENING.match(text, position, end):
        quote, start = opening[2], opening.end()
        stop = text.find(quote, start, end)
        while stop > 0 and _is_escaped(text, stop):
            stop = text.find(quote, stop + 1, end)
        if stop < 0:
            break
        part = Fragment.of(source, start, stop)
        parts.append(part if opening[1] in ("r", "R") or "\\" not in part.text else part.sub(_ESCAPE, _character))
        position = stop + len(quote)
    if not parts:
        return None
    return Fragment.join(parts) if len(parts) > 1 else parts[0]


def _is_escaped(text: str, index: int) -> bool:
    start = index
    while text[start - 1] == "\\":
        start -= 1
    return (index - start) % 2 == 1


def _character(match: re.Match[str]) -> str:
    kind, rest = match[0][1], match[0][2:]
    if kind in _SIMPLE or kind == "v":
        return _SIMPLE.get(kind, "\v")
    try:
        if kind == "N":
            return unicodedata.lookup(rest[1:-1])
        character = chr(int(rest, 16) if kind in "xuU" else int(kind + rest, 8))
    except (KeyError, ValueError):
        return match[0]
    # A lone surrogate can't be printed in a report.
    return "\ufffd" if "\ud800" <= character <= "\udfff" else character

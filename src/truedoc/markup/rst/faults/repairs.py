"""What the faults of several kinds share."""

from __future__ import annotations

from truedoc.document.model import Fault, FaultRule
from truedoc.markup.rst.lines import Line
from truedoc.markup.rst.passage import Passage
from truedoc.text import Fragment
from truedoc.text.regex import regex

_NEXT_TEXT = regex(r"[^\n]*+(?:\n[ \t]*+(?=\n))*+\n([ \t]*+)\S")


def needs_blank_line(
    rule: FaultRule, token: Fragment, message: str, *, is_safe: bool = True, and_also: str | None = None
) -> Fault:
    """A fault at the first token of a line that is glued to the one before.

    `and_also` says what else must change. There is then no fix, since the blank line alone would break something.
    """
    source = token.source
    line_start = source.text.rfind("\n", 0, token.start) + 1
    line = Fragment.of(source, line_start, token.end)
    advice = "put a blank line before it" + (f", and {and_also}" if and_also else "")
    if source.text[line_start : token.start].strip():
        return Fault(rule, token, message, advice)
    return Fault(rule, line, message, advice, None if and_also else "\n", is_safe, replaced=line[:0])


def has_body(passage: Passage, line: Line) -> bool:
    """Whether the next text after a line is indented under it."""
    text = passage.text.text
    below = _NEXT_TEXT.match(text, line.start)
    column = len(text[text.rfind("\n", 0, line.start) + 1 : line.start].expandtabs())
    return below is not None and len(below[1].expandtabs()) > column

"""What the faults of several kinds share."""

from __future__ import annotations

from truedoc.document.model import Fault, FaultRule
from truedoc.text import Fragment


def needs_blank_line(rule: FaultRule, token: Fragment, message: str, *, is_safe: bool = True) -> Fault:
    """A fault at the first token of a line that is glued to the one before."""
    source = token.source
    line_start = source.text.rfind("\n", 0, token.start) + 1
    line = Fragment.of(source, line_start, token.end)
    advice = "put a blank line before it"
    if line.text.lstrip() != token.text:
        return Fault(rule, token, message, advice)
    return Fault(rule, line, message, advice, "\n" + line.text, is_safe)

"""Separates what was typed at a Python or IPython prompt from what it printed."""

from __future__ import annotations

from typing import NamedTuple

from truedoc.text import Fragment
from truedoc.text.regex import regex

PROMPT = regex(r"(?m)^([ \t]*+)(?:>>>|In ?\[[\d ]*\]:)(?: |$)")
_CONTINUATION = regex(r"[ \t]*(?:\.\.\.\.?:|\.\.\.)(?: |$)")
_EXCEPTION = regex(r"(?m)^[ \t]*(?:\w+\.)*+([A-Z]\w*(?:Error|Exception|Exit|Interrupt|Iteration))\b(?=[:( ]|$)")
_LAST_LINE = regex(r"(?m)^[ \t]*(?:\w+\.)*+([A-Z]\w*)(?::|$)")


class Typed(NamedTuple):
    """What was typed at one prompt."""

    code: Fragment
    unprompted: list[Fragment]
    """The lines up to the next prompt: output, or more code from an author who left out the `...`."""


def split_session(code: Fragment) -> list[Typed]:
    """What was typed at each prompt. Any lines before the first prompt are left out."""
    entries: list[tuple[list[Fragment], list[Fragment]]] = []
    for line in code.lines(keep_ends=True):
        if prompt := PROMPT.match(line.text):
            entries.append(([line[prompt.end() :]], []))
        elif entries and not entries[-1][1] and (more := _CONTINUATION.match(line.text)):
            entries[-1][0].append(line[more.end() :])
        elif entries:
            entries[-1][1].append(line)
    return [Typed(Fragment.join(typed), rest) for typed, rest in entries]


def raised_in(output: list[Fragment]) -> str | None:
    """The exception that some output shows."""
    text = "".join([line.text for line in output])
    _, traceback, rest = text.partition("Traceback (")
    if traceback:
        named = _EXCEPTION.search(rest) or _LAST_LINE.search(rest)
        return named[1] if named else "Exception"
    named = _EXCEPTION.search(text)
    return named[1] if named and (named.start() == 0 or 'File "' in text) else None

"""Finds inline markup by docutils' recognition rules."""

from __future__ import annotations

import re
import unicodedata
from typing import Literal, NamedTuple

from truedoc.text.regex import regex

Kind = Literal["literal", "emphasis", "role", "reference", "name", "target", "substitution", "footnote", "unclosed"]

NAME = r"[^\W_]++(?:[-._+:][^\W_]++)*+"
_CANDIDATE = regex(r"[`*|_](?<!_(?=[^\W_]))")
_ROLE_BEFORE = regex(rf":({NAME}):\Z")
_FOOTNOTE_BEFORE = regex(rf"\[(\d+|#(?:{NAME})?|\*|{NAME})\]\Z")
_NAME_BEFORE = regex(rf"(?<![^\W_]){NAME}\Z")
_ENDS = {
    "``": regex(r"``(?<=\S``)(?!`)"),
    "**": regex(r"\*\*(?<=\S\*\*)(?!\*)"),
    "*": regex(r"\*(?<=\S\*)"),
    "`": regex(rf"`(?:(?<=\S`)|(?<=\\\s`))(?::({NAME}):)?(__?)?"),
    "_`": regex(r"`(?<=\S`)"),
    "|": regex(r"\|(?<=\S\|)(__?)?"),
}
_LONGEST_NAME = 100
_LONGEST_ROLE = 60
_PAIRS = frozenset(("''", '""', "<>", "()", "[]", "{}", "‘’", "“”", "«»", "（）", "「」"))
_ESCAPE = regex(r"\\(?:\s|(.))")
_KINDS: dict[str, Kind] = {"``": "literal", "_`": "target"}


class Span(NamedTuple):
    """Inline markup. `low` and `high` bound its content; an `unclosed` span is just a start-string."""

    kind: Kind
    start: int
    end: int
    low: int
    high: int
    role: str = ""
    suffix: str = ""
    """The underscores that make it a reference."""


def may_start(text: str, index: int) -> bool:
    """Whether inline markup may start at an index, going by the character before it."""
    if index == 0 or (before := text[index - 1]) in " \n\t-:/'\"<([{":
        return True
    return before > "\x7f" and (before.isspace() or unicodedata.category(before) in ("Pd", "Po", "Pi", "Pf", "Ps"))


def may_end(text: str, index: int) -> bool:
    """Whether inline markup may end before an index, going by the character there."""
    if index >= len(text) or (following := text[index]) in " \n\t.,;!?\\-:/'\")]}>":
        return True
    return following > "\x7f" and (
        following.isspace() or unicodedata.category(following) in ("Pd", "Po", "Pi", "Pf", "Pe")
    )


def find_spans(text: str) -> list[Span]:
    """The inline markup of a text, in order."""
    spans: list[Span] = []
    never_closed: set[str] = set()
    position = done = 0
    while match := _CANDIDATE.search(text, position):
        index = match.start()
        span = _reference(text, index, done) if match[0] == "_" else _enclosed(text, index, done, never_closed)
        if span is None:
            position = index + 1
        else:
            spans.append(span)
            position = done = span.end
    return spans


def _reference(text: str, index: int, done: int) -> Span | None:
    """The `name_` or `[1]_` that ends with the underscore at `index`."""
    end = index + (2 if text.startswith("__", index) else 1)
    if index == done or not may_end(text, end):
        return None
    earliest = max(done, index - _LONGEST_NAME)
    if text[index - 1] == "]":
        match = _FOOTNOTE_BEFORE.search(text, earliest, index)
        if match and end == index + 1 and may_start(text, match.start()):
            return Span("footnote", match.start(), end, *match.span(1))
        return None
    while match := _NAME_BEFORE.search(text, earliest, index):
        if may_start(text, match.start()):
            return Span("name", match.start(), end, *match.span(), suffix=text[index:end])
        earliest = match.start() + 1
    return None


def _opening(text: str, index: int, done: int) -> tuple[int, str, str]:
    """Where the markup whose delimiter is at `index` starts, its start-string, and any role before it."""
    character = text[index]
    if text.startswith(character, index + 1):
        return index, character * 2, ""
    if character == "`" and index > done:
        if text[index - 1] == "_":
            return index - 1, "_`", ""
        earliest = max(done, index - _LONGEST_ROLE)
        while text[index - 1] == ":" and (match := _ROLE_BEFORE.search(text, earliest, index)):
            if may_start(text, match.start()):
                return match.start(), "`", match[1]
            earliest = match.start() + 1
    return index, character, ""


def _enclosed(text: str, index: int, done: int, never_closed: set[str]) -> Span | None:
    """The markup whose opening delimiter is at `index`. `never_closed` gathers the delimiters that have no end left."""
    start, opening, role = _opening(text, index, done)
    low = start + 2 if len(opening) == 2 else index + 1
    # After a start-string that is never closed, docutils begins afresh.
    if opening == "||" or not (start == done or may_start(text, start)) or low >= len(text) or text[low].isspace():
        return None
    if not role and start and text[start - 1] + text[low] in _PAIRS:
        return None
    closing = None if opening in never_closed else _closing(text, low, opening)
    if closing is None:
        never_closed.add(opening)
    if closing is None or closing.start() == low:
        return Span("unclosed", start, low, index, low, role)
    high, end = closing.span()
    if opening == "`":
        suffix = closing[2] or ""
        return Span(
            "reference" if suffix else "role", start, end, low, high, role=role or closing[1] or "", suffix=suffix
        )
    if opening == "|":
        return Span("substitution", start, end, low, high, suffix=closing[1] or "")
    return Span(_KINDS.get(opening, "emphasis"), start, end, low, high)


def _closing(text: str, low: int, opening: str) -> re.Match[str] | None:
    pattern, position = _ENDS[opening], low
    while match := pattern.search(text, position):
        start = match.start()
        if opening == "``" or text[start - 1] != "\\" or text[start - 2] == "\\":
            if may_end(text, match.end()):
                return match
            if opening == "`" and match[1]:
                return pattern.match(text, start, start + 1)
        position = start + 1
    return None


def rendered(text: str, spans: list[Span]) -> str:
    """The text that a reader sees, as far as it can be told without resolving references."""
    parts: list[str] = []
    done = 0
    for span in spans:
        if span.kind == "unclosed":
            continue
        content = text[span.low : span.high]
        if span.kind in ("role", "reference") and content.endswith(">"):
            content = content.rpartition("<")[0].rstrip() or content
        elif span.role and content.startswith(("~", "!")):
            content = content[1:].rpartition(".")[2] if content[0] == "~" else content[1:]
        parts += (_unescaped(text[done : span.start]), content if span.kind == "literal" else _unescaped(content))
        done = span.end
    return "".join([*parts, _unescaped(text[done:])])


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(r"\1", text) if "\\" in text else text

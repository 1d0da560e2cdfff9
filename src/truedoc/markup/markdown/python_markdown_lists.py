"""How Python-Markdown nests and numbers list items.

It differs from CommonMark throughout. It cuts a page into pieces at blank lines, and a piece's first line decides what
all of it is. Only steps of four columns nest, whatever the width of the marker, and each new list counts from 1.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal, NamedTuple

from truedoc.markup.markdown.marks import OTHER
from truedoc.markup.markdown.reading import MAX_DEPTH
from truedoc.text.regex import regex

STEP = 4
BLOCK = OTHER
"""Stands for a block that is cut out wherever it starts a line, such as an admonition or raw HTML."""

_LINE = regex(r"(?m)^([ \t]*+)(.*)")
_MARKER = regex(r"(?:[-*+]|(\d{1,9})\.)[ \t]++")
_HEADING_OR_RULE = regex(r"#|([-*_])(?: *+\1){2,}+ *$")
_DEFINITION = regex(r"\[[^\]]+\]:")

_State = Literal["", "tight item", "indented"]


class Shown(NamedTuple):
    """What the reader sees of an item."""

    parent: int | None
    """The offset of the item that holds it."""
    number: int | None
    is_first: bool


class _Line(NamedTuple):
    offset: int
    indent: int
    text: str
    """Without the indentation."""

    def after(self, length: int) -> _Line:
        return _Line(self.offset + length, 0, self.text[length:])


@dataclass(eq=False, slots=True)
class _Element:
    tag: Literal["ol", "ul", "li", "quote", "other"]
    depth: int = 0
    item: int | None = None
    """The offset of the item that it is or lies in."""
    start: int = 1
    children: list[_Element] = field(default_factory=list)

    def add(self, tag: Literal["ol", "ul", "li", "quote", "other"]) -> _Element:
        self.children.append(_Element(tag, self.depth + 1, self.item))
        return self.children[-1]

    def last(self, *tags: str) -> _Element | None:
        """Its last child, if that has one of these tags."""
        return self.children[-1] if self.children and self.children[-1].tag in tags else None


def shown_items(text: str, *, is_sane: bool) -> dict[int, Shown]:
    """The items of a text whose fences each take one line, by the offsets of their markers.

    `is_sane` is for `sane_lists`, under which bullets and numbers don't mix, and a list starts at its own number.
    """
    lines = [_Line(line.start(2), len(line[1].expandtabs(STEP)), line[2].rstrip()) for line in _LINE.finditer(text)]
    parser = _Parser(is_sane=is_sane)
    parser.read(_Element("other"), lines, "")
    return parser.shown


def _pieces(lines: list[_Line]) -> Iterator[list[_Line]]:
    for is_text, piece in groupby(lines, lambda line: bool(line.text)):
        if is_text:
            yield from (list(part) for _, part in groupby(piece, _is_cut_out))


def _is_cut_out(line: _Line) -> bool:
    return line.text == BLOCK and line.indent < STEP


def _is_heading_or_rule(line: _Line) -> bool:
    return line.indent < (1 if line.text[0] == "#" else STEP) and _HEADING_OR_RULE.match(line.text) is not None


def _is_quoted(line: _Line) -> bool:
    return line.indent < STEP and line.text[0] == ">"


def _unquoted(line: _Line) -> _Line:
    if not _is_quoted(line):
        return line
    inside = line.text[1:].lstrip()
    blanks = len(line.text) - 1 - len(inside)
    return _Line(line.offset + 1 + blanks, max(blanks - 1, 0), inside)


class _Parser:
    def __init__(self, *, is_sane: bool) -> None:
        self.is_sane = is_sane
        self.shown: dict[int, Shown] = {}

    def read(self, parent: _Element, lines: list[_Line], state: _State) -> None:
        if parent.depth > MAX_DEPTH:
            return
        for piece in _pieces(lines):
            if piece[0].indent < STEP:
                self._flush_piece(parent, piece, state)
            elif state != "indented" and (parent.tag == "li" or parent.last("ol", "ul")):
                self._indented_piece(parent, piece, state)
            else:
                parent.add("other")
                after_code = next((index for index, line in enumerate(piece) if line.indent < STEP), len(piece))
                self._flush_piece(parent, piece[after_code:], state)

    def _flush_piece(self, parent: _Element, piece: list[_Line], state: _State) -> None:
        for is_divider, group in groupby(piece, _is_heading_or_rule):
            lines = list(group)
            quote = next((index for index, line in enumerate(lines) if _is_quoted(line)), None)
            if is_divider:
                parent.add("other")
            elif lines[0].indent >= STEP:
                self.read(parent, lines, state)
            elif _MARKER.match(lines[0].text):
                self._list(parent, lines)
            elif quote is not None:
                if quote:
                    parent.add("other")
                self.read(parent.last("quote") or parent.add("quote"), list(map(_unquoted, lines[quote:])), "")
            elif not _DEFINITION.match(lines[0].text):
                parent.add("other")

    def _indented_piece(self, parent: _Element, piece: list[_Line], state: _State) -> None:
        """Reads a piece into the last item of the list that its indentation reaches."""
        level = 1 if state == "tight item" else 0
        holder = parent
        while level < piece[0].indent // STEP and (child := holder.last("ol", "ul", "li")):
            level += child.tag != "li"
            holder = child
        width = level * STEP
        lines = [line._replace(indent=line.indent - width) if line.indent >= width else line for line in piece]
        if parent.tag == "li":
            holder = parent.last("ol", "ul") or parent
        elif holder.tag != "li":
            holder = holder.last("li") or holder
        self.read(holder, lines, "indented")

    def _list(self, parent: _Element, lines: list[_Line]) -> None:
        number = _number(lines[0])
        tag: Literal["ol", "ul"] = "ul" if number is None else "ol"
        listed = parent.last(tag) if self.is_sane else parent.last("ol", "ul")
        if listed is None and parent.tag in ("ol", "ul"):
            listed = parent
        elif listed is None:
            listed = parent.add(tag)
            listed.start = number if self.is_sane and number is not None else 1
        for part in self._parts(lines):
            if part[0].indent >= STEP:
                self.read(listed.children[-1], part, "tight item")
                continue
            position = len(listed.children)
            shown_number = listed.start + position if listed.tag == "ol" else None
            self.shown[part[0].offset] = Shown(listed.item, shown_number, is_first=not position)
            item = listed.add("li")
            item.item = part[0].offset
            marker = _MARKER.match(part[0].text)
            self.read(item, [part[0].after(marker.end() if marker else 0), *part[1:]], "tight item")

    def _parts(self, lines: list[_Line]) -> list[list[_Line]]:
        """The lines of each item, and apart from those the lines of the list that it holds."""
        is_numbered = _number(lines[0]) is not None
        parts: list[list[_Line]] = []
        for line in lines:
            if not _MARKER.match(line.text):
                starts_part = False
            elif line.indent < STEP:
                starts_part = not self.is_sane or (_number(line) is not None) == is_numbered
            else:
                starts_part = line.indent < 2 * STEP and parts[-1][0].indent < STEP
            if starts_part:
                parts.append([])
            parts[-1].append(line)
        return parts


def _number(line: _Line) -> int | None:
    marker = _MARKER.match(line.text)
    return int(marker[1]) if marker and marker[1] else None

"""Blocks that run into each other, and lists that fall apart. Only pages are held to this, not docstrings."""

from __future__ import annotations

from dataclasses import replace
from typing import Literal, NamedTuple

from truedoc.document.blocks import Block, CodeBlock, Definition, Directive, Heading, ListItem, Paragraph, Quote, Table
from truedoc.document.model import Fault
from truedoc.markup.rst.faults.repairs import needs_blank_line
from truedoc.markup.rst.lines import Line
from truedoc.markup.rst.passage import Passage
from truedoc.text.regex import regex

Kind = Literal[
    "block of code",
    "comment",
    "definition",
    "directive",
    "field",
    "heading",
    "line block",
    "list",
    "paragraph",
    "quote",
    "table",
    "target",
]

_EXPLICIT: tuple[Kind, ...] = ("comment", "directive", "target")
_COME_IN_RUNS: tuple[Kind, ...] = ("definition", "field", "line block")
_BELONG_IN_A_STEP = frozenset(("csv-table", "figure", "image", "list-table", "literalinclude", "math", "table"))
_BULLET = regex(r"(?:[-*+]|[\d#]\d?[.)]) ")


class Stretch(NamedTuple):
    """The lines that were read as one block."""

    start: int
    end: int
    block: Block | None
    """None where nothing is shown, as for a comment."""
    faults_before: int
    """How many faults the document had before it was read."""


class Neighbours:
    """Watches the blocks of one container go by."""

    def __init__(self, passage: Passage, lines: list[Line]) -> None:
        self.passage = passage
        self.lines = lines
        self.faults = passage.builder.faults
        self._previous: Stretch | None = None
        self._open_step: ListItem | None = None
        self._is_symptom = False
        """The latest block is glued to a fault, so it may only be what that made of the lines after it."""

    def add(self, current: Stretch) -> None:
        previous, self._previous = self._previous, current
        fault = self._restart(current)
        if previous is None:
            return
        is_glued = previous.end == current.start
        is_symptom = self._is_symptom and isinstance(previous.block, (Definition, Paragraph, Quote))
        self._is_symptom = is_glued and (is_symptom or self._is_explained(previous, current))
        if is_glued:
            fault = self._joint(previous, current) or fault
        if fault and not self._is_symptom:
            if is_glued and isinstance(current.block, (Definition, Quote)) and not fault.is_minor:
                del self.faults[current.faults_before :]  # The block is an accident, and so is what it holds.
            self.faults.append(fault)

    def _is_explained(self, previous: Stretch, current: Stretch) -> bool:
        """Whether a fault has been found in the first block or where the second starts, which may be the cause."""
        if previous.faults_before < current.faults_before:
            return True
        # A fault of an overline is shown at the title's underline, ahead of what has been read.
        nearby = self.faults[max(0, current.faults_before - 1) :]
        if not nearby:
            return False
        start, end = (self.passage.content(self.lines[each.start]).end for each in (previous, current))
        return any(start <= each.text.start < end for each in nearby)

    def _kind(self, stretch: Stretch) -> Kind | None:
        """None for a transition, or what is beyond repair."""
        block, content = stretch.block, self.lines[stretch.start].content
        word = content.split(None, 1)[0]
        match block:
            case Quote():
                return "quote"
            case _ if word in ("..", "__"):
                if word == "__" or content[2:].lstrip().startswith(("_", "[")):
                    return "target"
                return "directive" if block else "comment"
            case _ if word == "|":
                return "line block"
            case ListItem():
                return "list"
            case Definition():
                return "field" if block.is_field else "definition"
            case Paragraph():
                return "paragraph"
            case CodeBlock():
                return "block of code"
            case Heading():
                return "heading"
        return "table" if isinstance(block, Table) else None

    def _joint(self, previous: Stretch, current: Stretch) -> Fault | None:
        """What is wrong with two blocks that no blank line parts."""
        if isinstance(current.block, ListItem) and current.block.position:
            return None
        above, below = self._kind(previous), self._kind(current)
        line = self.passage.content(self.lines[current.start])
        if above == "paragraph" and previous.block:
            if previous.block.text.end < self.passage.content(self.lines[previous.end - 1]).end:
                above = "block of code"
            else:
                return self._indented_under_text(current) if below == "quote" else None
        goes_on = (above == below and above in _COME_IN_RUNS) or (above in _EXPLICIT and below in _EXPLICIT)
        if above in (None, "heading") or goes_on:
            return None
        if isinstance(previous.block, ListItem) and (fault := self._after_item(previous.block, current, below)):
            return fault
        is_stepping_out = self.lines[previous.end - 1].indent > self.lines[current.start].indent
        if below in ("definition", "paragraph") and is_stepping_out and above != "target":
            message = f"this line is indented less than the {above} above it, which it ends with no blank line"
            return Fault("malformed-markup", line, message, "line the two up, or put a blank line between them")
        message = f"this {below or 'line'} follows a {above} with no blank line, which docutils warns of"
        # A paragraph may be more of the block above, and a row of marks its underline.
        fault = needs_blank_line("malformed-markup", line, message, is_safe=below not in (None, "paragraph"))
        return replace(fault, is_minor=True)

    def _indented_under_text(self, current: Stretch) -> Fault:
        line = self.passage.content(self.lines[current.start])
        if _BULLET.match(line.text):
            message = "this list is indented under text with no blank line, which docutils takes for an error"
            return needs_blank_line("malformed-markup", line, message)
        message = "this line is indented deeper than the paragraph above it, so it is split off as a quote"
        return Fault("malformed-markup", line, message, "line the two up, or put a blank line between them")

    def _after_item(self, item: ListItem, current: Stretch, kind: Kind | None) -> Fault | None:
        line = self.passage.content(self.lines[current.start])
        if item.text.text == item.marker.text:
            message = f"this list item is empty, and runs into the {kind or 'line'} below it"
            return Fault("malformed-markup", item.marker, message, "remove it, or give it text and a blank line")
        if kind in ("paragraph", "definition", "quote"):
            message = "this line isn't indented as far as the text of the item above it, so it falls out of the list"
            return Fault(
                "malformed-markup", line, message, "indent it to the item's text, or put a blank line before it"
            )
        if isinstance(current.block, ListItem):
            message = (
                f"`{current.block.marker.text}` doesn't go on from `{item.marker.text}`, so it starts another list"
            )
            advice = "use the list's next marker; for a nested list, indent it between blank lines"
            return Fault("malformed-markup", current.block.marker, message, advice)
        return None

    def _restart(self, current: Stretch) -> Fault | None:
        """A numbered list that starts over, because what belongs to the step before isn't indented under it."""
        block, step = current.block, self._open_step
        if isinstance(block, ListItem) and (block.number is not None or "#" in block.marker.text):
            self._open_step = block
            is_first_again = "#" in block.marker.text or block.number == 1
            if step and not block.position and is_first_again and block.marker.text == step.marker.text:
                return self._restarted(block)
        elif not _belongs_in_a_step(block):
            self._open_step = None
        return None

    def _restarted(self, item: ListItem) -> Fault:
        message = "the numbering starts again at 1 here, because "
        if item.number:
            return Fault("malformed-markup", item.marker, message + "reST doesn't count on", "write the next number")
        message += "what stands above isn't indented as far as the text of the item before"
        return Fault("malformed-markup", item.marker, message, "indent that to the item's text")


def _belongs_in_a_step(block: Block | None) -> bool:
    """Whether the block is more likely part of the step above it than what parts two lists."""
    if isinstance(block, Directive):
        return block.is_admonition or block.name in _BELONG_IN_A_STEP
    return isinstance(block, (CodeBlock, ListItem, Quote, Table))

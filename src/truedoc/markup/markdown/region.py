"""A stretch of a page, beside the masked copy that is parsed in its place."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from truedoc.document.blocks import Block
from truedoc.text import Fragment
from truedoc.text.regex import regex

LINE_PREFIX = r"(?P<prefix>[ \t>]*+(?:(?:[-*+]|\d{1,9}[.)])[ \t][ \t>]*+){0,8}+)"
"""The indentation, quote marks and list markers before a block's first character."""

LIST_MARKER = regex(r"[ \t>]*+(?:[-*+]|\d{1,9}[.)])[ \t]++")
_INDENT = regex(r"(?m)^[ \t]*+(?=[^\n])")


class Region:
    """Text with a `mask` of the same length. Structure is read from the mask, and content is taken from the text."""

    __slots__ = ("mask", "text")

    def __init__(self, text: Fragment, mask: str) -> None:
        self.text = text
        self.mask = mask

    def __getitem__(self, part: slice) -> Region:
        return Region(self.text[part], self.mask[part])

    def joined(self, other: Region) -> Region:
        return Region(Fragment.join([self.text, other.text]), self.mask + other.mask)

    def line_start(self, index: int) -> int:
        return self.mask.rfind("\n", 0, index) + 1

    def line_end(self, index: int) -> int:
        end = self.mask.find("\n", index)
        return len(self.mask) if end < 0 else end

    def trimmed_end(self, start: int, end: int) -> int:
        """Where a range ends without its trailing blanks."""
        while end > start and self.mask[end - 1] in " \t\n":
            end -= 1
        return end

    def without(self, pattern: str) -> Region:
        """The region without what the pattern matches at the start of each line."""
        kept: list[tuple[int, int]] = []
        mask, done = self.mask, 0
        for match in re.finditer(f"(?m)^{pattern}", mask):
            start, end = match.span()
            if end > start:
                kept.append((done, start))
                done = end
        if not kept:
            return self
        kept.append((done, len(mask)))
        return Region(self.text.gather(kept), "".join([mask[start:end] for start, end in kept]))

    def dedented(self) -> Region:
        width = min((len(indent.expandtabs(4)) for indent in _INDENT.findall(self.mask)), default=0)
        return Margin(0, width).strip(self)


class Margin(NamedTuple):
    """What stands before each line of a block: so many quote marks, then so many columns."""

    quotes: int
    indent: int

    @classmethod
    def of(cls, prefix: str) -> Margin:
        """The margin of a line whose content comes after this prefix."""
        return cls(prefix.count(">"), len(prefix[prefix.rfind(">") + 1 :].expandtabs(4)))

    @property
    def quote_pattern(self) -> str:
        return rf"(?:[ \t]*>){{{self.quotes}}}" if self.quotes else ""

    @property
    def pattern(self) -> str:
        """A pattern for the start of a line that has all of this margin."""
        tabs, spaces = divmod(self.indent, 4)
        return rf"{self.quote_pattern}(?: {{4}}| {{0,3}}\t){{{tabs}}}(?: {{{spaces}}}| *\t)"

    def deeper(self, columns: int) -> Margin:
        return Margin(self.quotes, self.indent + columns)

    def strip(self, region: Region) -> Region:
        """The region without this margin, or without as much of it as a line has."""
        if not self.quotes and not self.indent:
            return region
        tabs, spaces = divmod(self.indent, 4)
        return region.without(rf"{self.quote_pattern}(?:(?: {{4}}| {{0,3}}\t){{{tabs}}} {{0,{spaces}}}|[ \t]*)")

    def end_of_lines(self, mask: str, position: int, limit: int | None = None) -> int:
        """Where the lines after `position`, the end of a line, stop being blank or having this margin."""
        lines = re.compile(rf"(?:\n(?:{self.pattern}[^\n]*+|{self.quote_pattern}[ \t]*+(?![^\n])))*+")
        match = lines.match(mask, position, len(mask) if limit is None else limit)
        return match.end() if match else position


class Carved(NamedTuple):
    """A block that is cut out before pyromark reads the rest. `read` adds it, once its parent is known."""

    start: int
    end: int
    read: Callable[[Block | None], object]
    is_fence: bool = False


def overwritten(text: str, patches: Iterable[tuple[int, str]]) -> str:
    """The text with each patch written over it at its offset. The offsets ascend; a patch that overlaps is skipped."""
    parts: list[str] = []
    done = 0
    for start, patch in patches:
        if start >= done:
            parts += (text[done:start], patch)
            done = start + len(patch)
    return "".join([*parts, text[done:]]) if parts else text

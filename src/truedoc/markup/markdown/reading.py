"""The state that the parts of the reader share while they read one document."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from functools import cached_property

from truedoc.document.blocks import Block
from truedoc.document.claims import Reference
from truedoc.document.model import Fault, FaultRule
from truedoc.markup.builder import DocumentBuilder
from truedoc.markup.directives.state import DirectiveState
from truedoc.markup.markdown.flavour import Flavour
from truedoc.markup.markdown.region import Region
from truedoc.text import Fragment, Unreadable

MAX_UNCLOSED = 100
MAX_DEPTH = 60


def require_shallow(depth: int, text: Fragment, index: int) -> None:
    """Raises `Unreadable` where the block at an index of the text is nested too deeply."""
    if depth >= MAX_DEPTH:
        line = text.location(index).line
        raise Unreadable(f"its blocks are nested more than {MAX_DEPTH} deep, which is the limit", line)


class Reading(ABC):
    def __init__(self, builder: DocumentBuilder) -> None:
        self.builder = builder
        self.flavour = Flavour(builder.page, is_docstring=builder.owner is not None)
        self.labels: set[str] = set()
        """The link and footnote labels that the document defines, normalised."""
        self.uses: list[tuple[str, Reference]] = []
        """Uses of a label, which are references unless the document turns out to define it."""
        self.has_indented_code = not self.flavour.has_jsx
        self.has_guessed_at_fence = False
        """A fence that the renderer does close has been reported."""
        self._unclosed = 0

    def count_unclosed(self, opener: Fragment) -> None:
        """Counts a block that nothing closes. Each costs a search to the end, so too many raise `Unreadable`."""
        self._unclosed += 1
        if self._unclosed > MAX_UNCLOSED:
            raise Unreadable(f"it has more unclosed blocks than the limit of {MAX_UNCLOSED}", opener.line)

    @cached_property
    def state(self) -> DirectiveState:
        """What MyST's directives have settled so far."""
        return DirectiveState(self.builder)

    @abstractmethod
    def read(self, region: Region, parent: Block | None) -> None:
        """Add the blocks of a region of Markdown."""

    @abstractmethod
    def read_title(self, region: Region, block: Block) -> None:
        """Add the code and links of a block's title."""

    def read_without_indented_code(self, region: Region, parent: Block | None) -> None:
        """Reads a region in which indentation makes no code, as within an HTML element."""
        before, self.has_indented_code = self.has_indented_code, False
        self.read(region, parent)
        self.has_indented_code = before

    def fault(
        self,
        rule: FaultRule,
        text: Fragment,
        message: str,
        help: str | None = None,
        replacement: str | None = None,
        *,
        is_safe: bool = False,
        replaced: Fragment | None = None,
        marker: str | None = None,
        doubt: str | None = None,
        anchor: str | None = None,
    ) -> None:
        """Adds a `Fault`, unless nothing renders the text. Another dialect's syntax also needs a known renderer."""
        if self.flavour.dialect != "plain" and (rule != "wrong-dialect" or self.flavour.is_certain):
            fault = Fault(
                rule,
                text,
                message,
                help,
                replacement,
                is_safe=is_safe,
                replaced=replaced,
                marker=marker,
                doubt=doubt,
                anchor=anchor,
            )
            self.builder.faults.append(fault)


def margin_before(text: Fragment) -> str | None:
    """What a new line needs before it to stand level with this text in the file; None inside a one-line string."""
    source = text.source
    before = source.text[source.offset(text.line) : text.start]
    return None if re.search(r"[^\s>\d.)*+-]", before) else re.sub(r"[^\s>]", " ", before)


def normalised(label: str) -> str:
    """A link label as CommonMark compares it."""
    return " ".join(label.casefold().split())

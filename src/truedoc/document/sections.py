"""A document's headings as a tree of sections, and the text that surrounds a block or a word."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field

from truedoc.document.blocks import Block, Heading, Paragraph
from truedoc.document.model import Document
from truedoc.queries.project import Project, query
from truedoc.text import Fragment
from truedoc.text.regex import regex

_SENTENCE_BREAK = regex(r"[.!?\n](?:(?<=\n)\s*(?:\n|[-*+|] )|(?<!\n)(?<!\be\.g.)(?<!\bi\.e.)\s+(?![a-z]))")
_SENTENCE_REACH = 300
"""How many characters before and after a word are searched for the ends of its sentence."""


@dataclass(eq=False, slots=True)
class Section:
    heading: Heading
    parent: Section | None
    blocks: list[Block] = field(default_factory=list)
    """What stands between its heading and the next one of any level, at every depth."""

    def lineage(self) -> list[Section]:
        """This section and those around it, innermost first."""
        found = [self]
        while found[-1].parent:
            found.append(found[-1].parent)
        return found


class Outline:
    """The sections of one document, in reading order."""

    def __init__(self, document: Document) -> None:
        self.sections: list[Section] = []
        self._children: dict[Section, list[Section]] = {}
        self._leads: dict[Block, Paragraph] = {}
        lead: Paragraph | None = None
        for block in document.blocks:
            if lead:
                self._leads[block] = lead
            if isinstance(block, Heading):
                self._open(block)
                lead = None
                continue
            if self.sections:
                self.sections[-1].blocks.append(block)
            if isinstance(block, Paragraph):
                lead = block
        self._starts = [section.heading.text.start for section in self.sections]

    def _open(self, heading: Heading) -> None:
        parent = self.sections[-1] if self.sections else None
        # A heading in a tab or an admonition holds nothing beyond that container.
        containers = {None, *heading.ancestors()}
        while parent and (parent.heading.level >= heading.level or parent.heading.parent not in containers):
            parent = parent.parent
        self.sections.append(Section(heading, parent))
        if parent:
            self._children.setdefault(parent, []).append(self.sections[-1])

    def children_of(self, section: Section) -> Sequence[Section]:
        """The sections right below one.

        A `Section` doesn't list them itself, since that cycle of references would keep its page from being freed.
        """
        return self._children.get(section, ())

    def section_at(self, offset: int) -> Section | None:
        """The innermost section that holds an offset of the file. None above the first heading."""
        index = bisect_right(self._starts, offset)
        return self.sections[index - 1] if index else None

    def lead_in(self, block: Block) -> Paragraph | None:
        """The last paragraph before a block, within its section."""
        return self._leads.get(block)

    def sibling_groups(self) -> list[list[Section]]:
        """Sections that share a parent, a level and a container."""
        groups: dict[tuple[Section | None, int, Block | None], list[Section]] = {}
        for section in self.sections:
            groups.setdefault((section.parent, section.heading.level, section.heading.parent), []).append(section)
        return list(groups.values())


@query
def outline(project: Project, document: Document) -> Outline:
    return Outline(document)


def sentence_around(text: Fragment) -> str:
    """The sentence or table row that holds a piece of a page, as written."""
    whole = text.source.text
    before = _SENTENCE_BREAK.split(whole[max(0, text.start - _SENTENCE_REACH) : text.start])[-1]
    after = _SENTENCE_BREAK.split(whole[text.end : text.end + _SENTENCE_REACH], maxsplit=1)[0]
    return before + text.text + after

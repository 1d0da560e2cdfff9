"""Collects what a reader finds, in any order, into a `Document`."""

from __future__ import annotations

from operator import attrgetter
from typing import Any, TypeVar

from truedoc.document.blocks import Block, CodeBlock, Directive, Heading, Table
from truedoc.document.claims import Anchor, ApiEntry, Code, DocumentedField, Include, Link, Reference
from truedoc.document.model import Document, Fault, Owner
from truedoc.document.page import Page
from truedoc.markup.conflicts import conflicts, may_have_conflicts
from truedoc.text import Fragment

B = TypeVar("B", bound=Block)

# Each list of claims, with the attribute that places a claim in the file.
_CLAIMS = (
    ("inline_code", "text"),
    ("links", "target"),
    ("references", "target"),
    ("anchors", "name"),
    ("includes", "target"),
    ("api_entries", "target"),
    ("fields", "name"),
    ("faults", "text"),
)
_START = attrgetter("start")


class DocumentBuilder:
    """Has a list for each part of a `Document`, to which readers append."""

    def __init__(self, page: Page, owner: Owner | None = None) -> None:
        self.page = page
        self.owner = owner
        self.front_matter: dict[str, Any] | None = None
        self.blocks: list[Block] = []
        self.inline_code: list[Code] = []
        self.links: list[Link] = []
        self.references: list[Reference] = []
        self.anchors: list[Anchor] = []
        self.includes: list[Include] = []
        self.api_entries: list[ApiEntry] = []
        self.fields: list[DocumentedField] = []
        self.faults: list[Fault] = []
        self.comments: list[Fragment] = []
        self.templates: list[Fragment] = []

    def add(self, block: B) -> B:
        """Adds a block and returns it. A container must be added before what it holds."""
        self.blocks.append(block)
        return block

    def _add_conflicts(self, text: Fragment) -> None:
        """Adds a fault for each conflict, in place of those that its markers cause."""
        found = list(conflicts(text, is_embedded=self.page.kind == "notebook"))
        lines = {line for each in found for line in range(each.text.line - 1, each.text.location().end_line + 2)}
        self.faults = [*found, *(each for each in self.faults if each.text.line not in lines)]

    def build(self, text: Fragment) -> Document:
        """The document of this text, with each of its parts in reading order."""
        if self.page.kind != "script" and may_have_conflicts(text.text):
            self._add_conflicts(text)
        blocks = sorted(self.blocks, key=attrgetter("text.start"))
        claims: dict[str, Any] = {
            name: _in_order(listed, place) for name, place in _CLAIMS if (listed := getattr(self, name))
        }
        return Document(
            self.page,
            text,
            self.owner,
            self.front_matter,
            tuple(blocks),
            headings=tuple([block for block in blocks if type(block) is Heading]),
            code_blocks=tuple([block for block in blocks if type(block) is CodeBlock]),
            directives=tuple([block for block in blocks if type(block) is Directive]),
            tables=tuple([block for block in blocks if type(block) is Table]),
            comments=tuple(sorted(self.comments, key=_START)),
            templates=tuple(sorted(self.templates, key=_START)),
            **claims,
        )


def _in_order(claims: list[Any], place: str) -> tuple[Any, ...]:
    return tuple(sorted(claims, key=attrgetter(f"{place}.start")))

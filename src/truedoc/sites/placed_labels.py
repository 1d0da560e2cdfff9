"""What each label of a page stands before, which decides whether a reference to it gets a title."""

from __future__ import annotations

from bisect import bisect_left
from typing import NamedTuple

from truedoc.document.blocks import Block, CodeBlock, Directive, Heading, ListItem, Paragraph
from truedoc.document.defined import normal_name
from truedoc.document.model import Document
from truedoc.text.regex import regex

# The rest of a label's own line, and a few further labels.
_GAP = regex(r"(?:`?:|\)=)(?:\s*+(?:\.\. _[^\n:]++:|\([^()\n]++\)=)){0,20}+\s*+")
_WITHOUT_CAPTION = frozenset({"image", "note", "warning", "tip", "important", "caution", "hint", "seealso"})


class PlacedLabels(NamedTuple):
    """A label that is in neither may or may not have a title."""

    titled: frozenset[str]
    untitled: frozenset[str]


def placed_labels(document: Document) -> PlacedLabels:
    titled: set[str] = set()
    untitled: set[str] = set()
    for anchor in document.anchors:
        block = _block_after(document, anchor.name.end) if anchor.kind == "label" else None
        if isinstance(block, Heading) or _has_caption(block):
            titled.add(normal_name(anchor.name.text))
        elif _lacks_title(document, block):
            untitled.add(normal_name(anchor.name.text))
    for directive in document.directives:
        if "name" in directive.options and _has_caption(directive):
            titled.add(normal_name(directive.options["name"].text))
    return PlacedLabels(frozenset(titled), frozenset(untitled - titled))


def _block_after(document: Document, label_end: int) -> Block | None:
    gap = _GAP.match(document.text.source.text, label_end)
    if gap is None:
        return None
    index = bisect_left(document.blocks, gap.end(), key=lambda block: block.text.start)
    following = document.blocks[index] if index < len(document.blocks) else None
    return following if following and following.text.start == gap.end() else None


def _has_caption(block: Block | None) -> bool:
    if isinstance(block, CodeBlock):
        return "caption" in block.options
    return isinstance(block, Directive) and block.name == "figure" and block.body is not None


def _lacks_title(document: Document, block: Block | None) -> bool:
    """Whether it is surely nothing with a title. The term of a definition list is one, as is a toctree's caption."""
    if block is None or "toctree" in block.text.text:
        return False
    if isinstance(block, Directive):
        return block.name in _WITHOUT_CAPTION
    if isinstance(block, Paragraph) and document.page.dialect != "rst":
        # Extensions of MyST read these as terms, fields and attributes.
        after = document.text.source.text[block.text.end : block.text.end + 3].lstrip()
        return not block.text.text.startswith((":", "{", "!")) and "\n:" not in block.text.text and after[:1] != ":"
    return isinstance(block, (Paragraph, ListItem, CodeBlock))

"""Goes through a docstring for its slips."""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.document.blocks import CodeBlock, Definition, Directive
from truedoc.document.model import Document
from truedoc.markup.docstrings.slips.fields import field_slip
from truedoc.markup.docstrings.slips.model import Slip
from truedoc.markup.docstrings.slips.sections import (
    PARAMETER_TITLES,
    TITLE,
    entries_without_colon,
    starts_a_block,
    title_slip,
)
from truedoc.markup.rst.lines import margin_of, span, split_lines
from truedoc.text import Fragment
from truedoc.text.regex import regex

_FORGIVEN_BY_GRIFFE = regex(r":(?:param|type|raise|return|rtype)[\w *]*(?<!:param):")


def slips_in(document: Document) -> Iterator[Slip]:
    """The slips of a docstring, outside its code and directives."""
    text, lines = document.text, split_lines(document.text.text)
    margin = margin_of(lines[1:])
    # Without a field beside it, a line that opens with `param` is the author's own way to list one.
    has_fields = any(each.content.startswith(":") for each in lines)
    for index, line in enumerate(lines):
        content = line.content
        if document.page.dialect == "mkdocs" and _FORGIVEN_BY_GRIFFE.match(content):
            continue
        if content.startswith(":") or (content.startswith("param ") and has_fields):
            slip = field_slip(text, line)
        elif line.indent <= margin and (title := TITLE.fullmatch(content)) and starts_a_block(lines, index):
            slip = title_slip(span(text, line, line), title, lines, index)
        else:
            continue
        if slip and not _is_quoted(document, slip.text):
            yield slip
    for block in document.blocks:
        if isinstance(block, Definition) and block.parent is None and block.term.text in PARAMETER_TITLES:
            yield from entries_without_colon(document, block)


def _is_quoted(document: Document, text: Fragment) -> bool:
    holders = (each for each in document.blocks if isinstance(each, (CodeBlock, Directive)))
    return any(each.text.start <= text.start < each.text.end for each in holders)

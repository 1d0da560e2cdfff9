"""A page as passages that may state a default, each with what says whose default that is."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from truedoc.document.blocks import Block, CodeBlock, Definition, Directive, ListItem, Paragraph, Table
from truedoc.document.model import Document
from truedoc.document.sections import Outline, outline
from truedoc.queries.project import Project, query
from truedoc.text import Fragment
from truedoc.text.regex import regex

_DEFAULT_TITLE = regex(r"(?i)\W*(?:defaults?(?: values?)?(?: \(\w+\))?|默认值)\W*")
_LEADING_NAME = regex(r"(?:[-*+] +)?(?:\*\*|`)+(-{0,2}[A-Za-z][^`*\n]{0,100})")
_COLUMNS_OF_NAMES = 2
_LONGEST_PASSAGE = 2000


class Passage(NamedTuple):
    text: Fragment
    label: str
    """What it is the entry of: a row's first cells, a term, the name that opens an item, or else its heading."""
    around: tuple[str, ...]
    """The text that leads up to it, and its headings, nearest first."""
    is_value: bool = False
    """All of it is a default, as in a "Default" column."""


@query
def passages(project: Project, document: Document) -> tuple[Passage, ...]:
    shape = outline(project, document)
    found = [Passage(each.description, each.name.text, ()) for each in document.fields if each.description]
    described = {each.text.line for each in found}
    for block in document.blocks:
        if block.text.line not in described and not any(isinstance(each, Table) for each in block.ancestors()):
            found += _of_block(shape, block)
    return tuple(each._replace(text=each.text[:_LONGEST_PASSAGE]) for each in found)


def _of_block(shape: Outline, block: Block) -> Iterator[Passage]:
    label, around = _label(shape, block), _around(shape, block)
    match block:
        case Table():
            yield from _of_table(block, label, around)
        case CodeBlock():
            yield from (Passage(line, "", around) for line in block.code.lines() if "efault" in line.text)
        case Directive() if block.argument and "default" in block.options:
            yield Passage(block.options["default"], block.argument.text, around, is_value=True)
        case Paragraph():
            yield Passage(block.text, label, around, _is_only_a_default(block))


def _is_only_a_default(block: Block) -> bool:
    """Whether it is the body of a field such as `:default:`."""
    return isinstance(block.parent, Definition) and bool(_DEFAULT_TITLE.fullmatch(block.parent.term.text))


def _of_table(table: Table, label: str, around: tuple[str, ...]) -> Iterator[Passage]:
    columns = [index for index, title in enumerate(table.header) if _DEFAULT_TITLE.fullmatch(title.text)]
    for row in filter(None, table.rows):
        if _DEFAULT_TITLE.fullmatch(row[0].text):
            yield from (Passage(cell, label, around, is_value=True) for cell in row[1:2])
            continue
        names = [cell.text for index, cell in enumerate(row[:_COLUMNS_OF_NAMES]) if index not in columns]
        terms = [text for index, text in enumerate(names) if index == 0 or _LEADING_NAME.fullmatch(text.rstrip("`*"))]
        # A table of one row may describe what its heading names.
        own = " ".join([*terms, label] if len(table.rows) == 1 else terms)
        whole = " ".join(cell.text for cell in row)
        yield from (Passage(cell, own, (whole, *around), index in columns) for index, cell in enumerate(row))


def _label(shape: Outline, block: Block) -> str:
    for each in block.ancestors() if _is_only_a_default(block) else (block, *block.ancestors()):
        if isinstance(each, Definition) and not _DEFAULT_TITLE.fullmatch(each.term.text):
            return each.term.text
        if isinstance(each, Directive) and each.argument and not each.is_admonition:
            return each.argument.text
        if isinstance(each, (Paragraph, ListItem)) and (name := _opening_name(each)):
            return name
    lead = shape.lead_in(block)
    if lead and lead.parent is None and (name := _opening_name(lead)):
        return name
    section = shape.section_at(block.text.start)
    return section.heading.title.text if section else ""


def _opening_name(block: Block) -> str | None:
    """The name in code or bold with which a block opens. A label such as "**Type**:" is none."""
    match = _LEADING_NAME.match(block.text.text)
    is_label = match and "`" not in match[0] and match[1].rstrip(":").istitle()
    return f"`{match[1]}`" if match and not is_label else None


def _around(shape: Outline, block: Block) -> tuple[str, ...]:
    holders = [each.argument.text for each in block.ancestors() if isinstance(each, Directive) and each.argument]
    section = shape.section_at(block.text.start)
    if section is None:
        lead = shape.lead_in(block)
        return (*holders, *([lead.text.text] if lead else []))
    start = max(section.heading.text.end, block.text.start - _LONGEST_PASSAGE)
    before = block.text.source.text[start : block.text.start]
    titles = [each.heading.plain for each in section.lineage()]
    return (*holders, titles[0], before, *titles[1:])

"""The rows and cells of `list-table` and `csv-table`."""

from __future__ import annotations

from collections.abc import Callable

from truedoc.document.blocks import Block, Directive, ListItem, Table
from truedoc.markup.builder import DocumentBuilder
from truedoc.text import Fragment
from truedoc.text.regex import regex

_CSV_CELL = regex(r'[ \t]*+(?:"((?:[^"]++|"")*+)"[ \t]*|([^,\n]*+))(,|\n|\Z)')


def add_list_table(builder: DocumentBuilder, directive: Directive, first: int) -> None:
    """Make a table of the two-level list that was read from `builder.blocks[first]` on."""
    rows: dict[Block | None, list[Fragment]] = {}
    for block in builder.blocks[first:]:
        if type(block) is ListItem:
            if block.parent is directive:
                rows[block] = []
            elif block.parent in rows:
                cell = block.text
                rows[block.parent].append(cell[cell.text.find(block.marker.text) + len(block.marker) :].strip())
    if rows and directive.body:
        builder.blocks.insert(first, _table(directive, directive.body, list(rows.values()), ()))


def add_csv_table(builder: DocumentBuilder, directive: Directive, read: Callable[[Fragment, Block], object]) -> None:
    if not directive.body or directive.options.keys() & {"delim", "quote", "escape"}:
        return
    header = [cell for row in _csv_rows(directive.options.get("header")) for cell in row]
    rows = _csv_rows(directive.body)
    table = builder.add(_table(directive, directive.body, rows, tuple(header)))
    for row in (header, *rows):
        for cell in row:
            read(cell, table)


def _table(directive: Directive, text: Fragment, rows: list[list[Fragment]], header: tuple[Fragment, ...]) -> Table:
    stated = directive.options.get("header-rows")
    count = int(stated.text) if stated and stated.text.isdecimal() and len(stated) < 9 else 0
    if count and rows and not header:
        header = tuple(rows[0])
    return Table(text, directive, header, tuple(tuple(row) for row in rows[count:]))


def _csv_rows(text: Fragment | None) -> list[list[Fragment]]:
    rows: list[list[Fragment]] = [[]]
    position = 0
    while text and position < len(text) and (match := _CSV_CELL.match(text.text, position)):
        rows[-1].append(text.group(match, 2 if match[1] is None else 1).strip())
        if match[3] == "\n":
            rows.append([])
        position = match.end()
    return [row for row in rows if any(row)]

"""Keeps a fix from breaking what reST lines up by columns: a drawn table, and a title with its underline."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator

from truedoc.document.blocks import Table
from truedoc.document.model import Document
from truedoc.findings import Edit, Fix
from truedoc.text import Fragment
from truedoc.text.regex import regex
from truedoc.text.width import width

_CORNER = regex(r"\+")
_GAP = regex(r"(?<==) ")


def fitted(document: Document, fix: Fix) -> Fix | None:
    """The fix with the padding of cells and the underlines of titles changed to suit. None where a cell has no room."""
    tables = [each for each in document.tables if each.text.text.startswith(("+-", "=="))]
    lines = Counter(edit.location.line for edit in fix.edits)
    edits = []
    for edit in fix.edits:
        table = next((each for each in tables if _holds(each, edit)), None)
        padded = _padded(table, edit) if table else edit
        if padded is None or (padded != edit and lines[edit.location.line] > 1):
            return None
        edits.append(padded)
    if len(edits) == 1 and document.page.dialect == "rst":
        edits = sorted([*edits, *_longer_rules(document, edits[0])])
    return fix._replace(edits=tuple(edits))


def _holds(table: Table, edit: Edit) -> bool:
    place = table.text.location()
    return place.path == edit.location.path and place.line < edit.location.line <= place.end_line


def _longer_rules(document: Document, edit: Edit) -> Iterator[Edit]:
    """What a title's underline and overline must gain, where the edit makes the title outgrow them."""
    place = edit.location
    if place.path != document.path or place.line != place.end_line or "\n" in edit.text:
        return
    index = bisect_left(document.headings, place.line, key=lambda heading: heading.title.line)
    for heading in document.headings[index : index + 1]:
        if heading.title.line != place.line or document.page.kind == "notebook":
            return
        old = heading.title.source.line_text(place.line)[place.column - 1 : place.end_column - 1]
        needed = width(heading.title.text) + width(edit.text) - width(old)
        for rule in map(Fragment.strip, heading.text.lines()):
            if rule.line != place.line and len(rule) < needed:
                yield Edit(rule.location(len(rule)), rule.text[0] * (needed - len(rule)))


def _padded(table: Table, edit: Edit) -> Edit | None:
    place = edit.location
    if place.line != place.end_line or "\n" in edit.text:
        return None
    line = table.text.source.line_text(place.line)
    start, end = place.column - 1, place.end_column - 1
    growth = width(edit.text) - width(line[start:end])
    cell_end = _end_of_cell(table, line, end)
    if not growth or cell_end is None:
        return edit
    kept = line[end:cell_end].rstrip()
    padding = cell_end - end - len(kept) - growth
    # In a docstring, a backslash is narrower than it is written.
    if padding < 0 or "\\" in kept:
        return None
    return Edit(place._replace(end_column=cell_end + 1), edit.text + kept + " " * padding)


def _end_of_cell(table: Table, line: str, index: int) -> int | None:
    """Where the room for the text at `index` of a row ends. None in a simple table's last column, which is open."""
    top = " " * (table.text.location().column - 1) + table.text.text.partition("\n")[0].rstrip()
    is_grid = table.text.text.startswith("+")
    edges = [match.start() for match in (_CORNER if is_grid else _GAP).finditer(top)]
    column = width(line[:index])
    for position in range(index, len(line) + 1):
        if column in edges and (not is_grid or line.startswith("|", position)):
            return position
        column += width(line[position : position + 1])
    return None if is_grid or not edges or column > edges[-1] else len(line)

"""Finds the cells of grid and simple tables."""

from __future__ import annotations

import re
from typing import NamedTuple

from truedoc.markup.rst.lines import BLANK, Line
from truedoc.text.regex import regex
from truedoc.text.width import width

GRID_BORDER = regex(r"\+-[-+]+-\+$")
SIMPLE_TOP = regex(r"=+(?: +=+)+$")
_SIMPLE_BORDER = regex(r"=[ =]*$")
_SPAN_LINE = regex(r"-[ -]*$")
_RULE = regex(r"[-=]+")

Cell = list[tuple[int, int]]
"""The start and end, in the text, of the cell's part of each line."""


class Layout(NamedTuple):
    end: int
    """The index of the line after the table."""
    rows: list[list[Cell]]
    header_rows: int = 0
    error: tuple[Line, str] | None = None
    """The line at which docutils gives up on the table, and why."""


class _Row:
    """A line by screen column, where an East Asian character takes two and a combining one takes none."""

    def __init__(self, line: Line, margin: int) -> None:
        indent, self.start, content = line
        self.padding = indent - margin if content else 0
        self.length = len(content)
        self.indexes: list[int] | None = None
        if "\t" in content or not content.isascii():
            self.indexes = []
            for index, character in enumerate(content):
                tab = 8 - (indent + len(self.indexes)) % 8
                self.indexes += [index] * (tab if character == "\t" else width(character))
            content = "".join([content[index] for index in self.indexes]).replace("\t", " ")
        self.text = " " * self.padding + content

    def part(self, left: int, right: int) -> tuple[int, int]:
        return self._position(left), self._position(right)

    def _position(self, column: int) -> int:
        column -= self.padding
        if column >= len(self.text) - self.padding:
            return self.start + self.length
        return self.start + (column if self.indexes is None or column < 0 else self.indexes[column])


def grid_layout(lines: list[Line], index: int) -> Layout:
    """The cells of the grid table whose top border is at `index`."""
    margin, end = lines[index].indent, index
    while end < len(lines) and lines[end].indent == margin and lines[end].content[0] in "+|":
        end += 1
    rows = [_Row(line, margin) for line in lines[index:end]]
    for line, row in zip(lines[index:end], rows, strict=True):
        if len(row.text) != len(rows[0].text) or row.text[-1] not in "+|":
            return Layout(end, [], error=(line, "this row's right edge doesn't line up with the top border"))
    if len(rows) < 3 or not GRID_BORDER.match(rows[-1].text):
        return Layout(end, [], error=(lines[end - 1], "it doesn't end with a border of `+` and `-`"))
    rules = [number for number, row in enumerate(rows) if row.text.startswith("+=") and not row.text.strip("+=")]
    grid = [row.text.replace("=", "-") if number in rules else row.text for number, row in enumerate(rows)]

    cells: dict[int, list[Cell]] = {}
    reached = [0] * (len(grid[0]) - 1)
    for top, border in enumerate(grid[:-1]):
        for corner in re.finditer(r"\+", border[:-1]):
            left = corner.start()
            if reached[left] == top:
                if (far := _far_corner(grid, top, left)) is None:
                    break
                bottom, right = far
                reached[left:right] = [bottom] * (right - left)
                cells.setdefault(top, []).append([row.part(left + 1, right) for row in rows[top + 1 : bottom]])
    if min(reached) < len(grid) - 1:
        return Layout(end, [], error=(lines[index + min(reached) + 1], "the borders of this row's cells don't meet"))
    return Layout(end, list(cells.values()), sum(top < rules[0] for top in cells) if rules else 0)


def _far_corner(grid: list[str], top: int, left: int) -> tuple[int, int] | None:
    """The row and column of a cell's bottom right corner, given its top left one. None where its borders don't meet."""
    for right in range(left + 1, len(grid[top])):
        if grid[top][right] not in "+-":
            break
        for bottom in range(top + 1, len(grid)) if grid[top][right] == "+" else ():
            row = grid[bottom]
            if row[right] not in "+|" or row[left] not in "+|":
                break
            if row[left] == row[right] == "+" and not row[left:right].strip("+-"):
                return bottom, right
    return None


def simple_layout(lines: list[Line], index: int) -> Layout:
    """The cells of the simple table whose top border is at `index`."""
    margin, _, top = lines[index]
    borders = [index]
    for number in range(index + 1, len(lines)):
        if lines[number].indent == margin and _SIMPLE_BORDER.match(lines[number].content):
            borders.append(number)
            if len(lines[number].content) != len(top):
                return Layout(number + 1, [], error=(lines[number], "this border isn't as long as the top one"))
            if len(borders) == 3 or number + 1 == len(lines) or lines[number + 1].indent == BLANK:
                return _simple_rows(lines, borders)
    return Layout(borders[-1] + 1, [], error=(lines[index], "it has no bottom border with a blank line after it"))


def _simple_rows(lines: list[Line], borders: list[int]) -> Layout:
    margin, _, top = lines[borders[0]]
    columns = [match.span() for match in _RULE.finditer(top)]
    groups: list[tuple[list[Line], list[tuple[int, int]]]] = []
    pending: list[Line] = []
    header_rows = 0
    for number in range(borders[0] + 1, borders[-1] + 1):
        line = lines[number]
        if number in borders or (line.indent == margin and _SPAN_LINE.match(line.content)):
            groups += [(pending, [match.span() for match in _RULE.finditer(line.content)])] if pending else []
            pending = []
            header_rows = len(groups) if number in borders[:-1] else header_rows
        elif line.indent - margin < columns[0][1]:
            groups += [(pending, columns)] if pending else []
            pending = [line]
        elif pending:
            pending.append(line)

    rows = []
    for group, spans in groups:
        cells: list[Cell] = [[] for _ in spans]
        for line in group:
            row = _Row(line, margin)
            limits = [*[left for left, _ in spans[1:]], None]
            for cell, (left, right), limit in zip(cells, spans, limits, strict=True):
                if limit is not None and row.text[right:limit].strip():
                    return Layout(borders[-1] + 1, [], error=(line, "this row has text in the gap between columns"))
                cell.append(row.part(left, len(row.text) if limit is None else right))
        rows.append(cells)
    return Layout(borders[-1] + 1, rows, header_rows)

"""Where on its page a piece of text stands: in which block, and between which others."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from truedoc.document.blocks import Block, Table
from truedoc.document.model import Document
from truedoc.queries.project import Project, query
from truedoc.text import Fragment


class Neighbours:
    """The blocks that stand right before and after each block, in the same container."""

    def __init__(self, blocks: Sequence[Block]) -> None:
        self.before: dict[Block, Block] = {}
        self.after: dict[Block, Block] = {}
        last_child: dict[Block | None, Block] = {}
        for block in blocks:
            if previous := last_child.get(block.parent):
                self.before[block], self.after[previous] = previous, block
            last_child[block.parent] = block


@query
def neighbours(project: Project, document: Document) -> Neighbours:
    return Neighbours(document.blocks)


def holds(whole: Fragment, part: Fragment) -> bool:
    """Whether the part starts within the whole."""
    return whole.start <= part.start < whole.end


def index_in(whole: Fragment, offset: int) -> int:
    """The index in a fragment's text of the character that stands at this offset of the file."""
    return bisect_left(range(len(whole)), offset, key=whole.offset)


def block_at(document: Document, text: Fragment) -> Block | None:
    """The innermost block that holds a piece of text."""
    index = bisect_right(document.blocks, text.start, key=lambda block: block.text.start)
    if not index:
        return None
    last = document.blocks[index - 1]
    return next((block for block in (last, *last.ancestors()) if holds(block.text, text)), None)


def cell_at(table: Table, text: Fragment) -> tuple[Sequence[Fragment], int] | None:
    """The row of a table's body that holds a piece of text, and the index of its cell."""
    index = bisect_right(table.rows, text.start, key=lambda row: row[0].start if row else 0)
    row = table.rows[index - 1] if index else ()
    # The cells of a grid table interleave, so each is asked for the very character.
    for column, cell in enumerate(row):
        if holds(cell, text) and cell.offset(index_in(cell, text.start)) == text.start:
            return row, column
    return None

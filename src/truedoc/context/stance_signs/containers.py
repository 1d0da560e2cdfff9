"""The stance that a directive, tab, table column or list gives to all that it holds."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from truedoc.context.lexicon import stances as words
from truedoc.context.lexicon.matching import any_of
from truedoc.context.model import Sign, Stance
from truedoc.context.stance_signs.labels import marked_by, stance_of_label
from truedoc.context.stance_signs.places import cell_at
from truedoc.context.stance_signs.prose import REACH, plain
from truedoc.document.blocks import Block, CodeBlock, Definition, Directive, ListItem, Table
from truedoc.text import Fragment
from truedoc.text.regex import regex

_NOTES_ON_CHANGES = frozenset(
    {"deprecated", "deprecated-removed", "versionchanged", "versionremoved"}
    | {"version-deprecated", "version-changed", "version-removed"}
)
_LIST_TABLE_CELL = regex(r"(?m)^(?:[*-] | {2})[*-](?: (.*))?$")
_STATUS = regex(rf"\W*+{any_of(words.OLD, words.NOT_YET)}")
_TITLED = ("tab", "dropdown", "details", "collapse", "accordion", "card", "topic", "admonition")
_TITLE_OPTIONS = ("title", "caption", "label", "tab", "header")


def is_in_a_note_on_a_change(block: Block) -> bool:
    return any(isinstance(each, Directive) and each.name in _NOTES_ON_CHANGES for each in (block, *block.ancestors()))


def signs_of_containers(block: Block, text: Fragment) -> Iterator[Sign]:
    """What the titles of a block and of those around it say, and the head of its column."""
    for holder in (block, *block.ancestors()):
        for marker, label in _labels_of(holder, text):
            stance = stance_of_label(label, text)
            if stance and _reaches(stance, holder, block):
                yield marked_by(marker, stance)


def _reaches(stance: Stance, holder: Block, block: Block) -> bool:
    """Whether a holder's label applies to a block in it.

    Prose under "Returns" or "Error" tells of real names, but a table's column "Wrong" lists wrong ones.
    """
    if isinstance(block, CodeBlock) or stance in ("past", "future"):
        return True
    return stance == "counter-example" and isinstance(holder, Table)


def _labels_of(holder: Block, text: Fragment) -> Iterator[tuple[str, str]]:
    """Each title, column head or term that a holder has for the text, paired with what a message calls that label."""
    if isinstance(holder, CodeBlock):
        yield from (("its title", holder.options[name]) for name in _TITLE_OPTIONS if name in holder.options)
    elif isinstance(holder, Directive):
        # The argument of an API entry is a name, such as `Response`.
        is_titled = holder.is_admonition or any(kind in holder.name for kind in _TITLED)
        titles = [holder.argument if is_titled else None, *map(holder.options.get, _TITLE_OPTIONS)]
        yield from (("the title above", title.text) for title in titles if title)
    elif isinstance(holder, ListItem) and (head := _head_in_a_list_table(holder)):
        yield "the head of its column", head
    elif isinstance(holder, Definition) and not holder.is_field:
        yield "the term above", holder.term.text
    elif isinstance(holder, Table) and (cell := cell_at(holder, text)):
        yield from _labels_of_a_cell(holder, *cell)


def _labels_of_a_cell(table: Table, row: Sequence[Fragment], column: int) -> Iterator[tuple[str, str]]:
    # A column "Error" lists real exceptions.
    if column < len(table.header) and plain(table.header[column].text) != "error":
        yield "the head of its column", table.header[column].text
    if column == 0:
        # A later cell may give the entry's status. A cross or a version there says something else.
        yield from (("its row", cell.text) for cell in row[1:] if _STATUS.match(plain(cell.text[:REACH])))


def _head_in_a_list_table(cell: ListItem) -> str | None:
    table = cell.parent.parent if cell.parent else None
    if not isinstance(table, Directive) or table.name != "list-table" or table.body is None:
        return None
    first_cells = _LIST_TABLE_CELL.findall(table.body.text[:REACH])
    has_head = "header-rows" in table.options and cell.position < len(first_cells)
    return first_cells[cell.position] if has_head else None

"""The stance that a directive, tab, table column or list gives to all that it holds."""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.context.model import Sign, Stance
from truedoc.context.stance_signs.labels import marked_by, stance_of_label
from truedoc.context.stance_signs.places import cell_at
from truedoc.document.blocks import Block, CodeBlock, Definition, Directive, Table
from truedoc.text import Fragment

_NOTES_ON_CHANGES = frozenset(
    {"deprecated", "deprecated-removed", "versionchanged", "versionremoved"}
    | {"version-deprecated", "version-changed", "version-removed"}
)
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
    """Prose under "Returns" or "Error" tells of real names, though a column "Wrong" lists wrong ones."""
    if isinstance(block, CodeBlock) or stance in ("past", "future"):
        return True
    return stance == "counter-example" and isinstance(holder, Table)


def _labels_of(holder: Block, text: Fragment) -> Iterator[tuple[str, str]]:
    if isinstance(holder, CodeBlock):
        yield from (("its title", holder.options[name]) for name in _TITLE_OPTIONS if name in holder.options)
    elif isinstance(holder, Directive):
        # The argument of an API entry is a name, such as `Response`.
        is_titled = holder.is_admonition or any(kind in holder.name for kind in _TITLED)
        titles = [holder.argument if is_titled else None, *map(holder.options.get, _TITLE_OPTIONS)]
        yield from (("the title above", title.text) for title in titles if title)
    elif isinstance(holder, Definition) and not holder.is_field:
        yield "the term above", holder.term.text
    elif isinstance(holder, Table) and (cell := cell_at(holder, text)):
        row, column = cell
        if column < len(holder.header) and holder.header[column].text.strip("* ").lower() != "error":
            yield "the head of its column", holder.header[column].text
        if column == 0:
            # A cross in a later cell says what the entry lacks, so only its status counts.
            statuses = (each.text for each in row[1:] if stance_of_label(each.text, text) in ("past", "future"))
            yield from (("its row", status) for status in statuses if not any(map(str.isdigit, status[:3])))

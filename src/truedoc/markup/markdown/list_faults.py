"""Lists that a page's renderer numbers or nests otherwise than they are written."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from truedoc.document.blocks import Definition, Directive, ListItem
from truedoc.markup.markdown.block_faults import report_glued, report_glued_item
from truedoc.markup.markdown.flavour import Flavour
from truedoc.markup.markdown.python_markdown_lists import BLOCK, STEP, Shown, shown_items
from truedoc.markup.markdown.reading import Reading
from truedoc.markup.markdown.region import LIST_MARKER, Carved, Margin, Region, overwritten
from truedoc.text.regex import regex

_FENCE = "`"
_UNKNOWN = "\x07"
"""Stands for an include or a template, which may bring items or come to nothing."""
_NESTING_INDENT = 2
"""An item that stands this far right of the one above is meant to be inside it. One column may be a slip."""
_MOST_LINES_SPANNED = 30
_LINE = regex(r"\n(?P<blank>(?:[ \t>]*+\n)*+)(?P<margin>[ \t>]*+)(?P<text>[^\n]*+)")
_ADMONITION = regex(r"!!!|\?\?\?|===|///|:::")
_ANNOTATION = regex(r"(?<!\w)\(1\)|<1>")
"""In a block, the mark of a note that the list below it holds, as Material for MkDocs and Quarto have them."""
_SETS_START = regex(r"\{:[^\n}]*(?:start|counter)")


@dataclass(eq=False, slots=True)
class _Item:
    """An item as its author meant it."""

    block: ListItem
    offset: int
    column: int
    parent: _Item | None = None
    previous: _Item | None = None
    """The item before it at its level. Other blocks may stand between them."""
    following: _Item | None = None
    depth: int = 0


def check_lists(
    reading: Reading, region: Region, items: list[tuple[int, ListItem]], carved: list[Carved], html: list[range]
) -> None:
    """Reports the first item of each list that shows wrongly. `items` has the offset of each marker in the region."""
    flavour = reading.flavour
    # Most docstrings are read in an editor, and how an element's content is dedented is up to the site.
    if flavour.is_docstring or (flavour.dialect == "mkdocs" and not reading.has_indented_code):
        return
    if flavour.dialect == "mkdocs":
        if _may_have_other_lists(flavour):
            return
    elif all(block.number is None for _, block in items):
        return
    outline = _outline(flavour, region, carved, html)
    outside_html = [(offset, block) for offset, block in items if outline[offset] == region.mask[offset]]
    _Lists(reading, region, outline).check(_as_meant(region, outside_html))


def _may_have_other_lists(flavour: Flavour) -> bool:
    """Whether an extension such as `mdx_truly_sane_lists` may replace Python-Markdown's own rules."""
    if flavour.page.site is None or flavour.may_have("pymdownx.fancylists"):
        return True
    others = (name for name in flavour.page.site.extensions if name.rpartition(".")[2] != "sane_lists")
    return any("lists" in name or "indent" in name or "gfm" in name for name in others)


def _outline(flavour: Flavour, region: Region, carved: list[Carved], html: list[range]) -> str:
    """The mask with one character for each carved block and each block of HTML."""
    marks = [(each.start, _mark(flavour, region, each).ljust(each.end - each.start)) for each in carved]
    marks += [(each.start, BLOCK.ljust(len(each))) for each in html]
    return overwritten(region.mask, sorted(marks, key=lambda mark: (mark[0], -len(mark[1]))))


def _mark(flavour: Flavour, region: Region, block: Carved) -> str:
    """The character that stands for a carved block in the outline."""
    if block.is_fence:
        # Without SuperFences, a fence is cut out as a block of its own.
        is_cut_out = flavour.dialect == "mkdocs" and not flavour.has("pymdownx.superfences")
        return BLOCK if is_cut_out and region.line_start(block.start) == block.start else _FENCE
    if _ADMONITION.match(region.mask, block.start):
        return BLOCK
    return region.mask[block.start] if region.mask[block.start] in "#$" else _UNKNOWN


def _as_meant(region: Region, written: list[tuple[int, ListItem]]) -> list[_Item]:
    """The items as CommonMark nests them, except that one which is indented too little is inside the one above."""
    items: dict[object, _Item] = {}
    latest: dict[object, _Item] = {}
    """By the block or item that holds them."""
    for offset, block in written:
        if any(isinstance(each, Definition) for each in block.ancestors()):
            continue
        item = _Item(block, offset, Margin.of(region.mask[region.line_start(offset) : offset]).indent)
        item.parent = items.get(block.parent)
        holder: object = block.parent
        above = latest.get(holder)
        if above and item.column >= above.column + _NESTING_INDENT and _follows(item, latest.get(above, above)):
            item.parent = holder = above
        item.depth = item.parent.depth + 1 if item.parent else 0
        item.previous = latest.get(holder)
        if item.previous:
            item.previous.following = item
        items[block] = latest[holder] = item
    return list(items.values())


def _follows(item: _Item, above: _Item) -> bool:
    """Whether no other block stands between two items."""
    source = item.block.text.source
    return not source.text[above.block.text.end : item.block.text.start].strip(" \t\r\n>")


class _Lists:
    def __init__(self, reading: Reading, region: Region, outline: str) -> None:
        self.reading = reading
        self.flavour = reading.flavour
        self.region = region
        self.outline = outline
        self.is_python_markdown = self.flavour.dialect == "mkdocs"
        self.shown = shown_items(outline, is_sane=self.flavour.has("sane_lists")) if self.is_python_markdown else {}

    def check(self, items: list[_Item]) -> None:
        """Reports the first item of each list that shows wrongly, since one slip puts all later items out of step.

        An unindented block that breaks the list is a slip of its own, so the first of those is reported too.
        """
        faulty_lines = {each.text.line for each in self.reading.builder.faults if self._starts_line(each.text.start)}
        reported: set[Literal["break", "any"]] = set()
        for item in items:
            if item.parent is None and not item.block.position and not self._goes_on(item):
                reported = set()
            if item.block.text.line in faulty_lines or _UNKNOWN in self._before(item):
                reported.add("any")
            elif self._restarts(item) and (not reported or not item.block.position):
                interruption = self._interruption(item)
                if "break" not in reported and self._line_at(interruption) not in faulty_lines:
                    self._report_restart(item, interruption)
                reported |= {"any"} if item.block.position else {"any", "break"}
            elif not reported and self._check_shape(item):
                reported.add("any")

    def _starts_line(self, place: int) -> bool:
        source = self.region.text.source
        return not source.text[source.offset(source.line_of(place)) : place].strip(" \t>")

    def _line_at(self, offset: int | None) -> int | None:
        return None if offset is None else self.region.text[offset:offset].line

    def _before(self, item: _Item) -> str:
        """The outline from the item before this one, or else from the one that holds it."""
        return self.outline[(item.previous or item.parent or item).offset : item.offset]

    def _goes_on(self, item: _Item) -> bool:
        """Whether an item's number is meant to follow that of the one before."""
        previous, number = item.previous, item.block.number
        if previous is None or previous.block.number is None or number is None:
            return False
        if number == previous.block.number + 1:
            return number > 1
        counts_anew = item.following is not None and item.following.block.number == number + 1
        if number != 1 or previous.block.number != 1 or (counts_anew and not item.block.position):
            return False
        if item.block.position == 0 and _ANNOTATION.search(self.region.mask, previous.offset, item.offset):
            return False
        # Every item is numbered 1, for the renderer to count. Running text may introduce another list.
        between = self._unindented(previous, item, previous.column + 1)
        return all(self._is_aside(place) for place, _ in between)

    def _is_aside(self, offset: int) -> bool:
        """Whether a block is code, an admonition or an image, which goes with the text above it.

        Raw HTML and an API entry such as `::: shop.Cart` stand by themselves.
        """
        written = self.region.mask[offset : offset + 2]
        is_carved = self.outline[offset : offset + 2] in (f"{_FENCE} ", f"{BLOCK} ")
        is_api_entry = self.is_python_markdown and written == "::"
        return written in ("[!", "![") or (is_carved and written[0] != "<" and not is_api_entry)

    def _unindented(self, previous: _Item, item: _Item, columns: int) -> list[tuple[int, str]]:
        """The offset and first line of each block between two items that is indented by less than so many columns."""
        is_cut_by = (_FENCE, BLOCK, "#") if self.flavour.is_commonmark else (BLOCK, "#")
        lines = _LINE.finditer(self.outline, previous.offset, self.region.line_start(item.offset))
        starts = (line for line in lines if line["text"] and (line["blank"] or line["text"].startswith(is_cut_by)))
        return [(line.start("text"), line["text"]) for line in starts if self._indent(line["margin"], item) < columns]

    def _indent(self, margin: str, item: _Item) -> int:
        """The column of a line's first character or own quote mark, counted as the item's is."""
        quotes = self.region.mask.count(">", self.region.line_start(item.offset), item.offset)
        parts = margin.split(">")
        return len(parts[quotes].expandtabs(STEP)) if quotes < len(parts) else 0

    def _needed_indent(self, item: _Item) -> int:
        """The column from which a block lies in an item."""
        if self.is_python_markdown:
            return STEP * (item.depth + 1)
        text = item.block.text.text[len(item.block.marker) :][:STEP]
        return item.column + len(item.block.marker) + max(1, len(text) - len(text.lstrip(" ")))

    def _interruption(self, item: _Item) -> int | None:
        """The offset of the block that ends the list before an item."""
        blocks = self._unindented(item.previous, item, self._needed_indent(item.previous)) if item.previous else []
        return blocks[0][0] if blocks else None

    def _restarts(self, item: _Item) -> bool:
        """Whether the renderer numbers an item as 1, although it was meant to go on from the one before."""
        if self.is_python_markdown:
            shown = self.shown.get(item.offset)
            return shown is not None and shown.is_first and shown.number == 1 and self._goes_on(item)
        if item.block.position or item.previous is None or not self._goes_on(item):
            return False
        if not self.flavour.is_kramdown:
            return item.block.number == 1 and self._interruption(item) is not None
        # kramdown counts each list from 1, unless an attribute above or below it says otherwise.
        is_broken = any(text[0] != "{" for _, text in self._unindented(item.previous, item, item.column + 1))
        return is_broken and not _SETS_START.search(self.region.mask)

    def _report_restart(self, item: _Item, interruption: int | None) -> None:
        text, renderer = self.region.text, self.flavour.renderer
        marker_end = item.offset + len(item.block.marker)
        line = self._line_at(interruption)
        if interruption is None or line is None or item.previous is None:
            return
        what = "the next item" if item.block.number == 1 else f"item {item.block.number}"
        is_near = item.block.text.line - line <= _MOST_LINES_SPANNED
        message = f"{renderer} numbers {what} as 1 again, because the block on line {line} ends its list"
        help = f"indent what belongs to an item by {self._needed_indent(item.previous)} spaces"
        if self.outline[interruption] == "#":
            help = "number each section's list from 1, or make the steps headings"
        self.reading.fault(
            "malformed-markup", text[interruption if is_near else item.offset : marker_end], message, help
        )

    def _check_shape(self, item: _Item) -> bool:
        """Reports an item that is shown outside its parent, with another kind of marker, or as text."""
        parent = item.parent
        if not self.is_python_markdown:
            is_strict = self.flavour.is_commonmark and self.flavour.dialect != "doc-builder"
            is_lost = parent is not None and parent.block is not item.block.parent
            return is_strict and is_lost and self.flavour.page.kind == "text" and self._report_nesting(item)
        if item.block.marker.text.endswith(")") or len(item.block.text) == len(item.block.marker):
            return True  # Python-Markdown has no such items, and shows them much as they are written.
        shown = self.shown.get(item.offset)
        if parent and item.column < STEP * item.depth and (shown is None or shown.parent != parent.offset):
            return self._report_nesting(item)
        if shown is not None and (shown.number is None) == (item.block.number is None):
            return False
        if self._is_glued(item) and any(isinstance(each, Directive) for each in item.block.ancestors()):
            return True  # An admonition or a tab cuts its content where the indentation falls, as a blank line would.
        return self._report_text(item) if shown is None else self._report_kind(item, shown)

    def _report(self, item: _Item, message: str, help: str) -> bool:
        line = self.region.text[item.offset : self.region.line_end(item.offset)].strip()
        self.reading.fault("malformed-markup", line, message, help)
        return True

    def _report_nesting(self, item: _Item) -> bool:
        if item.parent is None or item.parent.block.text.line == item.block.text.line:
            return False
        needed = self._needed_indent(item.parent)
        message = (
            f"{self.flavour.renderer} doesn't nest this item in the one on line {item.parent.block.text.line}, "
            f"because it is indented by {item.column} and not by {needed}"
        )
        return self._report(item, message, f"indent it, and the items beside it, by {needed} spaces")

    def _is_glued(self, item: _Item) -> bool:
        start = self.region.line_start(item.offset)
        return bool(self.region.mask[self.region.line_start(max(start - 1, 0)) : start].strip(" \t>\n"))

    def _follows_flush_text(self, item: _Item) -> bool:
        start = self.region.line_start(item.offset)
        above = self.region.mask[self.region.line_start(start - 1) : start]
        indent = len(above) - len(above.lstrip(" \t>"))
        return indent <= item.offset - start and not LIST_MARKER.match(above)

    def _report_text(self, item: _Item) -> bool:
        """Reports an item that is shown as running text, where a blank line would mend that."""
        if item.previous and self._is_glued(item) and not self.flavour.has("nl2br"):
            # A bullet under flush text may be an attribution, as the one before it was.
            may_be_text = item.block.number is None and self._follows_flush_text(item)
            report = report_glued_item if may_be_text else report_glued
            report(self.reading, self.region, item.offset, "item")
        return True

    def _report_kind(self, item: _Item, shown: Shown) -> bool:
        """Reports an item that is shown with the other kind of marker than it has."""
        marker = "with a bullet" if shown.number is None else f"as number {shown.number}"
        message = f"MkDocs shows this item {marker}, because it takes it for a part of the list above"
        help = f"indent it by {STEP * (item.depth + 1)} spaces to nest it, or put a line of text between the two lists"
        return self._report(item, message, help)

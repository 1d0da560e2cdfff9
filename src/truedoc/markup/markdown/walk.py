"""Turns pyromark's events into blocks, and puts each carved block in its place among them."""

from __future__ import annotations

from typing import Any

from truedoc.document.blocks import Block, CodeBlock, Definition, Directive, ListItem, Opaque, Paragraph, Quote, Table
from truedoc.document.claims import Anchor
from truedoc.markup.markdown import block_faults
from truedoc.markup.markdown.alert_faults import ALERTS, check_alert
from truedoc.markup.markdown.duplicates import check_definitions
from truedoc.markup.markdown.events import Event, parse
from truedoc.markup.markdown.headings import read_heading
from truedoc.markup.markdown.html_blocks import read_html_block
from truedoc.markup.markdown.inline import read_inline
from truedoc.markup.markdown.links import read_definitions
from truedoc.markup.markdown.list_faults import check_lists
from truedoc.markup.markdown.raw_html_faults import check_raw_elements
from truedoc.markup.markdown.reading import Reading, normalised, require_shallow
from truedoc.markup.markdown.region import Carved, Margin, Region, overwritten
from truedoc.text.regex import regex

_INLINE = frozenset(
    {"Text", "Code", "SoftBreak", "HardBreak", "InlineHtml", "Html", "FootnoteReference"}
    | {slash + tag for tag in ("Link", "Image", "Emphasis", "Strong", "Strikethrough") for slash in ("", "/")}
)
_MARKER = regex(r"[-*+]|(\d+)[.)]")
_ALERT = regex(r">[ \t]*\[!(\w+)\][+-]?[ \t]*(.*)")
_DEFINITION = regex(r"\n[ \t]*:[ \t]")


def walk(reading: Reading, region: Region, carved: list[Carved], parent: Block | None) -> None:
    """Adds the blocks of a region to the document, and reports what is wrong with them."""
    # An empty heading holds each carved block's place: it can interrupt a paragraph, and nothing continues it.
    holders = [(each.start, "#".ljust(each.end - each.start)) for each in carved]
    parsed = Region(region.text, overwritten(region.mask, holders))
    if "]:" in parsed.mask:
        read_definitions(reading, parsed)
    has_definitions = reading.flavour.dialect in ("mkdocs", "myst", "jekyll", "quarto", "hugo")
    events = parse(parsed.mask, has_definition_lists=has_definitions and bool(_DEFINITION.search(parsed.mask)))
    if parsed.mask.count("]:") > 1:
        check_definitions(reading, parsed, events)
    walked = _Walk(reading, region, parsed, carved, parent)
    walked.run(events)
    raw = check_raw_elements(reading, region, walked.html_blocks, carved) if walked.html_blocks else []
    if walked.items:
        check_lists(reading, region, walked.items, carved, [*raw, *walked.html_blocks])


class _Walk:
    """Has one method for each kind of event that makes a block. `_LEAVES` and `_CONTAINERS` say which."""

    def __init__(
        self, reading: Reading, region: Region, parsed: Region, carved: list[Carved], parent: Block | None
    ) -> None:
        self.reading = reading
        self.builder = reading.builder
        self.region = region
        self.parsed = parsed
        self.carved = carved[::-1]
        self.parents = [parent]
        self.positions: list[int] = []
        """How many items each open list has had."""
        self.items: list[tuple[int, ListItem]] = []
        """Each with the offset of its marker."""
        self.html_blocks: list[range] = []
        self.term = (0, 0)
        self.term_events: list[Event] = []
        self.cells: list[list[tuple[int, int, list[Event]]]] = []

    def run(self, events: list[Event]) -> None:
        inline: list[Event] = []
        for event in events:
            kind, value, start, end = event
            if kind in _INLINE:
                inline.append(event)
                continue
            if leaf := _LEAVES.get(kind):
                leaf(self, inline, start, end, value)
            else:
                if inline:  # the text of a tight list item
                    self.paragraph(inline, inline[0][2], inline[-1][3], None)
                if container := _CONTAINERS.get(kind):
                    require_shallow(len(self.parents) - 2, self.region.text, start)
                    container(self, start, end, value)
            inline = []
        self.read_carved(len(self.region.mask))

    def read_carved(self, before: int) -> None:
        """Reads the carved blocks that start before an offset and are still unread."""
        while self.carved and self.carved[-1].start < before:
            self.carved.pop().read(self.parents[-1])

    def span(self, start: int, end: int) -> tuple[int, int]:
        """A range without the blanks around it."""
        mask = self.region.mask
        while start < end and mask[start] in " \t\n":
            start += 1
        return start, self.region.trimmed_end(start, end)

    def paragraph(self, inline: list[Event], start: int, end: int, value: Any) -> None:
        parent = self.parents[-1]
        start, end = self.span(start, end)
        if isinstance(parent, Directive) and self.parsed.mask.startswith("[!", start) and parent.name in ALERTS:
            start = self.span(min(self.parsed.line_end(start), end), end)[0]
            if self.parsed.mask.startswith(">", start):
                start = self.span(start + 1, end)[0]
        if start < end:
            block = self.builder.add(Paragraph(self.region.text[start:end], parent))
            prose = read_inline(self.reading, self.parsed, inline, start, end, block)
            block_faults.check_paragraph(self.reading, self.parsed, prose, start, block)
        self.read_carved(end)

    def heading(self, inline: list[Event], start: int, end: int, value: Any) -> None:
        if self.carved and self.carved[-1].start < end and not inline:
            self.read_carved(end)
        else:
            level = int(value["Heading"][1])
            read_heading(self.reading, self.parsed, inline, self.span(start, end), level, self.parents[-1])

    def code(self, inline: list[Event], start: int, end: int, value: Any) -> None:
        """Adds indented code. What was carved out of it is content after all, unless the dialect reads it as markup."""
        region, reading = self.region, self.reading
        line_start = region.line_start(start)
        prefix = region.mask[line_start:start]
        holds_fence = False
        while self.carved and self.carved[-1].start < end:
            holds_fence |= self.carved.pop().is_fence
        end = region.trimmed_end(start, end)
        margin = Margin.of(prefix)
        first = region[start : min(region.line_end(start), end)]
        rest = margin.strip(region[start + len(first.mask) : end])
        body = first.joined(rest)
        flavour = reading.flavour
        is_markup = not reading.has_indented_code or (
            holds_fence and (flavour.dialect == "mkdocs" or flavour.is_docstring)
        )
        if is_markup:
            reading.read_without_indented_code(body.without(r"\A[ \t]+"), self.parents[-1])
        else:
            block = CodeBlock(region.text[start:end], self.parents[-1], body.text, "", "indented", is_labelled=False)
            block_faults.check_indented_code(reading, self.builder.add(block))

    def html(self, inline: list[Event], start: int, end: int, value: Any) -> None:
        start, end = self.span(start, end)
        self.html_blocks.append(range(start, end))
        carved: list[Carved] = []
        while self.carved and self.carved[-1].start < end:
            carved.append(self.carved.pop())
        for each in [*carved, None]:
            stop = end if each is None else each.start
            if self.region.mask[start:stop].strip():
                read_html_block(self.reading, self.region, *self.span(start, stop), self.parents[-1])
            if each is not None:
                each.read(self.parents[-1])
                start = each.end

    def cell(self, inline: list[Event], start: int, end: int, value: Any) -> None:
        self.cells[-1].append((*self.span(start, end), inline))

    def open_row(self, start: int, end: int, value: Any) -> None:
        self.cells.append([])

    def close_table(self, start: int, end: int, value: Any) -> None:
        text = self.region.text
        start, end = self.span(start, end)
        header, *rows = [tuple([text[low:high] for low, high, _ in row]) for row in self.cells]
        block = self.builder.add(Table(text[start:end], self.parents[-1], header, tuple(rows)))
        for row in self.cells:
            for low, high, inline in row:
                read_inline(self.reading, self.parsed, inline, low, high, block)
        block_faults.check_table(self.reading, self.parsed, start, end, block)
        self.cells = []

    def rule(self, start: int, end: int, value: Any) -> None:
        self.builder.add(Opaque(self.region.text[slice(*self.span(start, end))], self.parents[-1]))

    def open_list(self, start: int, end: int, value: Any) -> None:
        self.positions.append(0)
        block_faults.check_list(self.reading, self.parsed, self.span(start, end)[0], self.parents[-1])

    def close_list(self, start: int, end: int, value: Any) -> None:
        self.positions.pop()

    def open_item(self, start: int, end: int, value: Any) -> None:
        start, end = self.span(start, end)
        marker = _MARKER.search(self.parsed.mask, start, end)
        start, stop = marker.span() if marker else (start, start)
        number = int(marker[1]) if marker and marker[1] else None
        text = self.region.text
        item = ListItem(text[start:end], self.parents[-1], text[start:stop], number, self.positions[-1])
        self.positions[-1] += 1
        self.items.append((start, item))
        self.parents.append(self.builder.add(item))

    def open_quote(self, start: int, end: int, value: Any) -> None:
        start, end = self.span(start, end)
        text, parent = self.region.text, self.parents[-1]
        alert = _ALERT.match(self.parsed.mask, start, end)
        block: Block = Quote(text[start:end], parent)
        if alert and alert[1].lower() in ALERTS:
            body = Margin(1, 1).strip(self.region[min(alert.end() + 1, end) : end]).text
            title = text.group(alert, 2)
            block = Directive(
                block.text, parent, alert[1].lower(), title or None, body=body or title or None, is_admonition=True
            )
            check_alert(self.reading, text[alert.start(1) - 2 : alert.end(1) + 1], alert[2], block)
        self.parents.append(self.builder.add(block))

    def open_footnote(self, start: int, end: int, value: Any) -> None:
        start, end = self.span(start, end)
        name = self.region.text[start + 2 : self.parsed.mask.find("]", start)]
        self.reading.labels.add(normalised(f"^{name.text}"))
        self.builder.anchors.append(Anchor("footnote", name))
        self.parents.append(self.builder.add(Definition(self.region.text[start:end], self.parents[-1], name)))

    def close_term(self, inline: list[Event], start: int, end: int, value: Any) -> None:
        self.term = self.span(start, end)
        self.term_events = inline

    def open_definition(self, start: int, end: int, value: Any) -> None:
        text = self.region.text
        start, end = self.span(self.term[0] if self.term_events else start, end)
        block = self.builder.add(Definition(text[start:end], self.parents[-1], text[slice(*self.term)]))
        if self.term_events:
            read_inline(self.reading, self.parsed, self.term_events, *self.term, block)
        self.term_events = []
        self.parents.append(block)

    def close_container(self, start: int, end: int, value: Any) -> None:
        self.parents.pop()


_LEAVES = {
    "/Paragraph": _Walk.paragraph,
    "/Heading": _Walk.heading,
    "/CodeBlock": _Walk.code,
    "/HtmlBlock": _Walk.html,
    "/TableCell": _Walk.cell,
    "/DefinitionListTitle": _Walk.close_term,
}
_CONTAINERS = {
    "List": _Walk.open_list,
    "/List": _Walk.close_list,
    "Item": _Walk.open_item,
    "BlockQuote": _Walk.open_quote,
    "FootnoteDefinition": _Walk.open_footnote,
    "DefinitionListDefinition": _Walk.open_definition,
    "TableHead": _Walk.open_row,
    "TableRow": _Walk.open_row,
    "/Table": _Walk.close_table,
    "Rule": _Walk.rule,
} | dict.fromkeys(("/Item", "/BlockQuote", "/FootnoteDefinition", "/DefinitionListDefinition"), _Walk.close_container)

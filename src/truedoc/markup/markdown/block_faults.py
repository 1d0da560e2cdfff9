"""Tables, lists and headings that a page's renderer shows as raw text."""

from __future__ import annotations

import re

from truedoc.document.blocks import Block, CodeBlock, Heading, ListItem, Paragraph, Table
from truedoc.markup.lone_items import MAY_BE_A_CREDIT, first_item
from truedoc.markup.markdown.alert_faults import check_near_alert
from truedoc.markup.markdown.heading_faults import check_tight_heading
from truedoc.markup.markdown.marks import VALUE
from truedoc.markup.markdown.reading import Reading, margin_before
from truedoc.markup.markdown.region import LIST_MARKER, Region
from truedoc.syntax.pandoc_formats import GLUED_LISTS, page_extensions
from truedoc.text import Fragment
from truedoc.text.excerpts import quoted
from truedoc.text.regex import regex

_DELIMITER_ROW = regex(r"(?m)^[ \t>]*+(?P<row>(?=[^\n]*\|)(?=[^\n]*--)[|: \t-]++)$")
_PIPE_ROWS = regex(r"(?:[ \t>]*+\|(?:[^\n|]*+\|){2,}+[ \t]*(?:\n|$)){2}")
_PIPE = regex(r"(?<!\\)\|")
_CODE = regex(r"(`+)[^`\n]+\1")
_TIGHT_ITEMS = regex(r"(?:(?:-|\d{1,2}\.)(?=[A-Z\x03\x04][^\n]* )[^\n]+(?:\n[ \t]*|$)){2,}")
_KIND = r"(?i:note|tip|info|warning|danger|caution|important|example)\b"
# A marker that is one character off, and the right one.
_NEAR_DIRECTIVES = {
    "mkdocs": (regex(rf'!! ?(?={_KIND}(?: ".*")?(?:\n|$))'), "!!! "),
    "myst": (regex(r"::(?=\{[a-z-]+\})"), ":::"),
    "mdx": (regex(rf"::(?={_KIND})"), ":::"),
    "doc-builder": (regex(r"(?:\[autodoc\]\]? |\[\[autodoc\] |\[\[autodoc\]\](?! ))(?=\w)"), "[[autodoc]] "),
}
_FOREIGN_TAGS = (
    (regex(r"\A\([\w:.-]+\)=$"), "a MyST label"),
    (regex(r"\A\[\[autodoc\]\]"), "an API entry of doc-builder"),
    (regex(r"\{\{[<%] *[a-z][^{}\n]{0,200}[>%]\}\}"), "a shortcode of Hugo or Quarto"),
)
_WHOLE_FENCE = regex(r"(```[a-z]+)\n[^`]*+```")
_NEXT_BLOCK = regex(r"[ \t\n>]*+([^\n]*+)")
_BLANK_LINE = regex(r"\n[ \t>]*\n")
_LOOK_BACK = 5000
_LONGEST_LINE_ABOVE = 200


def _cells(row: str) -> int:
    """How many cells a table's row has."""
    row = row.strip(" \t>")
    cells = len(_PIPE.findall(row)) + 1
    if row.startswith("|"):
        cells -= 1
    if row.endswith("|") and not row.endswith("\\|"):
        cells -= 1
    return cells


def check_paragraph(reading: Reading, region: Region, prose: str, start: int, block: Paragraph) -> None:
    """Reports a paragraph that was meant as a heading, list, directive, alert or table. `prose` is its masked text."""
    text, flavour = block.text, reading.flavour
    if prose[0] == "#" and not flavour.is_docstring:
        check_tight_heading(reading, region, prose, start, block)
    elif prose[0] in "-1" and not flavour.is_docstring and _TIGHT_ITEMS.fullmatch(prose):
        message = "this list shows as running text, because no space follows its markers"
        reading.fault("malformed-markup", text.lines()[0], message, "put a space after each marker")
    elif prose[0] in "!:[-" and (near := _NEAR_DIRECTIVES.get(flavour.dialect)):
        _check_near_directive(reading, near[0].match(prose), text, near[1])
    if prose[0] == "[" or "!" in prose or "！" in prose:
        check_near_alert(reading, prose, block)
    if flavour.dialect == "mkdocs" and not flavour.is_docstring and (prose[0] in "([" or "{{" in prose):
        _check_foreign_tags(reading, prose, text)
    if "|" in prose:
        _check_failed_table(reading, region, prose, start, text)


def _check_foreign_tags(reading: Reading, prose: str, text: Fragment) -> None:
    for pattern, what in _FOREIGN_TAGS:
        if match := pattern.search(prose):
            message = f"{quoted(match[0])} is {what}, which {reading.flavour.renderer} shows as text"
            reading.fault("wrong-dialect", text.group(match), message)


def _check_near_directive(reading: Reading, match: re.Match[str] | None, text: Fragment, marker: str) -> None:
    if match and not reading.flavour.setting("has_callout_elements"):
        message = f"{quoted(text.lines()[0].text)} shows as text, because it doesn't start with `{marker}`"
        written = text.group(match)
        reading.fault("malformed-directive", written, message, f"start it with `{marker}`", marker)


def _check_failed_table(reading: Reading, region: Region, prose: str, start: int, text: Fragment) -> None:
    """Reports rows that make no table, for want of a header or of a delimiter row of the same width."""
    flavour = reading.flavour
    if VALUE in prose or flavour.dialect in ("jekyll", "quarto", "doc-builder"):
        return  # kramdown, Pandoc and mdsvex pad the rows
    delimiter = _DELIMITER_ROW.search(prose)
    if delimiter is None:
        above = (
            region.mask[max(0, start - _LONGEST_LINE_ABOVE) : start]
            .rstrip(" \t>")
            .removesuffix("\n")
            .rpartition("\n")[2]
        )
        if _PIPE_ROWS.match(prose) and above.strip() != "#" and not flavour.is_docstring:
            message = "these rows show as text, because no header and delimiter row stand above them"
            help = "add a row like `| --- | --- |` under the header, or remove a blank line that splits the table"
            reading.fault("malformed-markup", text.lines()[0], message, help)
        return
    if delimiter.start() == 0:
        if prose.startswith("|") and "\n" in prose and not flavour.is_docstring:
            message = "this table shows as text, because no header row stands right above its delimiter row"
            reading.fault("malformed-markup", text.group(delimiter, "row"), message, "add the header row")
        return
    header_start = prose.rfind("\n", 0, delimiter.start() - 1) + 1
    # Python-Markdown alone lets a pipe stand in code.
    header = (prose if flavour.dialect == "mkdocs" else text.text)[header_start : delimiter.start() - 1]
    columns, delimiters = _cells(header), _cells(delimiter["row"])
    if "|" not in header or columns == delimiters or header.lstrip().startswith("+"):
        return
    row = text.group(delimiter, "row").strip()
    cells = [cell for cell in row.text.split("|") if cell.strip()]
    mended = "|" + "|".join([*cells, *[" --- "] * columns][:columns]) + "|"
    message = f"this table shows as text: its header has {columns} cells and its delimiter row has {delimiters}"
    first_row = prose[delimiter.end() + 1 :].partition("\n")[0]
    # Where the rows agree with the delimiter, the header is at fault, and a table of its width would drop cells.
    if columns < delimiters <= _cells(first_row) or _cells(_CODE.sub("x", header)) == delimiters:
        reading.fault("malformed-markup", row, message, f"give the header {delimiters} cells")
    else:
        reading.fault("malformed-markup", row, message, f"give the delimiter row {columns} cells", mended)


def _glued_text(reading: Reading, region: Region, start: int, parent: Block | None) -> Block | None:
    """The paragraph that ends on the line above the block at `start`. To SuperFences, a fence is a paragraph too."""
    above = next((block for block in reading.builder.blocks[:-3:-1] if not isinstance(block, Table)), None)
    is_fence = isinstance(above, CodeBlock) and above.form == "fence" and reading.flavour.has("pymdownx.superfences")
    line_start = region.line_start(start)
    if above is None or not (is_fence or isinstance(above, Paragraph)) or above.parent is not parent or not line_start:
        return None
    previous = region.line_start(line_start - 1)
    is_glued = above.text.end > region.text.offset(previous) and region.mask[previous:line_start].strip(" \t>\n")
    return above if is_glued else None


def report_glued(
    reading: Reading, region: Region, start: int, what: str, *, is_safe: bool = True, doubt: str | None = None
) -> None:
    """Reports the block at `start`, which needs a blank line above it. `what` is its name in the message."""
    line = region.text[start : region.line_end(start)].strip()
    message = f"{reading.flavour.renderer} shows this {what} as running text, because no blank line stands before it"
    margin = margin_before(line)
    blank = None if margin is None else f"{margin.rstrip()}\n"
    line_start = line.source.offset(line.line)
    place = Fragment.of(line.source, line_start, line_start)
    help = "add a blank line above it"
    reading.fault("malformed-markup", line, message, help, blank, is_safe=is_safe, replaced=place, doubt=doubt)


def check_table(reading: Reading, region: Region, start: int, end: int, table: Table) -> None:
    """Reports a table that is glued to its neighbours, or that has rows with too many cells."""
    flavour = reading.flavour
    if flavour.is_docstring:
        return
    needs_blank = flavour.dialect in ("mkdocs", "quarto") or flavour.is_kramdown
    if needs_blank and (above := _glued_text(reading, region, start, table.parent)):
        # kramdown allows several header rows.
        if not (flavour.is_kramdown and above.text.text.startswith("|")):
            report_glued(reading, region, start, "table")
    elif flavour.is_kramdown:
        _check_kramdown_edges(reading, region, start, table)
    else:
        _check_surplus_cells(reading, region, start, end, len(table.header))


def _check_kramdown_edges(reading: Reading, region: Region, start: int, table: Table) -> None:
    """Reports a heading right above a table or text right below it, since kramdown wants it to fill its block."""
    blocks = reading.builder.blocks
    above = blocks[-2] if len(blocks) > 1 else None
    if isinstance(above, Heading) and above.text.location().end_line + 1 == table.text.line:
        report_glued(reading, region, start, "table")
    elif last := next((line for line in table.text.lines()[2:] if "|" not in line.text and "{" not in line.text), None):
        message = "Jekyll shows the table above as running text, because no blank line parts it from this line"
        reading.fault("malformed-markup", last.strip(), message, "add a blank line above it")


def _check_surplus_cells(reading: Reading, region: Region, start: int, end: int, columns: int) -> None:
    """Reports the cells that the header has no column for, which a renderer drops."""
    if reading.flavour.dialect in ("jekyll", "doc-builder"):
        return
    position = start
    for line in region.mask[start:end].split("\n"):
        if line.count("|") >= columns and _cells(line) > columns and VALUE not in line and "{{" not in line:
            _report_surplus(reading, region.text[position : position + len(line)], columns)
        position += len(line) + 1


def _report_surplus(reading: Reading, row: Fragment, columns: int) -> None:
    row = row.strip(" \t>")
    without_code = _CODE.sub(lambda code: "x" * len(code[0]), row.text)
    line = without_code if reading.flavour.dialect in ("mkdocs", "quarto") else row.text
    pipes = [pipe.end() for pipe in _PIPE.finditer(line, 1)]
    lost = row[pipes[columns - 1] :].strip(" \t|") if len(pipes) >= columns else row[:0]
    if lost.text.strip(" |-") and not lost.text.startswith(("<!--", "{")):
        message = f"this text is dropped: its row has {_cells(line)} cells and the table has {columns} columns"
        is_in_code = _cells(without_code) <= columns
        help = "write a `|` in a cell as `\\|`" + (", also in code" if is_in_code else ", or add the missing column")
        # Python-Markdown and Pandoc leave a pipe in code alone, and either may build a page of no known site.
        marker = "|" if is_in_code and reading.flavour.page.site is None else None
        reading.fault("malformed-markup", lost, message, help, marker=marker)


def check_list(reading: Reading, region: Region, start: int, parent: Block | None) -> None:
    """Reports a list right under a line of text, where the renderer needs a blank line between them."""
    flavour = reading.flavour
    # Most docstrings are read in an editor, where such a list is fine.
    if flavour.dialect not in ("mkdocs", "quarto") or flavour.is_docstring:
        return
    if _glued_text(reading, region, start, parent) is None:
        return
    if flavour.has("mdx_breakless_lists", "prependnewline", "nl2br") or (flavour.dialect == "quarto" and parent):
        return
    if flavour.dialect == "quarto" and _takes_glued_lists(reading):
        return
    # Python-Markdown splits a page at its blank lines, and nests lists in any piece that starts as an item.
    piece = _BLANK_LINE.split(region.mask[max(0, start - _LOOK_BACK) : region.line_start(start)])[-1]
    if flavour.dialect == "mkdocs" and LIST_MARKER.match(piece.lstrip("\n")):
        return
    if isinstance(parent, ListItem) and any(LIST_MARKER.match(line) for line in piece.split("\n")):
        return
    marker = LIST_MARKER.match(region.mask, start)
    if marker and ")" not in marker[0]:
        report_glued_item(reading, region, start, "list")


def report_glued_item(reading: Reading, region: Region, start: int, what: str) -> None:
    """Reports an item right under text, unless the line is right as text."""
    line_start = region.line_start(start)
    piece = _BLANK_LINE.split(region.mask[line_start : start + _LOOK_BACK], maxsplit=1)[0].rstrip("\n")
    lines = [line.lstrip(" \t>") for line in region.text.text[line_start : line_start + len(piece)].split("\n")]
    lead_in = region.text.text[region.line_start(line_start - 1) : line_start]
    verdict = first_item(lead_in, lines, is_quoted=">" in region.mask[line_start:start])
    if verdict == "text":
        return
    below = _NEXT_BLOCK.match(region.mask, line_start + len(piece))
    if verdict == "credit" and below and LIST_MARKER.match(below[1]):
        verdict = "unclear"
    # A sentence that stands flush under the last item would become a part of it.
    is_flush = len(piece.rpartition("\n")[2]) - len(lines[-1]) <= start - line_start
    takes_in_text = is_flush and lines[-1][:1].isupper()
    doubt = MAY_BE_A_CREDIT if verdict == "credit" else None
    report_glued(reading, region, start, what, is_safe=verdict == "list" and not takes_in_text, doubt=doubt)


def _takes_glued_lists(reading: Reading) -> bool:
    """Whether the page or its site may have Pandoc start a list right after a line of text."""
    page = reading.flavour.page
    if page.site and page.site.is_dynamic("from"):
        return True
    return GLUED_LISTS in page_extensions(page.site, page.path, reading.builder.front_matter)


def check_heading(reading: Reading, region: Region, start: int, heading: Heading) -> None:
    """Reports an indented heading, which Python-Markdown shows as text."""
    indent = region.mask[region.line_start(start) : start]
    is_top_level = heading.parent is None and reading.has_indented_code and not reading.flavour.is_docstring
    if indent and is_top_level and reading.flavour.dialect == "mkdocs" and region.mask[start] == "#":
        blanks = region.text[start - len(indent) : start]
        message = "MkDocs shows this heading as text, because it is indented"
        help = "start it at the beginning of the line"
        # With text at its own indent right below, it may be a comment in code that is indented too little.
        is_safe = not region.mask.startswith(indent, region.line_end(start) + 1)
        reading.fault("malformed-markup", heading.text, message, help, "", is_safe=is_safe, replaced=blanks)


def check_indented_code(reading: Reading, block: CodeBlock) -> None:
    """Reports a fence in a list item that is indented so far that it becomes indented code."""
    is_certain = reading.flavour.dialect in ("github", "myst") and reading.flavour.is_certain
    fence = _WHOLE_FENCE.fullmatch(block.text.text)
    if fence and is_certain and isinstance(block.parent, ListItem) and not reading.flavour.is_docstring:
        message = "this fence shows as text, because it is indented four or more columns past its list item's text"
        reading.fault("malformed-markup", block.text.group(fence, 1), message, "line it up with the item's text")

"""Blocks of raw HTML, and the Markdown that some dialects read inside them."""

from __future__ import annotations

import re

from truedoc.document.blocks import Block, Heading, Opaque
from truedoc.markup import html
from truedoc.markup.markdown.raw_html_faults import check_html
from truedoc.markup.markdown.reading import Reading
from truedoc.markup.markdown.region import Margin, Region, overwritten
from truedoc.text.regex import regex

_HEADING = regex(r"(?is)<h([1-6])\b[^<>]*>((?:(?!<h[1-6]).){0,2000}?)</h\1>")
_HOLDS_MARKDOWN = regex(r"<\w[^<>]*\smarkdown\b(?!=[\"']?0)")
_VERBATIM = regex(r"(?i)<(?:pre|script|style|textarea|svg)\b")


def read_html_block(reading: Reading, region: Region, start: int, end: int, parent: Block | None) -> None:
    """Adds a block of HTML: as Markdown where the dialect reads that in it, and else only its links and headings."""
    quotes = region.mask.count(">", region.line_start(start), start)
    block = Margin(quotes, 0).strip(region[start:end])
    builder = reading.builder
    shown = html.without_comments(block.mask)
    if not shown.strip():
        html.scan(builder, block.text, None, block.mask)
        return
    is_markup = reading.flavour.has_jsx or reading.flavour.dialect == "quarto" or bool(_HOLDS_MARKDOWN.search(shown))
    # Python-Markdown takes a comment for a block of its own, and reads on right after it.
    is_markup = is_markup or (reading.flavour.dialect == "mkdocs" and not shown.lstrip().startswith("<"))
    if is_markup and not _VERBATIM.search(shown) and _read_as_markup(reading, block, shown, parent):
        return
    check_html(reading, block, shown)
    first = len(shown) - len(shown.lstrip())
    added: list[Block] = []
    for heading in _HEADING.finditer(shown) if reading.flavour.dialect == "github" else ():
        if html.TAG.sub("", shown[first : heading.start()]).strip():
            added.append(Opaque(block.text[first : heading.start()].strip(), parent))
        title = block.text.group(heading, 2).strip()
        plain = html.TAG.sub("", html.unescaped(title).text)
        added.append(Heading(block.text.group(heading), parent, int(heading[1]), title, plain))
        first = heading.end()
    if shown[first:].strip():
        added.append(Opaque(block.text[first:].strip(), parent))
    builder.blocks += added
    html.scan(builder, block.text, added[0], block.mask)


def _read_as_markup(reading: Reading, block: Region, shown: str, parent: Block | None) -> bool:
    """Read what stands between the tags as Markdown. False where nothing does."""
    tags = list(html.TAG.finditer(shown))
    between = overwritten(shown, [(tag.start(), " " * len(tag[0])) for tag in tags])
    if not between.strip() or between.lstrip().startswith("<"):
        return False
    holder = None
    if tags:
        holder = reading.builder.add(Opaque(block.text.group(tags[0]), parent))
    if reading.flavour.dialect == "mdx":
        commented = [match.span() for match in re.finditer(r"(?s)\{/\*.*?(?:\*/\}|\Z)", shown)]
        masked = overwritten(block.mask, [(low, " " * (high - low)) for low, high in commented])
    else:
        masked = block.mask
    html.scan(reading.builder, block.text, holder, masked)
    first = len(between) - len(between.lstrip())
    line_start = between.rfind("\n", 0, first) + 1
    first = first if shown[line_start:first].strip() or not line_start else line_start
    reading.read_without_indented_code(Region(block.text, between)[first:].dedented(), parent)
    return True

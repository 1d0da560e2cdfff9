"""Headings: their title, the text that slugs are made from, and any id of their own."""

from __future__ import annotations

import re

from truedoc.document.blocks import Block, Heading
from truedoc.markup.markdown.block_faults import check_heading
from truedoc.markup.markdown.events import Event
from truedoc.markup.markdown.inline import read_inline
from truedoc.markup.markdown.marks import NOTHING, VALUE
from truedoc.markup.markdown.reading import Reading
from truedoc.markup.markdown.region import Region
from truedoc.text.regex import regex

_ATTRIBUTES = regex(r"\{:? *(?P<list>(?:[#.-]|[\w-]+=)[^{}\n]*)\}$")
_SUFFIXES = {
    # `attr_list` takes whatever stands in the braces, even a bare word.
    "mkdocs": regex(r"(?<= )\{(?![{%]):? *(?P<list>[^{}\n ][^{}\n]*)\}$"),
    "jekyll": _ATTRIBUTES,
    "quarto": _ATTRIBUTES,
    "hugo": _ATTRIBUTES,
    "vitepress": _ATTRIBUTES,
    "mdx": regex(r"\\?\{(?:/\* *)?(?P<list>#[^{}\s]+)(?: *\*/)?\}$"),
    "doc-builder": regex(r"\[\[(?P<list>[^\[\]\n]+)\]\]$"),
}
_ID = regex(r"""(?:^|[\s:])#([^\s}]+)|\bid=["']?([^\s"'}]+)""")
_NEXT_LINE_ATTRIBUTES = regex(r"[ \t]*\n[ \t]*\{:([^}\n]*)\}")
_REFERENCE = regex(r"\[([^\[\]]+)\]\[[^\[\]]*\]")
_ROLE = regex(r"\{[\w:+-]+\}$")


def read_heading(
    reading: Reading, region: Region, inline: list[Event], span: tuple[int, int], level: int, parent: Block | None
) -> None:
    """Adds a heading, with any id that follows its title in this dialect's way."""
    start, end = (inline[0][2], inline[-1][3]) if inline else (span[1], span[1])
    if region.mask[start - 1 : start] == "\\":
        start -= 1  # pyromark's range leaves out the backslash of an escape
    flavour = reading.flavour
    pattern = _SUFFIXES.get(flavour.dialect)
    if flavour.dialect == "mkdocs" and not flavour.may_have("attr_list"):
        pattern = None
    written = region.text.text
    suffix = pattern.search(written, start, end) if pattern else None
    identifier = None
    if suffix:
        end = region.trimmed_end(start, suffix.start())
        identifier = suffix["list"].strip() if flavour.dialect == "doc-builder" else _id_in(suffix["list"])
    if flavour.dialect == "jekyll" and (below := _NEXT_LINE_ATTRIBUTES.match(written, span[1])):
        identifier = _id_in(below[1]) or identifier
    plain = _plain(reading, region, inline, end)
    block = Heading(region.text[slice(*span)], parent, level, region.text[start:end], plain, identifier)
    check_heading(reading, region, span[0], block)
    read_inline(reading, region, [event for event in inline if event[2] < end], start, end, reading.builder.add(block))


def _id_in(attributes: str) -> str | None:
    match = _ID.search(attributes)
    return (match[1] or match[2]) if match else None


def _plain(reading: Reading, region: Region, inline: list[Event], end: int) -> str:
    """A heading's text as it is rendered, up to the offset `end`."""
    parts: list[str] = []
    images = 0
    for kind, value, low, high in inline:
        if kind == "Image":
            images += 1
        elif kind == "/Image":
            images -= 1
        if low >= end or images:
            continue
        if kind == "Text" and (high > end or VALUE in value):
            parts.append(re.sub(r"\\([^\w\s]|_)", r"\1", region.text.text[low : min(high, end)]))
        elif kind in ("Text", "Code"):
            if kind == "Code" and parts and reading.flavour.dialect == "myst":
                parts[-1] = _ROLE.sub("", parts[-1])
            parts.append(value)
        elif kind in ("SoftBreak", "HardBreak"):
            parts.append(" ")
    plain = "".join(parts).replace(NOTHING, "")
    if "][" in plain:
        plain = _REFERENCE.sub(r"\1", plain)
    # GitHub keeps the space beside an image or a tag, and its slug shows it.
    return plain if reading.flavour.dialect == "github" else plain.strip()

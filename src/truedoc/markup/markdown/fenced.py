"""Reads fenced blocks: their label and options, their code, and what is wrong with their fences."""

from __future__ import annotations

import re
from typing import Literal

from truedoc.document.blocks import Block, CodeBlock, Opaque
from truedoc.document.claims import Anchor, Include
from truedoc.markup.markdown import myst
from truedoc.markup.markdown.fence_faults import report_extent, report_header
from truedoc.markup.markdown.fences import Fence
from truedoc.markup.markdown.leaves import add_ids
from truedoc.markup.markdown.marks import NOTHING
from truedoc.markup.markdown.mkdocs import add_snippets
from truedoc.markup.markdown.reading import Reading
from truedoc.markup.markdown.region import Carved, Margin, Region
from truedoc.text import Fragment
from truedoc.text.regex import regex

_LANGUAGE = regex(r"\s*(?:\{+\s*(?:#\S+\s+)?[.=]?|\.)?([\w+#-][\w+#./-]*+)(?!=)")
_OPTION = regex(r"""(?<![^\s{,])([A-Za-z][\w-]*+)(?:=(?:"([^"]*)"|'([^']*)'|([^\s,}]*)))?""")
_ID = regex(r"\{(?:[^{}]*\s)?#([\w:.-]+)")
_CELL_OPTION = regex(r"(?m)^#\| *([\w-]+): *(.*)")
_HIGHLIGHT = regex(r"\{%-? *highlight +([^\s%]+)[^\n]*?%\}[ \t]*\n?")
_END_HIGHLIGHT = regex(r"\{%-? *endhighlight *-?%\}|\{%-? *highlight\b|\Z")
# mdBook and VitePress put a file in place of these, also in code.
_FILLED_BY_BUILD = regex(r"\{\{ ?#(?:include|rustdoc_include|playground) |<!-- ?@include:")
_NOTHING = regex(f"{NOTHING}+")


def carve_fence(reading: Reading, region: Region, opener: re.Match[str]) -> Carved:
    fence = Fence(reading.flavour, region, opener)
    extent = fence.extent()
    if extent.flaw:
        reading.count_unclosed(region.text.group(opener))

    def read(parent: Block | None) -> None:
        text = region.text[fence.start : extent.end]
        info = region.text[opener.end() : opener.end() + len(fence.info)]
        body = fence.margin.strip(region[fence.body_start : max(extent.body_end, fence.body_start)])
        report_extent(reading, fence, extent)
        directive = myst.directive_at(reading.flavour, info.text)
        if directive and reading.flavour.dialect == "myst":
            myst.read_directive(reading, text, info.group(directive, 1), info[directive.end() :], body, parent)
        elif reading.flavour.dialect == "myst" and (named := myst.named_fence(reading.flavour, info.text)):
            myst.read_directive(reading, text, info.group(named, 1), info[named.end() :], body, parent)
        elif info.text.strip() == "mdx-code-block" and reading.flavour.dialect == "mdx":
            reading.read(body, parent)
        elif report_header(reading, fence, info) or extent.flaw == "overlong" or _FILLED_BY_BUILD.search(body.mask):
            reading.builder.add(Opaque(text, parent))
        else:
            _add_code(reading, text, info, body, parent)

    return Carved(fence.start, extent.end, read, is_fence=True)


def _add_code(reading: Reading, text: Fragment, info: Fragment, body: Region, parent: Block | None) -> None:
    code = _without_raw_tags(body)
    language = _LANGUAGE.match(info.text)
    label = info.group(language, 1) if language else None
    options = {
        match[1]: match[2] or match[3] or match[4] or ""
        for match in _OPTION.finditer(info.text, language.end() if language else 0)
    }
    is_cell = reading.flavour.dialect == "quarto" and re.match(r"\s*\{\w", info.text) is not None
    if is_cell:
        for match in _CELL_OPTION.finditer(code.text):
            options[match[1]] = match[2].strip()
            if match[1] == "label":
                reading.builder.anchors.append(Anchor("id", code.group(match, 2).strip()))
    if "#" in info.text and (name := _ID.search(info.text)):
        reading.builder.anchors.append(Anchor("id", info.group(name, 1)))
    if reading.flavour.dialect == "quarto" and info.text.strip() == "{=html}":
        add_ids(reading, body, 0, len(body.mask))
    name_of_language = label.text.lower() if label else ""
    form: Literal["cell", "fence"] = "cell" if is_cell else "fence"
    block = CodeBlock(
        text, parent, code, name_of_language, form, is_labelled=label is not None, label=label, options=options
    )
    reading.builder.add(block)
    if "8<" in code.text:
        add_snippets(reading, code, block)
    if reading.flavour.dialect == "quarto" and (file := re.search(r'\binclude="([^"]+)"', info.text)):
        reading.builder.includes.append(Include("literalinclude", info.group(file, 1), block))


def _without_raw_tags(body: Region) -> Fragment:
    if NOTHING not in body.mask:
        return body.text
    spans = [0, *(edge for match in _NOTHING.finditer(body.mask) for edge in match.span()), len(body.mask)]
    return Fragment.join(body.text[start:end] for start, end in zip(spans[::2], spans[1::2], strict=True))


def carve_highlight(reading: Reading, region: Region, lead: re.Match[str]) -> Carved | None:
    """Carves a block of code that opens with Jekyll's `{% highlight python %}`."""
    start = lead.end("prefix")
    opener = _HIGHLIGHT.match(region.mask, start)
    closer = opener and _END_HIGHLIGHT.search(region.mask, opener.end())
    if not opener or not closer:
        return None
    if "end" not in closer[0]:
        message = "this `highlight` tag is never closed"
        reading.fault("unclosed-fence", region.text.group(opener).strip(), message, "add `{% endhighlight %}`")
        return None

    def read(parent: Block | None) -> None:
        body = Margin(lead["prefix"].count(">"), 0).strip(region[opener.end() : closer.start()]).dedented()
        label = region.text.group(opener, 1)
        text = region.text[start : closer.end()]
        reading.builder.add(CodeBlock(text, parent, _without_raw_tags(body), label.text.lower(), "fence", label=label))

    return Carved(start, closer.end(), read, is_fence=True)

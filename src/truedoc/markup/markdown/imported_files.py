"""The two ways in which VitePress pulls in a file: `<<< @/till.py#open` and `<!--@include: ./hours.md{3,}-->`."""

from __future__ import annotations

import re

from truedoc.document.blocks import Block, Opaque
from truedoc.document.claims import Include
from truedoc.markup.builder import DocumentBuilder
from truedoc.markup.markdown.reading import Reading
from truedoc.markup.markdown.region import Carved, Region
from truedoc.text import Fragment
from truedoc.text.regex import regex

_SNIPPET = regex(r"[ \t]*+(?P<path>(?:[^\n#{\[]|\[[^\n\[\]]*+\](?=[./]))++)(?:#(?P<region>[\w-]+))?")
_INCLUDE = regex(r"\s*+@include:\s*+(?P<path>[^\n#{]++)(?:#(?P<region>[\w-]+))?(?:\{(?P<lines>\d*,\d*)\})?\s*")


def carve_snippet(reading: Reading, region: Region, lead: re.Match[str]) -> Carved | None:
    start, end = lead.end("prefix"), region.line_end(lead.end())
    match = _SNIPPET.match(region.mask, lead.end(), end)
    if match is None:
        return None

    def read(parent: Block | None) -> None:
        block = reading.builder.add(Opaque(region.text[start:end], parent))
        path = _from_site_top(region.text.group(match, "path").strip())
        options = {"region": region.text.group(match, "region")} if match["region"] else {}
        reading.builder.includes.append(Include("literalinclude", path, block, options))

    return Carved(start, end, read)


def add_includes(builder: DocumentBuilder) -> None:
    """Adds those among the page's comments. In code, one that names no file is left as it is, as an example."""
    for comment in builder.comments:
        match = _INCLUDE.fullmatch(comment.text)
        if match is None:
            continue
        options = {"region": comment.group(match, "region")} if match["region"] else {}
        if match["lines"]:
            options["lines"] = comment.group(match, "lines").replaced(match["lines"].replace(",", "-"))
        builder.includes.append(Include("include", _from_site_top(comment.group(match, "path").strip()), None, options))


def _from_site_top(path: Fragment) -> Fragment:
    """`@` stands for the site's folder, as a leading `/` does in other includes."""
    if path.text.startswith("@/"):
        return path[1:]
    return path.replaced(f"/{path.text[1:]}") if path.text.startswith("@") else path

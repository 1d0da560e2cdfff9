"""The ways in which VitePress and mdBook pull in a file.

VitePress has `<<< @/till.py#open` and `<!--@include: ./hours.md{3,}-->`, and mdBook `{{#include till.py:open}}`.
"""

from __future__ import annotations

import re
from bisect import bisect_right

from truedoc.document.blocks import Block, Opaque
from truedoc.document.claims import Include
from truedoc.markup.builder import DocumentBuilder
from truedoc.markup.markdown.reading import Reading
from truedoc.markup.markdown.region import Carved, Region
from truedoc.text import Fragment
from truedoc.text.regex import regex

_SNIPPET = regex(r"[ \t]*+(?P<path>(?:[^\n#{\[]|\[[^\n\[\]]*+\](?=[./]))++)(?:#(?P<region>[\w-]+))?")
_INCLUDE = regex(r"\s*+@include:\s*+(?P<path>[^\n#{]++)(?:#(?P<region>[\w-]+))?(?:\{(?P<lines>\d*,\d*)\})?\s*")
_OF_A_BOOK = regex(
    r"(?m)^[ \t>]*+\{\{ *+#(?:include|rustdoc_include|playground) ++(?P<path>[^\s:{}]++)"
    r"(?::(?P<lines>\d*+(?::\d*+)?)|:(?P<anchor>[\w-]++))?(?: [^\n{}]*+)?\}\}"
)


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


def add_book_includes(builder: DocumentBuilder, text: Fragment) -> None:
    """Adds those that start a line, also in code. One in a sentence is an example, and one in a comment is unseen."""
    if "{{" not in text.text:
        return
    comments = sorted(builder.comments, key=lambda comment: comment.start)
    for match in _OF_A_BOOK.finditer(text.text):
        path = text.group(match, "path")
        before = bisect_right(comments, path.start, key=lambda comment: comment.start)
        if before and path.start < comments[before - 1].end:
            continue
        options = {"anchor": text.group(match, "anchor")} if match["anchor"] else {}
        if match["lines"]:
            options["lines"] = text.group(match, "lines").replaced(match["lines"].replace(":", "-"))
        builder.includes.append(Include("book", path, None, options))


def _from_site_top(path: Fragment) -> Fragment:
    """`@` stands for the site's folder, as a leading `/` does in other includes."""
    if path.text.startswith("@/"):
        return path[1:]
    return path.replaced(f"/{path.text[1:]}") if path.text.startswith("@") else path

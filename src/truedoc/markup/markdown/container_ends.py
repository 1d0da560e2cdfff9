"""Where a block between two lines of colons or slashes ends, and what it takes in if it lacks its last line."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from truedoc.markup.markdown.reading import Reading
from truedoc.markup.markdown.region import Region
from truedoc.text.regex import regex

_MARKER_LINE = regex(
    r"(?m)^[ \t>]*+(?:[-*+] ++|\d{1,9}[.)] ++)?(?P<marker>:{3,}+|/{3,}+|`{3,}+|~{3,}+|<!--)(?P<rest>[^\n]*+)$"
)
# Pandoc takes attributes in braces or one word, and then perhaps more colons.
_PANDOC_HEAD = regex(r"\s*+(?:\{.*|\S++[\s:]*+)")


class Ending(NamedTuple):
    closer: re.Match[str] | None
    """None where nothing closes the block."""
    lender: re.Match[str] | None = None
    """The first line of a later block, whose closer ends this one too."""


def ending_of(reading: Reading, region: Region, lead: re.Match[str], *, minds_length: bool) -> Ending:
    """The line that closes a container, past any fenced code, comment and container in it.

    Pandoc closes the innermost div with any line of colons. A renderer that `minds_length` wants as many marks as
    opened the block, and takes the first such line, even if that was written for an inner block. PyMdown closes only
    the innermost block, and only with the same number of slashes.
    """
    marker = region.mask[lead.end("prefix") : lead.end()]
    is_pandoc = reading.flavour.dialect == "quarto"
    inner: list[re.Match[str]] = []
    borrowed = Ending(None)
    for line in _lines_outside_code(region.mask, lead.end(), marker):
        if line["rest"].strip():
            if not is_pandoc or _PANDOC_HEAD.fullmatch(line["rest"]):
                inner.append(line)
            continue
        if marker[0] == "/":
            if not inner and line["marker"] == marker:
                return Ending(line)
            if inner and line["marker"] == inner[-1]["marker"]:
                inner.pop()
            continue
        is_long_enough = not minds_length or len(line["marker"]) >= len(marker)
        if not inner:
            if is_long_enough:
                return Ending(line)
            continue
        lender = inner.pop()
        if is_pandoc or not is_long_enough:
            continue
        if len(line["marker"]) > len(marker) or len(line["marker"]) > len(lender["marker"]):
            return Ending(line)
        if borrowed.closer is None:
            borrowed = Ending(line, lender)
    reading.count_unclosed(region.text.group(lead))
    return borrowed


def _lines_outside_code(mask: str, start: int, marker: str) -> Iterator[re.Match[str]]:
    """The lines with a container's kind of mark. A code fence or comment that never ends hides none of them."""
    hidden: list[re.Match[str]] = []
    fence, comment_end = "", 0
    for line in _MARKER_LINE.finditer(mask, start):
        found, rest = line["marker"], line["rest"]
        if line.start() < comment_end:
            continue
        if fence:
            if found.startswith(fence) and not rest.strip():
                fence, hidden = "", []
            elif found[0] == marker[0]:
                hidden.append(line)
        elif found == "<!--":
            comment_end = mask.find("-->", line.end("marker")) if comment_end >= 0 else comment_end
        elif found[0] in "`~" and "`" not in rest:
            fence = found
        elif found[0] == marker[0]:
            yield line
    yield from hidden

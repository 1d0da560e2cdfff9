"""Markdown that shows as raw text because it stands in HTML."""

from __future__ import annotations

import re

from truedoc.markup.html import without_comments
from truedoc.markup.markdown.reading import Reading
from truedoc.markup.markdown.region import Carved, Region, overwritten
from truedoc.text.regex import regex

# A dash before an HTML link is rather a separator in a row of links than an item of a list.
_MARKDOWN = regex(
    r"(?m)^ {0,3}(#{1,6} \w.*|\|.*\|(?= *\n *\|[ :]*--)|[-*] (?!<a\b).+(?=\n *[-*] ))"
    r"|(?:^|[ >])(!?\[[^\[\]\n]{1,300}\]\([^()\s]+\)|\[!\[[^\[\]\n]{0,300}\]\([^()\s]+\))"
)
_AFTER_A_BLANK_LINE = regex(r"\n\n((?:[-*] |1\. |\*\*\w).+)")
_VERBATIM = regex(r"""<(?:pre|code|script|style|textarea)\b|\sclass=["']?(?:mermaid|math|arithmatex)\b""")
"""What shows its text as it is written, or hands it to a script."""
_VALUE = regex(r"""(?<=\w=)(?:"[^"<>]*+"|'[^'<>]*+')""")
_ELEMENT = regex(r"<(div|details|center|figure|p|table)\b([^<>]*)>")


def check_html(reading: Reading, block: Region, shown: str) -> None:
    """Reports Markdown that no blank line parts from the HTML above it, and that is therefore HTML too."""
    flavour = reading.flavour
    if flavour.is_docstring or not flavour.is_certain or flavour.dialect not in ("github", "myst"):
        return
    if not _VERBATIM.search(shown) and (match := _MARKDOWN.search(_without_values(shown))):
        message = "this Markdown shows as raw text, because it stands in a block of HTML"
        help = "put it on a line of its own, with a blank line between it and the tag above"
        reading.fault("malformed-markup", block.text.group(match, match.lastindex or 0), message, help)


def _without_values(html: str) -> str:
    """With filler for the values of attributes, where no Markdown is meant to render."""
    return _VALUE.sub(lambda value: "_" * len(value[0]), html)


def check_raw_elements(reading: Reading, region: Region, html: list[range], carved: list[Carved]) -> list[range]:
    """Reports the Markdown in each element that Python-Markdown passes on as it is, and returns these elements.

    Unlike CommonMark, it doesn't take up Markdown again after a blank line, but only after the end tag.
    """
    if reading.flavour.dialect != "mkdocs" or reading.flavour.is_docstring or not reading.has_indented_code:
        return []
    fences = [(each.start, " " * (each.end - each.start)) for each in carved if each.is_fence]
    shown = without_comments(overwritten(region.mask, fences))
    elements: list[range] = []
    done = 0
    for block in html:
        opener = _ELEMENT.match(shown, block.start)
        if opener is None or block.start < done or not _starts_line_of_the_file(region, block.start):
            continue
        end = _end_tag(shown, opener)
        if end is None:
            break
        done = end
        if not re.search(r"\smarkdown\b", opener[2]):
            elements.append(range(block.start, end))
            _report_raw(reading, region, shown, opener, end)
    return elements


def _starts_line_of_the_file(region: Region, offset: int) -> bool:
    """HTML is cut out before any block is dedented, so in a list or an admonition it is only inline."""
    return region.text[offset:offset].location().column == 1


def _end_tag(shown: str, opener: re.Match[str]) -> int | None:
    depth = 0
    for tag in re.compile(rf"<(/?){opener[1]}\b").finditer(shown, opener.start()):
        depth += -1 if tag[1] else 1
        if depth == 0:
            return tag.end()
    return None


def _report_raw(reading: Reading, region: Region, shown: str, opener: re.Match[str], end: int) -> None:
    start = opener.start()
    element = _without_values(shown[start:end])
    match = _MARKDOWN.search(element) or _AFTER_A_BLANK_LINE.search(element)
    if match and not _VERBATIM.search(shown, start, start + match.start()):
        message = f"MkDocs shows this Markdown as raw text, because it stands in a `<{opener[1]}>`"
        help = f"open the element with `<{opener[1]} markdown>`"
        if reading.flavour.lacks("md_in_html"):
            help += ", and add `md_in_html` to `markdown_extensions`"
        text = region.text[start:end].group(match, match.lastindex or 0)
        reading.fault("malformed-markup", text, message, help, marker=f"<{opener[1]}")

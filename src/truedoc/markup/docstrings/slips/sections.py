"""Slips in the sections of Google's and NumPy's styles."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from truedoc.document.blocks import Definition
from truedoc.document.model import Document
from truedoc.markup.docstrings.items import GOOGLE_ITEM, NUMPY_ITEM, SECTIONS
from truedoc.markup.docstrings.slips.model import FIRST_NAME, Slip, misspelt
from truedoc.markup.rst.lines import BLANK, Line, margin_of, next_content, span, split_lines
from truedoc.text import Fragment
from truedoc.text.regex import regex

PARAMETER_TITLES = ("Args", "Arguments", "Parameters", "Keyword Args", "Keyword Arguments", "Other Parameters")
_TITLES = (*PARAMETER_TITLES, "Attributes", "Returns", "Yields", "Raises", "Examples")
TITLE = regex(r"(?P<title>[A-Z][A-Za-z]{2,11}(?: [A-Za-z]{3,11})?)(?P<ending> ?[:;]?)")
_UNDERLINE = regex(r"-{3,}")
_ENTRY_WITHOUT_COLON = regex(r"(?P<head>(?P<name>[a-z_]\w*)(?: \([^():]+\))?) +[A-Z][a-z][^:]*")


def starts_a_block(lines: list[Line], index: int) -> bool:
    """Whether the line is no continuation of a sentence."""
    return index == 0 or lines[index - 1].indent > lines[index].indent or lines[index - 1].content.endswith(".")


class _Title(NamedTuple):
    """A line that may be a section's title, with what follows it."""

    text: Fragment
    written: str
    ending: str
    meant: str
    gap: int
    """The number of blank lines under it."""
    is_underlined: bool
    is_over_indented_text: bool
    body: list[Line]

    def slip(self, fault: str, help: str, form: str, replacement: str | None = None, *, is_layout: bool) -> Slip:
        message = f"{fault}, so what follows isn't read as a section"
        # Where it opens with no name at all, the empty one makes sure that the definition doesn't bear it out.
        name = FIRST_NAME.match(self.body[0].content)
        parameter = (name[1] if name else "") if self.meant in PARAMETER_TITLES else None
        return Slip(self.text, message, help, form, "section", replacement, parameter, is_layout)


def title_slip(whole: Fragment, match: re.Match[str], lines: list[Line], index: int) -> Slip | None:
    """What is wrong with a line that matches `TITLE`, if it was meant as one."""
    written, first = match["title"], next_content(lines, index + 1)
    is_known = written.lower() in SECTIONS
    meant = written.title() if is_known else misspelt(written, _TITLES)
    if first == len(lines) or meant is None or meant not in _TITLES:
        return None
    is_underlined = _UNDERLINE.fullmatch(lines[first].content) is not None
    body = lines[next_content(lines, first + 1) if is_underlined else first :]
    if not body:
        return None
    is_indented = body[0].indent > lines[index].indent
    title = _Title(whole, written, match["ending"], meant, first - index - 1, is_underlined, is_indented, body)
    if not is_known:
        return _misspelt_title(title)
    return _underlined_title(title) if is_underlined else _bare_title(title)


def _misspelt_title(title: _Title) -> Slip | None:
    if not title.is_underlined and not (title.is_over_indented_text and title.ending):
        return None
    mended = title.meant if title.is_underlined else f"{title.meant}:"
    fault, form = f"`{title.written}` is no known title", f"uses of `{title.written}`"
    return title.slip(fault, f"did you mean `{title.meant}`?", form, mended, is_layout=False)


def _underlined_title(title: _Title) -> Slip | None:
    if title.ending:
        fault = f"the underlined title `{title.written}` ends in `{title.ending.strip()}`"
        form = "underlined titles with a colon"
        return title.slip(fault, f"write `{title.written}`", form, title.written, is_layout=True)
    if title.gap:
        fault = f"a blank line parts `{title.written}` from its underline"
        return title.slip(fault, "remove the blank line", "titles apart from their underline", is_layout=True)
    return None


def _bare_title(title: _Title) -> Slip | None:
    """A rightly spelled title that lacks its colon, its underline or its indented entries."""
    written, ending, entry = title.written, title.ending, title.body[0].content
    # Examples stand under their title in many ways, and show either way.
    if title.meant == "Examples":
        return None
    if title.is_over_indented_text:
        if ending == ":":
            return None
        fault = f"`{written}` isn't followed directly by a colon"
        return title.slip(fault, f"write `{written}:`", "titles without their colon", f"{written}:", is_layout=False)
    if not ending and _is_numpy_entry(title.body):
        fault = f"the title `{written}` has no underline"
        return title.slip(fault, "underline it with hyphens", "titles without an underline", is_layout=True)
    # A list with bullets, or one of definitions that stands apart from the title, shows as a list and loses nothing.
    if title.gap and _is_described(title.body):
        return None
    item = GOOGLE_ITEM.match(entry)
    is_result = title.meant in ("Returns", "Yields") and entry[0].isalpha() and not title.gap
    if ending == ":" and (not item["bullet"] if item else is_result):
        fault = f"the entries of `{written}:` aren't indented"
        return title.slip(fault, "indent them under the title", "sections that aren't indented", is_layout=True)
    return None


def _is_numpy_entry(lines: list[Line]) -> bool:
    """Whether the first line is `name : type`, or a name or type with a description under it."""
    return NUMPY_ITEM.match(lines[0].content) is not None and (" : " in lines[0].content or _is_described(lines))


def _is_described(lines: list[Line]) -> bool:
    return len(lines) > 1 and lines[0].indent < lines[1].indent < BLANK


def entries_without_colon(document: Document, section: Definition) -> Iterator[Slip]:
    """Lines such as `sku (str) What to buy.` at the margin of a Google section."""
    lines = split_lines(section.text.text)[1:]
    if any(_UNDERLINE.fullmatch(each.content) for each in lines[:1]):
        return
    margin, listed = margin_of(lines), {each.name.text for each in document.fields}
    for line in lines:
        entry = _ENTRY_WITHOUT_COLON.fullmatch(line.content) if line.indent == margin else None
        if entry and entry["name"] not in listed:
            head = span(section.text, line, line).group(entry, "head")
            message = f"the entry of `{entry['name']}` has no colon, so its description isn't read as one"
            form, mended = "entries without a colon", f"{head.text}:"
            yield Slip(head, message, f"write `{mended}`", form, "section", mended, entry["name"], is_layout=True)

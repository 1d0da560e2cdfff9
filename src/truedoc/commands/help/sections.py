"""Splits a help text into its usage lines and its sections of rows."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from truedoc.commands.model import Style
from truedoc.text.regex import regex

_ESCAPE = regex(r"\x1b\[[\d;]*[A-Za-z]|.\x08")
_USAGE = regex(r"(?i) ?usage(?::\s*(.*)|\s*)")
_HEADING = regex(r"\S.{0,70}:|[A-Z][A-Z &-]{2,40}")
_PANEL = regex(r"[╭┌+][─-] (.+?) [─-]+[╮┐+]")
_MAX_LINE = 2_000
_TAB_WIDTH = 12
_ROWS_THAT_SET_THE_MARGIN = 20


@dataclass
class Row:
    indent: int
    head: str
    """What stands before the first wide gap."""
    text: str
    """The rest, with its further lines."""
    lines: range = range(0)
    """Where it stands in the help text, counted from 0."""


@dataclass
class Section:
    title: str
    """In lower case."""
    rows: list[Row] = field(default_factory=list)
    is_panel: bool = False


class HelpText(NamedTuple):
    style: Style
    usages: list[str]
    sections: list[Section]
    text: str
    usage_lines: range


def split_help(printed: str) -> HelpText | None:
    """The usage lines and sections of a help text. None where it has no usage line, and so can't be read."""
    text = _ESCAPE.sub("", printed).replace("\r", "")
    lines = [line[:_MAX_LINE].rstrip().expandtabs(_TAB_WIDTH) for line in text.split("\n")]
    start = next((index for index, line in enumerate(lines) if _USAGE.fullmatch(line)), None)
    if start is None:
        return None
    end = start + 1
    while end < len(lines) and lines[end].startswith(" "):
        end += 1
    usages = [line.strip() for line in (lines[start].partition(":")[2], *lines[start + 1 : end]) if line.strip()]
    style = _style(lines[start], text)
    if style in ("argparse", "click"):
        usages = [" ".join(usages)]
    others = {number: line for number, line in enumerate(lines) if not start <= number < end}
    return HelpText(style, usages, _sections(others, style), text, range(start, end))


def _style(usage_line: str, text: str) -> Style:
    if usage_line.startswith("usage:"):
        return "argparse"
    if "Show this message and exit" in text:
        return "click"
    if re.search(r"Prints? help|Print this message", text):
        return "clap"
    return "cobra" if re.search(r"(?m)^(?:[\w ]*Flags:|FLAGS)|\[flags\]| --help[\"'] for more", text) else "clap"


def _sections(lines: dict[int, str], style: Style) -> list[Section]:
    sections = [Section("")]
    for number, line in lines.items():
        if panel := _PANEL.fullmatch(line):
            sections.append(Section(panel[1].lower(), is_panel=True))
        elif sections[-1].is_panel and line.startswith(("│", "|")):
            # A star marks what is required.
            _add(sections[-1], " " + re.sub(r"^ \*", "  ", line[1:-1]).rstrip(), number, style)
        elif _HEADING.fullmatch(line):
            sections.append(Section(line.rstrip(":").lower()))
        elif line.startswith(" "):
            _add(sections[-1], line, number, style)
        elif line:
            sections.append(Section(""))
    return sections


def _extra_indent(body: str, style: Style) -> int:
    """How much further than its neighbours a line may be indented, and still open a row of its own."""
    if body.startswith("-"):
        return len("-v, ")  # a long option lines up behind the short ones
    return 2 if style == "argparse" else 0  # argparse indents subcommands below their placeholder


def _add(section: Section, line: str, number: int, style: Style) -> None:
    """Adds a line to a section: as a new row, or as more of the last row if it is indented further."""
    body = line.lstrip()
    indent = len(line) - len(body)
    rows = section.rows
    if rows and indent > min(row.indent for row in rows[:_ROWS_THAT_SET_THE_MARGIN]) + _extra_indent(body, style):
        rows[-1].text += f"\n{body}"
        rows[-1].lines = range(rows[-1].lines.start, number + 1)
    elif body:
        head, _, rest = body.partition("  ")
        rows.append(Row(indent, head, rest.strip(), range(number, number + 1)))

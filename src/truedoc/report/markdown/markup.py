"""The only ways in which text enters the Markdown. Text from the repository never becomes markup."""

from __future__ import annotations

import re
from collections.abc import Sequence

from truedoc.report.prose import pieces
from truedoc.report.terminal import printable, verbatim
from truedoc.text.regex import regex

_LONGEST_TEXT = 2000
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
_PUNCTUATION = regex(r"[][\\`*_~|$!#&<>{}]")
# GitHub makes links of URLs, mail addresses, @people and #issues, and pictures of :names:, even where they are escaped.
_AUTOMATIC = regex(r"(?<=[@#:])(?=[\w/+-])|(?<=@)(?=\.)|(?<=www)(?=\.)|(?<=GH-)(?=\d)", re.IGNORECASE)


def fenced(lines: Sequence[str], *, language: str = "", indent: int) -> list[str]:
    """The lines of a code block within a list item."""
    fence = "`" * max([3, *(len(run) + 1 for line in lines for run in re.findall("`+", line))])
    return [f"{' ' * indent}{line}".rstrip() for line in ("", fence + language, *map(verbatim, lines), fence)]


def prose(text: str) -> str:
    """A message, with its `code` as code and all the rest as plain text."""
    parts = pieces(text if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT] + "…")
    # Two code spans with nothing between them would read as one with other bounds.
    return "".join(code(part) if is_code else plain(part) or "\u2060" for part, is_code in parts).strip("\u2060")


def code(text: str) -> str:
    # Not every renderer ranks a code span above tags and links, so those are escaped instead.
    # Between tags it is text like any other, of which an address would become a link.
    if re.search(r"[`<]|\]\(|\\$", text) or text != text.strip():
        return f"<code>{plain(text)}</code>"
    return f"`{printable(text)}`"


def plain(text: str) -> str:
    return _escaped(_AUTOMATIC.sub("\u2060", printable(text)))


def _escaped(text: str) -> str:
    return _PUNCTUATION.sub(lambda match: _ENTITIES.get(match[0], "\\" + match[0]), text).replace("](", "]\\(")

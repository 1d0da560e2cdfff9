"""Reads `truedoc: ignore[rule]` comments, and works out what each one covers."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from truedoc.document.blocks import Block, Heading, ListItem, Paragraph, Table
from truedoc.document.languages import script_language
from truedoc.document.model import Document
from truedoc.engine.results import Suppression
from truedoc.syntax.python.scanner import strings_and_comments
from truedoc.text import Fragment, Location, Source
from truedoc.text.path_kinds import PYTHON_SUFFIXES
from truedoc.text.regex import regex
from truedoc.text.suppressions import SUPPRESSION

_NAME = regex(r"[^\s,]+")
_HASH_COMMENT = regex(r"(?m)(?<!\S)#.*")
_CLOSING_QUOTES = regex("(?m)\"\"\"|'''|$")
_COLUMNS_WITH_CLOSING_QUOTES = 80
"""How far from the end of a line they are looked for."""


def suppressions_in(source: Source, documents: Sequence[Document]) -> tuple[Suppression, ...]:
    if "truedoc:" not in source.text:
        return ()
    found: list[Suppression] = []
    for document in documents:
        ends: dict[int, int] = {}
        for comment in document.comments:
            if match := SUPPRESSION.match(comment.text.lstrip()):
                found += _named(comment.strip(), match, _next_block(comment, document, ends))
    owned = [document for document in documents if document.owner]
    for comment in _hash_comments(source):
        if match := SUPPRESSION.search(comment.text):
            following = bisect_left(owned, comment.start, key=lambda document: document.text.start)
            found += _named(comment, match, _next_to_hash(comment, owned[max(0, following - 2) : following + 2]))
    return tuple(found)


def _named(comment: Fragment, match: re.Match[str], covers: Location) -> Iterator[Suppression]:
    if match["file"]:
        covers = Fragment.of(comment.source).location()
    names = list(_NAME.finditer(comment.text, *match.span("names"))) if match["names"] else []
    if not names:
        yield Suppression("", comment.location(*match.span()), covers)
    for name in names:
        yield Suppression(name[0], comment.location(*name.span()), covers)


def _next_block(comment: Fragment, document: Document, ends: dict[int, int]) -> Location:
    """The span that a comment covers: up to the end of the next block or list, or the running text around it."""
    blocks = document.blocks
    index = bisect_left(blocks, comment.end, key=lambda block: block.text.start)
    if index and isinstance(blocks[index - 1], (Paragraph, Heading, Table)):
        around = blocks[index - 1].text
        if around.start < comment.start and around.end >= comment.end:
            return around.location()
    if index == len(blocks):
        return comment.source.location(comment.start, document.text.end)
    if index not in ends:
        ends[index] = _end_of_block_or_list(blocks, index)
    return comment.source.location(comment.start, ends[index])


def _end_of_block_or_list(blocks: Sequence[Block], index: int) -> int:
    first = last = blocks[index]
    if isinstance(first, ListItem) and first.position == 0:
        for block in map(blocks.__getitem__, range(index + 1, len(blocks))):
            if isinstance(block, ListItem) and block.parent is first.parent and block.position > 0:
                last = block
            elif block.text.start >= last.text.end:
                break
    return last.text.end


def _hash_comments(source: Source) -> Iterator[Fragment]:
    if source.path.endswith((".toml", ".cfg")) or script_language(source.path) in ("shell", "yaml"):
        yield from (Fragment.of(source, *match.span()) for match in _HASH_COMMENT.finditer(source.text))
    elif source.path.endswith(PYTHON_SUFFIXES):
        spans = strings_and_comments(source.text)
        yield from (Fragment.of(source, start, end) for start, end in spans if source.text[start] == "#")


def _next_to_hash(comment: Fragment, documents: Sequence[Document]) -> Location:
    """What a `#` comment covers.

    Between a `def` and its docstring, on the docstring's last line or on the next: the whole docstring. Elsewhere: its
    own line, and the next one too if the comment stands alone.
    """
    source, line = comment.source, comment.line
    for document in documents:
        if document.owner is None:
            continue
        closing = _closing_line(source, document)
        if document.owner.line <= line <= closing + 1 and (line < document.text.line or line >= closing):
            return Location(source.path, document.owner.line, 1, closing + 1, 1)
    stands_alone = source.line_text(line).lstrip().startswith("#")
    last_line = line + 1 if stands_alone else line
    return Location(source.path, line, 1, last_line + 1, 1)


def _closing_line(source: Source, docstring: Document) -> int:
    """The line of a docstring's closing quotes: the one on which its text ends, or else the next."""
    quotes = _CLOSING_QUOTES.search(source.text, docstring.text.end)
    line = source.line_of(quotes.start() if quotes else docstring.text.end)
    has_quotes = re.search("[\"']", source.line_text(line)[-_COLUMNS_WITH_CLOSING_QUOTES:])
    return line if has_quotes else line + 1

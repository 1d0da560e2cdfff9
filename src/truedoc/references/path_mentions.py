"""The relative paths that a page names in its text, its inline code, and its blocks' comments and captions."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from truedoc.document.blocks import CodeBlock
from truedoc.document.claims import Include, Link, Reference
from truedoc.document.model import Document
from truedoc.text import Fragment
from truedoc.text.regex import regex
from truedoc.text.words import words_with

FILE_SUFFIX = regex(
    r"\.(?:py[ix]?|ipynb|mdx?|rst|txt|json[l5c]?|ya?ml|toml|cfg|ini|conf|sh|bat|ps1|c|cc|cpp|cuh?|h|hpp|go|rs|java|"
    r"[jt]sx?|s?css|html|xml|proto|sql|csv|lock|in|mk|cmake|tf|j2|jinja|patch|png|svg)\b(?![.-]?\w)"
)
_PATH = regex(
    r"(?<![\w/.:@~$%{}>*\\=+…-])(?<!\]\()[\w.][\w.-]{0,120}+(?:/[\w.-]{1,120}+){0,20}+/?+(?![/*{$%\\@(]|\[\w|<(?!/|br))",
    re.ASCII,
)
_PATH_SIGN = regex(rf"/|{FILE_SUFFIX.pattern}")
_COMMENT = regex(r"(?m)(?:^|[ \t])(?:#|//)[ \t].*")
_LONGEST_COMMENT = 300
_CAPTIONS = ("title", "caption")


class PathMention(NamedTuple):
    text: Fragment
    block: CodeBlock | None = None
    """The block whose comment or caption it stands in."""
    link: Link | None = None
    """The link whose text it stands in."""
    is_argument: bool = False
    """It stands in a command of the block instead."""

    @property
    def has_suffix(self) -> bool:
        return bool(FILE_SUFFIX.search(self.text.text.rpartition("/")[2]))


class _Spans:
    """Tells which of some pieces of a file holds an offset. They don't nest."""

    def __init__(self, pieces: Iterable[Fragment]) -> None:
        self._spans = sorted([(piece.start, piece.end, index) for index, piece in enumerate(pieces)])

    def at(self, offset: int) -> int | None:
        before = bisect_left(self._spans, (offset + 1,))
        return self._spans[before - 1][2] if before and offset < self._spans[before - 1][1] else None


def path_mentions(document: Document) -> Iterator[PathMention]:
    """The paths that a document names, apart from the targets of its links and includes.

    A lone file name, or a path with no suffix, counts only in inline code.
    """
    paths = list(_paths_in(document.text))
    if not paths:
        return
    labelled = [link for link in document.links if link.label]
    labels = _Spans(link.label for link in labelled if link.label)
    blocks = _Spans(block.text for block in document.code_blocks)
    code = _Spans(each.text for each in document.inline_code)
    claims: tuple[Link | Include | Reference, ...] = (*document.links, *document.includes, *document.references)
    targets = _Spans(each.target for each in claims)
    hidden = _Spans((*document.comments, *document.templates))
    arguments = _Spans(each.argument for each in document.directives if each.argument and not each.is_admonition)
    for path in paths:
        start = path.start
        if targets.at(start) is not None or hidden.at(start) is not None or arguments.at(start) is not None:
            continue
        block, label = blocks.at(start), labels.at(start)
        link = None if label is None else labelled[label]
        mention = PathMention(path, None if block is None else document.code_blocks[block], link)
        is_evident = "/" in path.text.rstrip("/") and (mention.has_suffix or path.text.endswith("/"))
        if mention.block:
            if is_evident and _is_remark(mention.block, path):
                yield mention
        elif is_evident or code.at(start) is not None:
            yield mention


def _paths_in(text: Fragment) -> Iterator[Fragment]:
    whole = text.text
    for start, end in words_with(_PATH_SIGN, whole):
        if "://" in whole[start:end]:
            continue
        for match in _PATH.finditer(whole, start, end):
            path = match[0].rstrip(".")
            if _PATH_SIGN.search(path) and "..." not in match[0] and path.strip("./"):
                yield text[match.start() : match.start() + len(path)]


def _is_remark(block: CodeBlock, path: Fragment) -> bool:
    """Whether the path stands in the block's caption, or in one of its comments."""
    if path.start < block.code.start:
        return any(path.text in block.options.get(key, "") for key in _CAPTIONS)
    source = path.source
    return bool(_COMMENT.search(source.text[max(path.start - _LONGEST_COMMENT, source.offset(path.line)) : path.start]))

"""The code-like names that a document's text mentions, and those that its examples bring along."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import Counter
from typing import NamedTuple

from truedoc.document.blocks import Block, Heading, Paragraph, Table
from truedoc.document.model import Document
from truedoc.queries.project import Project, query
from truedoc.text import Fragment
from truedoc.text.regex import regex
from truedoc.text.words import words_with

_NAME = regex(r"(?<![\w/\\<{$%#@-])[A-Za-z_]\w{3,79}+(?![/\\>}*-])", re.ASCII)
_SNAKE_IN_TEXT = regex(r"(?<![\w/\\.<{$%#@=`:-])[A-Za-z][A-Za-z0-9]*+(?:\\?_[A-Za-z0-9]++)++(?![\w/\\>}`=-]|\.\w)")
_FILE_SUFFIX = regex(r"\.(?:py|sh|md|rst|txt|json|ya?ml|toml|ipynb|log|csv|pt|bin|go|cpp|h|so|cfg|ini|html)\b")
_UNDERSCORE = regex("_")
_WORD = regex(r"\w+", re.ASCII)
_LONGEST_CODE = 300


class Mention(NamedTuple):
    name: str
    text: Fragment
    block: Block | None
    before: str = ""
    """What precedes it in its inline code."""
    after: str = ""
    is_code: bool = True
    """False for a snake_case name in running text."""


@query
def mentions(project: Project, document: Document) -> tuple[Mention, ...]:
    """Names in inline code and in text, but not parts of paths, URLs, flags or placeholders."""
    found: list[Mention] = []
    for code in document.inline_code:
        text = code.text.text
        if len(text) > _LONGEST_CODE or "://" in text or code.role in ("file", "command", "math"):
            continue
        for match in _NAME.finditer(text):
            before, after = text[: match.start()], text[match.end() :]
            if not _FILE_SUFFIX.match(after):
                found.append(Mention(match[0], code.text.group(match), code.block, before, after))
    return (*found, *_in_text(document))


def _in_text(document: Document) -> list[Mention]:
    found: list[Mention] = []
    taken: list[tuple[int, int]] | None = None
    for block in document.blocks:
        if "_" not in block.text.text or not isinstance(block, (Paragraph, Heading, Table)):
            continue
        if isinstance(block, Table) and block.is_implied:
            continue
        for match in _snake_case_in(block.text.text):
            taken = _claimed_spans(document) if taken is None else taken
            text = block.text.group(match)
            index = bisect_right(taken, (text.start, len(text.source.text)))
            if not (index and text.start < taken[index - 1][1]):
                found.append(Mention(match[0].replace("\\", ""), text, block, is_code=False))
    return found


def _snake_case_in(text: str) -> list[re.Match[str]]:
    return [match for span in words_with(_UNDERSCORE, text) for match in _SNAKE_IN_TEXT.finditer(text, *span)]


def _claimed_spans(document: Document) -> list[tuple[int, int]]:
    parts = (
        *(code.text for code in document.inline_code),
        *(link.target for link in document.links),
        *(link.label for link in document.links if link.is_image and link.label),
        *(reference.target for reference in document.references),
        *(anchor.name for anchor in document.anchors),
        *document.comments,
        *document.templates,
    )
    return sorted((part.start, part.end) for part in parts)


@query
def words_in_examples(project: Project, document: Document) -> Counter[str]:
    """How often each word stands in the document's code blocks."""
    return Counter(_WORD.findall("\n".join([block.code.text for block in document.code_blocks])))

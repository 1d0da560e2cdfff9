"""Finds where a page's text refers to one of its own sections by number."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truedoc.context.lexicon.layout import OF_ANOTHER_TEXT
from truedoc.document.blocks import Paragraph, Quote, Table
from truedoc.document.model import Document
from truedoc.text import Fragment
from truedoc.text.regex import regex

_MENTION = regex(r"(?:\b(?:[Ss]ection|[Cc]hapter)s?\s|§ ?)(\d{1,2}(?:\.\d{1,2}){0,5})(?!\w|\.\w|-\d)")
_SENTENCE_END = regex(r"(?<!\bal)(?<!\be\.g)(?<!\bcf)[.!?]\s+(?=[A-Z])|\n\n|\|")
_LINK_AWAY = regex(r"\]\((?!#)|\]\[|https?:|:(?:doc|ref|rfc|pep):|`_")
_NAMED_BEFORE = regex(r"(?:\b[A-Z]{2,}(?: ?\d+)?|\.(?:md|rst)`*|['’]s)[,:]?\s+\(?$")
"""Such as "RFC 9110, " or "`tills.md` "."""


def section_mentions(document: Document) -> Iterator[Fragment]:
    """The number of each mention, unless its sentence points to another text."""
    for block in document.blocks:
        if not isinstance(block, (Paragraph, Table)) or isinstance(block.parent, Table):
            continue
        text = block.text.text
        if "ection" not in text and "hapter" not in text and "§" not in text:
            continue
        for match in _MENTION.finditer(text):
            window = text[max(0, match.start() - 400) : match.start()]
            before = _SENTENCE_END.split(window)[-1]
            after = _SENTENCE_END.split(text[match.end() : match.end() + 400])[0]
            is_quoted = before.count("`") % 2 or (isinstance(block.parent, Quote) and before.count('"') % 2)
            is_foreign = _LINK_AWAY.search(f"{window} {after}") or OF_ANOTHER_TEXT.match(after)
            # The anchor repeats the number, so the link's own check covers both.
            is_linked = re.match(rf"[^\[\]]*\]\(#{match[1].replace('.', '[.-]?')}-", after)
            if not (is_quoted or is_foreign or is_linked or _NAMED_BEFORE.search(before)):
                yield block.text.group(match, 1)

"""The targets of links and of link definitions."""

from __future__ import annotations

import re

from truedoc.document.claims import Anchor, Link
from truedoc.markup import html
from truedoc.markup.markdown.events import definitions
from truedoc.markup.markdown.reading import Reading, normalised
from truedoc.markup.markdown.region import Region
from truedoc.text import Fragment
from truedoc.text.regex import regex

_TARGET = regex(r"[ \t]*+(?:\n[ \t>]*+)?(?:<((?:[^\\>\n]|\\.)*+)>|([^ \t\n]*+))")
_LABEL = regex(r"(?s)\[((?:[^\\\]]|\\.)*+)\]:")
_ESCAPE = regex(r"\\[!-/:-@\[-`{-~]")
_COMMENT = regex(r"""\s*(?:\((.*)\)|"(.*)"|'(.*)')""", re.DOTALL)


def target_at(region: Region, start: int, end: int) -> tuple[Fragment, int]:
    """The unescaped destination that is written from `start` on, and where it ends."""
    match = _TARGET.match(region.mask, start, end)
    if match is None:
        return region.text[start:start], start
    target = region.text.group(match, match.lastindex or 0)
    if "\\" in target.text:
        target = target.sub(_ESCAPE, lambda escape: escape[0][1])
    return html.unescaped(target), match.end()


def read_definitions(reading: Reading, region: Region) -> None:
    builder = reading.builder
    for label, start, end in definitions(region.mask):
        head = _LABEL.match(region.mask, start, end)
        if head is None:
            continue
        target, target_end = target_at(region, head.end(), end)
        if target.text in ("#", ""):  # the idiom for a comment: `[//]: # (text)`
            if comment := _COMMENT.match(region.mask, target_end, end):
                builder.comments.append(region.text.group(comment, comment.lastindex or 0))
        # In a docstring, `[name]: word` describes something far more often than it defines a link.
        elif not reading.flavour.is_docstring or re.search(r"[/#]|\.\w", target.text):
            builder.links.append(Link(target, None))
        reading.labels.add(normalised(label))
        builder.anchors.append(Anchor("target", region.text.group(head, 1)))

"""Headings that lack the space after their `#`, and the hashtags that look like them."""

from __future__ import annotations

from truedoc.document.blocks import Paragraph
from truedoc.markup.markdown.reading import Reading
from truedoc.markup.markdown.region import Region
from truedoc.markup.mentions import USUAL_TITLE
from truedoc.text.regex import regex

_TIGHT_HEADING = regex(r"(#{2,6}|#(?=[A-Z][a-z]+(?: |$)))(?=[^\W\d_]|\d+\.)[^\n]{1,100}(?:\n|$)")
_FURTHER_TAG = regex(r"\s#+[^\W\d_]")
_TEXT_FOLLOWS = regex(r"\s*+[^\s#]|\s*+##")
_TOP_HEADING = regex(r"(?m)^# ")
_MOST_WORDS = 3
"""More words than this, after a hashtag, make a sentence."""


def check_tight_heading(reading: Reading, region: Region, prose: str, start: int, block: Paragraph) -> None:
    """Reports `##Prices`. `#Prices` is a hashtag as well, so it takes more to show that it heads something."""
    heading = _TIGHT_HEADING.match(prose)
    if heading is None or block.parent is not None or _FURTHER_TAG.search(heading[0]):
        return
    marks, line = heading[1], block.text.group(heading).strip()
    title = line.text[len(marks) :]
    doubt = None
    if len(marks) > 1:
        # `##ing` is a piece of a word to a tokenizer, and `##NAME##` a slot in a template.
        is_safe = not title[0].islower() and not title.endswith("#")
    else:
        has_section = _TEXT_FOLLOWS.match(region.mask, start + len(prose)) is not None
        if "\n" in prose or title.endswith((".", "!", ",")):
            return
        is_first = reading.builder.blocks[0] is block
        is_pages_title = is_first and has_section and not _TOP_HEADING.search(region.mask)
        is_safe = has_section and USUAL_TITLE.fullmatch(title) is not None
        if not (is_safe or is_pages_title or _is_like_a_heading(region, title, has_section=has_section)):
            doubt = "it may be a hashtag"
    mended = f"{marks} {title.removesuffix(marks).rstrip()}"
    message = f"this heading shows as text, because no space follows its `{marks}`"
    reading.fault("malformed-markup", line, message, f"write `{mended}`", mended, is_safe=is_safe, doubt=doubt)


def _is_like_a_heading(region: Region, title: str, *, has_section: bool) -> bool:
    """Whether the page links to it, or it is a phrase with text below."""
    words = title.lower().split()
    return (has_section and 1 < len(words) <= _MOST_WORDS) or f"](#{'-'.join(words)})" in region.text.text

"""The stance that a page takes towards a piece of its text.

Structure is asked first. Words count only where they speak of the claim itself: their subject or object is the
flagged name, or they point at its block. "Removed items are restored like this:" says nothing of the code below.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator

from truedoc.context.model import Claim, Sign
from truedoc.context.role_signs.marks import is_marked_past
from truedoc.context.stance_signs.earlier_releases import signs_of_an_earlier_release
from truedoc.context.stance_signs.in_blocks import signs_in_block, signs_of_a_style_guide
from truedoc.context.stance_signs.in_prose import signs_in_prose, signs_of_a_link, signs_of_other_mentions
from truedoc.context.stance_signs.link_slots import is_stand_in_target
from truedoc.context.stance_signs.places import block_at, holds, neighbours
from truedoc.context.stand_ins import has_stand_in, is_made_up, is_stand_in
from truedoc.document.blocks import CodeBlock
from truedoc.document.model import Document
from truedoc.document.sections import outline
from truedoc.queries.project import Project
from truedoc.text import Fragment
from truedoc.text.regex import regex

_STAND_IN = Sign("stand-in", "it reads as a stand-in for the reader's own")
_ONE_NAME = regex(r"[^\s(=]{1,200}")
_GIVEN_A_VALUE = regex(r"[\"']? ?[=:]")


def stances_at(project: Project, document: Document, text: Fragment, claim: Claim) -> Iterator[Sign]:
    """What shows that the page doesn't assert a claim that is made by this text."""
    if claim not in ("code", "syntax", "link"):
        return
    for sign in _signs(project, document, text, claim):
        # In release notes the past is for the page's role to excuse, which it doesn't in a note that is being added.
        if sign.kind != "past" or not is_marked_past(project, document.path):
            yield sign


def _signs(project: Project, document: Document, text: Fragment, claim: Claim) -> Iterator[Sign]:
    if (claim == "code" and _is_stand_in(document, text)) or (claim == "link" and is_stand_in_target(document, text)):
        yield _STAND_IN
    block = block_at(document, text) if text.source.path == document.path else None
    if block is None:
        return
    if claim == "link" or _is_role(document, text):
        yield from signs_of_a_link(document, block, text)
        return
    yield from signs_of_an_earlier_release(project, document, block)
    around = neighbours(project, document)
    if isinstance(block, CodeBlock):
        yield from signs_in_block(around, block, text, claim)
        if claim == "code":
            yield from signs_of_a_style_guide(outline(project, document), block, text)
    else:
        yield from signs_in_prose(document, around, block, text)
    yield from signs_of_other_mentions(project, document, around, block, text)


def _is_stand_in(document: Document, text: Fragment) -> bool:
    """Whether the flagged name or path is one. A call's arguments don't count, nor a parameter like `class_name`."""
    name = text.text
    if not _ONE_NAME.fullmatch(name) or any(holds(field.name, text) for field in document.fields):
        return False
    if "/" in name:
        return has_stand_in(name)
    is_key = name.startswith("-") or _GIVEN_A_VALUE.match(text.source.text, text.end)
    return is_made_up(name) if is_key else is_stand_in(name)


def _is_role(document: Document, text: Fragment) -> bool:
    index = bisect_right(document.references, text.start, key=lambda each: each.target.start)
    return bool(index) and holds(document.references[index - 1].target, text)

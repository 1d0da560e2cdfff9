"""Tells a link that shows the form of one from a link that its author forgot to fill in."""

from __future__ import annotations

from truedoc.context.lexicon.templates import FORM_WORDS, LABEL_SLOTS, TEMPLATE_WORDS
from truedoc.context.role_signs.marks import is_for_agents
from truedoc.context.stand_ins import is_link_slot, is_to_do
from truedoc.document.model import Document
from truedoc.text import Fragment
from truedoc.text.regex import regex

_BARE_SLOT = regex(r"(?i:link|url)|(?:link|url)[-_]to[-_][a-z_-]++")
"""A name in capitals, such as `DOCS_URL`, is no such slot: a build may fill it in."""
_WORD = regex(r"e\.g|[a-z]+")
_UNANNOUNCED_PARAGRAPH = regex(r"(?<![:\s])[ \t]*\n[ \t]*\n")
"""The paragraph before speaks of the link only if it ends in a colon."""
_LEAD_IN = 200
"""How many characters before a link may introduce it."""


def is_stand_in_target(document: Document, target: Fragment) -> bool:
    """A page may well be called `your-first-till.md`, so only a slot or `path/to` counts. `TODO` is none."""
    if is_to_do(target.text):
        return False
    if _BARE_SLOT.fullmatch(target.text):
        return _shows_a_form(document, target)
    return is_link_slot(target.text) or "path/to/" in target.text


def _shows_a_form(document: Document, target: Fragment) -> bool:
    """Whether the link's text is a slot too, or the page or the words before it are about writing such things."""
    if document.owner or is_for_agents(document.path) or "template" in document.path.lower():
        return True
    label = next((each.label for each in document.links if each.target.start == target.start), None)
    if not label or label.text.isupper() or not set(_WORD.findall(label.text.lower())).isdisjoint(LABEL_SLOTS):
        return True
    lead_in = _UNANNOUNCED_PARAGRAPH.split(target.source.text[max(0, label.start - _LEAD_IN) : label.start])[-1]
    return not set(_WORD.findall(lead_in.lower())).isdisjoint((*TEMPLATE_WORDS, *FORM_WORDS))

"""Whether a page shows a template's tag on purpose."""

from __future__ import annotations

from truedoc.context.lexicon.matching import any_of
from truedoc.context.lexicon.templates import TEMPLATE_WORDS
from truedoc.document.sections import sentence_around
from truedoc.text import Fragment
from truedoc.text.regex import regex

_ABOUT_TEMPLATES = regex(f"(?i){any_of(TEMPLATE_WORDS)}")


def why_tag_is_shown(tag: Fragment) -> str | None:
    """The reason for a `context` doubt about a tag that isn't expanded, as in "In a template, write {{ name }}"."""
    is_about_templates = _ABOUT_TEMPLATES.search(sentence_around(tag).replace(tag.text, ""))
    return "its sentence is about templates" if is_about_templates else None

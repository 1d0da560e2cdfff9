"""Finds the key that one which the source spells nowhere may stand for."""

from __future__ import annotations

from collections.abc import Iterable

from truedoc.document.model import Document
from truedoc.document.sections import outline
from truedoc.queries.project import Project, query
from truedoc.settings.in_source import read_at
from truedoc.settings.mappings import WrittenMapping, mappings_in_block
from truedoc.settings.siblings import Siblings
from truedoc.settings.written import Setting
from truedoc.text.regex import regex
from truedoc.text.spelling import is_renaming, is_typo, words_of
from truedoc.text.suggest import nearest_renaming
from truedoc.vocabulary.lookups import names_starting
from truedoc.vocabulary.words import bare_code

_MOST_HOMES = 3
_MOST_WITH_A_RARE_WORD = 2
_SHARED_WORDS = 2
"""A name that shares only one word with some string of the source does so by chance."""

_WORD = regex(r"[A-Za-z][\w-]*\w")
_FIRST_WORD = regex(r"[A-Za-z]{2,}[_-]")
_KEY_IN_CODE = regex(r"[\"'.]([A-Za-z][\w-]*\w)|(\w+):")


def announced_key(project: Project, document: Document, written: WrittenMapping, setting: Setting) -> str | None:
    """A real key that resembles this one, that the text of its section names, and that its block doesn't set."""
    if written.group.origin != "example" or written.group.form == "assignments" or written.outline.may_hold_names:
        return None
    section = outline(project, document).section_at(setting.text.start)
    start = section.heading.text.start if section else 0
    meant = _nearest_read(project, setting.name, named_in_text(project, document, start), written)
    mappings = mappings_in_block(project, document, written)
    return None if any(meant in each.outline.names for each in mappings) else meant


@query
def named_in_text(project: Project, document: Document, section_start: int | None) -> frozenset[str]:
    """The words in the headings and inline code of one section, or of the whole page."""
    texts = [*(each.text for each in document.inline_code), *(each.title for each in document.headings)]
    if section_start is not None:
        sections = (outline(project, document).section_at(each.start) for each in texts)
        starts = [each.heading.text.start if each else 0 for each in sections]
        texts = [text for text, start in zip(texts, starts, strict=True) if start == section_start]
    return frozenset(word for text in texts for word in _WORD.findall(text.text))


def resembled_key(
    project: Project, document: Document, written: WrittenMapping, name: str, siblings: Siblings
) -> str | None:
    """A like key of the same section elsewhere, of the page's text, or of the code that reads its siblings."""
    if meant := _nearest_read(project, name, (*siblings.read, *named_in_text(project, document, None)), written):
        return meant
    places = filter(None, (read_at(project, each) for each in siblings.read if each in written.outline.names))
    homes = sorted({place.path for place in places})[:_MOST_HOMES]
    words = set(words_of(name))
    beside = {a or b for path in homes for a, b in _KEY_IN_CODE.findall(bare_code(project, path))}
    akin = (each for each in beside if len(words.intersection(words_of(each))) >= _SHARED_WORDS or is_typo(name, each))
    near = [*akin, *beside.intersection(_with_rare_start(project, name))]
    return _nearest_read(project, name, near, written)


def _with_rare_start(project: Project, name: str) -> tuple[str, ...]:
    """The source's names that start with this one's first word, if there are hardly any."""
    start = _FIRST_WORD.match(name)
    names = names_starting(project, start[0]) if start else ()
    return names if len(names) <= _MOST_WITH_A_RARE_WORD else ()


def _nearest_read(project: Project, name: str, candidates: Iterable[str], written: WrittenMapping) -> str | None:
    """The most similar candidate that the product reads and the mapping doesn't have already."""
    absent = (each for each in candidates if each not in written.outline.names and is_renaming(name, each))
    return nearest_renaming(name, [each for each in sorted(absent) if read_at(project, each)])

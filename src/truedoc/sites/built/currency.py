"""Whether a built page was made from its source as that stands now.

File times say nothing after a checkout or a download, so the texts are compared.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from truedoc.document.blocks import Paragraph
from truedoc.document.model import Document
from truedoc.generators.base.slugs import skeleton, titles_in
from truedoc.markup.documents import documents
from truedoc.queries.project import Project, query
from truedoc.sites.assembly import assembled
from truedoc.sites.built.html import built_page, title_key
from truedoc.text import Unreadable
from truedoc.text.regex import regex

_PLAIN_START = regex(r"(?:[^\W_]++[,;.]?(?:\s++|\Z))++")
_MAY_BE_REWRITTEN = regex(r"[^\w\s,.;?!'\"`&/+-]|: ?\S*:|\b_|_\b")
_CONDITION = regex(r"\{%-?\s*(?:if|unless|for|comment|capture|case)\b")
# One or two words may be a marker that an add-on replaces.
_FEWEST_WORDS = 3


class _Matches(NamedTuple):
    """For each piece of a source that any renderer would show as it is, whether the built page has it."""

    titles: tuple[bool, ...]
    paragraphs: tuple[bool, ...]


def is_verbatim(project: Project, source: str, path: str) -> bool:
    """Whether a built page has each heading of its source, and the start of each paragraph."""
    titles, paragraphs = _matches(project, source, path)
    return all(titles) and all(paragraphs)


def is_stale(project: Project, source: str, path: str) -> bool:
    """Whether a source has been edited since its page was built.

    A page with all the headings and none of the prose shows no edit, but that the build rewrites or drops prose.
    """
    titles, paragraphs = _matches(project, source, path)
    is_reworded = bool(titles) and all(titles) and not any(paragraphs)
    return not is_reworded and not is_verbatim(project, source, path)


def is_built_from(project: Project, source: str, path: str) -> bool:
    """Whether a source has something to compare, and the built page holds all of that."""
    return any(_matches(project, source, path)) and is_verbatim(project, source, path)


@query
def _matches(project: Project, source: str, path: str) -> _Matches:
    page = built_page(project, path)
    try:
        read = documents(project, source)
    except (Unreadable, RecursionError):
        return _Matches((False,), ())
    if page is None:
        return _Matches((False,), ())
    # A template may leave any part out.
    read = tuple(each for each in read if not (each.templates and _CONDITION.search(each.text.text)))
    titles = (key in page.titles for document in read for key in _plain_titles(document))
    paragraphs = (start in page.letters for document in read for start in _plain_starts(document))
    return _Matches(tuple(titles), tuple(paragraphs))


def _plain_titles(document: Document) -> Iterator[str]:
    plain = (each for each in document.headings if not _MAY_BE_REWRITTEN.search(each.title.text))
    return filter(None, (title_key(each.plain) for each in plain if each.parent is None))


def _plain_starts(document: Document) -> Iterator[str]:
    for block in document.blocks:
        start = _PLAIN_START.match(block.text.text) if type(block) is Paragraph and block.parent is None else None
        if start and len(start[0].split()) >= _FEWEST_WORDS:
            yield skeleton(start[0])


def may_have_gained(project: Project, source: str, path: str, fragment: str) -> bool:
    """Whether the source, or what it includes, may have got an anchor only since the page was built."""
    page = built_page(project, path)
    if page is None or is_stale(project, source, path):
        return True
    parts, wanted = assembled(project, source), skeleton(fragment)
    titles = titles_in(parts)
    if any(skeleton(each.plain) == wanted and title_key(each.plain) not in page.titles for each in titles):
        return True
    stated = {each.explicit_id for each in titles}.union(*(part.ids for part in parts))
    if fragment in stated:
        return f"#{fragment}" not in page.text  # Else the build has shown the attribute as text.
    is_labelled = any(skeleton(label) == wanted for part in parts for label in part.labels)
    return is_labelled and wanted not in map(skeleton, page.ids)

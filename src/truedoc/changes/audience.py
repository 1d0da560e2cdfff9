"""Whom a page is for: the project's users, to whom it promises what it shows, or those who work on the project.

What the page says of itself decides. Its name counts only where nothing else does.
"""

from __future__ import annotations

import posixpath
import re
from typing import Literal

from truedoc.context.lexicon.audiences import (
    DISCLAIMS,
    FOR_EXTENDERS,
    MAKES_AN_EXCEPTION,
    OPENING_FOR_INSIDERS,
    TITLE_FOR_INSIDERS,
)
from truedoc.context.role_signs.marks import is_for_contributors
from truedoc.context.roles import roles_at
from truedoc.discovery.checked import checked_files
from truedoc.document.blocks import Heading, Paragraph
from truedoc.document.model import Document
from truedoc.markup.documents import readable_documents
from truedoc.queries.project import Project, query, stored_query
from truedoc.text.regex import regex

Audience = Literal["users", "insiders"]

_PROMISE_NOTHING = ("older version", "proposal", "archive", "raw", "unread")
_INTERNALS = regex(r"(?i)(?:^|/)internals(?P<folder>/)?")
_FRONT_PAGES = ("index.md", "index.rst", "index.mdx", "_index.md", "README.md", "README.rst")
_OPENING_PARAGRAPHS = 3
_LONGEST_PARAGRAPH = 1000
_MARKUP = regex(r"[*_`]+")


@stored_query
def addresses_users(project: Project, path: str) -> bool:
    """Whether a text page or a notebook is current documentation for users."""
    document = _document(project, path)
    if document is None:
        return not is_for_contributors(path)
    if any(sign.kind in _PROMISE_NOTHING for sign in roles_at(project, document, document.text.start)):
        return False
    # The front page is for everybody, whatever else it says.
    if path in _FRONT_PAGES:
        return True
    for page in (path, *_front_pages_above(project, document)):
        if stated := _stated_audience(project, page):
            return stated == "users"
    if not is_for_contributors(path):
        return True
    # "Internals" names a subject, where "contributing" names the readers.
    internals = _INTERNALS.search(path)
    if internals is None or is_for_contributors(_INTERNALS.sub("/", path)):
        return False
    is_chapter_of_the_manual = document.page.site is not None and not internals["folder"]
    return is_chapter_of_the_manual or _is_recommended(project, path)


def _document(project: Project, path: str) -> Document | None:
    return next(iter(readable_documents(project, path)), None)


@query
def _stated_audience(project: Project, path: str) -> Audience | None:
    document = _document(project, path)
    if document is None:
        return None
    title, opening = _title(document), _opening(document)
    if MAKES_AN_EXCEPTION.search(opening):
        return "users"
    if OPENING_FOR_INSIDERS.search(opening) or DISCLAIMS.search(opening):
        return "insiders"
    if TITLE_FOR_INSIDERS.search(title):
        return "users" if FOR_EXTENDERS.search(title) and _INTERNALS.search(path) else "insiders"
    is_for_extenders = FOR_EXTENDERS.search(title) or (_INTERNALS.search(path) and FOR_EXTENDERS.search(opening))
    return "users" if is_for_extenders else None


def _title(document: Document) -> str:
    stated = (document.front_matter or {}).get("title")
    if isinstance(stated, str):
        return stated[:_LONGEST_PARAGRAPH]
    return document.headings[0].plain[:_LONGEST_PARAGRAPH] if document.headings else ""


def _opening(document: Document) -> str:
    """The first paragraphs, up to the first heading after the title, without emphasis and line breaks."""
    paragraphs: list[str] = []
    for block in document.blocks:
        is_next_section = isinstance(block, Heading) and block is not document.headings[0]
        if is_next_section or len(paragraphs) == _OPENING_PARAGRAPHS:
            break
        if isinstance(block, Paragraph):
            paragraphs.append(block.text.text[:_LONGEST_PARAGRAPH].rstrip(".") + ".")
    return " ".join(_MARKUP.sub("", " ".join(paragraphs)).split())


def _front_pages_above(project: Project, document: Document) -> list[str]:
    """The pages that open each part of the docs in which the page lies, nearest first. The whole is no such part."""
    root = document.page.site.root if document.page.site else ""
    found = []
    folder = posixpath.dirname(document.path)
    while "/" in folder and folder != root:
        found += [path for name in _FRONT_PAGES if project.kind(path := f"{folder}/{name}") == "file"]
        folder = posixpath.dirname(folder)
    return [path for path in found if path != document.path]


def _is_recommended(project: Project, path: str) -> bool:
    """Whether a page for users sends its readers to this one, in a passage on extending the project."""
    name = posixpath.basename(path)
    link = re.compile(rf"(?<![\w-]){re.escape(posixpath.splitext(name)[0])}(?:\.\w+|/)?[)#>`]")
    for other in checked_files(project):
        source = project.source(other) if other.endswith((".md", ".mdx", ".rst")) else None
        if source is None or is_for_contributors(other) or not link.search(source.text):
            continue
        document = _document(project, other)
        passages = [each.text.text for each in document.blocks if isinstance(each, Paragraph)] if document else []
        if any(link.search(each) and FOR_EXTENDERS.search(each) for each in passages):
            return True
    return False

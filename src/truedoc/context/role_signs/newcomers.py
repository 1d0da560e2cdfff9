"""Guides for those who come from another library. They name its things on purpose, but the project's as of today."""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.context.lexicon.roles import MIGRATION_HEADING
from truedoc.context.model import Sign
from truedoc.context.role_signs.headings import titles_at
from truedoc.discovery.other_libraries import imported_packages, libraries_left
from truedoc.discovery.past import comes_from_elsewhere
from truedoc.document.model import Document
from truedoc.packaging.packages import packages
from truedoc.queries.project import Project


def newcomer_signs(project: Project, document: Document) -> Iterator[Sign]:
    if comes_from_elsewhere(project, document.path):
        yield Sign("migration", f"the guide also shows `{libraries_left(project, document.path)[0]}`")


def shows_the_new_library(project: Project, document: Document, offset: int) -> bool:
    """Whether this offset lies in a block of such a guide that imports the project, and not the other library."""
    block = next((each for each in document.code_blocks if each.text.start <= offset < each.text.end), None)
    left = libraries_left(project, document.path) if block else ()
    if block is None or not left or not _is_about_leaving(project, document, offset, left):
        return False
    imported = imported_packages(block.code.text)
    return imported.isdisjoint(left) and any(each.name in imported for each in packages(project))


def _is_about_leaving(project: Project, document: Document, offset: int, libraries: tuple[str, ...]) -> bool:
    """Whether the page, or a heading above the offset, is about migrating from one of these libraries.

    A page's name isn't enough: it may name a library that the project works with.
    """
    titles = [title.lower() for title in titles_at(project, document, offset) if MIGRATION_HEADING.match(title)]
    is_named = any(library.lower() in title for library in libraries for title in titles)
    return is_named or comes_from_elsewhere(project, document.path)

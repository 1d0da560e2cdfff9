"""The roles that a page's title and the headings above a place announce."""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.context.lexicon.roles import HISTORY_HEADING, MIGRATION_HEADING, PROPOSAL_HEADING
from truedoc.context.model import Sign
from truedoc.document.model import Document
from truedoc.document.sections import outline
from truedoc.queries.project import Project

_LONGEST_TITLE = 200


def heading_signs(project: Project, document: Document, offset: int) -> Iterator[Sign]:
    """The roles that the headings above an offset announce.

    A heading is only words. So these roles excuse a name that is gone or yet to come, but never markup or syntax.
    """
    for title in titles_at(project, document, offset):
        reason = f"it stands under the heading `{title}`"
        if HISTORY_HEADING.match(title):
            yield Sign("history", reason)
        elif MIGRATION_HEADING.match(title):
            yield Sign("migration", reason)
        elif PROPOSAL_HEADING.match(title):
            yield Sign("outlook", reason)


def titles_at(project: Project, document: Document, offset: int) -> list[str]:
    """The headings above this offset, and the title in the page's front matter."""
    section = outline(project, document).section_at(offset)
    titles = [each.heading.plain for each in section.lineage()] if section else []
    titles.append(str((document.front_matter or {}).get("title", "")))
    return [each for each in titles if len(each) <= _LONGEST_TITLE]

"""What shows that a page proposes something, which may never have been built as it says."""

from __future__ import annotations

import posixpath

from truedoc.context.lexicon.origins import PROPOSAL_FIELD, PROPOSAL_SECTION
from truedoc.context.lexicon.roles import PROPOSAL_PATH, STATUS_LINE, UNSETTLED_STATUS
from truedoc.context.model import Sign
from truedoc.document.model import Document
from truedoc.generators.base.files import is_readme
from truedoc.queries.project import Project, query, stored_query, text_of
from truedoc.text.regex import regex

_OPENING = 1000
"""How many characters at the top of a page are searched for its status and other fields."""
_NUMBERED = regex(r"(?i)(?:[a-z]{2,6}[-_]?)?\d{3,5}(?:[-_][^.]*)?\.(?:mdx?|rst|txt|qmd)")
"""`0012-refunds.md` or `shop-0012.rst`. Two digits rather order the chapters of a tutorial."""
_OF_ANY_ARTICLE = frozenset({"author", "authors", "created", "reviewers"})
_FEWEST_MARKS = 3
_FEWEST_MARKS_IF_NUMBERED = 2
_FEWEST_SECTIONS_ALONE = 4
_FEWEST_IN_A_SERIES = 2
_HEADING_LINE = regex(r"(?m)^#+ (.{1,60})$|^(.{1,60})\n[-=~^]{3}")


@query
def proposal_sign(project: Project, document: Document) -> Sign | None:
    front_matter = document.front_matter or {}
    if front_matter.get("draft") is True:
        return Sign("proposal", "its front matter marks the page as a draft")
    line = STATUS_LINE.search(document.text.text, 0, _OPENING)
    status = str(front_matter.get("status") or (line["value"] if line else ""))
    if UNSETTLED_STATUS.match(status):
        return Sign("proposal", "the page has the status of a proposal")
    if PROPOSAL_PATH.search(document.path):
        return Sign("proposal", "the page's path says that it is a plan or a proposal")
    if _has_the_form(project, document.path):
        return Sign("proposal", "the page has the header or the sections of a proposal")
    folder, name = posixpath.split(document.path)
    if _NUMBERED.fullmatch(name) and _holds_a_series(project, folder):
        return Sign("proposal", "the page is one of a numbered series of proposals")
    return None


def _has_the_form(project: Project, path: str) -> bool:
    """Whether it has enough of a proposal's fields and sections. A tutorial may have an author and a motivation."""
    if "/" not in path and is_readme(path):
        return False  # It may well give the project's motivation, rationale and alternatives.
    text = text_of(project, path)
    fields = {field.lower() for field in PROPOSAL_FIELD.findall(text, 0, _OPENING)}
    titles = (hashed or underlined for hashed, underlined in _HEADING_LINE.findall(text))
    sections = {section[1].lower() for title in titles if (section := PROPOSAL_SECTION.match(title))}
    marks = len(fields) + len(sections)
    if _NUMBERED.fullmatch(posixpath.basename(path)):
        has_a_header = marks >= _FEWEST_MARKS and bool(sections or fields - _OF_ANY_ARTICLE)
        return has_a_header or len(sections) >= _FEWEST_MARKS_IF_NUMBERED
    if len(sections) >= _FEWEST_SECTIONS_ALONE:
        return True
    return bool(fields and sections) and marks > _FEWEST_MARKS


@stored_query
def _holds_a_series(project: Project, folder: str) -> bool:
    """Whether at least half of a folder's numbered pages have the form of a proposal."""
    numbered = [posixpath.join(folder, name) for name in project.listing(folder) if _NUMBERED.fullmatch(name)]
    proposals = sum(_has_the_form(project, path) for path in numbered)
    return proposals >= max(_FEWEST_IN_A_SERIES, len(numbered) / 2)

"""What shows that a page or a region tells of the past: release notes, posts and migration guides."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator

from truedoc.context.lexicon.roles import ARCHIVE_PATH, MIGRATION_PATH, POST_PATH
from truedoc.context.model import Sign
from truedoc.context.role_signs.marks import is_marked_past
from truedoc.context.role_signs.releases import entry_at, follows_a_later_release
from truedoc.document.blocks import ListItem
from truedoc.document.model import Document
from truedoc.history.line_diff import old_line
from truedoc.queries.project import Project, query
from truedoc.text.regex import regex

_DATE_IN_PATH = regex(r"(?<!\d)(?:19|20)\d\d[-/_]\d\d[-/_]\d\d(?!\d)")
_DATED_ITEM = regex(
    r"\W{1,12}(?:20\d\d[-/.]\d\d?|(?:\d\d?[-/.]){1,2}20\d\d|\d\d/\d\d/\d\d|[A-Z][a-z]{2,8}\.? (?:\d\d?,? )?20\d\d)\b"
)
"""Such as `- [2024/05]`, `* 05/12/2024:` or `- **May 12, 2024**`."""
_VERSION_IN_NAME = regex(r"(?<!\d)\d{1,4}(?:[._-]\d{1,4}){1,3}")
_NUMBER = regex(r"\d+")


def history_signs(project: Project, document: Document, offset: int) -> Iterator[Sign]:
    """The signs that this offset lies in release notes, a post, an archive or a migration guide."""
    path = document.path
    is_marked = is_marked_past(project, path)
    if is_marked and MIGRATION_PATH.search(path):
        yield Sign("migration", "it stands in a guide to what has changed")
        return
    entry = entry_at(project, document, offset)
    if entry and entry.is_old:
        yield Sign("record", f"it stands in the notes of an earlier release, `{entry.title}`")
    if is_marked and follows_a_later_release(project, document, offset):
        yield Sign("record", "it stands in the notes of an earlier release")
    if is_marked and (later := _later_notes(project, path)):
        yield Sign("record", f"it stands in the notes of a release before that of `{later}`")
    if ARCHIVE_PATH.search(path):
        yield Sign("archive", "the page lies in an archive")
    if _is_written_by_the_change(project, document, offset):
        return
    if _is_dated(document):
        yield Sign("record", "the page is dated, and tells of its own day")
    if entry:
        yield Sign("history", f"it stands in the release notes `{entry.title}`")
    elif is_marked:
        yield Sign("history", "the page's name or the `history` setting says that it describes the past")
    elif any(offset in item for item in _dated_items(project, document)):
        yield Sign("history", "it stands in a list of dated news")


def _is_written_by_the_change(project: Project, document: Document, offset: int) -> bool:
    """Whether the change under `--since` adds this line. Such a note speaks of the code as it is now."""
    if project.base is None:
        return False
    return old_line(project, document.path, document.text.source.line_of(offset)) is None


def _is_dated(document: Document) -> bool:
    """Whether a page has a date in its path, or is a post with one in its front matter. Some sites date every page."""
    has_date = "date" in (document.front_matter or {})
    return bool(_DATE_IN_PATH.search(document.path) or (has_date and POST_PATH.search(document.path)))


@query
def _dated_items(project: Project, document: Document) -> tuple[range, ...]:
    """The offsets of the list items that open with a date, on a page that has several."""
    items = [each.text for each in document.blocks if isinstance(each, ListItem) and _DATED_ITEM.match(each.text.text)]
    return tuple(range(item.start, item.end) for item in items) if len(items) > 1 else ()


def _later_notes(project: Project, path: str) -> str | None:
    """The file beside this one that is named for a later release, as `whatsnew-5.0.rst` is to `whatsnew-4.2.rst`."""
    folder, name = posixpath.split(path)
    own = _version_in(name)
    return next((each for each in project.listing(folder) if _version_in(each) > own), None) if own else None


def _version_in(name: str) -> tuple[int, ...]:
    version = _VERSION_IN_NAME.search(name)
    return tuple(map(int, _NUMBER.findall(version[0]))) if version else ()

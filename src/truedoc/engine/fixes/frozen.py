"""The text that no fix edits: what records the past, and what a tool writes. Its findings are still reported."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable

from truedoc.context.model import EXPLAINS, Claim, Role, Sign
from truedoc.context.role_signs.attributes import is_attributed_generated
from truedoc.context.role_signs.generated import generated_signs
from truedoc.context.role_signs.marks import is_marked_handwritten, is_marked_past
from truedoc.context.roles import roles_at
from truedoc.context.stance import stances_at
from truedoc.discovery.pages import page_at
from truedoc.document.model import Document
from truedoc.document.page import Page
from truedoc.markup.documents import documents
from truedoc.queries.project import Project
from truedoc.text import Fragment, Location, Unreadable

_FROZEN: frozenset[Role] = frozenset(
    {"history", "record", "loose record", "archive", "older version", "generated", "rewritten"}
)


def is_frozen(project: Project, place: Location) -> bool:
    """Whether the place is history or generated, by its own file's role, whichever page includes or links to it."""
    for path in dict.fromkeys((place.path, project.real_path(place.path) or place.path)):
        if is_attributed_generated(project, path) and not is_marked_handwritten(project, path):
            return True
        try:
            if is_marked_past(project, path) or any(sign.kind in _FROZEN for sign in _signs(project, path, place)):
                return True
        except Unreadable:
            return True
    return False


def is_wrong_on_purpose(project: Project, place: Location, claim: Claim) -> bool:
    """Whether the text shows how things were, or what fails, so that mending it would take away its point."""
    source, read = project.read(place.path), documents(project, place.path)
    if not read:
        return False
    text = Fragment.of(source, *source.span_of(place))
    stances = stances_at(project, _holder(read, text.start), text, claim)
    return any(sign.kind in ("past", "counter-example") and claim in EXPLAINS[sign.kind] for sign in stances)


def _signs(project: Project, path: str, place: Location) -> Iterable[Sign]:
    source = project.read(path)
    offset = source.offset(place.line, place.column)
    if page_at(project, path) and (read := documents(project, path)):
        return roles_at(project, _holder(read, offset), offset)
    return generated_signs(project, Document(Page(path, "script", "plain"), Fragment.of(source)), offset)


def _holder(read: tuple[Document, ...], offset: int) -> Document:
    """A page's one document, or the docstring that starts last before the offset."""
    count = len(read) if read[-1].owner else len(read) - 1
    return read[max(0, bisect_right(read, offset, hi=count, key=lambda each: each.text.start) - 1)]

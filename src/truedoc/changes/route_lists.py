"""The routes that a change adds, and leaves out of a table or list that has nearly all those of their module."""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.changes.compared_routes import compared_routes, handler_text, requests_shown, serves, title_of
from truedoc.changes.declarations import is_marked_withheld
from truedoc.changes.listed import is_kept_by_hand
from truedoc.changes.model import Unlisted, is_nearly_all
from truedoc.changes.pages import documents_with
from truedoc.context.lexicon.audiences import PRIVATE_SEGMENTS
from truedoc.document.model import Document
from truedoc.queries.project import Project
from truedoc.routes.model import Request, Route
from truedoc.routes.templates import literals, segments
from truedoc.text.regex import regex

# What may stand before a path on the line of its entry: a bullet, a heading's marks, a row's cells, the method.
_OPENS_AN_ENTRY = regex(r"\s*(?:\|.*|[-*+#\d. ]*(?:http:\w+::)?[\s*`\[]*(?:[A-Z]{3,7}[\s*`/,]*)*)")
_FEWEST_ENTRIES = 2


def unlisted_routes(project: Project) -> Iterator[Unlisted]:
    before, after = compared_routes(project)
    old, current = {title_of(each) for each in before}, {title_of(each) for each in after}
    offered = [each for each in after if not _is_withheld(project, each)] if current - old else []
    lost = [each for each in before if title_of(each) not in current]
    reported = set()
    for route in offered:
        if title_of(route) in old or route.location in reported or _is_shown(project, route):
            continue
        in_module = [each for each in offered if title_of(each) in old and each.location.path == route.location.path]
        # A new module has none of its own.
        siblings = in_module or [each for each in offered if title_of(each) in old]
        if addition := _omission(project, route, siblings, lost):
            reported.add(route.location)
            yield addition


def _is_withheld(project: Project, route: Route) -> bool:
    """Whether it is private or hidden, or is one that the framework adds by itself, such as `/docs`."""
    fixed = literals(segments(route.template))
    if any(each.startswith("_") or each in PRIVATE_SEGMENTS for each in fixed):
        return True
    text = handler_text(project, route)
    is_spelled = "/" in text and (not fixed or fixed[-1] in project.read(route.location.path).text)
    return is_marked_withheld(text) or not (is_spelled or '""' in text)


def _documents(project: Project, routes: list[Route]) -> Iterator[Document]:
    return documents_with(project, [" ".join(literals(segments(each.template))) for each in routes])


def _is_shown(project: Project, route: Route) -> bool:
    return any(serves(route, each) for page in _documents(project, [route]) for each in requests_shown(project, page))


def _omission(project: Project, route: Route, siblings: list[Route], lost: list[Route]) -> Unlisted | None:
    for document in _documents(project, siblings) if len(siblings) >= _FEWEST_ENTRIES else ():
        entries = [each for each in requests_shown(project, document) if _is_entry(each)]
        own = [each for each in entries if any(serves(sibling, each) for sibling in siblings)]
        listed = sum(any(serves(sibling, each) for each in own) for sibling in siblings)
        # Where an entry is left over, the newcomer is its successor, and the mistake is that entry.
        is_stale = any(serves(gone, each) for gone in lost for each in entries if each not in own)
        if is_stale or not is_nearly_all(listed, len(siblings)):
            continue
        last = max((each.path for each in own), key=lambda path: path.start)
        if is_kept_by_hand(project, document, last[:1]):
            return Unlisted(f"the route `{title_of(route)}`", title_of(route), route.location, last, listed)
    return None


def _is_entry(request: Request) -> bool:
    """Whether it opens a row, an item, a heading or a line, unlike a request in a sentence or a command."""
    path = request.path
    before = path.source.line_text(path.line)[: path.location().column - 1]
    return _OPENS_AN_ENTRY.fullmatch(before) is not None

"""What became of the routes that the old docs showed."""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.changes.compared_routes import compared_routes, handler_text, requests_shown, serves, title_of
from truedoc.changes.edited import edited_modules
from truedoc.changes.model import Change
from truedoc.changes.pages import documents_with
from truedoc.changes.vanishing.words import vanished_words
from truedoc.context.doubts import why_not_asserted
from truedoc.document.sections import sentence_around
from truedoc.history.line_diff import hunks, old_line, place_now
from truedoc.queries.project import Project
from truedoc.routes.model import Route
from truedoc.routes.served import served_routes
from truedoc.routes.spellings import spelled_at
from truedoc.routes.table import Table
from truedoc.routes.templates import literals, segments
from truedoc.text import Location
from truedoc.text.deprecation import code_hints, has_the_word
from truedoc.text.plurals import counted


def route_changes(project: Project, base: Project) -> Iterator[Change]:
    before, after = compared_routes(project)
    table = Table(served_routes(project)) if before else Table(())
    lost = [each for each in before if not _is_served(table, each)]
    lost += _lost_from_other_routers(project, before)
    old_titles = set(map(title_of, before))
    fresh = [each for each in after if title_of(each) not in old_titles]
    by_cause: dict[object, list[Change]] = {}
    for route in lost:
        documented = _documented(base, route, before)
        if documented is None or code_hints(handler_text(base, route)):
            continue
        successor = next((each for each in fresh if _is_same_handler(project, base, route, each)), None)
        if successor or not _may_be_unread(project, table, route):
            change = _lost(project, base, route, successor)._replace(documented=documented)
            by_cause.setdefault(change.cause, []).append(change)
    for first, *others in by_cause.values():
        words = tuple(dict.fromkeys(word for each in (first, *others) for word in each.words))
        more = f", along with {counted(len(others), 'other')}" if others else ""
        yield first._replace(message=first.message + more, words=words)


def _lost_from_other_routers(project: Project, read: tuple[Route, ...]) -> Iterator[Route]:
    """The paths that vanish from a router which truedoc doesn't model."""
    modelled = {each.location.path for each in read}
    for gone in vanished_words(project, "route"):
        if gone.was.path not in modelled:
            yield Route(gone.word, None, Location.of_line(gone.was.path, gone.was.line))


def _is_served(table: Table, route: Route) -> bool:
    """Whether the project still answers the requests of an old route, or may do so by a catch-all."""
    method, parts = route.methods[0] if route.methods else None, segments(route.template)
    # A parameter of the old path takes any text, so only another parameter can serve it.
    path = tuple("\0" if "{" in part else part for part in parts)
    is_same = any(each.template == route.template and each.takes(method) for each, _ in table.routes)
    return is_same or any(each.takes(method) for each in table.at(path)) or any(r.open_to for r in table.catch_alls)


def _may_be_unread(project: Project, table: Table, route: Route) -> bool:
    """Whether the source still has the path, in a form that isn't read as a route."""
    if any(each.template == route.template for each, _ in table.routes):
        return False
    path = spelled_at(project, route.template)
    if path is None or path not in project.changed_files():
        return False
    last = literals(segments(route.template))[-1]
    read = {each.location.line for each, _ in table.routes if each.location.path == path}
    lines = enumerate(project.read(path).text.split("\n"), 1)
    written = (text for line, text in lines if line not in read and old_line(project, path, line) is None)
    return any(last in text and "/" in text for text in written)


def _is_same_handler(project: Project, base: Project, old: Route, new: Route) -> bool:
    if old.location.path != new.location.path or not old.location.path.endswith(".py"):
        return False
    if old_line(project, new.location.path, new.location.line) == old.location.line:
        return old.methods == new.methods
    name = _handler_name(base, old)
    return bool(name) and name == _handler_name(project, new)


def _handler_name(project: Project, route: Route) -> str:
    return handler_text(project, route).partition("def ")[2].partition("(")[0]


def _lost(project: Project, base: Project, route: Route, successor: Route | None) -> Change:
    title = title_of(route)
    message = f"the route `{title}` is " + (f"now `{title_of(successor)}`" if successor else "removed")
    place = successor.location if successor else place_now(project, route.location)
    cause: object = route.location
    # Where the declaration stands as it was, a prefix or a whole router has changed, for all its routes at once.
    is_untouched = successor and old_line(project, place.path, place.line) is not None
    if is_untouched or route.location.path not in project.changed_files() or not project.kind(route.location.path):
        cause = route.location.path
    fixed = route.template.partition("{")[0].rstrip("/")
    words = (*filter(None, [fixed]), *literals(segments(route.template))[-1:]) or (route.template,)
    if successor and is_untouched:
        differing = set(segments(route.template)) ^ set(segments(successor.template))
        place = _edit_with(project, base, differing, place)
        words += tuple(f"/{part}" for part in sorted(differing))
    help = "go on serving it for a release, and mark it deprecated"
    return Change("break", title, message, place, cause=cause, words=words, help=help)


def _edit_with(project: Project, base: Project, parts: set[str], fallback: Location) -> Location:
    """The first edit that writes or takes out one of these segments of a path."""
    for path in edited_modules(project, base):
        old, new = base.source(path), project.source(path)
        for hunk in hunks(project, path) if old and new else ():
            lines = [source.line_text(n) for source, span in ((old, hunk.old), (new, hunk.new)) if source for n in span]
            if any(f"/{part}" in line or f"{part}/" in line for part in parts for line in lines):
                return Location.of_line(path, hunk.new.start)
    return fallback


def _documented(base: Project, route: Route, routes: tuple[Route, ...]) -> Location | None:
    """Where a page shows a request that no more specific route serves, unless any page calls it deprecated."""
    fixed = literals(segments(route.template))
    closer = [each for each in routes if len(literals(segments(each.template))) > len(fixed)]
    found = []
    for document in documents_with(base, [" ".join(fixed)] if fixed else []):
        for request in requests_shown(base, document):
            if not serves(route, request) or any(serves(each, request) for each in closer):
                continue
            if has_the_word(sentence_around(request.path)):
                return None
            if not why_not_asserted(base, document, request.path[:1], "code"):
                found.append(request.path.location())
    return next(iter(found), None)

"""The routes of the two revisions, and how to tell which of them a page shows."""

from __future__ import annotations

from truedoc.changes.edited import edited_modules, is_product_code
from truedoc.document.model import Document
from truedoc.python.definition_text import definition_text
from truedoc.queries.project import Project, query
from truedoc.routes.model import ANYTHING, PARAMETER, Request, Route
from truedoc.routes.openapi import specifications
from truedoc.routes.requests import requests_in
from truedoc.routes.served import declares_routes, served_routes
from truedoc.routes.templates import fits, segments, written_segments
from truedoc.text import Location
from truedoc.text.regex import regex

_PATH_IN_CODE = regex(r"/[^\s?#]*")
_LINES_OF_DECORATORS = 30


@query
def compared_routes(project: Project) -> tuple[tuple[Route, ...], tuple[Route, ...]]:
    """The product's routes at the base and now, one for each method. Both are empty where the change touches none."""
    base = project.base
    if base is None or not _touches_routes(project, base):
        return (), ()
    return _single_routes(base), _single_routes(project)


def _touches_routes(project: Project, base: Project) -> bool:
    sources = (side.source(path) for path in edited_modules(project, base) for side in (base, project))
    if any(source and declares_routes(source.text) for source in sources):
        return True
    changed = {path for path in project.changed_files() if path.endswith((".json", ".yaml", ".yml"))}
    return bool(changed) and not changed.isdisjoint(specifications(base))


def _single_routes(project: Project) -> tuple[Route, ...]:
    """The product's routes whose path is known, one for each method but those that frameworks add by themselves."""
    found = []
    for route in served_routes(project):
        path = route.location.path
        is_known = not route.open_to and ANYTHING not in route.template[:4]
        if not is_known or (path.endswith(".py") and not is_product_code(project, path)):
            continue
        if route.methods:
            found += [route._replace(methods=(each,)) for each in route.methods if each not in ("HEAD", "OPTIONS")]
        else:
            found.append(route._replace(methods=None))
    return tuple(found)


def title_of(route: Route) -> str:
    """As in `GET /orders/{}`."""
    return " ".join((*(route.methods or ()), route.template.replace(ANYTHING, PARAMETER)))


def serves(route: Route, request: Request) -> bool:
    """Whether a page's request is for this very route: where the page has a parameter, so does the route."""
    written, parts = written_segments(request.path.text.replace("\\_", "_")), segments(route.template)
    is_same_path = fits(written, parts) and all(part in written for part in parts if "{" not in part)
    return is_same_path and route.takes(request.method)


@query
def requests_shown(project: Project, document: Document) -> tuple[Request, ...]:
    """The page's requests, and the paths that stand alone in its inline code."""
    found = requests_in(project, document)
    starts = {each.path.start for each in found}
    alone = (code.text for code in document.inline_code if _PATH_IN_CODE.fullmatch(code.text.text))
    return (*found, *(Request(text, None) for text in alone if text.start not in starts))


def handler_text(project: Project, route: Route) -> str:
    """What declares a route, with the function that it decorates."""
    source = project.source(route.location.path)
    if source is None:
        return ""
    text = definition_text(project, route.location)
    first = route.location.line
    last = min(first + _LINES_OF_DECORATORS, len(source.line_starts))
    is_decorator = any(source.line_text(line).lstrip().startswith("@") for line in range(max(first - 1, 1), first + 1))
    for line in range(first + 1, last + 1) if is_decorator else ():
        if source.line_text(line).lstrip().startswith(("def ", "async def ")):
            return text + definition_text(project, Location.of_line(source.path, line))
        text += source.line_text(line)
    return text

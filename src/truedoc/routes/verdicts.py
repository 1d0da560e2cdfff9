"""Compares a page's requests with the project's routes, and says what a mismatch rests on."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from truedoc.document.model import Document
from truedoc.evidence.lookup import Namespace, Unknown
from truedoc.findings.grounds import Grounds
from truedoc.queries.project import Project, stored_query
from truedoc.routes.model import ANYTHING, PARAMETER, Request, Route
from truedoc.routes.served import declares_routes, served_routes
from truedoc.routes.templates import Segments, fits, literals, segments, written_segments
from truedoc.text.spelling import is_inflection, is_typo
from truedoc.vocabulary.lookups import matches_in_core

_MOST_REQUESTS = 1_000
_FEWEST_TELLING_SEGMENTS = 2
"""A shorter path, such as `/health`, is one that any server may have."""
_FEWEST_PEERS = 3
"""So many other paths of the page must hold for each one that fails, where nothing else speaks against it."""


class Mismatch(NamedTuple):
    grounds: Grounds
    route: Route | None = None
    """The one that was probably meant."""
    meant: str | None = None
    """That route's path, as the page would write it. None where only the method is wrong."""


Verdict = Route | Mismatch | Unknown


def verdicts(project: Project, document: Document, requests: list[Request]) -> Iterator[tuple[Request, Verdict]]:
    """For each request, the route that serves it, or else why none does or why there is no telling."""
    table = _Table(served_routes(project))
    if not table.routes:
        reason = table.why_open(None) or "the repository has no routes that truedoc can read"
        yield from ((request, Unknown(reason)) for request in requests)
        return
    page = _Page(project, document, table, requests[:_MOST_REQUESTS])
    yield from ((request, page.verdict(request)) for request in requests[:_MOST_REQUESTS])
    yield from ((request, Unknown("the page has too many requests")) for request in requests[_MOST_REQUESTS:])


def _path_of(request: Request) -> Segments:
    return written_segments(request.path.text.replace("\\_", "_"))


class _Table:
    def __init__(self, routes: tuple[Route, ...]) -> None:
        every = [(route, segments(route.template)) for route in routes]
        # A route such as `/{path:path}` fits everything, and so shows nothing.
        self.catch_alls = [route for route, parts in every if ANYTHING in parts and not literals(parts)]
        self.routes = [(route, parts) for route, parts in every if ANYTHING not in parts or literals(parts)]

    def at(self, path: Segments) -> list[Route]:
        return [route for route, parts in self.routes if fits(path, parts)]

    def why_open(self, method: str | None) -> str | None:
        route = next((each for each in self.catch_alls if each.takes(method)), None)
        return route and (route.open_to or f"the route at {route.location.path}:{route.location.line} takes any path")

    def under_prefix(self, path: Segments, method: str | None) -> list[tuple[Route, Segments]]:
        """The routes that end in the path, each with what comes before."""
        ends = ((route, parts[: -len(path)], parts[-len(path) :]) for route, parts in self._exact(method))
        return [(route, start) for route, start, end in ends if start and _is_same(path, end)] if path else []

    def slips(self, path: Segments, method: str | None) -> Iterator[tuple[Route, int, str]]:
        """The routes that differ by a slip in one segment, each with its position and its text there."""
        for route, parts in self._exact(method):
            pairs = enumerate(zip(path, parts, strict=True)) if len(parts) == len(path) else ()
            differing = [(at, written, own) for at, (written, own) in pairs if not fits((written,), (own,))]
            if len(differing) == 1 and _is_slip(*differing[0][1:]):
                yield route, differing[0][0], differing[0][2]

    def _exact(self, method: str | None) -> Iterator[tuple[Route, Segments]]:
        for route, parts in self.routes:
            if route.takes(method) and not route.open_to:
                yield route, parts[1:] if parts[:1] == (ANYTHING,) else parts


def _is_same(path: Segments, parts: Segments) -> bool:
    """Whether a path fits by the template's own words, and not only by its parameters."""
    return bool(literals(parts)) and literals(parts)[0] == path[0] and ANYTHING not in parts and fits(path, parts)


def _is_slip(written: str, own: str) -> bool:
    is_joined_otherwise = written.replace("_", "-") == own.replace("_", "-")
    return is_joined_otherwise or is_typo(written, own) or is_inflection(written, own) or is_inflection(own, written)


class _Page:
    def __init__(self, project: Project, document: Document, table: _Table, requests: list[Request]) -> None:
        self._project = project
        self._text = document.text.text
        self._table = table
        self._is_tutorial = any(declares_routes(block.code.text) for block in document.code_blocks)
        self._routes = {path: table.at(path) for path in dict.fromkeys(map(_path_of, requests))}
        self._paths_by_port: dict[str, set[Segments]] = {}
        for request in requests:
            if literals(path := _path_of(request)):
                self._paths_by_port.setdefault(request.port, set()).add(path)

    def verdict(self, request: Request) -> Verdict:
        path, method = _path_of(request), request.method
        routes = self._routes[path]
        if serving := next((each for each in routes if each.takes(method) and not each.open_to), None):
            return serving
        if reason := next((each.open_to for each in routes if each.open_to), None):
            return Unknown(reason)
        if not literals(path) or "..." in request.path.text or "…" in request.path.text or "*" in request.path.text:
            return Unknown("it names no single route")
        if self._is_tutorial:
            return Unknown("the page declares routes of its own")
        paths = self._paths_by_port[request.port] - {path}
        held = [each for each in paths if any(not route.open_to for route in self._routes[each])]
        grounds = (
            Namespace(open_to=self._table.why_open(method)).lacks(request.path.text, "no route fits", ()).grounds()
        )
        grounds = grounds.doubted("referent", "the request may be meant for another server")
        if len(held) >= _FEWEST_PEERS * (len(paths) - len(held) + 1):
            grounds = grounds.witnessed("peers", f"{len(held)} other paths of the page are the project's")
        is_telling = bool(held) or len(literals(path)) >= _FEWEST_TELLING_SEGMENTS
        if routes:
            return self._wrong_method(path, routes, grounds, is_telling)
        if longer := self._table.under_prefix(path, method):
            return self._lost_prefix(request, longer, held, grounds)
        if place := _spelled_at(self._project, "/".join(path)):
            return Unknown(f"`{place}` spells it, so other code may serve it")
        if slip := next(self._table.slips(path, method), None) if is_telling else None:
            route, position, own = slip
            meant = request.path.text.split("/")
            meant[position + 1] = own
            return Mismatch(grounds.witnessed("slip", f"it is one slip from `{own}`"), route, "/".join(meant))
        return Mismatch(grounds) if held else Unknown("the request may be meant for another server")

    def _wrong_method(self, path: Segments, routes: list[Route], grounds: Grounds, is_telling: bool) -> Verdict:
        route = max(routes, key=lambda each: len(literals(segments(each.template))))
        own = literals(segments(route.template))
        if own[-1:] != literals(path)[-1:] and PARAMETER in path:
            return Unknown("the path fits only by its parameters")
        methods = tuple(dict.fromkeys(method for each in routes for method in each.methods or ()))
        witness = "the path is one of the project's" if is_telling and own else None
        return Mismatch(grounds.witnessed("source", witness), route._replace(methods=methods))

    def _lost_prefix(
        self, request: Request, longer: list[tuple[Route, Segments]], held: list[Segments], grounds: Grounds
    ) -> Verdict:
        """A page may give its paths from a base. It doesn't where another of them starts as the whole path would."""
        for route, start in longer:
            if not request.port and re.search(rf"/{re.escape('/'.join(start))}/?(?![\w/{{<:-])", self._text):
                return route
        route, start = max(longer, key=lambda found: sum(each[0] == found[1][0] for each in held))
        if not any(each[0] == start[0] for each in held):
            return Unknown("the page may give its paths from a base")
        prefix = "/" + "/".join(start)
        witness = f"the project serves it under `{prefix}`, and the page's other paths are whole"
        return Mismatch(grounds.witnessed("source", witness), route, prefix + request.path.text)


@stored_query
def _spelled_at(project: Project, path: str) -> str | None:
    """A core source that has the end of the path: its last word, with what leads up to it since the last parameter."""
    run = next((each for each in reversed(path.split(PARAMETER)) if re.search(r"[A-Za-z]\w", each)), "")
    words = list(re.finditer(r"[A-Za-z]\w+", run))
    if not words:
        return None
    last = words[-1]
    lead = "/".join(run[: last.end()].split("/")[-_FEWEST_TELLING_SEGMENTS:]).lstrip("/")
    pattern = rf"{last[0]}(?<=[/\"'^]{re.escape(lead)})" if "/" in lead else rf"{last[0]}(?<=[/^]{re.escape(lead)})"
    return next((place.path for place, _ in matches_in_core(project, last[0], pattern)), None)

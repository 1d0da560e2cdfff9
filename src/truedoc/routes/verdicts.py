"""Compares a page's requests with the project's routes, and says what a mismatch rests on."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from truedoc.document.blocks import Directive, Heading
from truedoc.document.model import Document
from truedoc.document.sections import outline
from truedoc.evidence.lookup import Namespace, Unknown
from truedoc.findings.grounds import Grounds
from truedoc.queries.project import Project
from truedoc.routes.model import PARAMETER, Request, Route
from truedoc.routes.served import declares_routes
from truedoc.routes.spellings import spelled_at
from truedoc.routes.table import Table, served_table
from truedoc.routes.templates import Segments, literals, segments, written_segments
from truedoc.text.regex import regex

_MOST_REQUESTS = 1_000
_FEWEST_TELLING_SEGMENTS = 2
"""A shorter path, such as `/health`, is one that any server may have."""
_FEWEST_PEERS = 3
"""So many other paths of the page must hold for each one that fails, where nothing else speaks against it."""
_FEWEST_RELATIVES = 2
"""So many are enough where they lie below the same resource."""
_COMMON_SEGMENT = regex(r"api|rest|v\d[\w.]*")
"""It starts the paths of any server."""
_ASSET = regex(r"\.(?:css|m?js|map|png|jpe?g|gif|svg|ico|webp|woff2?|html|txt|pdf)$")


class Mismatch(NamedTuple):
    grounds: Grounds
    route: Route | None = None
    """The one that was probably meant."""
    meant: str | None = None
    """That route's path, as the page would write it. None where only the method is wrong."""
    has_rival: bool = False
    """Another route is as near."""


Verdict = Route | Mismatch | Unknown


def verdicts(project: Project, document: Document, requests: list[Request]) -> Iterator[tuple[Request, Verdict]]:
    """For each request, the route that serves it, or else why none does or why there is no telling."""
    table = served_table(project)
    if not table.routes:
        reason = table.why_open(None) or "the repository has no routes that truedoc can read"
        yield from ((request, Unknown(reason)) for request in requests)
        return
    page = _Page(project, document, table, requests[:_MOST_REQUESTS])
    yield from ((request, page.verdict(request)) for request in requests[:_MOST_REQUESTS])
    yield from ((request, Unknown("the page has too many requests")) for request in requests[_MOST_REQUESTS:])


def _path_of(request: Request) -> Segments:
    return written_segments(request.path.text.replace("\\_", "_"))


def _is_vague(request: Request) -> bool:
    return not literals(_path_of(request)) or any(mark in request.path.text for mark in ("...", "…", "*"))


def _resource(path: Segments) -> Segments:
    """A path up to its first segment that not any server has: `/api/v1/carts` of `/api/v1/carts/7/items`."""
    first = next((at for at, each in enumerate(path) if each != PARAMETER and not _COMMON_SEGMENT.fullmatch(each)), -1)
    return path[: first + 1]


class _Page:
    def __init__(self, project: Project, document: Document, table: Table, requests: list[Request]) -> None:
        self._project = project
        self._text = document.text.text
        self._table = table
        self._is_tutorial = any(declares_routes(block.code.text) for block in document.code_blocks)
        self._routes = {path: table.at(path) for path in dict.fromkeys(map(_path_of, requests))}
        self._bases: dict[Segments, bool] = {}
        self._outline = outline(project, document)
        self._blocks = sorted(document.blocks, key=lambda block: block.text.start)
        self._paths_by_port: dict[str, set[Segments]] = {}
        self._held_by_port: dict[str, set[Segments]] = {}
        self._lists_with_routes: set[object] = set()
        for request in requests:
            if not _is_vague(request):
                path = _path_of(request)
                self._paths_by_port.setdefault(request.port, set()).add(path)
                if any(not route.open_to for route in self._routes[path]) or self._from_stated_base(request):
                    self._held_by_port.setdefault(request.port, set()).add(path)
                    self._lists_with_routes.add(self._list_around(request))

    def verdict(self, request: Request) -> Verdict:
        path, method = _path_of(request), request.method
        routes = self._routes[path]
        if serving := next((each for each in routes if each.takes(method) and not each.open_to), None):
            return serving
        if reason := next((each.open_to for each in routes if each.open_to), None):
            return Unknown(reason)
        if _is_vague(request):
            return Unknown("it names no single route")
        if self._is_tutorial:
            return Unknown("the page declares routes of its own")
        held = sorted(self._held_by_port.get(request.port, set()) - {path})
        grounds = (
            Namespace(open_to=self._table.why_open(method)).lacks(request.path.text, "no route fits", ()).grounds()
        )
        grounds = grounds.doubted("referent", "the request may be meant for another server")
        grounds = grounds.witnessed("peers", self._what_peers_say(request, held))
        is_telling = bool(held) or len(literals(path)) >= _FEWEST_TELLING_SEGMENTS
        if routes:
            return self._wrong_method(path, routes, grounds, is_telling)
        if longer := self._table.under_prefix(path, method):
            return self._from_stated_base(request) or self._lost_prefix(request, longer, held, grounds)
        if place := spelled_at(self._project, "/".join(path)):
            return Unknown(f"`{place}` spells it, so other code may serve it")
        if _ASSET.search(path[-1]):
            return Unknown("it may be a static file")
        if surplus := self._surplus_prefix(request, held, grounds):
            return surplus
        if slips := list(self._table.slips(path, method)) if is_telling else None:
            route, position, own = slips[0]
            has_rival = any(each[1:] != (position, own) for each in slips)
            parts = request.path.text.split("/")
            parts[position + 1] = own
            return Mismatch(
                grounds.witnessed("slip", f"it is one slip from `{own}`"), route, "/".join(parts), has_rival
            )
        return Mismatch(grounds) if held else Unknown("the request may be meant for another server")

    def _what_peers_say(self, request: Request, held: list[Segments]) -> str | None:
        """A witness, where enough of the page's other paths hold, and they start as this one does or are listed with
        it.
        """
        path = _path_of(request)
        failed = self._paths_by_port[request.port] - {*held}
        is_akin = any(each[0] == path[0] for each in held) or self._list_around(request) in self._lists_with_routes
        if is_akin and len(held) >= _FEWEST_PEERS * len(failed):
            return f"{len(held)} other paths of the page are the project's"
        resource = _resource(path)
        relatives = [each for each in held if resource and _resource(each) == resource]
        if len(relatives) >= _FEWEST_RELATIVES * sum(_resource(each) == resource for each in failed):
            return f"{len(relatives)} other paths under `/{'/'.join(resource)}` are the project's"
        return None

    def _list_around(self, request: Request) -> object:
        """A value that is equal for all the requests of one table, code block, list or run of headings."""
        at = request.path.start
        index = bisect_right(self._blocks, at, key=lambda block: block.text.start)
        block = self._blocks[index - 1] if index else None
        if isinstance(block, Heading):
            return block.level
        # Items of a list, cells of a reST table and directives are blocks of their own.
        is_entry = block and (block.parent or isinstance(block, Directive))
        return self._outline.section_at(at) if is_entry else block

    def _from_stated_base(self, request: Request) -> Route | None:
        """The route that serves the path below a base that the page gives."""
        for route, start in () if request.port else self._table.under_prefix(_path_of(request), request.method):
            if self._states_base(start):
                return route
        return None

    def _states_base(self, start: Segments) -> bool:
        if start not in self._bases:
            self._bases[start] = bool(re.search(rf"/{re.escape('/'.join(start))}/?(?![\w/{{<:-])", self._text))
        return self._bases[start]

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
        """The verdict on a path that the project serves only under a prefix.

        A page may give all its paths from a base, so it is wrong only if another path of the page has that prefix.
        """
        route, start = max(longer, key=lambda found: sum(each[0] == found[1][0] for each in held))
        if not any(each[0] == start[0] for each in held):
            return Unknown("the page may give its paths from a base")
        prefix = "/" + "/".join(start)
        witness = f"the project serves it under `{prefix}`, and the page's other paths are whole"
        return Mismatch(grounds.witnessed("source", witness), route, prefix + request.path.text)

    def _surplus_prefix(self, request: Request, held: list[Segments], grounds: Grounds) -> Verdict | None:
        """The verdict on a path that is a route with a prefix such as `/api`. None where it is no such path.

        A proxy may put a prefix before every route, so it is wrong only if a path that holds starts in the same way.
        """
        found = self._table.without_prefix(_path_of(request), request.method)
        if found is None:
            return None
        route, start = found
        if not any(each[0] == start[0] for each in held):
            return Unknown(f"a proxy may serve the project under `/{'/'.join(start)}`")
        if not all(map(_COMMON_SEGMENT.fullmatch, start)):
            return None
        meant = "/" + request.path.text.split("/", len(start) + 1)[-1]
        return Mismatch(grounds.witnessed("source", f"the project serves it as `{meant}`"), route, meant)

"""Looks a page's path up among the project's routes: as it is written, and as it may have been meant."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import takewhile

from truedoc.queries.project import Project, query
from truedoc.routes.model import ANYTHING, PARAMETER, Route
from truedoc.routes.served import served_routes
from truedoc.routes.templates import Segments, fits, literals, segments
from truedoc.text.spelling import is_inflection, is_typo

_INDEXED_SEGMENTS = 8


class Table:
    def __init__(self, routes: tuple[Route, ...]) -> None:
        every = [(route, segments(route.template)) for route in routes]
        # A route such as `/{path:path}` fits everything, and so shows nothing.
        self.catch_alls = [route for route, parts in every if ANYTHING in parts and not literals(parts)]
        self.routes = [(route, parts) for route, parts in every if ANYTHING not in parts or literals(parts)]
        # The positions in `routes`, by the plain segments that a template starts with.
        self._starting_with: defaultdict[Segments, list[int]] = defaultdict(list)
        self._going_beyond: defaultdict[Segments, list[int]] = defaultdict(list)
        for position, (_, parts) in enumerate(self.routes):
            start = tuple(takewhile(lambda part: "{" not in part, parts[:_INDEXED_SEGMENTS]))
            self._starting_with[start].append(position)
            for length in range(len(start)):
                self._going_beyond[start[:length]].append(position)

    def at(self, path: Segments) -> list[Route]:
        start = tuple(takewhile(lambda part: part != PARAMETER, path))
        near = [each for length in range(len(start) + 1) for each in self._starting_with.get(start[:length], ())]
        if start != path:
            near += self._going_beyond.get(start, ())
        return [route for route, parts in map(self.routes.__getitem__, sorted(near)) if fits(path, parts)]

    def why_open(self, method: str | None) -> str | None:
        route = next((each for each in self.catch_alls if each.takes(method)), None)
        return route and (route.open_to or f"the route at {route.location.path}:{route.location.line} takes any path")

    def under_prefix(self, path: Segments, method: str | None) -> list[tuple[Route, Segments]]:
        """The routes that end in the path, each with what comes before."""
        ends = ((route, parts[: -len(path)], parts[-len(path) :]) for route, parts in self._exact(method))
        return [(route, start) for route, start, end in ends if start and _is_same(path, end)] if path else []

    def without_prefix(self, path: Segments, method: str | None) -> tuple[Route, Segments] | None:
        """The longest route that the path ends in, with what the path has before it."""
        ends = [(route, parts) for route, parts in self._exact(method) if 0 < len(parts) < len(path)]
        found = [(route, path[: -len(parts)]) for route, parts in ends if _is_same(path[-len(parts) :], parts)]
        return min(found, key=lambda each: len(each[1]), default=None)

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


@query
def served_table(project: Project) -> Table:
    return Table(served_routes(project))


def _is_same(path: Segments, parts: Segments) -> bool:
    """Whether a path fits by the template's own words, and not only by its parameters."""
    return bool(literals(parts)) and literals(parts)[0] == path[0] and ANYTHING not in parts and fits(path, parts)


def _is_slip(written: str, own: str) -> bool:
    is_joined_otherwise = written.replace("_", "-") == own.replace("_", "-")
    return is_joined_otherwise or is_typo(written, own) or is_inflection(written, own) or is_inflection(own, written)

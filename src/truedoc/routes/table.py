"""Looks a page's path up among the project's routes: as it is written, and as it may have been meant."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import takewhile

from truedoc.queries.project import Project, query
from truedoc.routes.endings import Endings
from truedoc.routes.model import ANYTHING, PARAMETER, Route
from truedoc.routes.served import served_routes
from truedoc.routes.templates import Segments, fits, literals, segments
from truedoc.text.regex import regex
from truedoc.text.spelling import is_inflection, is_typo

_INDEXED_SEGMENTS = 8
_MOST_EDITS_OF_A_SLIP = 3
"""As from `entry` to `entries`."""
_NUMBER = regex(r"\d+")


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
        longer = self._exact(self._endings.longer_than(path) if path else (), method)
        return [(route, parts[: -len(path)]) for route, parts in longer if _is_same(path, parts[-len(path) :])]

    def without_prefix(self, path: Segments, method: str | None) -> tuple[Route, Segments] | None:
        """The longest route that the path ends in, with what the path has before it."""
        ends = self._exact(self._endings.shorter_than(path), method)
        found = [(route, path[: -len(parts)]) for route, parts in ends if _is_same(path[-len(parts) :], parts)]
        return min(found, key=lambda each: len(each[1]), default=None)

    def slips(self, path: Segments, method: str | None) -> Iterator[tuple[Route, int, str]]:
        """The routes that differ by a slip in one segment, each with its position and its text there."""
        mended = ((*path[:at], own, *path[at + 1 :]) for at, each in enumerate(path) for own in self._meant_by(each))
        near = {position for each in mended for position in self._endings.as_long_as(each)}
        for route, parts in self._exact(sorted(near), method):
            pairs = enumerate(zip(path, parts, strict=True))
            differing = [(at, written, own) for at, (written, own) in pairs if not fits((written,), (own,))]
            if len(differing) == 1 and _is_slip(*differing[0][1:]):
                yield route, differing[0][0], differing[0][2]

    def _meant_by(self, written: str) -> list[str]:
        """The segments of any route that the written one is a slip for."""
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        known = self._segments_by_numbers.get(tuple(_NUMBER.findall(written)), [])
        near = process.extract(
            written, known, scorer=OSA.distance, processor=_dashed, score_cutoff=_MOST_EDITS_OF_A_SLIP, limit=None
        )
        return [own for own, _, _ in near if own != written and _is_slip(written, own)]

    @cached_property
    def _segments_by_numbers(self) -> dict[Segments, list[str]]:
        """The routes' segments by the numbers in them, which no slip changes."""
        found: dict[Segments, list[str]] = {}
        for part in dict.fromkeys(part for _, parts in self.routes for part in parts):
            found.setdefault(tuple(_NUMBER.findall(part)), []).append(part)
        return found

    @cached_property
    def _endings(self) -> Endings:
        return Endings(_without_open_start(parts) for _, parts in self.routes)

    def _exact(self, positions: Iterable[int], method: str | None) -> Iterator[tuple[Route, Segments]]:
        """Those of the routes at these positions that take the method, and whose path is known."""
        for route, parts in map(self.routes.__getitem__, positions):
            if route.takes(method) and not route.open_to:
                yield route, _without_open_start(parts)


@query
def served_table(project: Project) -> Table:
    return Table(served_routes(project))


def _without_open_start(parts: Segments) -> Segments:
    return parts[1:] if parts[:1] == (ANYTHING,) else parts


def _dashed(segment: str) -> str:
    return segment.replace("_", "-")


def _is_same(path: Segments, parts: Segments) -> bool:
    """Whether a path fits by the template's own words, and not only by its parameters."""
    return bool(literals(parts)) and literals(parts)[0] == path[0] and ANYTHING not in parts and fits(path, parts)


def _is_slip(written: str, own: str) -> bool:
    is_joined_otherwise = _dashed(written) == _dashed(own)
    return is_joined_otherwise or is_typo(written, own) or is_inflection(written, own) or is_inflection(own, written)

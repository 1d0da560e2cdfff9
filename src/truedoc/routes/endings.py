"""Indexes templates by their last segments, so that a path is compared only with those that it may fit."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from truedoc.routes.model import PARAMETER
from truedoc.routes.templates import Segments


@dataclass(slots=True)
class _Ending:
    """The templates that end alike, by their positions."""

    whole: list[int] = field(default_factory=list)
    """Those that have nothing before this ending."""
    longer: list[int] = field(default_factory=list)
    before: dict[str, _Ending] = field(default_factory=dict)
    """By the segment before, with `PARAMETER` for any that has a hole."""


class Endings:
    """Each answer is a sorted list of positions. It may hold templates that don't fit, but leaves out none that do."""

    def __init__(self, templates: Iterable[Segments]) -> None:
        self._root = _Ending()
        for position, parts in enumerate(templates):
            ending = self._root
            for part in reversed(parts):
                ending.longer.append(position)
                key = PARAMETER if "{" in part else part
                ending = ending.before.get(key) or ending.before.setdefault(key, _Ending())
            ending.whole.append(position)

    def as_long_as(self, path: Segments) -> list[int]:
        *_, endings = self._along(path)
        return sorted(position for ending in endings for position in ending.whole)

    def longer_than(self, path: Segments) -> list[int]:
        *_, endings = self._along(path)
        return sorted(position for ending in endings for position in ending.longer)

    def shorter_than(self, path: Segments) -> list[int]:
        _, *inner = self._along(path[1:])
        return sorted(position for endings in inner for ending in endings for position in ending.whole)

    def _along(self, path: Segments) -> Iterator[list[_Ending]]:
        """The endings that fit none of the path's segments, then its last one, its last two, and so on."""
        endings = [self._root]
        yield endings
        for segment in reversed(path):
            if segment == PARAMETER:
                endings = [each for ending in endings for each in ending.before.values()]
            else:
                keys = (segment, PARAMETER)
                endings = [ending.before[key] for ending in endings for key in keys if key in ending.before]
            yield endings

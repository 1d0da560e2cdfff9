"""Searches the spans of one file by bisection, so that many findings don't cost their square."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import accumulate

from truedoc.text import Location


class Spans:
    def __init__(self, locations: Iterable[Location]) -> None:
        ordered = sorted(locations)
        self._starts = [each[1:3] for each in ordered]
        self._furthest_ends = list(accumulate((each[3:5] for each in ordered), max))

    def overlap(self, place: Location) -> bool:
        """Whether `Location.overlaps` holds for any of them."""
        start = place[1:3]
        before = bisect_left(self._starts, place[3:5])
        return self._start_between(start, start) or (before > 0 and self._furthest_ends[before - 1] > start)

    def hold_start_of(self, place: Location) -> bool:
        before = bisect_right(self._starts, place[1:3])
        return before > 0 and self._furthest_ends[before - 1] >= place[1:3]

    def start_within(self, place: Location) -> bool:
        return self._start_between(place[1:3], place[3:5])

    def _start_between(self, low: tuple[int, int], high: tuple[int, int]) -> bool:
        return bisect_left(self._starts, low) < bisect_right(self._starts, high)

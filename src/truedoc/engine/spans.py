"""Searches the spans of one file by bisection, so that many findings don't cost their square."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import accumulate

from truedoc.text import Location


class Spans:
    def __init__(self, locations: Iterable[Location]) -> None:
        ordered = sorted(locations)
        self._starts = [each.start for each in ordered]
        self._furthest_ends = list(accumulate((each.end for each in ordered), max))

    def overlap(self, place: Location) -> bool:
        """Whether `Location.overlaps` holds for any of them."""
        start = place.start
        before = bisect_left(self._starts, place.end)
        return self._start_between(start, start) or (before > 0 and self._furthest_ends[before - 1] > start)

    def hold_start_of(self, place: Location) -> bool:
        """Whether the place starts within any of them."""
        before = bisect_right(self._starts, place.start)
        return before > 0 and self._furthest_ends[before - 1] >= place.start

    def start_within(self, place: Location) -> bool:
        """Whether any of them starts within the place."""
        return self._start_between(place.start, place.end)

    def _start_between(self, low: tuple[int, int], high: tuple[int, int]) -> bool:
        return bisect_left(self._starts, low) < bisect_right(self._starts, high)

"""Files as they would read after some edits, and where each old place then lies."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import accumulate

from truedoc.findings import Edit
from truedoc.text import Location, Source


class Rewrite:
    def __init__(self, read: Callable[[str], Source], edits: Iterable[Edit]) -> None:
        """The edits are spelled as they are to be written. Two of them are either equal or don't overlap."""
        by_path: defaultdict[str, list[Edit]] = defaultdict(list)
        for edit in sorted(set(edits)):
            by_path[edit.location.path].append(edit)
        self._files = {path: _File(read(path), listed) for path, listed in by_path.items()}
        self.sources = {path: file.new for path, file in self._files.items()}
        """The new text of each edited file."""

    def moved(self, place: Location) -> Location:
        """Where an old place lies afterwards. It takes in the new text of each edit that it holds or touches."""
        file = self._files.get(place.path)
        return file.new.location(*self.moved_span(place.path, *file.old.span_of(place))) if file else place

    def old_text(self, place: Location) -> str:
        """What stood at a place of an edited file."""
        return self._files[place.path].old.text_at(place)

    def moved_span(self, path: str, start: int, end: int) -> tuple[int, int]:
        """`moved`, for offsets in an edited file."""
        file = self._files[path]
        return file.moved_start(start), file.moved_end(end)


class _File:
    def __init__(self, old: Source, edits: list[Edit]) -> None:
        self.old = old
        spans = [old.span_of(edit.location) for edit in edits]
        self._starts = [start for start, _ in spans]
        self._ends = [end for _, end in spans]
        growths = (len(edit.text) - (end - start) for edit, (start, end) in zip(edits, spans, strict=True))
        self._shifts = list(accumulate(growths, initial=0))
        """How far the first `n` edits move what follows them."""
        parts, done = [], 0
        for edit, (start, end) in zip(edits, spans, strict=True):
            parts += [old.text[done:start], edit.text]
            done = end
        self.new = Source(old.path, "".join([*parts, old.text[done:]]))

    def moved_start(self, offset: int) -> int:
        earlier = bisect_left(self._starts, offset)
        if earlier and self._ends[earlier - 1] > offset:
            return self._starts[earlier - 1] + self._shifts[earlier - 1]
        return offset + self._shifts[earlier]

    def moved_end(self, offset: int) -> int:
        passed = bisect_right(self._ends, offset)
        if passed < len(self._starts) and self._starts[passed] < offset:
            return self._ends[passed] + self._shifts[passed + 1]
        return offset + self._shifts[passed]

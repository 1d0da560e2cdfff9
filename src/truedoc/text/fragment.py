"""Text taken from a file, with the map back to where each character stands."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence

from truedoc.text.regex import regex
from truedoc.text.source import Location, Source

# Where a run starts in the fragment, and where it starts and ends in the file.
_Run = tuple[int, int, int]
_new = object.__new__


class Fragment:
    """An extract of a file that can be sliced, dedented, unescaped and joined without losing its place.

    Indexes count characters of `text`. `start`, `end` and `offset()` are offsets in `source.text`.
    """

    __slots__ = ("_runs", "end", "source", "start", "text")

    def __init__(self, source: Source, text: str, start: int, end: int, runs: Sequence[_Run] = ()) -> None:
        self.source = source
        self.text = text
        self.start = start
        self.end = end
        # Most fragments are one stretch of the file, character for character. They keep no runs, which is faster.
        self._runs = runs

    @classmethod
    def of(cls, source: Source, start: int = 0, end: int | None = None) -> Fragment:
        text = source.text[start:end]
        return cls(source, text, start, start + len(text))

    @classmethod
    def join(cls, parts: Iterable[Fragment]) -> Fragment:
        """One or more fragments of one file, end to end."""
        listed = list(parts)
        runs: list[_Run] = []
        length = 0
        for part in listed:
            if not part.text:
                continue
            for index, start, end in part._runs or ((0, part.start, part.end),):
                runs.append((length + index, start, end))
            length += len(part.text)
        return listed[0]._mapped("".join([part.text for part in listed]), runs) if runs else listed[0]

    def _mapped(self, text: str, runs: Sequence[_Run]) -> Fragment:
        start, end = runs[0][1], runs[-1][2]
        return Fragment(self.source, text, start, end, runs if len(runs) > 1 or end - start != len(text) else ())

    def __len__(self) -> int:
        return len(self.text)

    def __repr__(self) -> str:
        return f"Fragment({self.text[:60]!r} at {self.source.path}:{self.line})"

    def __getitem__(self, part: slice) -> Fragment:
        low, high, _ = part.indices(len(self.text))
        if high < low:
            high = low
        if self._runs:
            return self._mapped(self.text[low:high], self._runs_between(low, high, 0))
        # This is a run's commonest call, and `__init__` would make it a quarter slower.
        piece = _new(Fragment)
        piece.source, piece.text, piece._runs = self.source, self.text[part], ()
        piece.start, piece.end = self.start + low, self.start + high
        return piece

    def gather(self, pieces: Sequence[tuple[int, int]]) -> Fragment:
        """One or more slices, end to end. Unlike `join`, it makes no fragment of each."""
        text, base = self.text, self.start
        runs: list[_Run] = []
        length = 0
        for low, high in pieces:
            if high > low:
                runs += self._runs_between(low, high, length) if self._runs else [(length, base + low, base + high)]
                length += high - low
        if not runs:
            return self[slice(*pieces[0])]
        return self._mapped("".join([text[low:high] for low, high in pieces]), runs)

    def _runs_between(self, low: int, high: int, at: int) -> list[_Run]:
        """The runs of `text[low:high]`, for a fragment in which that stands at the index `at`."""
        runs, size = self._runs, len(self.text)
        if low >= size:
            return [(at, self.end, self.end)]
        first = bisect_left(runs, (low + 1,)) - 1
        index, begin, stop = runs[first]
        start = min(begin + low - index, stop)
        if low == high:
            return [(at, start, start)]
        limit = runs[first + 1][0] if first + 1 < len(runs) else size
        if high <= limit:
            return [(at, start, stop if high == limit else min(begin + high - index, stop))]
        last = bisect_left(runs, (high,), first) - 1
        shift = at - low
        middle = [(run[0] + shift, run[1], run[2]) for run in runs[first + 1 : last]]
        return [(at, start, stop), *middle, (runs[last][0] + shift, runs[last][1], self._end_offset(high))]

    @property
    def line(self) -> int:
        """The file's line on which the fragment starts."""
        return self.source.line_of(self.start)

    def offset(self, index: int) -> int:
        runs = self._runs
        if index >= len(self.text):
            return self.end
        if not runs:
            return self.start + index
        first, start, end = runs[bisect_left(runs, (index + 1,)) - 1]
        return min(start + index - first, end)

    def _end_offset(self, index: int) -> int:
        runs = self._runs
        if not runs:
            return min(self.start + index, self.end)
        following = bisect_left(runs, (index,))
        first, start, end = runs[following - 1]
        length = runs[following][0] if following < len(runs) else len(self.text)
        return end if index >= length else min(start + index - first, end)

    def location(self, start: int = 0, end: int | None = None) -> Location:
        """Where `text[start:end]` stands in the file."""
        if start == 0 and end is None and not self._runs:
            return self.source.location(self.start, self.end)
        low = self.offset(start)
        end = len(self.text) if end is None else end
        return self.source.location(low, max(low, self._end_offset(end)) if end > start else low)

    def replaced(self, text: str) -> Fragment:
        """Other text in this fragment's place. Text of the same length keeps every character's position."""
        if len(text) == len(self.text):
            return Fragment(self.source, text, self.start, self.end, self._runs)
        return self._mapped(text, [(0, self.start, self.end)])

    def sub(self, pattern: re.Pattern[str], replacement: str | Callable[[re.Match[str]], str]) -> Fragment:
        """Like `pattern.sub`, with each replacement standing where its match stood. A string is taken literally."""
        parts: list[Fragment] = []
        done = 0
        for match in pattern.finditer(self.text):
            text = replacement if isinstance(replacement, str) else replacement(match)
            parts += (self[done : match.start()], self[match.start() : match.end()].replaced(text))
            done = match.end()
        return Fragment.join([*parts, self[done:]]) if parts else self

    def group(self, match: re.Match[str], group: int | str = 0) -> Fragment:
        """The part that a group of a match on `text` covers."""
        low, high = match.span(group)
        if self._runs or low < 0 or high > len(self.text):
            return self[low:high]
        return Fragment(self.source, self.text[low:high], self.start + low, self.start + high)

    def strip(self, characters: str | None = None) -> Fragment:
        stripped = self.text.strip(characters)
        if len(stripped) == len(self.text):
            return self
        start = len(self.text) - len(self.text.lstrip(characters)) if stripped else 0
        return self[start : start + len(stripped)]

    def lines(self, *, keep_ends: bool = False) -> list[Fragment]:
        """The lines, split at `\\n` alone. A final newline opens no further line."""
        lines: list[Fragment] = []
        start = 0
        ending = len("\n") if keep_ends else 0
        for line in self.text.split("\n"):
            if start < len(self.text):
                lines.append(self[start : start + len(line) + ending])
            start += len(line) + 1
        return lines

    def dedent(self, width: int | None = None) -> Fragment:
        """The text without up to `width` leading blanks on each line; by default, without the indent that all share.

        Blank lines don't count towards the shared indent.
        """
        if width is None:
            width = min((len(indent) for indent in _INDENT.findall(self.text)), default=0)
        if not width:
            return self
        edges = [edge for match in re.finditer(rf"(?m)^[ \t]{{1,{width}}}", self.text) for edge in match.span()]
        return self.gather(list(zip([0, *edges[1::2]], [*edges[::2], len(self.text)], strict=True)))


_INDENT = regex(r"(?m)^[ \t]*+(?=[^\n])")

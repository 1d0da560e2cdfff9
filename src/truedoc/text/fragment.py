"""Text taken from a file, with the map back to where each character stands."""

from __future__ import annotations

import re
import sys
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable

from truedoc.text.source import Location, Source

# Where a run starts in the fragment, and where it starts and ends in the file.
_Run = tuple[int, int, int]


class Fragment:
    """An extract of a file that can be sliced, dedented, unescaped and joined without losing its place.

    Indexes count characters of `text`. `start`, `end` and `offset()` are offsets in `source.text`.
    """

    __slots__ = ("_runs", "source", "text")

    def __init__(self, source: Source, text: str, runs: tuple[_Run, ...]) -> None:
        self.source = source
        self.text = text
        self._runs = runs

    @classmethod
    def of(cls, source: Source, start: int = 0, end: int | None = None) -> Fragment:
        text = source.text[start:end]
        return cls(source, text, ((0, start, start + len(text)),))

    @classmethod
    def join(cls, parts: Iterable[Fragment]) -> Fragment:
        """One or more fragments of one file, end to end."""
        listed = list(parts)
        runs: list[_Run] = []
        length = 0
        for part in listed:
            if not part.text:
                continue
            for index, start, end in part._runs:
                runs.append((length + index, start, end))
            length += len(part.text)
        return cls(listed[0].source, "".join([part.text for part in listed]), tuple(runs) or listed[0]._runs)

    def __len__(self) -> int:
        return len(self.text)

    def __repr__(self) -> str:
        return f"Fragment({self.text[:60]!r} at {self.source.path}:{self.line})"

    def __getitem__(self, part: slice) -> Fragment:
        text, runs = self.text, self._runs
        low, high, _ = part.indices(len(text))
        if high < low:
            high = low
        if len(runs) == 1:
            _, start, end = runs[0]
            if end - start == len(text):  # most fragments are one unchanged stretch of the file
                return Fragment(self.source, text[low:high], ((0, start + low, start + high),))
        start = self.offset(low)
        if low == high:
            return Fragment(self.source, "", ((0, start, start),))
        end = self._end_offset(high)
        first = bisect_right(runs, (low, sys.maxsize)) - 1
        last = bisect_left(runs, (high,)) - 1
        if first == last:
            return Fragment(self.source, self.text[low:high], ((0, start, end),))
        middle = [(index - low, begin, stop) for index, begin, stop in runs[first + 1 : last]]
        kept = ((0, start, runs[first][2]), *middle, (runs[last][0] - low, runs[last][1], end))
        return Fragment(self.source, self.text[low:high], kept)

    @property
    def start(self) -> int:
        return self._runs[0][1]

    @property
    def end(self) -> int:
        return self._runs[-1][2]

    @property
    def line(self) -> int:
        """The file's line on which the fragment starts."""
        return self.source.line_of(self.start)

    def offset(self, index: int) -> int:
        runs = self._runs
        if index >= len(self.text):
            return runs[-1][2]
        first, start, end = runs[0] if len(runs) == 1 else runs[bisect_right(runs, (index, sys.maxsize)) - 1]
        return min(start + index - first, end)

    def _end_offset(self, index: int) -> int:
        runs = self._runs
        following = bisect_left(runs, (index,))
        first, start, end = runs[following - 1]
        length = runs[following][0] if following < len(runs) else len(self.text)
        return end if index >= length else min(start + index - first, end)

    def location(self, start: int = 0, end: int | None = None) -> Location:
        """Where `text[start:end]` stands in the file."""
        low = self.offset(start)
        end = len(self.text) if end is None else end
        return self.source.location(low, max(low, self._end_offset(end)) if end > start else low)

    def replaced(self, text: str) -> Fragment:
        """Other text in this fragment's place. Text of the same length keeps every character's position."""
        if len(text) == len(self.text):
            return Fragment(self.source, text, self._runs)
        return Fragment(self.source, text, ((0, self.start, self.end),))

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
        return self[match.start(group) : match.end(group)]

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
        for line in self.text.split("\n"):
            if start < len(self.text):
                lines.append(self[start : start + len(line) + keep_ends])
            start += len(line) + 1
        return lines

    def dedent(self, width: int | None = None) -> Fragment:
        """Without up to `width` leading blanks on each line; by default, the indent that all non-blank lines share."""
        if width is None:
            width = min((len(indent) for indent in _INDENT.findall(self.text)), default=0)
        return self.sub(re.compile(rf"(?m)^[ \t]{{1,{width}}}"), "") if width else self


_INDENT = re.compile(r"(?m)^[ \t]*+(?=[^\n])")

"""Keeps what was made of the latest files, within a bound on memory."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Callable
from typing import Generic, TypeVar

from truedoc.text import Source

T = TypeVar("T")

_ALWAYS_KEPT = 8


class Recent(Generic[T]):
    """A function of a file that remembers its latest results, for files of so many characters in all.

    A bound on their number would say little, as one module may be a thousand times the size of another. The very latest
    few are kept whatever their size, since a caller may go back and forth between them.
    """

    def __init__(self, function: Callable[[Source], T], *, most_characters: int) -> None:
        self._function = function
        self._room = most_characters
        self._results: OrderedDict[Source, T] = OrderedDict()

    def __call__(self, source: Source) -> T:
        if source in self._results:
            self._results.move_to_end(source)
            return self._results[source]
        while len(self._results) >= _ALWAYS_KEPT and self._room < len(source.text):
            oldest, _ = self._results.popitem(last=False)
            self._room += len(oldest.text)
        result = self._results[source] = self._function(source)
        self._room -= len(source.text)
        return result

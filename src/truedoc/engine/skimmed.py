"""The texts that a run only skims, and so need not keep."""

from __future__ import annotations

from collections import Counter, deque
from weakref import WeakValueDictionary

from truedoc.text import Source

_LATEST = 64
_MOST_READINGS = 4


class Skimmed:
    """Holds a text while it is among the latest or someone uses it, and for good once it has been read a few times.

    Tests are often most of a project's text, yet only a few passes over all source look at them.
    """

    def __init__(self) -> None:
        self._in_use: WeakValueDictionary[str, Source] = WeakValueDictionary()
        self._latest: deque[Source] = deque(maxlen=_LATEST)
        self._readings: Counter[str] = Counter()
        self._kept: list[Source] = []

    def get(self, path: str) -> Source | None:
        return self._in_use.get(path)

    def add(self, source: Source) -> None:
        self._in_use[source.path] = source
        self._readings[source.path] += 1
        (self._latest if self._readings[source.path] < _MOST_READINGS else self._kept).append(source)

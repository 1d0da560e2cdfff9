"""How alike a passage and an edit are in their words."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence

from truedoc.text.regex import regex
from truedoc.text.spelling import stem, words_of

Words = frozenset[str]

_NAME = regex(r"[\w-]{3,80}")
_RARE_SHARE = 0.1
"""A word is rare if at most this share of the passages have it, or only one."""


def stems_in(text: str) -> Words:
    """The stems of a text's words, and of the words in its names: `max` and `siz` for `max_sizes`."""
    return frozenset(stem(word) for name in set(_NAME.findall(text)) for word in words_of(name))


class Likeness:
    """Compares sets of words. A word counts more the fewer of the given passages have it."""

    def __init__(self, passages: Sequence[Words]) -> None:
        counts = Counter(word for words in passages for word in words)
        self._weights = {word: math.log((len(passages) + 1) / count) ** 2 for word, count in counts.items()}
        self._rare = {word for word, count in counts.items() if count <= max(1, len(passages) * _RARE_SHARE)}
        self._lengths: dict[Words, float] = {}

    def of(self, passage: Words, edit: Words) -> float:
        """Their cosine, from 0 to 1."""
        shared = math.fsum(self._weights[word] for word in passage & edit)
        return shared / (self._length(passage) * self._length(edit)) if shared else 0.0

    def count_rare(self, words: Words) -> int:
        return len(words & self._rare)

    def _length(self, words: Words) -> float:
        if words not in self._lengths:
            self._lengths[words] = math.sqrt(math.fsum(self._weights.get(word, 0.0) for word in words))
        return self._lengths[words]

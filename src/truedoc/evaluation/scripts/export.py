"""Turns the evaluator's values into the plain ones of `truedoc.syntax.values`."""

from __future__ import annotations

from typing import Any

from truedoc.evaluation.emulated import Emulated
from truedoc.evaluation.values import Call, Either, Map, Seq, Value
from truedoc.syntax.values import COMPUTED

_MAX_DEPTH = 50
_MAX_ITEMS = 1_000_000


class Exporter:
    """Converts values as they stand now. What they share stays shared, so the result is no larger than they are."""

    def __init__(self) -> None:
        self.items_seen = 0
        self._done: dict[Seq | Map | Either, Any] = {}

    def export(self, value: Value, depth: int = 0) -> Any:
        """The value as plain data.

        A list or dict that may have other contents gets `COMPUTED` as a further item or key.
        """
        self.items_seen += 1
        if isinstance(value, Emulated):
            known = value.plain()
            return known if hasattr(known, "as_posix") else COMPUTED
        if not isinstance(value, (Seq, Map, Either)):
            return value if isinstance(value, (str, int, float, type(None))) else COMPUTED
        if depth > _MAX_DEPTH or self.items_seen > _MAX_ITEMS:
            return COMPUTED
        if value not in self._done:
            # This is what a collection that holds itself finds there.
            self._done[value] = COMPUTED
            self._done[value] = self._contents(value, depth + 1)
        return self._done[value]

    def keywords(self, call: Call) -> dict[Any, Any]:
        """A call's keyword arguments. Those that a `**` may or may not give are there, beside the key `COMPUTED`."""
        found: dict[Any, Any] = {name: self.export(value) for name, value in call.keywords.items()}
        for mapping in map(self.export, call.unpacked):
            found |= mapping if isinstance(mapping, dict) else {COMPUTED: COMPUTED}
        return found

    def _contents(self, value: Seq | Map | Either, depth: int) -> Any:
        if isinstance(value, Either):
            return self._merged([self.export(option, depth) for option in value.options])
        is_whole = value.is_exact and value.is_complete
        if isinstance(value, Seq):
            items = [self.export(item, depth) for item in value.items] + ([] if is_whole else [COMPUTED])
            return tuple(items) if value.is_tuple else items
        entries = {_key(key): self.export(item, depth) for key, item in value.entries.items()}
        return entries if is_whole else entries | {COMPUTED: COMPUTED}

    def _merged(self, options: list[Any]) -> Any:
        """One list or dict with all that the options hold. Of several strings, none is the value."""
        # The evaluator puts the latest assignment first.
        lists = [option for option in reversed(options) if isinstance(option, (list, tuple))]
        dicts = [option for option in reversed(options) if isinstance(option, dict)]
        self.items_seen += sum(map(len, lists)) + sum(map(len, dicts))
        if self.items_seen > _MAX_ITEMS:
            return COMPUTED
        if lists:
            distinct = {id(item): item for option in lists for item in option if item is not COMPUTED}
            return [*distinct.values(), COMPUTED]
        if dicts:
            return {key: item for option in dicts for key, item in option.items()} | {COMPUTED: COMPUTED}
        return COMPUTED


def _key(key: Value) -> Any:
    return key if isinstance(key, (str, int)) else COMPUTED

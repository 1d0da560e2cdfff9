"""The record of a run: each stored answer with all that it rested on, and which of them still hold."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple, Protocol

GROUP = "+"
"""Starts the key of a fact that has no value, and only stands for the many things that it rests on."""

_MOST_CHANGES_WEIGHED = 16
"""After more, as after a switch of branches, a focused fact is quicker to redo than to hold against each."""


class Input(NamedTuple):
    token: str
    stamp: str


class Fact(NamedTuple):
    digest: str
    rests_on: tuple[str, ...]
    value: bytes


class Learned(NamedTuple):
    """What one project, or one of its worker processes, found out anew."""

    inputs: dict[str, Input]
    facts: dict[str, Fact]


class InputTable(NamedTuple):
    """Parallel lists, which load much faster than records. An empty key marks a free row."""

    keys: list[str]
    tokens: list[str]
    stamps: list[str]


class FactTable(NamedTuple):
    keys: list[str]
    digests: list[str]
    rests_on: list[list[int]]
    """Row numbers: `n` for a fact, `~n` for an input."""
    values: list[bytes | memoryview]


class Graph(NamedTuple):
    inputs: InputTable
    facts: FactTable

    @classmethod
    def empty(cls) -> Graph:
        return cls(InputTable([], [], []), FactTable([], [], [], []))


class Present(Protocol):
    """What the project as it now stands can tell about an earlier run's facts."""

    def digest_now(self, key: str) -> str | None:
        """Works a suspect fact out anew: often it comes out the same."""

    def is_focused(self, key: str) -> bool: ...

    def is_untouched(self, key: str, changed: str, old_value: bytes | memoryview) -> bool:
        """Whether a focused fact is beyond the reach of what has changed in another."""


class Past:
    """An earlier run's graph, seen from a tree in which some inputs have changed."""

    def __init__(self, graph: Graph, changed_inputs: Iterable[int] = ()) -> None:
        self._graph = graph
        self._suspects = {~row for row in changed_inputs}
        self._verdicts: dict[int, bool] = {}
        self._changes: dict[int, list[int]] = {}
        self._kept: set[int] = set()
        newest, rests_on = set(self._suspects), graph.facts.rests_on
        unsuspected = set(range(len(rests_on))) if newest else set()
        while newest:
            newest = {row for row in unsuspected if not newest.isdisjoint(rests_on[row])}
            unsuspected -= newest
            self._suspects |= newest

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {key: row for row, key in enumerate(self._graph.facts.keys)}

    def recall(self, key: str, present: Present) -> Fact | None:
        """The fact, if it still holds."""
        if not self.holds(key, present):
            return None
        row = self._rows[key]
        return Fact(self._graph.facts.digests[row], (), bytes(self._graph.facts.values[row]))

    def holds(self, key: str, present: Present) -> bool:
        return key in self._rows and self._holds(self._rows[key], present)

    def _holds(self, row: int, present: Present) -> bool:
        if row not in self._suspects:
            return True
        if row not in self._verdicts:
            self._verdicts[row] = False
            suspects = [other for other in self._graph.facts.rests_on[row] if other in self._suspects]
            self._verdicts[row] = min(suspects) >= 0 and (
                all(self._is_same(other, present) for other in suspects) or self._is_spared(row, suspects, present)
            )
        return self._verdicts[row]

    def _is_same(self, row: int, present: Present) -> bool:
        key, digest = self._graph.facts.keys[row], self._graph.facts.digests[row]
        return self._holds(row, present) or (not key.startswith(GROUP) and present.digest_now(key) == digest)

    def _is_spared(self, row: int, suspects: list[int], present: Present) -> bool:
        keys, _, _, values = self._graph.facts
        if not present.is_focused(keys[row]):
            return False
        changes = [each for other in suspects for each in self._changes_under(other, present)]
        if len(changes) > _MOST_CHANGES_WEIGHED:
            return False
        if not all(each >= 0 and present.is_untouched(keys[row], keys[each], values[each]) for each in changes):
            return False
        self._keep_groups(suspects)
        return True

    def _keep_groups(self, rows: Iterable[int]) -> None:
        """A spared fact goes on resting on its groups, although something in them has changed."""
        for row in rows:
            if row not in self._kept and row in self._suspects and self._graph.facts.keys[row].startswith(GROUP):
                self._kept.add(row)
                self._keep_groups(self._graph.facts.rests_on[row])

    def _changes_under(self, row: int, present: Present) -> list[int]:
        """The inputs and facts that have changed, among those that a suspect is or stands for."""
        if row not in self._changes:
            if row >= 0 and self._graph.facts.keys[row].startswith(GROUP):
                members = (other for other in self._graph.facts.rests_on[row] if other in self._suspects)
                self._changes[row] = [each for other in members for each in self._changes_under(other, present)]
            else:
                self._changes[row] = [] if row >= 0 and self._is_same(row, present) else [row]
        return self._changes[row]

    def cleared(self) -> set[int]:
        """The suspects that were found to hold, and the groups that a spared one rests on."""
        return {row for row, holds in self._verdicts.items() if holds} | self._kept

    def clear(self, rows: Iterable[int]) -> None:
        """Take over a worker process's verdicts."""
        for row in rows:
            if self._graph.facts.keys[row].startswith(GROUP):
                self._kept.add(row)
            else:
                self._verdicts[row] = True

    def merged(self, learned: Iterable[Learned]) -> Graph:
        """What still holds, with what was learned. Empty if the record has a gap or a file had two states."""
        old_inputs, old_facts = self._graph
        inputs = InputTable(*map(list, old_inputs))
        facts = FactTable(*map(list, old_facts))  # type: ignore[arg-type]
        new_inputs: dict[str, Input] = {}
        new_facts: dict[str, Fact] = {}
        stale = self._suspects - self.cleared()
        tokens = {key: inputs.tokens[row] for row, key in enumerate(inputs.keys) if ~row not in stale}
        for each in learned:
            if any(tokens.setdefault(key, seen.token) != seen.token for key, seen in each.inputs.items()):
                return Graph.empty()
            new_inputs |= each.inputs
            new_facts |= each.facts

        input_rows = _place(inputs, ("", "", ""), new_inputs, [~row for row in stale if row < 0])
        fact_rows = _place(facts, ("", "", [], b""), new_facts, [row for row in stale if row >= 0])
        for key, seen in new_inputs.items():
            inputs.tokens[input_rows[key]], inputs.stamps[input_rows[key]] = seen
        rows = fact_rows | {key: ~row for key, row in input_rows.items()}
        if not all(rows.keys() >= set(fact.rests_on) for fact in new_facts.values()):
            return Graph.empty()
        for key, fact in new_facts.items():
            row = rows[key]
            facts.digests[row], facts.values[row] = fact.digest, fact.value
            facts.rests_on[row] = [rows[other] for other in fact.rests_on]
        return Graph(inputs, facts)


def _place(
    table: InputTable | FactTable, blank: tuple[object, ...], new: Mapping[str, object], stale: list[int]
) -> dict[str, int]:
    """Free the stale rows and give each new key a row. A key keeps its row, which other rows refer to."""
    columns: tuple[list[object], ...] = table  # type: ignore[assignment]
    for row in stale:
        if table.keys[row] not in new:
            for column, value in zip(columns, blank, strict=True):
                column[row] = value
    rows = {key: row for row, key in enumerate(table.keys) if key}
    free = [row for row, key in enumerate(table.keys) if not key]
    for key in new:
        if key not in rows:
            if not free:
                free.append(len(table.keys))
                for column, value in zip(columns, blank, strict=True):
                    column.append(value)
            rows[key] = free.pop()
            table.keys[rows[key]] = key
    return rows

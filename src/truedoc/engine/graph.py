"""The record of a run: each stored answer with all that it rested on, and which of them still hold."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

GROUP = "+"
"""Starts the key of a fact that has no value, and only stands for the many things that it rests on."""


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


class Past:
    """An earlier run's graph, seen from a tree in which some inputs have changed."""

    def __init__(self, graph: Graph, changed_inputs: Iterable[int] = ()) -> None:
        self._graph = graph
        self._suspects = {~row for row in changed_inputs}
        self._verdicts: dict[int, bool] = {}
        newest, rests_on = set(self._suspects), graph.facts.rests_on
        unsuspected = set(range(len(rests_on))) if newest else set()
        while newest:
            newest = {row for row in unsuspected if not newest.isdisjoint(rests_on[row])}
            unsuspected -= newest
            self._suspects |= newest

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {key: row for row, key in enumerate(self._graph.facts.keys)}

    def recall(self, key: str, digest_now: Callable[[str], str | None]) -> Fact | None:
        """The fact, if it still holds. `digest_now` works out a suspect one anew: often it comes out the same."""
        if not self.holds(key, digest_now):
            return None
        row = self._rows[key]
        return Fact(self._graph.facts.digests[row], (), bytes(self._graph.facts.values[row]))

    def holds(self, key: str, digest_now: Callable[[str], str | None]) -> bool:
        return key in self._rows and self._holds(self._rows[key], digest_now)

    def _holds(self, row: int, digest_now: Callable[[str], str | None]) -> bool:
        if row not in self._suspects:
            return True
        if row not in self._verdicts:
            self._verdicts[row] = False
            suspects = [other for other in self._graph.facts.rests_on[row] if other in self._suspects]
            self._verdicts[row] = min(suspects) >= 0 and all(self._is_same(other, digest_now) for other in suspects)
        return self._verdicts[row]

    def _is_same(self, row: int, digest_now: Callable[[str], str | None]) -> bool:
        key, digest = self._graph.facts.keys[row], self._graph.facts.digests[row]
        return self._holds(row, digest_now) or (not key.startswith(GROUP) and digest_now(key) == digest)

    def cleared(self) -> set[int]:
        """The suspects that were found to hold."""
        return {row for row, holds in self._verdicts.items() if holds}

    def clear(self, rows: Iterable[int]) -> None:
        """Take over a worker process's verdicts."""
        self._verdicts.update(dict.fromkeys(rows, True))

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

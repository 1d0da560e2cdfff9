"""The record of a run: each stored answer with all that it rested on, and which of them still hold.

An *input* is one question to the file tree, such as a file's text or whether a path exists. A *fact* is the answer to
one stored query. Each fact lists the inputs and facts that it *rests on*: those that it asked for while it was worked
out. `Past._holds` explains why that is enough to reuse it in a later run.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple, Protocol

GROUP = "+"
"""Starts the key of a group: a fact with no value, which stands for a long list of lookups that many facts share."""

_MOST_CHANGES_WEIGHED = 16
"""After more changes than this, as on a switch of branches, redoing a focused fact is quicker than testing each."""


class Input(NamedTuple):
    token: str
    """Differs whenever the input's answer does."""
    stamp: str
    """A file's size, times and inode, which vouch for its token without a reading. Empty where nothing does."""


class Fact(NamedTuple):
    digest: str
    """Of `value`."""
    rests_on: tuple[str, ...]
    """Keys of inputs and facts, in the order in which they were first asked for."""
    value: bytes
    """The answer, encoded."""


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
    """Row numbers: `n` for a fact, and `~n`, which is negative, for an input."""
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
        """Work a fact out anew and return its digest, or None where that can't be told."""

    def is_focused(self, key: str) -> bool:
        """Whether the fact is an answer to a `focused_query`."""

    def is_untouched(self, key: str, changed: str, old_value: bytes | memoryview) -> bool:
        """Whether the focused fact `key` is sure to be the same, although the fact `changed` has a new value."""


class Past:
    """An earlier run's graph, seen from a tree in which some inputs have changed."""

    def __init__(self, graph: Graph, changed_inputs: Iterable[int] = ()) -> None:
        self._graph = graph
        self._suspects = _reached_by(changed_inputs, graph.facts)
        """The changed inputs, and every fact that rests on one, however indirectly."""
        self._verdicts: dict[int, bool] = {}
        """Whether each suspect fact that has been examined still holds."""
        self._changes: dict[int, list[int]] = {}
        self._kept_groups: set[int] = set()

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {key: row for row, key in enumerate(self._graph.facts.keys)}

    def recall(self, key: str, present: Present) -> Fact | None:
        """The fact, without its `rests_on`, if it still holds."""
        if not self.holds(key, present):
            return None
        row = self._rows[key]
        return Fact(self._graph.facts.digests[row], (), bytes(self._graph.facts.values[row]))

    def holds(self, key: str, present: Present) -> bool:
        """Whether the earlier run has this fact, and its query would give the same answer now."""
        return key in self._rows and self._holds(self._rows[key], present)

    def _holds(self, row: int, present: Present) -> bool:
        """Whether a fact may be reused. Everything that the cache takes over from an earlier run is decided here.

        A query is a pure function that sees the project only through its lookups, and all of those are recorded, also
        the ones that found nothing. (The settings and truedoc's own code are no lookups. They are in the name of the
        cache file, so a change to either starts from an empty graph.) Run again, a query therefore makes the same first
        lookup; given the same answer, it makes the same second one; and so on. If every recorded lookup still gives
        its old answer, the query can't come to ask anything new, and ends with its old result.

        That leaves four cases:

        1. No changed input lies below the fact. It holds, by induction from the inputs up.
        2. It looked at a changed input itself. It doesn't hold.
        3. It rests on suspect facts. It holds if each of them holds, or comes out with its old digest when it is
           worked out anew. This is the early cut-off: a new comment in a module changes the file but not its words, so
           no page that asked about those is checked again. The suspects are tried in the order of asking and only up
           to the first difference, as the query might not have asked the later ones.
        4. One of them has changed, but the fact is about one name, which that change doesn't concern. This rests
           on the word of the `focused_query`, whose `is_touched` must never miss a change that matters.

        `Inputs.changed` tells which inputs have changed. It asks each again, except that a file's stamp vouches for its
        text, and the commit at `HEAD` for what git says of history.

        Every doubt counts as a change, since a wrong "no" costs only the time to work the fact out again.

        The argument needs each fact in the graph to agree with the recorded state of all that it rests on. `merged`
        keeps that true for the next run, by dropping every suspect that was neither cleared here nor worked out anew.
        """
        if row not in self._suspects:
            return True
        if row not in self._verdicts:
            # Working a suspect out anew may lead back to this fact, which must not be reused while it is in doubt.
            self._verdicts[row] = False
            self._verdicts[row] = self._survives_its_suspects(row, present)
        return self._verdicts[row]

    def _survives_its_suspects(self, row: int, present: Present) -> bool:
        suspects = self._suspects_under(row)
        if any(map(_is_input, suspects)):
            return False
        if all(self._is_same(suspect, present) for suspect in suspects):
            return True
        return self._is_spared(row, suspects, present)

    def _suspects_under(self, row: int) -> list[int]:
        return [other for other in self._graph.facts.rests_on[row] if other in self._suspects]

    def _is_group(self, row: int) -> bool:
        return not _is_input(row) and self._graph.facts.keys[row].startswith(GROUP)

    def _is_same(self, row: int, present: Present) -> bool:
        """Whether a fact has its old value, be it because it holds or because it comes out the same."""
        if self._holds(row, present):
            return True
        if self._is_group(row):  # it has no value to compare
            return False
        return present.digest_now(self._graph.facts.keys[row]) == self._graph.facts.digests[row]

    def _is_spared(self, row: int, suspects: list[int], present: Present) -> bool:
        """Whether the fact is a focused one, and none of the changes below it concerns its name."""
        keys, values = self._graph.facts.keys, self._graph.facts.values
        if not present.is_focused(keys[row]):
            return False
        changes = [change for suspect in suspects for change in self._changes_under(suspect, present)]
        if len(changes) > _MOST_CHANGES_WEIGHED or any(map(_is_input, changes)):
            return False
        if not all(present.is_untouched(keys[row], keys[change], values[change]) for change in changes):
            return False
        self._keep_groups(suspects)
        return True

    def _keep_groups(self, suspects: Iterable[int]) -> None:
        """Keep the groups among these rows in the graph although they don't hold, since a spared fact rests on them."""
        for row in suspects:
            if self._is_group(row) and row not in self._kept_groups:
                self._kept_groups.add(row)
                self._keep_groups(self._suspects_under(row))

    def _changes_under(self, suspect: int, present: Present) -> list[int]:
        """The suspect itself if it has changed; for a group, those of its members that have."""
        if suspect not in self._changes:
            if self._is_group(suspect):
                members = self._suspects_under(suspect)
                changes = [change for member in members for change in self._changes_under(member, present)]
            elif _is_input(suspect) or not self._is_same(suspect, present):
                changes = [suspect]
            else:
                changes = []
            self._changes[suspect] = changes
        return self._changes[suspect]

    def cleared(self) -> set[int]:
        """The suspects that were found to hold, and the groups that a spared one rests on."""
        return {row for row, holds in self._verdicts.items() if holds} | self._kept_groups

    def clear(self, rows: Iterable[int]) -> None:
        """Take over what a worker process has `cleared`."""
        for row in rows:
            # A group may only have been kept, which is not to say that it holds.
            if self._is_group(row):
                self._kept_groups.add(row)
            else:
                self._verdicts[row] = True

    def merged(self, learned: Iterable[Learned]) -> Graph:
        """The graph for the next run: what still holds, with what each process learned.

        It is empty, and so the next run is cold, where it could not be trusted: if two processes saw different states
        of one input, or a fact rests on something that nobody recorded.
        """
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

        stale_inputs = [~row for row in stale if _is_input(row)]
        stale_facts = [row for row in stale if not _is_input(row)]
        input_rows = _place(inputs, new_inputs, stale=stale_inputs, blank=("", "", ""))
        fact_rows = _place(facts, new_facts, stale=stale_facts, blank=("", "", [], b""))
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


def _is_input(row: int) -> bool:
    return row < 0


def _reached_by(changed_inputs: Iterable[int], facts: FactTable) -> set[int]:
    """These inputs, as `~row`, and every fact that rests on one of them, directly or through other facts."""
    reached = {~row for row in changed_inputs}
    newest, rests_on = set(reached), facts.rests_on
    unreached = set(range(len(rests_on))) if newest else set()
    while newest:
        newest = {row for row in unreached if not newest.isdisjoint(rests_on[row])}
        unreached -= newest
        reached |= newest
    return reached


def _place(
    table: InputTable | FactTable, new: Mapping[str, object], *, stale: list[int], blank: tuple[object, ...]
) -> dict[str, int]:
    """Blank the stale rows, give each new key a row, and return every key's row.

    A key that is already in the table keeps its row, since other rows refer to it by number.
    """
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

"""One process's view of the others in its run: who does what, and the stored answers that they pass to each other.

All of it goes through the `Exchange`, under three kinds of key: a stored answer's own, a claim on some work, and a call
to a *sweep*, in which all processes help to answer one query for many names. A claim is no lock. Two processes may now
and then do the same work, which costs only time, as queries are pure.
"""

from __future__ import annotations

import contextlib
import pickle
from collections.abc import Hashable, Iterator, Mapping, Sequence
from multiprocessing.connection import wait
from typing import Any, Protocol, TypeVar

from truedoc.engine.queries import NO_ANSWER, key_of, query_named
from truedoc.queries.project import Query
from truedoc.text import Unreadable
from truedoc.workspace.exchange import Exchange

T = TypeVar("T")

_CLAIM, _SWEEP = "?", "*"
_WORTH_SHARING_S = 0.002
"""An answer that took less is as quick to work out again as to pass on."""
_POLL_S = 0.002
_BATCHES_IN_A_SWEEP = 100


class Answerer(Protocol):
    """What a team needs of its own process's project."""

    def ask(self, query: Query, arguments: tuple[Hashable, ...]) -> Any: ...

    def knows(self, query: Query, arguments: tuple[Hashable, ...]) -> bool: ...


class Team:
    def __init__(self, exchange: Exchange, promised: Mapping[str, int], *, member: int = 0, members: int = 1) -> None:
        """`promised` has the keys that the scout works on, each with its sentinel. Member 0 is the main process."""
        self.exchange = exchange
        self.promised = promised
        self.member = member
        self.members = members
        self._claims: set[str] = set()
        self._is_wanted: dict[str, bool] = {}
        """For the key of each answer that this process has claimed, whether another one needs it."""
        self._sweeps_seen = [0] * members
        """How many sweeps each member has called so far."""

    def borrow(self, key: str) -> Any:
        """Another process's answer, or `NO_ANSWER`."""
        if key in self.promised:
            shared = self.wait_for(key, self.promised[key])
        else:
            shared = self.exchange.fetch(key, is_awaited=self.members > 1)
        return pickle.loads(shared) if shared else NO_ANSWER

    def wait_for(self, key: str, sentinel: int) -> bytes | None:
        """What a process publishes under a key; None if it ends without doing so."""
        while (shared := self.exchange.fetch(key)) is None:
            if wait([sentinel], _POLL_S):
                return self.exchange.fetch(key)
        return shared

    def offer(self, key: str, value: Any, seconds: float) -> None:
        """Pass an answer on, if the others count on it or it was costly."""
        if self.members == 1:
            return
        if key in self._is_wanted:
            if self._is_wanted[key]:
                self.publish(key, value, can_wait=True)
        elif seconds > _WORTH_SHARING_S:
            self.publish(key, value)

    def publish(self, key: str, value: Any, *, can_wait: bool = False) -> None:
        # Whoever needs a value that is too deep to pickle works it out again.
        with contextlib.suppress(RecursionError):
            self.exchange.publish(key, pickle.dumps(value, pickle.HIGHEST_PROTOCOL), can_wait=can_wait)

    def take(self, project: Answerer, query: Query, batch: Sequence[tuple[str, ...]], *, shares: bool) -> None:
        """Answer a stored query for each of these arguments, unless another process has claimed the same batch."""
        claim = _CLAIM + key_of(query, (*batch[0], *batch[-1]))
        if claim in self._claims or self.exchange.fetch(claim) is not None:
            return
        self.exchange.publish(claim)
        self._claims.add(claim)
        for arguments in batch:
            self._is_wanted[key_of(query, arguments)] = shares
            with contextlib.suppress(Unreadable):
                project.ask(query, arguments)

    def in_turn(self, items: Sequence[T]) -> list[T]:
        """The items in the order for this process.

        Pairs of processes start from the two ends of a stretch, and meet.
        """
        pairs = (self.members + 1) // 2
        pair, side = divmod(self.member, 2)
        if side == 0:
            start = pair * len(items) // pairs
            return [*items[start:], *items[:start]]
        end = (pair + 1) * len(items) // pairs
        return [*items[end:], *items[:end]][::-1]

    def sweep(self, project: Answerer, query: Query, names: Sequence[str]) -> None:
        """Call on the others to help answer a stored query for each of these names."""
        if self.members == 1:
            return
        missing = [name for name in names if not project.knows(query, (name,))]
        if len(missing) > 1:
            self._sweeps_seen[self.member] += 1
            self.publish(_sweep_key(self.member, self._sweeps_seen[self.member]), (query.name, missing))
            self._take_part(project, query, missing)

    def join_sweeps(self, project: Answerer) -> None:
        """Help with the sweeps that others have called since the last look."""
        for query, names in self._new_sweeps():
            # Whoever needs an answer meets its error too, and reports it against the right file.
            with contextlib.suppress(Exception):
                self._take_part(project, query, names)

    def _take_part(self, project: Answerer, query: Query, names: Sequence[str]) -> None:
        size = 1 + len(names) // _BATCHES_IN_A_SWEEP
        for start in self.in_turn(range(0, len(names), size)):
            self.take(project, query, [(name,) for name in names[start : start + size]], shares=True)
        self.exchange.flush()

    def _new_sweeps(self) -> Iterator[tuple[Query, list[str]]]:
        for member in range(self.members):
            while called := self.exchange.fetch(_sweep_key(member, self._sweeps_seen[member] + 1)):
                self._sweeps_seen[member] += 1
                name, names = pickle.loads(called)
                yield query_named(name), names


def _sweep_key(member: int, count: int) -> str:
    return f"{_SWEEP}{member} {count}"

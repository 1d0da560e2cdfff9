"""One process's view of the others in its run: who does what, and the stored answers that they pass to each other."""

from __future__ import annotations

import contextlib
import copyreg
import io
import pickle
from collections.abc import Callable, Iterator, Mapping, Sequence
from multiprocessing.connection import wait
from typing import TYPE_CHECKING, Any, TypeVar

from truedoc.engine.queries import NO_ANSWER, key_of, query_named
from truedoc.queries.project import Query
from truedoc.text import Unreadable
from truedoc.workspace.exchange import Exchange

if TYPE_CHECKING:
    from truedoc.engine.project import AnsweringProject

T = TypeVar("T")

_CLAIM, _SWEEP = "?", "*"
_WORTH_SHARING_S = 0.002
_POLL_S = 0.002
_BATCHES = 100


class _Reducers(dict[type, Callable[[Any], Any]]):
    """Pickles named tuples, which most answers are made of, a third faster than usual."""

    def __missing__(self, kind: type) -> Callable[[Any], Any]:
        if not (issubclass(kind, tuple) and hasattr(kind, "_fields")):
            raise KeyError(kind)
        return self.setdefault(kind, lambda parts: (tuple.__new__, (kind, tuple(parts))))


_REDUCERS = _Reducers(copyreg.dispatch_table)


def pickled(value: Any) -> bytes:
    pickler = pickle.Pickler(written := io.BytesIO(), pickle.HIGHEST_PROTOCOL)
    pickler.dispatch_table = _REDUCERS
    pickler.dump(value)
    return written.getvalue()


class Team:
    def __init__(self, exchange: Exchange, promised: Mapping[str, int], member: int = 0, members: int = 1) -> None:
        """`promised` has the keys that a process is already at work on, each with that process's sentinel."""
        self.exchange = exchange
        self.promised = promised
        self.member = member
        self.members = members
        self._taken: dict[str, bool] = {}
        """What this process has claimed, with whether another needs the answer."""
        self._sweeps_seen = [0] * members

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
        if self.members > 1 and self._taken.get(key, seconds > _WORTH_SHARING_S):
            self.publish(key, value, can_wait=key in self._taken)

    def publish(self, key: str, value: Any, *, can_wait: bool = False) -> None:
        with contextlib.suppress(RecursionError):
            self.exchange.publish(key, pickled(value), can_wait=can_wait)

    def take(self, project: AnsweringProject, query: Query, batch: Sequence[tuple[str, ...]], *, shares: bool) -> None:
        """Work out stored answers, unless another process has set about them."""
        claim = _CLAIM + key_of(query, (*batch[0], *batch[-1]))
        if claim in self._taken or self.exchange.fetch(claim) is not None:
            return
        self.exchange.publish(claim)
        self._taken[claim] = True
        for arguments in batch:
            self._taken[key_of(query, arguments)] = shares
            with contextlib.suppress(Unreadable):
                project.ask(query, arguments)

    def in_turn(self, items: Sequence[T]) -> list[T]:
        """This process's order. Pairs of processes start from the two ends of a stretch, and meet."""
        pairs = (self.members + 1) // 2
        start = (self.member // 2 + self.member % 2) * len(items) // pairs
        order = [*items[start:], *items[:start]]
        return order[::-1] if self.member % 2 else order

    def sweep(self, project: AnsweringProject, query: Query, names: Sequence[str]) -> None:
        """Call on the others to help answer a stored query for each of these names."""
        if self.members > 1 and len(missing := [name for name in names if not project.knows(query, (name,))]) > 1:
            self._sweeps_seen[self.member] += 1
            self.publish(f"{_SWEEP}{self.member} {self._sweeps_seen[self.member]}", (query.name, missing))
            self._take_part(project, query, missing)

    def join_sweeps(self, project: AnsweringProject) -> None:
        for query, names in self._new_sweeps():
            # Whoever needs an answer meets its error too, and reports it against the right file.
            with contextlib.suppress(Exception):
                self._take_part(project, query, names)

    def _take_part(self, project: AnsweringProject, query: Query, names: Sequence[str]) -> None:
        size = 1 + len(names) // _BATCHES
        for start in self.in_turn(range(0, len(names), size)):
            self.take(project, query, [(name,) for name in names[start : start + size]], shares=True)
        self.exchange.flush()

    def _new_sweeps(self) -> Iterator[tuple[Query, list[str]]]:
        for member in range(self.members):
            while called := self.exchange.fetch(f"{_SWEEP}{member} {self._sweeps_seen[member] + 1}"):
                self._sweeps_seen[member] += 1
                name, names = pickle.loads(called)
                yield query_named(name), names

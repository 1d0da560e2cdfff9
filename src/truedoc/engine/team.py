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
from truedoc.model.project import Query
from truedoc.text import Unreadable
from truedoc.workspace.exchange import Exchange

if TYPE_CHECKING:
    from truedoc.engine.project import AnsweringProject

T = TypeVar("T")

_CLAIM, _SWEEP = "?", "*"
_WORTH_SHARING_S = 0.002
_POLL_S = 0.002


class _Reducers(dict[type, Callable[[Any], Any]]):
    """Pickles named tuples, which most answers are made of, in a third of the usual time."""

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
        self._claimed: dict[str, bool] = {}
        """With whether another process needs the answer."""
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
        """Pass an answer on, if it was costly or the others count on it."""
        if self.members > 1 and self._claimed.get(key, seconds > _WORTH_SHARING_S):
            self.publish(key, value)

    def publish(self, key: str, value: Any) -> None:
        with contextlib.suppress(RecursionError):
            self.exchange.publish(key, pickled(value))

    def take(self, project: AnsweringProject, query: Query, arguments: tuple[str, ...], *, shares: bool = True) -> None:
        """Work out a stored answer, unless another process has set about it."""
        key = key_of(query, arguments)
        if key not in self._claimed and self.exchange.fetch(_CLAIM + key) is None:
            self._claimed[key] = shares
            self.exchange.publish(_CLAIM + key)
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
            for name in self.in_turn(missing):
                self.take(project, query, (name,))

    def join_sweeps(self, project: AnsweringProject) -> None:
        for query, names in self._new_sweeps():
            for name in self.in_turn(names):
                # Whoever needs the answer meets its error too, and reports it against the right file.
                with contextlib.suppress(Exception):
                    self.take(project, query, (name,))

    def _new_sweeps(self) -> Iterator[tuple[Query, list[str]]]:
        for member in range(self.members):
            while called := self.exchange.fetch(f"{_SWEEP}{member} {self._sweeps_seen[member] + 1}"):
                self._sweeps_seen[member] += 1
                name, names = pickle.loads(called)
                yield query_named(name), names

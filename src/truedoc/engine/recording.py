"""A `Project` that records what each answer rested on, and reuses an earlier run's answers while that is unchanged."""

from __future__ import annotations

import os
from collections.abc import Hashable
from typing import Any

from truedoc.config.schema import Config
from truedoc.engine.graph import GROUP, Fact, Graph, Input, Learned, Past
from truedoc.engine.inputs import SEPARATOR, Inputs, digest
from truedoc.engine.project import UNDER_WAY, AnsweringProject
from truedoc.engine.queries import NO_ANSWER, decode_answer, encode_answer, key_of, query_named
from truedoc.queries.project import Query
from truedoc.text import Unreadable
from truedoc.workspace.tree import FileTree

_Keys = tuple[str, ...]
"""Keys of inputs and facts, in the order in which they were first asked for."""

_MOST_KEYS_PASSED_ON = 12
"""A query that isn't stored hands more lookups than this to its callers as one group, which keeps the graph small."""


class RecordingProject(AnsweringProject):
    """Only inputs and stored queries have keys. Any other query passes on what it rested on to whoever asks it."""

    def __init__(self, tree: FileTree | Inputs, config: Config) -> None:
        super().__init__(tree, config)
        self.past = Past(Graph.empty())
        self._lookups: list[str] = []
        """What the innermost query under way has asked for so far."""
        self._asked_inputs: dict[str, str] = {}
        """Each key by itself, so that all who rest on an input share one string."""
        self._computed: dict[str, tuple[Query, Any, _Keys]] = {}
        """The stored answers that this process worked out, each with what it rested on."""
        self._borrowed: set[str] = set()
        """The keys of those that another process worked out. Only that one knows what they rested on."""
        self._facts: dict[str, Fact] = {}
        """The groups, and those of `_computed` that have been encoded so far."""
        self._decoded: dict[tuple[str, str], Any] = {}
        """Recalled answers by query name and digest, so that equal ones are decoded once."""
        self._outdated: dict[str, Any] = {}
        """The earlier answers of the changed facts that focused ones rest on."""
        self._from_workers: list[Learned] = []

    def ask(self, query: Query, arguments: tuple[Hashable, ...]) -> Any:
        answer = self._answers[query.name].get(arguments, UNDER_WAY)
        value, rests_on = self._settle(query, arguments) if answer is UNDER_WAY else answer
        self._lookups += rests_on
        if type(value) is Unreadable:
            raise value.with_traceback(None)
        return value

    def _answer(self, query: Query, arguments: tuple[Hashable, ...]) -> tuple[Any, _Keys]:
        """The value, and the keys that whoever asks for it comes to rest on."""
        if not query.stored:
            value, lookups = self._observed(query, arguments)
            return value, lookups if len(lookups) <= _MOST_KEYS_PASSED_ON else (self._group(lookups),)
        key = key_of(query, arguments)
        value = self._recall(query, key)
        if value is NO_ANSWER:
            team = None if query.focus else self.team
            value = self._shared_value(team, query, arguments) if team else self._value(query, arguments)
            if key not in self._computed:
                self._borrowed.add(key)
        return value, (key,)

    def _value(self, query: Query, arguments: tuple[Hashable, ...]) -> Any:
        value, lookups = self._observed(query, arguments)
        self._computed[key_of(query, arguments)] = (query, value, lookups)
        return value

    def _observed(self, query: Query, arguments: tuple[Hashable, ...]) -> tuple[Any, _Keys]:
        """Run a query, and return its value with the keys of all that it asked for."""
        lookups: list[str] = []
        outer, self._lookups = self._lookups, lookups
        try:
            return AnsweringProject._value(self, query, arguments), tuple(dict.fromkeys(lookups)) if lookups else ()
        except BaseException:
            # A caller that catches the error rests on whatever led to it.
            outer += lookups
            raise
        finally:
            self._lookups = outer

    def _input(self, key: str) -> Any:
        self._lookups.append(self._asked_inputs.setdefault(key, key))
        return self.inputs.answer(key)

    @property
    def base(self) -> AnsweringProject | None:
        self._lookups.append(self._asked_inputs.setdefault("base", "base"))
        return self._base

    def _group(self, lookups: _Keys) -> str:
        key = GROUP + digest("\n".join(lookups))
        self._facts[key] = Fact("", lookups, b"")
        return key

    def _recall(self, query: Query, key: str) -> Any:
        """The earlier run's answer if it still holds and is undamaged, or else `NO_ANSWER`."""
        fact = self.past.recall(key, self)
        if fact is None or digest(fact.value) != fact.digest:
            return NO_ANSWER
        known = (query.name, fact.digest)
        if known not in self._decoded:
            self._decoded[known] = _decoded_or_not(query, fact.value)
        return self._decoded[known]

    def digest_now(self, key: str) -> str | None:
        name, *arguments = key.split(SEPARATOR)
        # The query under way didn't ask for this, and must not come to rest on it.
        outer, self._lookups = self._lookups, []
        try:
            self.ask(query_named(name), tuple(arguments))
        except Unreadable:
            pass
        except Exception:  # the question may make no sense any more; whoever still asks it meets the error
            return None
        finally:
            self._lookups = outer
        return self._fact(key).digest if key in self._computed else None

    def is_focused(self, key: str) -> bool:
        return not key.startswith(GROUP) and query_named(key.partition(SEPARATOR)[0]).focus is not None

    def is_untouched(self, key: str, changed: str, old_value: bytes | memoryview) -> bool:
        asked, _, name = key.partition(SEPARATOR)
        focus = query_named(asked).focus
        if focus is None or changed not in self._computed:
            return False
        source, new, _ = self._computed[changed]
        if changed not in self._outdated:
            self._outdated[changed] = _decoded_or_not(source, bytes(old_value))
        old = self._outdated[changed]
        is_plain = old is not NO_ANSWER and Unreadable not in (type(old), type(new))
        return source.name == focus.source and is_plain and not focus.is_touched(name, old, new)

    def _fact(self, key: str) -> Fact:
        if key not in self._facts:
            query, value, lookups = self._computed[key]
            try:
                encoded = encode_answer(query, value)
                self._facts[key] = Fact(digest(encoded), lookups, encoded)
            except (TypeError, ValueError, RecursionError):
                # It is never recalled, and what rests on it holds only while its own grounds do.
                self._facts[key] = Fact(os.urandom(8).hex(), lookups, b"")
        return self._facts[key]

    def knows(self, query: Query, arguments: tuple[Hashable, ...]) -> bool:
        return super().knows(query, arguments) or self.past.holds(key_of(query, arguments), self)

    def stored_answers(self) -> list[tuple[Query, Any]]:
        """The answers to stored queries that were worked out here."""
        return [(query, value) for query, value, _ in self._computed.values()]

    def learned(self) -> Learned:
        """The inputs that this process looked at, and the facts that it worked out."""
        for key in self._computed:
            self._fact(key)
        inputs = {key: Input(self.inputs.token(key), self.inputs.stamp(key)) for key in self._asked_inputs}
        return Learned(inputs, self._facts)

    def take_over(self, learned: Learned, cleared: set[int]) -> None:
        """Keep what a worker process learned, and which earlier answers it found to hold, for the graph."""
        self.past.clear(cleared)
        self._from_workers.append(learned)

    def graph(self) -> Graph:
        """The record of this project's lookups, with what still holds of the earlier ones."""
        accounted = {key for learned in self._from_workers for key in learned.facts}
        if not self._borrowed <= accounted:  # a worker died before it told what its answers rested on
            return Graph.empty()
        return self.past.merged([self.learned(), *self._from_workers])

    def refreshed(self, inputs: Inputs) -> RecordingProject:
        """A project over another state of the files, which reuses every stored answer whose grounds are unchanged."""
        graph = self.graph()
        project = RecordingProject(inputs, self.config)
        project.past = Past(graph, inputs.changed(*graph.inputs))
        fresh = {(query.name, self._facts[key].digest): value for key, (query, value, _) in self._computed.items()}
        current = set(graph.facts.digests)
        project._decoded = {known: value for known, value in (self._decoded | fresh).items() if known[1] in current}
        return project


def _decoded_or_not(query: Query, encoded: bytes) -> Any:
    try:
        return decode_answer(query, encoded)
    except (TypeError, ValueError, RecursionError):
        return NO_ANSWER

"""The `Project` that rules see: it answers lazily, remembers, and records what each answer rested on."""

from __future__ import annotations

import contextlib
import os
import pickle
import posixpath
import time
from collections.abc import Hashable
from typing import Any, cast

from truedoc.config.schema import Config
from truedoc.engine.graph import GROUP, Fact, Graph, Input, Learned, Past
from truedoc.engine.inputs import SEPARATOR, Inputs, digest
from truedoc.engine.queries import decode_answer, encode_answer, provider, query_named, query_of
from truedoc.model.blocks import Block
from truedoc.model.claims import Code
from truedoc.model.document import Document, documents
from truedoc.model.project import Kind, Query
from truedoc.text import Misencoded, Source, Unreadable
from truedoc.workspace.exchange import Exchange
from truedoc.workspace.tree import FileTree, is_ignored

_Keys = dict[str, None]
"""Keys of inputs and facts, in the order in which they were first asked for."""

_MOST_KEYS_PASSED_ON = 12
_WORTH_SHARING_S = 0.002
_PARTS_OF_A_PAGE = (Document, Block, Code)
_NOT_RECALLED = object()


class RecordingProject:
    """Only inputs and stored queries have keys. Any other query passes on what it rested on to whoever asks it."""

    def __init__(self, tree: FileTree | Inputs, config: Config) -> None:
        self.config = config
        self.inputs = tree if isinstance(tree, Inputs) else Inputs(tree)
        self.past = Past(Graph.empty())
        self.exchange: Exchange | None = None
        self._shared: set[str] = set()
        self._borrowed: set[str] = set()
        self._base: RecordingProject | None = None
        self._changed_files: tuple[str, ...] = ()
        self._answers: dict[tuple[str, tuple[Hashable, ...]], tuple[Any, _Keys]] = {}
        self._open: set[tuple[str, tuple[Hashable, ...]]] = set()
        self._about_pages: list[tuple[str, tuple[Hashable, ...]]] = []
        self._lookups: _Keys = {}
        self._asked_inputs: _Keys = {}
        self._computed: dict[str, tuple[Query, Any, _Keys]] = {}
        self._facts: dict[str, Fact] = {}
        self._decoded: dict[tuple[str, str], Any] = {}
        self._from_workers: list[Learned] = []
        # A cycle leaves the freeing of all this to the collector, which a process about to exit never runs.
        self._itself = self

    def compare_with(self, base: RecordingProject, changed_files: tuple[str, ...]) -> None:
        """Give the project its base. Its inputs must have been made with `has_base`."""
        self._base, self._changed_files = base, changed_files

    def ask(self, query: Query, arguments: tuple[Hashable, ...]) -> Any:
        question = (query.name, arguments)
        answer = self._answers.get(question)
        if answer is None:
            answer = self._answers[question] = self._answer(query, arguments)
            if arguments and isinstance(arguments[0], _PARTS_OF_A_PAGE):
                self._about_pages.append(question)
        value, rests_on = answer
        self._lookups.update(rests_on)
        if type(value) is Unreadable:
            raise value.with_traceback(None)
        return value

    def _answer(self, query: Query, arguments: tuple[Hashable, ...]) -> tuple[Any, _Keys]:
        if not query.stored:
            value, lookups = self._compute(query, arguments)
            return value, lookups if len(lookups) <= _MOST_KEYS_PASSED_ON else {self._group(lookups): None}
        key = key_of(query, arguments)
        value = self._recall(query, key)
        if value is _NOT_RECALLED and self.exchange and (shared := self.exchange.fetch(key)):
            value = pickle.loads(shared)
            self._borrowed.add(key)
        if value is _NOT_RECALLED:
            started = time.perf_counter()
            value, lookups = self._compute(query, arguments)
            self._computed[key] = (query, value, lookups)
            if time.perf_counter() - started > _WORTH_SHARING_S:
                self.share(key, value)
        return value, {key: None}

    def share(self, key: str, value: Any) -> None:
        """Spare the run's other processes from working out a stored answer."""
        if self.exchange and key in self._computed and key not in self._shared:
            self._shared.add(key)
            with contextlib.suppress(RecursionError):
                self.exchange.publish(key, pickle.dumps(value, pickle.HIGHEST_PROTOCOL))

    def _compute(self, query: Query, arguments: tuple[Hashable, ...]) -> tuple[Any, _Keys]:
        question = (query.name, arguments)
        if question in self._open:
            raise RuntimeError(f"the query {question} depends on itself")
        self._open.add(question)
        lookups: _Keys = {}
        outer, self._lookups = self._lookups, lookups
        try:
            return provider(query)(self, *arguments), lookups
        except Unreadable as refusal:
            return Unreadable(str(refusal), refusal.line), lookups
        except BaseException:
            outer.update(lookups)
            raise
        finally:
            self._lookups = outer
            self._open.discard(question)

    def _group(self, lookups: _Keys) -> str:
        key = GROUP + digest("\n".join(lookups))
        self._facts[key] = Fact("", tuple(lookups), b"")
        return key

    def _recall(self, query: Query, key: str) -> Any:
        fact = self.past.recall(key, self._digest_now)
        if fact is None or digest(fact.value) != fact.digest:
            return _NOT_RECALLED
        known = (query.name, fact.digest)
        try:
            if known not in self._decoded:
                self._decoded[known] = decode_answer(query, fact.value)
        except (TypeError, ValueError, RecursionError):
            return _NOT_RECALLED
        return self._decoded[known]

    def _digest_now(self, key: str) -> str | None:
        name, *arguments = key.split(SEPARATOR)
        outer, self._lookups = self._lookups, {}
        try:
            self.ask(query_named(name), tuple(arguments))
        except Unreadable:
            pass
        except Exception:  # the question may make no sense any more; whoever still asks it meets the error
            return None
        finally:
            self._lookups = outer
        return self._fact(key).digest if key in self._computed else None

    def _fact(self, key: str) -> Fact:
        if key not in self._facts:
            query, value, lookups = self._computed[key]
            try:
                encoded = encode_answer(query, value)
                self._facts[key] = Fact(digest(encoded), tuple(lookups), encoded)
            except (TypeError, ValueError, RecursionError):
                # It is never recalled, and what rests on it holds only while its own grounds do.
                self._facts[key] = Fact(os.urandom(8).hex(), tuple(lookups), b"")
        return self._facts[key]

    def knows(self, key: str) -> bool:
        """Whether an earlier run's answer to a stored query still holds."""
        return self.past.holds(key, self._digest_now)

    def forget_page(self, path: str) -> None:
        """Free a checked file's documents and all that was concluded from documents. They are most of the memory."""
        for question in (*self._about_pages, (query_of(documents).name, (path,))):
            self._answers.pop(question, None)
        self._about_pages.clear()

    def stored_answers(self) -> list[tuple[Query, Any]]:
        """The answers to stored queries that were worked out here."""
        return [(query, value) for query, value, _ in self._computed.values()]

    def learned(self) -> Learned:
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

    def refreshed(self, tree: FileTree) -> RecordingProject:
        """A project over another state of the files, which reuses every stored answer whose grounds are unchanged."""
        graph = self.graph()
        project = RecordingProject(tree, self.config)
        project.past = Past(graph, project.inputs.changed(*graph.inputs))
        fresh = {(query.name, self._facts[key].digest): value for key, (query, value, _) in self._computed.items()}
        current = set(graph.facts.digests)
        project._decoded = {known: value for known, value in (self._decoded | fresh).items() if known[1] in current}
        return project

    def _input(self, key: str) -> Any:
        self._lookups[key] = self._asked_inputs[key] = None
        return self.inputs.answer(key)

    @property
    def base(self) -> RecordingProject | None:
        self._lookups["base"] = self._asked_inputs["base"] = None
        return self._base

    def changed_files(self) -> tuple[str, ...]:
        return self._changed_files if self.base else ()

    def files(self) -> tuple[str, ...]:
        return cast("tuple[str, ...]", self._input("files"))

    def kind(self, path: str) -> Kind | None:
        return cast("Kind | None", self._input("kind\0" + _normal(path)))

    def listing(self, folder: str) -> tuple[str, ...]:
        return cast("tuple[str, ...]", self._input("listing\0" + _normal(folder)))

    def real_path(self, path: str) -> str | None:
        return cast("str | None", self._input("real_path\0" + _normal(path)))

    def git(self, command: str, *arguments: str) -> str | None:
        return cast("str | None", self._input(SEPARATOR.join(("git", command, *arguments))))

    def read(self, path: str) -> Source:
        source: Source | Unreadable = self._input("read\0" + _normal(path))
        if isinstance(source, Unreadable):
            raise source.with_traceback(None)
        return source

    def source(self, path: str) -> Source | None:
        source = self._input("read\0" + _normal(path))
        if isinstance(source, Misencoded):
            return source.approximation
        return source if isinstance(source, Source) else None

    def is_ignored(self, path: str) -> bool:
        # A missing path may stand for a folder, which a pattern such as `build/` would cover.
        names = [_normal(path)] if self.kind(path) == "file" else [_normal(path), _normal(path) + "/"]
        return any(is_ignored(name, self._ignore_patterns) for name in names)

    def _ignore_patterns(self, folder: str) -> tuple[str, ...]:
        source = self.source(posixpath.join(folder, ".gitignore"))
        return tuple(source.text.split("\n")) if source else ()

    def remotes(self) -> tuple[str, ...]:
        listed = self.git("config", "--local", "--no-includes", "--get-regexp", r"^remote\..*\.url$") or ""
        return tuple(line.partition(" ")[2] for line in listed.split("\n") if line)


def key_of(query: Query, arguments: tuple[Hashable, ...]) -> str:
    return SEPARATOR.join((query.name, *cast("tuple[str, ...]", arguments)))


def _normal(path: str) -> str:
    if "./" not in path and "//" not in path and not path.endswith((".", "/")):
        return path
    path = posixpath.normpath(path)
    return "" if path == "." else path

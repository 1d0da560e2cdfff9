"""The `Project` that rules see: it answers lazily, remembers, and records what each answer rested on."""

from __future__ import annotations

import importlib
import posixpath
from collections.abc import Callable, Hashable
from functools import cache
from typing import Any, NamedTuple, cast

from truedoc.config.schema import Config
from truedoc.model.project import Kind, Query
from truedoc.text import Source, Unreadable, decode
from truedoc.workspace.tree import FileTree, is_ignored

Key = tuple[str, tuple[Hashable, ...]]
"""A query's name, or that of a method of the file tree, with its arguments."""


class Answer(NamedTuple):
    value: Any
    refusal: Unreadable | None
    lookups: tuple[Key, ...]
    """What it asked, in order."""


class RecordingProject:
    def __init__(self, tree: FileTree, config: Config, base: RecordingProject | None = None) -> None:
        self.tree = tree
        self.config = config
        self.base = base
        self.answers: dict[Key, Answer] = {}
        self._lookups: dict[Key, None] = {}
        self._open: set[Key] = set()

    def ask(self, query: Query, arguments: tuple[Hashable, ...]) -> Any:
        key = (query.name, arguments)
        self._lookups[key] = None
        answer = self.answers.get(key) or self._compute(key, lambda: _provider(query)(self, *arguments))
        if answer.refusal:
            raise answer.refusal.with_traceback(None)
        return answer.value

    def _compute(self, key: Key, function: Callable[[], Any]) -> Answer:
        if key in self._open:
            raise RuntimeError(f"the query {key} depends on itself")
        self._open.add(key)
        outer, self._lookups = self._lookups, {}
        try:
            answer = Answer(function(), None, tuple(self._lookups))
        except Unreadable as refusal:
            answer = Answer(None, refusal, tuple(self._lookups))
        finally:
            self._lookups = outer
            self._open.discard(key)
        self.answers[key] = answer
        return answer

    def _input(self, name: str, function: Callable[..., Any], *arguments: str) -> Answer:
        key = (name, arguments)
        self._lookups[key] = None
        return self.answers.get(key) or self._compute(key, lambda: function(*arguments))

    def files(self) -> tuple[str, ...]:
        return cast("tuple[str, ...]", self._input("files", self.tree.files).value)

    def kind(self, path: str) -> Kind | None:
        return cast("Kind | None", self._input("kind", self.tree.kind, _normal(path)).value)

    def listing(self, folder: str) -> tuple[str, ...]:
        return cast("tuple[str, ...]", self._input("listing", self.tree.listing, _normal(folder)).value)

    def real_path(self, path: str) -> str | None:
        return cast("str | None", self._input("real_path", self.tree.real_path, _normal(path)).value)

    def git(self, command: str, *arguments: str) -> str | None:
        return cast("str | None", self._input("git", self.tree.git, command, *arguments).value)

    def read(self, path: str) -> Source:
        answer = self._input("read", self._decoded, _normal(path))
        if answer.refusal:
            raise answer.refusal.with_traceback(None)
        return cast("Source", answer.value)

    def source(self, path: str) -> Source | None:
        return cast("Source | None", self._input("read", self._decoded, _normal(path)).value)

    def _decoded(self, path: str) -> Source:
        return Source(path, decode(path, self.tree.read_bytes(path)).text)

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


def _normal(path: str) -> str:
    if "./" not in path and "//" not in path and not path.endswith((".", "/")):
        return path
    path = posixpath.normpath(path)
    return "" if path == "." else path


@cache
def _provider(query: Query) -> Callable[..., Any]:
    if not query.declared:
        return query.function
    module, _, name = query.name.partition(":")
    topic = module.split(".")[2]
    provider: Callable[..., Any] = getattr(
        importlib.import_module("truedoc.readers" if topic == "document" else f"truedoc.indexers.{topic}"), name
    )
    return provider

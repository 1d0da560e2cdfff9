"""Loads the repository's JSON Schemas and follows references among them. Nothing is fetched."""

from __future__ import annotations

import json
import posixpath
from bisect import bisect_right
from collections.abc import Iterable
from typing import Any, NamedTuple
from urllib.parse import unquote

from truedoc.queries.project import Project
from truedoc.text import Location, Source
from truedoc.text.regex import regex

_KEY = regex(r"(?:\"([^\"\n]{1,100})\"|(?<![\w$-])([\w$-]{1,100}))[ \t]*:")


class Part(NamedTuple):
    """A schema, or a schema within one."""

    path: str
    pointer: tuple[str, ...]
    schema: Any

    def at(self, *steps: str | int) -> Part:
        schema = self.schema
        for step in steps:
            schema = schema[step]
        return Part(self.path, (*self.pointer, *map(str, steps)), schema)

    def get(self, keyword: str) -> Any:
        return self.schema.get(keyword) if isinstance(self.schema, dict) else None

    def each(self, keyword: str) -> dict[str, Part]:
        """The parts in a keyword's mapping or list."""
        held = self.get(keyword)
        if not isinstance(held, (list, dict)):
            return {}
        steps = range(len(held)) if isinstance(held, list) else held
        return {str(step): self.at(keyword, step) for step in steps}

    @property
    def id(self) -> str:
        return f"{self.path}#/{'/'.join(self.pointer)}" if self.pointer else self.path


class SchemaFiles:
    def __init__(self, project: Project, paths: Iterable[str]) -> None:
        self._sources = {path: source for path in paths if (source := project.source(path))}
        loaded = ((path, _load(source)) for path, source in self._sources.items())
        self.roots = {path: Part(path, (), schema) for path, schema in loaded if isinstance(schema, dict)}
        self._by_id = {str(root.get("$id") or root.get("id")).rstrip("#"): root for root in self.roots.values()}
        self._offsets: dict[str, dict[str, list[tuple[int, int]]]] = {}

    def resolve(self, origin: Part, reference: str) -> Part | None:
        address, _, pointer = reference.partition("#")
        own_id = str(self.roots[origin.path].get("$id") or "")
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(origin.path), address)) if address else origin.path
        part = self._by_id.get(address) if address else None
        part = part or self.roots.get(beside) or self._by_id.get(f"{own_id.rpartition('/')[0]}/{address}")
        if part is None or (pointer and not pointer.startswith("/")):
            return None
        try:
            for step in unquote(pointer).split("/")[1:]:
                part = part.at(
                    int(step) if isinstance(part.schema, list) else step.replace("~1", "/").replace("~0", "~")
                )
        except (LookupError, ValueError, TypeError):
            return None
        return part

    def location(self, part: Part) -> Location:
        """The first place where the pointer's keys follow one another, since the parsers keep no positions."""
        source = self._sources[part.path]
        if part.path not in self._offsets:
            spans = self._offsets[part.path] = {}
            for match in _KEY.finditer(source.text):
                spans.setdefault(match[match.lastindex or 0], []).append(match.span(match.lastindex or 0))
        span = (0, 0)
        for step in part.pointer:
            candidates = self._offsets[part.path].get(step, [])
            index = bisect_right(candidates, span)
            span = candidates[index] if index < len(candidates) else span
        return source.location(*span)


def _load(source: Source) -> Any:
    try:
        if source.path.endswith(".json"):
            return json.loads(source.text, parse_constant=str)
        from truedoc.syntax.data.yaml_nodes import plain_data

        # Aliases stay shared, so a document that would expand hugely costs nothing.
        return plain_data(source.text)
    except (ValueError, LookupError, RecursionError):
        return None

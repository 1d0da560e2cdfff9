"""Reads `docs.json` or the older `mint.json`, with the files that its `$ref`s pull in."""

from __future__ import annotations

import posixpath
from typing import Any, NamedTuple

from truedoc.generators.base.config import mappings_in
from truedoc.queries.project import Project, query
from truedoc.syntax.settings_files import json_file
from truedoc.syntax.values import Written, repository_path
from truedoc.text.regex import regex

_MAX_DEPTH = 60
_MAX_REFERENCES = 2_000
_ENDPOINT = regex(r"(?i)(?:\S+\s+)?(?:get|put|post|delete|options|head|patch|trace|query|webhook|mutation)\s+\S")


class Config(NamedTuple):
    values: dict[str, Any] | None
    """None where the file can't be read."""
    references: tuple[tuple[Written, str], ...] = ()
    """Each `$ref`, with the folder that it starts from."""
    is_whole: bool = False
    """Every `$ref` was followed."""


@query
def read_config(project: Project, path: str) -> Config:
    resolver = _Resolver(project)
    values = resolver.resolved(json_file(project, path), (path,), depth=0)
    if not isinstance(values, dict):
        return Config(None)
    return Config(values, tuple(resolver.references), resolver.is_whole)


class _Resolver:
    def __init__(self, project: Project) -> None:
        self._project = project
        self.references: list[tuple[Written, str]] = []
        self.is_whole = True

    def resolved(self, value: Any, files: tuple[str, ...], depth: int) -> Any:
        """The value with each `$ref` replaced. `files` are those being read, the innermost last."""
        if depth > _MAX_DEPTH:
            self.is_whole = False
            return None
        if isinstance(value, list):
            return [self.resolved(item, files, depth + 1) for item in value]
        if not isinstance(value, dict):
            return value
        own = {key: self.resolved(item, files, depth + 1) for key, item in value.items() if key != "$ref"}
        if not isinstance(reference := value.get("$ref"), Written):
            return own
        referred = self._referred(reference, files, depth)
        return referred | own if isinstance(referred, dict) else referred

    def _referred(self, reference: Written, files: tuple[str, ...], depth: int) -> Any:
        folder = posixpath.dirname(files[-1])
        self.references.append((reference, folder))
        path = repository_path(folder, reference)
        may_follow = path not in files and len(self.references) <= _MAX_REFERENCES
        value = json_file(self._project, path) if path and may_follow else None
        if path is None or value is None:
            self.is_whole = False
            return {}
        return self.resolved(value, (*files, path), depth + 1)


def listed_pages(values: dict[str, Any] | None) -> list[Written]:
    """The pages of the navigation, under tabs, versions, languages or any other division. Endpoints are left out."""
    entries: list[Any] = []
    for division in mappings_in((values or {}).get("navigation")):
        entries.append(division.get("root"))
        if isinstance(pages := division.get("pages"), list):
            entries += pages
    return [entry for entry in entries if isinstance(entry, Written) and not _ENDPOINT.match(entry)]

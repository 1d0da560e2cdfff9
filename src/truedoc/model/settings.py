"""The config keys that a project accepts. `analysis.settings` matches the docs against them."""

from __future__ import annotations

from typing import Any, Literal, NamedTuple

from truedoc.model.project import Project, ask_each, declared_fact
from truedoc.model.vocabulary import source_shards
from truedoc.text import Location

ENVIRONMENT = "environ"
"""The holder of environment variables in `Survey.reads`."""

DEFAULTS = ""
"""The holder of keys that stand in a table or module of defaults."""


class Key(NamedTuple):
    name: str
    location: Location
    defaults: tuple[str, ...] = ()
    """Python literals; several where alternatives differ, and `...` for one that is computed."""
    deprecation: str | None = None
    """What the schema or model says in deprecating it; may be empty."""
    holds: tuple[str, ...] = ()
    """The ids of the shapes that its value, or each item of its list, may have."""
    scalars: Any = True
    """A self-contained JSON Schema for the numbers, strings and booleans that it takes."""


class Shape(NamedTuple):
    """A mapping whose keys are declared together."""

    id: str
    name: str
    kind: Literal["schema", "model", "reads"]
    location: Location
    keys: dict[str, Key]
    others: Literal["rejected", "ignored", "welcome"]
    """What becomes of any other key."""
    values: tuple[str, ...] = ()
    """The ids of the shapes that the values of other keys may have."""
    is_config: bool = True
    """False for a model that nothing marks as configuration: it may be any kind of record."""


class ClassOutline(NamedTuple):
    """What a glance at a class shows, without parsing its module."""

    path: str
    name: str
    fields: tuple[str, ...]


class Survey(NamedTuple):
    classes: tuple[ClassOutline, ...]
    reads: dict[str, tuple[Key, ...]]
    """The string keys that the code reads, by the name of the variable or key that holds them."""
    schema_files: tuple[str, ...]


@declared_fact
def survey(project: Project, shard: str) -> Survey:
    """Where a shard of `model.vocabulary` declares or reads settings."""
    raise NotImplementedError


def core_surveys(project: Project) -> list[Survey]:
    shards = [shard.name for shard in source_shards(project) if shard.is_core]
    return list(ask_each(project, survey, shards).values())


@declared_fact
def schema_shapes(project: Project) -> dict[str, Shape]:
    """Every object in the repository's JSON Schemas, by id. A file's path is the id of its root."""
    raise NotImplementedError

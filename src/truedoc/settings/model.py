"""The config keys that a project accepts."""

from __future__ import annotations

from typing import Any, Literal, NamedTuple

from truedoc.text import Location

ENVIRONMENT = "environ"
"""The holder of environment variables in `Survey.reads`."""

DEFAULTS = ""
"""The holder of keys that stand in a table or module of defaults."""

SETTINGS_SUFFIXES = (".yaml", ".yml", ".toml", ".json", ".cfg", ".ini")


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
    kind: Literal["schema", "model", "table", "reads"]
    location: Location
    keys: dict[str, Key]
    others: Literal["rejected", "ignored", "welcome"]
    """What becomes of any other key."""
    values: tuple[str, ...] = ()
    """The ids of the shapes that the values of other keys may have."""
    is_config: bool = True
    """False for a model that nothing marks as configuration: it may be any kind of record."""
    keeps_others: bool = False
    """It only describes a plain dict, as a TypedDict does, so other keys stay there for whatever is handed it."""


class SurveyedClass(NamedTuple):
    """What a glance at a class shows, without parsing its module."""

    path: str
    name: str
    fields: tuple[str, ...]


class Survey(NamedTuple):
    classes: tuple[SurveyedClass, ...]
    reads: dict[str, tuple[Key, ...]]
    """The string keys that the code reads, by the name of the variable or key that holds them."""
    schema_files: tuple[str, ...]
    table_files: tuple[str, ...]
    """The modules that may declare settings one by one."""

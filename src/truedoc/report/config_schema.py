"""The JSON Schema of `truedoc.toml` and `[tool.truedoc]`, derived from the settings' own declarations."""

from __future__ import annotations

import json
import types
import typing
from typing import Any, Literal

from truedoc.config.schema import NO_SITE, REQUIRED, Config, settings_of
from truedoc.generators.catalogue import generator_names
from truedoc.rules.catalogue import selectable_names

Json = dict[str, Any]

_FILLED_STRING: Json = {"type": "string", "pattern": r"\S"}


def config_json_schema() -> str:
    """The text of `truedoc.schema.json`. It is draft 7, which every editor's TOML support reads."""
    schema = {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "truedoc",
        "description": "The settings of truedoc, in truedoc.toml or under [tool.truedoc] in pyproject.toml.",
        **_table(Config),
        "definitions": {"rule": {"description": "A rule, a family or `all`.", "enum": sorted(selectable_names())}},
    }
    return json.dumps(schema, indent=2) + "\n"


def _table(kind: Any) -> Json:
    properties, required = {}, []
    for _, name, value, manual, default, names_rules, names_generator in settings_of(kind):
        shape = {"enum": [*generator_names(), NO_SITE]} if names_generator else _value(value, names_rules=names_rules)
        properties[name] = {"description": manual, **shape}
        if default is REQUIRED:
            required.append(name)
        elif default is not None:
            properties[name]["default"] = default
    table = {"type": "object", "properties": properties, "additionalProperties": False}
    return {**table, "required": required} if required else table


def _value(kind: Any, *, names_rules: bool) -> Json:
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if origin in (types.UnionType, typing.Union):
        return _value(arguments[0], names_rules=names_rules)  # TOML has no null
    if origin is Literal:
        return {"enum": list(arguments)}
    if origin is tuple:
        return {"type": "array", "items": _value(arguments[0], names_rules=names_rules)}
    if origin is dict:
        return {"type": "object", "additionalProperties": _value(arguments[1], names_rules=names_rules)}
    if names_rules:
        return {"$ref": "#/definitions/rule"}
    return _FILLED_STRING if kind is str else _table(kind)

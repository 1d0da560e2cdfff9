"""Checks an example's scalar against what the key's declarations allow."""

from __future__ import annotations

import math
import re
from typing import Any, NoReturn

from truedoc.context.lexicon.values import NO_PLAIN_VALUE
from truedoc.context.stand_ins import has_stand_in
from truedoc.findings import Fix, Problem, Related
from truedoc.queries.project import Project
from truedoc.settings.grounds import value_grounds
from truedoc.settings.inference import held_shapes
from truedoc.settings.shapes import key_in, shapes_with
from truedoc.settings.uses import Use
from truedoc.text.excerpts import quoted
from truedoc.text.listing import in_backticks
from truedoc.text.suggest import did_you_mean, suggest

_MOST_NAMESAKES = 12


def rejected_value(project: Project, use: Use) -> Problem | None:
    if use.setting.value is None or any(key.scalars is True for key in use.keys):
        return None
    text, value = use.setting.value
    if value is None or (isinstance(value, float) and not math.isfinite(value)):
        return None
    readings: list[Any] = [value, text.text]
    if isinstance(value, str):
        if NO_PLAIN_VALUE.search(value) or has_stand_in(value):
            return None
        # YAML versions differ on what is a number, so a bare scalar may be read either way.
        readings += [float(value)] if re.fullmatch(r"[-+]?\d+(?:\.\d*)?e[-+]?\d{1,2}", text.text) else []
    is_lenient = isinstance(value, (bool, str)) or use.shapes[0].kind == "model"
    schema = {"anyOf": [key.scalars for key in use.keys]}
    if _accepts(schema, readings if is_lenient else [value]):
        return None
    choices = _choices(schema)
    meant = suggest(value, choices) if isinstance(value, str) else None
    allowed = f"it takes {in_backticks(choices[:12])}" if choices else _limits(use.keys[0].scalars)
    inner = text.strip("\"'")
    return Problem(
        inner.location(),
        f"{quoted(inner.text)} is not a valid value for `{use.setting.name}`",
        subject=f"{'.'.join(use.path)}={value}",
        help=did_you_mean(meant) or allowed,
        related=(Related(use.keys[0].location, "declared here"),),
        fix=Fix.suggested(inner.location(), meant),
        severity="error" if use.is_stated else None,
        grounds=value_grounds(
            project, use, str(value), choices, suits_a_namesake=_suits_a_namesake(project, use, readings)
        ),
    )


def _suits_a_namesake(project: Project, use: Use, readings: list[Any]) -> bool:
    """Whether some other configuration has a key of this name that takes the value."""
    name = use.setting.name
    shapes = held_shapes(project, shapes_with(project, name)[:_MOST_NAMESAKES])
    keys = (key_in(shape, name) for shape in shapes if shape.is_config)
    return any(key and key not in use.keys and _accepts({"anyOf": [key.scalars]}, readings) for key in keys)


def _accepts(schema: dict[str, Any], readings: list[Any]) -> bool:
    import jsonschema_rs

    try:
        validator = jsonschema_rs.Draft202012Validator(schema, retriever=_refuse)
        return any(validator.is_valid(each) for each in readings)
    except (ValueError, OverflowError):
        # A schema that is itself invalid proves nothing.
        return True


def _refuse(uri: str) -> NoReturn:
    raise ValueError(f"{uri} is outside the repository")


def _parts(schema: Any) -> list[dict[str, Any]]:
    parts = [schema] if isinstance(schema, dict) else []
    for part in parts:
        parts += [each for each in (*part.get("anyOf", ()), *part.get("allOf", ())) if isinstance(each, dict)]
    return parts


def _choices(schema: Any) -> list[str]:
    return list(
        dict.fromkeys(str(each) for part in _parts(schema) for each in part.get("enum", ()) if each is not None)
    )


def _limits(schema: Any) -> str | None:
    stated = [(key, value) for part in _parts(schema) for key, value in part.items() if not key.endswith("Of")]
    listed = [f"{key} {' or '.join(value) if key == 'type' else value}" for key, value in stated if key != "enum"]
    return f"it is declared with {', '.join(dict.fromkeys(listed))}" if listed else None

"""Flattens JSON Schemas into shapes. Alternatives are merged, so a shape accepts whatever any of them does."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import Any, Literal

from truedoc.queries.project import Project, stored_query
from truedoc.settings.model import Key, Shape
from truedoc.settings.schema_files import Part, SchemaFiles
from truedoc.settings.survey import core_surveys
from truedoc.syntax.python.literals import COMPUTED
from truedoc.text.deprecation import description_labels

_COMBINATORS = ("allOf", "anyOf", "oneOf", "dependentSchemas")
_NOT_EXTENSIONS = frozenset(
    {"properties", "patternProperties", "definitions", "$defs", "default", "examples", "not", "if"}
    | {"items", "additionalProperties", "additionalItems", "contains", "then", "else", "const"}
)
_BOUNDS = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "minLength", "maxLength")
_TYPES = ("null", "boolean", "integer", "number", "string", "array", "object")
_MOST_PARTS = 200
_MOST_INLINED_PARTS = 50
_MOST_SHAPES = 3000


@stored_query
def schema_shapes(project: Project) -> dict[str, Shape]:
    """Every object in the repository's JSON Schemas, by id. A file's path is the id of its root."""
    paths = [path for survey in core_surveys(project) for path in survey.schema_files]
    stated = [each.schema.partition("#")[0].removeprefix("./") for each in project.config.config_schemas]
    return _Flattener(SchemaFiles(project, sorted({*paths, *stated}))).shapes()


class _Flattener:
    def __init__(self, files: SchemaFiles) -> None:
        self._files = files
        self._ids: dict[frozenset[int], str] = {}
        self._waiting: list[tuple[str, list[Part], bool]] = []

    def shapes(self) -> dict[str, Shape]:
        for path, root in self._files.roots.items():
            self._shape_id([root], path)
        for root in self._files.roots.values():
            for part in (*root.each("$defs").values(), *root.each("definitions").values()):
                self._shape_id([part], part.id)
        # Building a shape appends those that its keys hold.
        return {name: self._shape(name, parts, is_whole) for name, parts, is_whole in self._waiting}

    def _shape_id(self, roots: Sequence[Part], name: str = "") -> tuple[str, ...]:
        """Registers the object that these schemas describe, be it the value itself or each item of it."""
        parts, is_whole = self._applicable(roots, with_items=True)
        objects = [
            part for part in parts if part.each("properties") or isinstance(part.get("additionalProperties"), dict)
        ]
        # By object rather than by pointer, since YAML aliases give one schema any number of pointers.
        identity = frozenset(id(part.schema) for part in objects)
        if not objects or len(self._waiting) >= _MOST_SHAPES:
            return ()
        if name or identity not in self._ids:
            name = name or f"{roots[0].id}+{len(self._waiting)}"
            self._ids.setdefault(identity, name)
            self._waiting.append((name, parts, is_whole))
        return (self._ids[identity],)

    def _applicable(self, roots: Sequence[Part], *, with_items: bool) -> tuple[list[Part], bool]:
        """Every schema that may apply to the same value, and whether all of them were found."""
        parts, seen, is_whole = list(roots), {id(part.schema) for part in roots}, True
        for part in parts:
            for other in self._neighbours(part, with_items):
                if other is None or len(parts) >= _MOST_PARTS:
                    is_whole = False
                elif id(other.schema) not in seen:
                    seen.add(id(other.schema))
                    parts.append(other)
        return parts, is_whole

    def _neighbours(self, part: Part, with_items: bool) -> Iterator[Part | None]:
        """The schemas that apply along with this one, by a reference or a combinator. None for one that isn't found."""
        for keyword, held in part.schema.items() if isinstance(part.schema, dict) else ():
            if isinstance(held, str) and str(keyword).lower().endswith("ref"):
                yield self._files.resolve(part, held)
            elif keyword in _COMBINATORS:
                yield from part.each(keyword).values()
            elif keyword in ("then", "else") or (keyword == "items" and with_items):
                yield part.at(keyword)
            elif keyword not in _NOT_EXTENSIONS and isinstance(held, dict):
                # A project's own keyword may list alternatives too.
                lists = [name for name, items in held.items() if isinstance(items, list)]
                yield from (each for name in lists for each in part.at(keyword).each(name).values())

    def _shape(self, name: str, parts: list[Part], is_whole: bool) -> Shape:
        declared: dict[str, list[Part]] = {}
        for part in parts:
            for key, each in part.each("properties").items():
                declared.setdefault(key, []).append(each)
        main = next((part for part in parts if part.each("properties")), parts[0])
        values = [p.at("additionalProperties") for p in parts if isinstance(p.get("additionalProperties"), dict)]
        keys = {key: self._key(key, each) for key, each in declared.items()}
        title = str(main.get("title") or (main.pointer[-1] if main.pointer else main.path.rpartition("/")[2]))
        others = _others(parts) if is_whole else "welcome"
        return Shape(
            name, title, "schema", self._files.location(main), keys, others=others, values=self._shape_id(values)
        )

    def _key(self, name: str, declarations: list[Part]) -> Key:
        parts, _ = self._applicable(declarations, with_items=False)
        stated = [part for part in declarations if isinstance(part.schema, dict)] or declarations
        with_default = [part for part in parts if isinstance(part.schema, dict) and "default" in part.schema]
        defaults = [repr(value) if _is_scalar(value := part.schema["default"]) else COMPUTED for part in with_default]
        notices = [_deprecation(part) for part in stated]
        return Key(
            name,
            self._files.location(with_default[0] if with_default and with_default[0] in stated else stated[0]),
            tuple(dict.fromkeys(defaults)),
            None if None in notices else notices[0],
            self._shape_id(declarations),
            {"anyOf": [self._scalars(part, [_MOST_INLINED_PARTS]) for part in stated]},
        )

    def _scalars(self, part: Part | None, budget: list[int]) -> Any:
        """What a schema asks of a scalar, with references inlined.

        `budget` holds how many more parts may be read. Whatever is left out only makes the result laxer.
        """
        budget[0] -= 1
        if part is None or not isinstance(part.schema, dict) or budget[0] < 0:
            return True
        kept = _own_constraints(part)
        both = [self._scalars(each, budget) for each in part.each("allOf").values()]
        if isinstance(part.get("$ref"), str):
            both.append(self._scalars(self._files.resolve(part, part.get("$ref")), budget))
        choices = (part.each(keyword).values() for keyword in ("anyOf", "oneOf"))
        both += [{"anyOf": [self._scalars(each, budget) for each in either]} for either in choices if either]
        return kept | {"allOf": both} if both else kept


def _own_constraints(part: Part) -> dict[str, Any]:
    kept = {
        bound: part.get(bound)
        for bound in _BOUNDS
        if type(part.get(bound)) in (int, float) and _is_scalar(part.get(bound))
    }
    types = part.get("type") if isinstance(part.get("type"), list) else [part.get("type")]
    if types and all(each in _TYPES for each in types):
        kept["type"] = list(dict.fromkeys(types))
    choices = [part.get("const")] if "const" in part.schema else part.get("enum")
    if isinstance(choices, list) and choices and all(map(_is_scalar, choices)):
        kept["enum"] = choices
    if isinstance(part.get("pattern"), str):
        kept["pattern"] = part.get("pattern")
    return kept


def _is_scalar(value: Any) -> bool:
    return value is None or isinstance(value, (str, int)) or (isinstance(value, float) and math.isfinite(value))


def _others(parts: list[Part]) -> Literal["rejected", "ignored", "welcome"]:
    stated = [part.get(keyword) for part in parts for keyword in ("additionalProperties", "unevaluatedProperties")]
    if any(each not in (None, False) for each in stated) or any(part.get("patternProperties") for part in parts):
        return "welcome"
    return "rejected" if False in stated else "ignored"


def _deprecation(part: Part) -> str | None:
    texts = [part.get(keyword) for keyword in ("deprecationMessage", "description", "$comment")]
    message = next((text for text in texts if isinstance(text, str)), "")
    is_flagged = part.get("deprecated") or part.get("x-deprecated") or part.get("deprecationMessage")
    return message if is_flagged or description_labels(message) else None

"""How dataclasses, attrs, pydantic, named tuples and typed dicts turn a class's body into fields.

Nothing here looks a name up, so the same rules serve a class of the project and one that a page defines.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from truedoc.python.classes import Flavour
from truedoc.python.facts.model import Call, Function, Variable
from truedoc.python.symbols import PyModule
from truedoc.text import Location
from truedoc.text.regex import regex

_CLASS_VARIABLE = regex(r"""["']?(?:\w+\.)?ClassVar\b""")
_FACTORIES = ("default_factory", "factory")
_CLASSIC_ATTRS = ("s", "attrs", "attributes")


class Declaration(NamedTuple):
    """A variable of a class's body, which may be a field."""

    variable: Variable
    specified: dict[str, str] | None = None
    """The options of the `field(...)` or `Field(...)` that it is assigned, if any."""
    annotated: dict[str, str] | None = None
    """The options of a `Field(...)` inside its `Annotated`, if any."""


class ClassBody(NamedTuple):
    """What one class states, without its bases."""

    declarations: tuple[Declaration, ...]
    methods: tuple[Function, ...] = ()
    decorator: Call | None = None
    """Its `@dataclass` or attrs decorator."""
    is_total: bool = True
    """False for a typed dict whose keys may be left out."""
    module: PyModule | None = None
    """None for a class that a page defines."""


class Field(NamedTuple):
    name: str
    keywords: tuple[str, ...]
    """What the constructor calls it: its alias, its name, or both. Empty where it takes no part in the constructor."""
    is_required: bool
    default: str | None
    """The text of the default; None also where a factory makes it."""
    annotation: str | None
    is_keyword_only: bool
    options: dict[str, str]
    """The keywords of its `Field(...)` or `field(...)`, as text. `**` marks that they aren't all known."""
    location: Location
    module: PyModule | None
    """Where its default and annotation are written."""


def declared_fields(bodies: Iterable[ClassBody], kind: Flavour, *, by_name_too: bool = False) -> tuple[Field, ...]:
    """The fields of a class in its constructor's order, given the bodies from its farthest base down to its own.

    With `by_name_too`, a field that has an alias can still be passed by its name.
    """
    found: dict[str, Field] = {}
    for body in bodies:
        for field in _own_fields(body, kind, by_name_too=by_name_too):
            if kind == "attrs":
                # attrs moves a field that is declared again to the end; the others leave it in its place.
                found.pop(field.name, None)
            # Declared again with no value, a dataclass's field finds its default on the base.
            earlier = found.get(field.name)
            keeps_default = kind == "dataclass" and earlier and not earlier.is_required
            found[field.name] = field._replace(is_required=False) if keeps_default else field
    return tuple(found.values())


def _own_fields(body: ClassBody, kind: Flavour, *, by_name_too: bool) -> Iterator[Field]:
    settings = body.decorator.keywords if body.decorator else {}
    is_keyword_only = kind in ("pydantic", "typeddict") or settings.get("kw_only") == "True"
    by_annotation = kind != "attrs" or _attrs_reads_annotations(body)
    for declaration in body.declarations:
        variable = declaration.variable
        if (variable.annotation or "").endswith("KW_ONLY"):
            is_keyword_only = True
        elif _is_field(declaration, kind, by_annotation=by_annotation):
            options = _options(declaration)
            yield Field(
                name=variable.name,
                keywords=_keywords(kind, variable.name, options, by_name_too=by_name_too),
                is_required=_is_required(body, kind, variable, options),
                default=options.get("default") if options.get("default") != "..." else None,
                annotation=variable.annotation,
                is_keyword_only=options.get("kw_only", str(is_keyword_only)) == "True",
                options=options,
                location=variable.location,
                module=body.module,
            )


def _attrs_reads_annotations(body: ClassBody) -> bool:
    """Whether attrs makes a field of each annotated name. `@define` does, unless some `field()` has no annotation."""
    if body.decorator is None:
        return True
    if stated := body.decorator.keywords.get("auto_attribs"):
        return stated == "True"
    is_classic = body.decorator.callee.rpartition(".")[2] in _CLASSIC_ATTRS
    return not is_classic and all(each.variable.annotation for each in body.declarations if each.specified is not None)


def _is_field(declaration: Declaration, kind: Flavour, *, by_annotation: bool) -> bool:
    variable = declaration.variable
    if _CLASS_VARIABLE.match(variable.annotation or ""):
        return False
    if kind == "pydantic":
        # Version 1 also makes a field of a plain assignment.
        return not variable.name.startswith("_") and variable.name != "model_config"
    return bool(variable.annotation) if by_annotation else declaration.specified is not None


def _options(declaration: Declaration) -> dict[str, str]:
    """All the options of a declaration's `field(...)` and annotation. A plain value counts as the option `default`."""
    variable, specified, annotated = declaration
    if specified is None:
        specified = {} if variable.value is None else {"default": variable.value}
    return (annotated or {}) | specified


def _is_required(body: ClassBody, kind: Flavour, variable: Variable, options: dict[str, str]) -> bool:
    annotation = variable.annotation or ""
    if kind == "typeddict":
        return "NotRequired[" not in annotation and (body.is_total or "Required[" in annotation)
    if "**" in options or any(name in options for name in _FACTORIES):
        return False
    if "default" in options:
        # A long default is kept as `...` too, so only pydantic's `Field(...)` is read as having none.
        return kind == "pydantic" and options["default"] == "..." and "Field(..." in (variable.value or "")
    if kind == "pydantic":
        # Version 1 gives these the default None.
        return not re.search(r"\b(?:Optional|None|Any)\b", annotation)
    # A property of the field's name becomes its default, and so does a method under attrs' `@name.default`.
    return not any(
        method.name == variable.name or any(each.callee == f"{variable.name}.default" for each in method.decorators)
        for method in body.methods
    )


def _keywords(kind: Flavour, name: str, options: dict[str, str], *, by_name_too: bool) -> tuple[str, ...]:
    """The keywords by which the constructor takes a field, as in `Field.keywords`."""
    if options.get("init") == "False" and kind != "pydantic":
        return ()
    alias = options.get("validation_alias") or options.get("alias")
    aliases = tuple(re.findall(r"""["']([^"']+)["']""", alias or ""))
    if kind == "attrs":
        return aliases or (name.lstrip("_"),)
    if not aliases:
        return (name,)
    return (*aliases, name) if by_name_too else aliases

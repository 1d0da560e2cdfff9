"""The fields of dataclasses, attrs classes, pydantic models, named tuples and typed dicts."""

from __future__ import annotations

import ast
import re
from typing import NamedTuple

from truedoc.python.classes import Flavour, ancestors, field_decorator, flavour, is_pydantic_base
from truedoc.python.facts.model import Call, Class, Function, Variable
from truedoc.python.names import global_symbol
from truedoc.python.symbols import PyClass, PyVariable, library_name
from truedoc.queries.project import Project, query
from truedoc.syntax.python.trees import parse_expression
from truedoc.text import Location
from truedoc.text.regex import regex

_SPECIFIERS = frozenset(
    {"dataclasses.field", "pydantic.Field", "attrs.field", "attrs.ib", "attrs.attrib", "attrs.attr"}
)
_CLASS_VARIABLE = regex(r"""["']?(?:\w+\.)?ClassVar\b""")
_WORD = regex(r"\w+")
_FACTORIES = ("default_factory", "factory")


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
    owner: PyClass


@query
def fields(project: Project, cls: PyClass) -> tuple[Field, ...]:
    """In the constructor's order, inherited ones included. Empty for a plain class or an enum."""
    kind = flavour(project, cls)
    found: dict[str, Field] = {}
    for ancestor in reversed(ancestors(project, cls)) if kind not in ("plain", "enum") else ():
        if not isinstance(ancestor, PyClass) or is_pydantic_base(ancestor):
            continue
        decorated = field_decorator(project, ancestor)
        if decorated or kind not in ("dataclass", "attrs"):
            for field in _own_fields(project, cls, ancestor, kind, decorated[1] if decorated else None):
                if kind == "attrs":
                    found.pop(field.name, None)
                # Declared again with no value, a dataclass's field finds its default on the base.
                earlier = found.get(field.name)
                keeps_default = kind == "dataclass" and earlier and not earlier.is_required
                found[field.name] = field._replace(is_required=False) if keeps_default else field
    return tuple(found.values())


def _own_fields(project: Project, cls: PyClass, owner: PyClass, kind: Flavour, decorator: Call | None) -> list[Field]:
    settings = decorator.keywords if decorator else {}
    is_keyword_only = kind in ("pydantic", "typeddict") or settings.get("kw_only") == "True"
    assigned = [[each for each in group if isinstance(each, Variable)] for group in owner.facts.members.values()]
    variables = [group[-1] for group in assigned if group]
    specified = {each.name: options for each in variables if (options := _options(project, owner, each)) is not None}
    uses_annotations = True
    if kind == "attrs" and decorator:
        is_classic = decorator.callee.rpartition(".")[2] in ("s", "attrs", "attributes")
        has_bare = any(each.name in specified and not each.annotation for each in variables)
        uses_annotations = settings.get("auto_attribs", str(not is_classic and not has_bare)) == "True"
    found = []
    for variable in variables:
        annotation = variable.annotation or ""
        if annotation.endswith("KW_ONLY"):
            is_keyword_only = True
        elif _is_field(variable, kind, uses_annotations=uses_annotations, is_specified=variable.name in specified):
            options = specified.get(variable.name, {} if variable.value is None else {"default": variable.value})
            options = _annotated_options(project, owner, annotation) | options if kind == "pydantic" else options
            found.append(
                Field(
                    name=variable.name,
                    keywords=_keywords(project, cls, kind, variable.name, options),
                    is_required=_is_required(owner.facts, kind, variable, options),
                    default=options.get("default") if options.get("default") != "..." else None,
                    annotation=variable.annotation,
                    is_keyword_only=options.get("kw_only", str(is_keyword_only)) == "True",
                    options=options,
                    location=variable.location,
                    owner=owner,
                )
            )
    return found


def _is_field(variable: Variable, kind: Flavour, *, uses_annotations: bool, is_specified: bool) -> bool:
    if _CLASS_VARIABLE.match(variable.annotation or ""):
        return False
    if kind == "pydantic":
        # Version 1 also makes a field of a plain assignment.
        return not variable.name.startswith("_") and variable.name != "model_config"
    return bool(variable.annotation) if uses_annotations else is_specified


def _options(project: Project, owner: PyClass, variable: Variable) -> dict[str, str] | None:
    call = variable.call
    if call is None:
        return None
    if library_name(global_symbol(project, owner.module, call.callee)) not in _SPECIFIERS:
        # A project's own wrapper of `Field` may rename the field.
        return {"**": ""} if "alias" in call.keywords else None
    return ({"default": call.arguments[0]} if call.arguments else {}) | call.keywords


def _annotated_options(project: Project, owner: PyClass, annotation: str) -> dict[str, str]:
    """Those of a `Field(...)` inside `Annotated`, also behind an alias."""
    if annotation.isidentifier() and isinstance(alias := global_symbol(project, owner.module, annotation), PyVariable):
        annotation = alias.facts.value or ""
    node = parse_expression(annotation.strip("\"'")) if "Field(" in annotation else None
    options: dict[str, str] = {}
    for call in ast.walk(node) if node else ():
        if isinstance(call, ast.Call) and ast.unparse(call.func).endswith("Field"):
            options |= {keyword.arg or "**": ast.unparse(keyword.value) for keyword in call.keywords}
            options |= {"default": ast.unparse(call.args[0])} if call.args else {}
    return options


def _is_required(owner: Class, kind: Flavour, variable: Variable, options: dict[str, str]) -> bool:
    annotation = variable.annotation or ""
    if kind == "typeddict":
        is_total = owner.keywords.get("total", "True") == "True"
        return "NotRequired[" not in annotation and (is_total or "Required[" in annotation)
    if "**" in options or any(name in options for name in _FACTORIES):
        return False
    if "default" in options:
        # A long default is kept as `...` too, so only pydantic's `Field(...)` is read as having none.
        return kind == "pydantic" and options["default"] == "..." and "Field(..." in (variable.value or "")
    if kind == "pydantic":
        # Version 1 gives these the default None.
        return not re.search(r"\b(?:Optional|None|Any)\b", annotation)
    methods = [each for bindings in owner.members.values() for each in bindings if isinstance(each, Function)]
    if any(method.name == variable.name for method in methods):
        return False
    return not any(each.callee == f"{variable.name}.default" for method in methods for each in method.decorators)


def _keywords(project: Project, cls: PyClass, kind: Flavour, name: str, options: dict[str, str]) -> tuple[str, ...]:
    if options.get("init") == "False" and kind != "pydantic":
        return ()
    alias = options.get("validation_alias") or options.get("alias")
    aliases = tuple(re.findall(r"""["']([^"']+)["']""", alias or ""))
    if kind == "attrs":
        return aliases or (name.lstrip("_"),)
    if not aliases:
        return (name,)
    settings = pydantic_settings(project, cls)
    by_name = ("populate_by_name", "validate_by_name", "allow_population_by_field_name")
    is_named_too = kind != "pydantic" or any(settings.get(key, "False") != "False" for key in by_name)
    return (*aliases, name) if is_named_too else aliases


@query
def pydantic_settings(project: Project, cls: PyClass) -> dict[str, str]:
    """A model's configuration, with inheritance. Each value is its last word; `extra` is `?` where it is computed."""
    settings: dict[str, str] = {}
    for ancestor in reversed(ancestors(project, cls)):
        if isinstance(ancestor, PyClass) and not is_pydantic_base(ancestor):
            settings |= ancestor.facts.keywords
            for binding in (*ancestor.facts.members.get("Config", ()), *ancestor.facts.members.get("model_config", ())):
                settings |= _written_settings(binding)
    if "**" in settings:
        settings |= {"extra": "?", "populate_by_name": "?"}
    return {key: (_WORD.findall(value) or ["?"])[-1] for key, value in settings.items()}


def _written_settings(binding: object) -> dict[str, str]:
    if isinstance(binding, Class):
        values = {
            name: each[-1].value or "" for name, each in binding.members.items() if isinstance(each[-1], Variable)
        }
        return dict.fromkeys(binding.members, "?") | values | ({"**": ""} if binding.bases else {})
    if isinstance(binding, Variable):
        if binding.call and binding.call.callee.lower().endswith("dict") and not binding.call.arguments:
            return binding.call.keywords
        if isinstance(node := parse_expression(binding.value or ""), ast.Dict):
            pairs = zip(node.keys, node.values, strict=True)
            return {ast.unparse(key).strip("'") if key else "**": ast.unparse(value) for key, value in pairs}
    return {"**": ""}

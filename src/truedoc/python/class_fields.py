"""The fields of dataclasses, attrs classes, pydantic models, named tuples and typed dicts."""

from __future__ import annotations

import ast

from truedoc.python.classes import Flavour, family, field_decorator, flavour, transform_of
from truedoc.python.facts.model import Binding, Call, Class, Variable
from truedoc.python.field_declarations import ClassBody, Declaration, Field, declared_fields
from truedoc.python.names import global_symbol
from truedoc.python.symbols import PyClass, PyVariable, Symbol, library_name
from truedoc.python.transforms import Transform, specifier_options
from truedoc.queries.project import Project, query
from truedoc.syntax.python.trees import parse_expression, unparsed
from truedoc.text.regex import regex

_SPECIFIERS = frozenset(
    {"dataclasses.field", "pydantic.Field", "attrs.field", "attrs.ib", "attrs.attrib", "attrs.attr"}
)
_WORD = regex(r"\w+")
_BY_NAME_TOO = ("populate_by_name", "validate_by_name", "allow_population_by_field_name")


@query
def fields(project: Project, cls: PyClass) -> tuple[Field, ...]:
    """A class's fields in the constructor's order, inherited ones included. Empty for a plain class or an enum."""
    kind = flavour(project, cls)
    if kind in ("plain", "enum"):
        return ()
    if kind == "pydantic":
        by_name_too = any(pydantic_settings(project, cls).get(key, "False") != "False" for key in _BY_NAME_TOO)
    else:
        # A transform's alias replaces the name, as pydantic's does by default. `dataclasses` itself has no aliases.
        by_name_too = kind != "dataclass"
    return declared_fields(class_bodies(project, cls), kind, by_name_too=by_name_too)


def class_bodies(project: Project, cls: PyClass) -> list[ClassBody]:
    """The bodies that declare a class's fields, from its farthest base down to its own."""
    kind = flavour(project, cls)
    lineage = family(project, cls)
    if kind in ("plain", "dataclass", "attrs"):
        lineage = [each for each in lineage if field_decorator(project, each)]
    return [_body(project, each, kind) for each in reversed(lineage)]


def _body(project: Project, cls: PyClass, kind: Flavour) -> ClassBody:
    members = cls.facts.members.values()
    assigned = ([each for each in bindings if isinstance(each, Variable)] for bindings in members)
    decorated = field_decorator(project, cls)
    return ClassBody(
        declarations=tuple(_declaration(project, cls, variables[-1], kind) for variables in assigned if variables),
        methods=tuple(cls.facts.methods),
        decorator=decorated[1] if decorated else None,
        is_total=cls.facts.keywords.get("total", "True") == "True",
        module=cls.module,
    )


def _declaration(project: Project, owner: PyClass, variable: Variable, kind: Flavour) -> Declaration:
    annotated = _annotated_options(project, owner, variable.annotation or "") if kind == "pydantic" else None
    if variable.call is None:
        return Declaration(variable, None, annotated)
    made = transform_of(project, owner)
    callee = global_symbol(project, owner.module, variable.call.callee)
    specified = specified_options(project, callee, variable.call, made[0] if made else None)
    return Declaration(variable, specified, annotated)


def specified_options(
    project: Project, callee: Symbol, call: Call, transform: Transform | None
) -> dict[str, str] | None:
    """The options of a field whose value is a call such as `field(...)`. None if the call only makes a default."""
    if library_name(callee) in _SPECIFIERS:
        return ({"default": call.arguments[0]} if call.arguments else {}) | call.keywords
    if transform and callee in transform.specifiers:
        return specifier_options(project, callee, call)
    # A project's own wrapper of `Field` may rename the field.
    return {"**": ""} if "alias" in call.keywords else None


def _annotated_options(project: Project, owner: PyClass, annotation: str) -> dict[str, str]:
    """The options of a `Field(...)` inside `Annotated`, also behind an alias."""
    if annotation.isidentifier() and isinstance(alias := global_symbol(project, owner.module, annotation), PyVariable):
        annotation = alias.facts.value or ""
    node = parse_expression(annotation.strip("\"'")) if "Field(" in annotation else None
    options: dict[str, str] = {}
    for call in ast.walk(node) if node else ():
        if isinstance(call, ast.Call) and unparsed(call.func).endswith("Field"):
            options |= {keyword.arg or "**": unparsed(keyword.value) for keyword in call.keywords}
            options |= {"default": unparsed(call.args[0])} if call.args else {}
    return options


@query
def pydantic_settings(project: Project, cls: PyClass) -> dict[str, str]:
    """A model's configuration, with inheritance. Each value is its last word; `extra` is `?` where it is computed."""
    settings: dict[str, str] = {}
    for ancestor in reversed(family(project, cls)):
        settings |= ancestor.facts.keywords
        for binding in (*ancestor.facts.members.get("Config", ()), *ancestor.facts.members.get("model_config", ())):
            settings |= _written_settings(binding)
    if "**" in settings:
        settings |= {"extra": "?", "populate_by_name": "?"}
    return {key: (_WORD.findall(value) or ["?"])[-1] for key, value in settings.items()}


def _written_settings(binding: Binding) -> dict[str, str]:
    """The settings in a `class Config` or a `model_config`. The key `**` marks that they aren't all known."""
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
            return {unparsed(key).strip("'") if key else "**": unparsed(value) for key, value in pairs}
    return {"**": ""}

"""Where an argument lands: in a parameter of a body that we can read, or in a field of a generated constructor."""

from __future__ import annotations

import ast
from dataclasses import replace
from typing import NamedTuple

from truedoc.evidence.lookup import Found
from truedoc.python.attributes import attribute
from truedoc.python.binding import Arguments, bind
from truedoc.python.callables import signatures
from truedoc.python.class_fields import fields
from truedoc.python.classes import family, field_decorator, machinery
from truedoc.python.decorators import decoration, decorator_name
from truedoc.python.facts.model import Call, Parameter
from truedoc.python.field_declarations import Field
from truedoc.python.inference import value_of
from truedoc.python.names import own_member
from truedoc.python.symbols import Instance, PyClass, PyFunction, Symbol, method_symbol
from truedoc.python.vetting.bodies import Body, body_of, may_be_overridden
from truedoc.queries.project import Project
from truedoc.syntax.python.trees import before_star

Key = int | str
"""An argument's position or keyword."""

AFTER_INIT = ("__post_init__", "__attrs_post_init__", "model_post_init")


class InParameter(NamedTuple):
    body: Body
    parameter: Parameter
    """It is `*args` or `**kwargs`, for an argument that has no parameter of its own."""


class InField(NamedTuple):
    cls: PyClass
    field: Field


def landing(project: Project, callee: Symbol, key: Key) -> InParameter | InField | None:
    """The parameter or field that receives the argument with this key.

    None where something that we can't read may see the argument first: a decorator, a metaclass or an override.
    """
    match callee := value_of(project, callee):
        case PyFunction():
            return _in_function(project, callee, key)
        case PyClass():
            return _in_class(project, callee, key)
        case Instance() if isinstance(method := attribute(project, callee, "__call__"), Found):
            return _in_function(project, method.value, key) if isinstance(method.value, PyFunction) else None
    return None


def _in_function(project: Project, function: PyFunction, key: Key) -> InParameter | None:
    decorated = decoration(project, function)
    if decorated.obscured_by or may_be_overridden(project, function.receiver, function.facts.name):
        return None
    decorators = (decorator_name(project, function.module, each) for each in function.facts.decorators)
    if any(each.startswith("pydantic.") for each in decorators):
        return None
    parameters = function.facts.parameters[1:] if decorated.is_bound(function) else function.facts.parameters
    if isinstance(key, int):
        fitting = [each for each in parameters if each.kind in ("positional-only", "positional")][key:]
        fitting += [each for each in parameters if each.kind == "var-positional"]
    else:
        fitting = [each for each in parameters if each.name == key and each.kind in ("positional", "keyword-only")]
        fitting += [each for each in parameters if each.kind == "var-keyword"]
    body = body_of(project, function) if fitting else None
    return InParameter(body, fitting[0]) if body else None


def _in_class(project: Project, cls: PyClass, key: Key) -> InParameter | InField | None:
    found = signatures(project, cls)
    if not isinstance(found, Found):
        return None
    for each in family(project, cls):
        if "__new__" in each.facts.members or machinery(project, each).changes_constructor:
            return None
    for each in family(project, cls):
        if isinstance(method := own_member(project, each, "__init__"), PyFunction):
            return _in_function(project, replace(method, receiver=Instance(cls)), key)
        if field_decorator(project, each):
            break
    shape = Arguments(positional=key + 1) if isinstance(key, int) else Arguments(keywords=(key,))
    slot = bind(found.value, shape).slots.get(key)
    field = next((each for each in fields(project, cls) if slot and each.location == slot.location), None)
    return InField(cls, field) if field else None


def methods_of(project: Project, cls: PyClass) -> list[PyFunction]:
    """Every `def` of a class and its ancestors, as methods of an instance. A setter is listed apart from its getter."""
    return [method_symbol(owner, each, Instance(cls)) for owner in family(project, cls) for each in owner.facts.methods]


def setter_of(project: Project, cls: PyClass, name: str) -> InParameter | None:
    """Where a value lands that is assigned to a property of an instance."""
    for method in methods_of(project, cls):
        if method.facts.name == name and any(each.callee.endswith(".setter") for each in method.facts.decorators):
            body = body_of(project, method) if method.facts.parameters else None
            return InParameter(body, method.facts.parameters[-1]) if body else None
    return None


def validators_of(project: Project, landed: InField) -> list[PyFunction]:
    """The methods that pydantic or attrs hands a field's value to."""
    return [
        method
        for method in methods_of(project, landed.cls)
        for decorator in method.facts.decorators
        if _validates(decorator, landed.field.name)
    ]


def _validates(decorator: Call, field: str) -> bool:
    """Whether it is like `@size.validator` or `@field_validator("size")`. Unpacked names may include any field."""
    if decorator.callee == f"{field}.validator":
        return True
    is_named = any(each.strip("\"'") in (field, "*") or each.startswith("*") for each in decorator.arguments)
    return is_named and decorator.callee.endswith("validator")


def keyed_arguments(call: ast.Call) -> list[tuple[Key, ast.expr]]:
    """The arguments whose place is certain, without `*args` and `**kwargs`."""
    return [*enumerate(before_star(call.args)), *((each.arg, each.value) for each in call.keywords if each.arg)]


def plain_body(project: Project, symbol: Symbol) -> Body | None:
    """The body of a function that runs as it is written whenever it is called."""
    if not isinstance(symbol, PyFunction) or symbol.facts.is_generator or decoration(project, symbol).obscured_by:
        return None
    return body_of(project, symbol)

"""Whether the callee's own checks reject a value: in its body, in a class's validators, or a few calls further down."""

from __future__ import annotations

import ast
import operator

from truedoc.python.attributes import inherited
from truedoc.python.class_fields import pydantic_settings
from truedoc.python.classes import ancestors, flavour, is_fully_readable
from truedoc.python.inference import value_of
from truedoc.python.names import global_symbol
from truedoc.python.symbols import UNTYPED, PyClass, PyFunction, Symbol
from truedoc.python.vetting.bodies import Body, body_of
from truedoc.python.vetting.coercion import is_validated, keeps_as_given
from truedoc.python.vetting.conditions import Held, Known
from truedoc.python.vetting.effects import is_plain_attribute
from truedoc.python.vetting.landing import AFTER_INIT, InField, InParameter, Key, landing, methods_of, validators_of
from truedoc.python.vetting.paths import Rejection, Steps, held_by, rejection_in
from truedoc.python.vetting.tables import constant_of, enum_table, table_of
from truedoc.queries.project import Project
from truedoc.syntax.python.standard_names import RECEIVERS
from truedoc.syntax.python.trees import dotted_name, parse_expression

_DEEPEST_CALL = 3
_MOST_BODIES = 24
_BOUNDS = {"gt": (operator.gt, "<="), "ge": (operator.ge, "<"), "lt": (operator.lt, ">="), "le": (operator.le, ">")}
"""The bounds of pydantic and attrs, each with its test and the comparison that fails it."""


def rejection(project: Project, callee: Symbol, key: Key, value: object) -> Rejection | None:
    """The check that raises whenever the callee is given this value, whatever its other arguments are."""
    return _Search(project).call(callee, key, value)


class _Search:
    """One search through callees. It counts its depth and the bodies that it has entered."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._depth = 0
        self._bodies = 0

    def call(self, callee: Symbol, key: Key, value: object) -> Rejection | None:
        callee = value_of(self._project, callee)
        if isinstance(callee, PyClass) and flavour(self._project, callee) == "enum":
            table = enum_table(self._project, callee) if key == 0 and isinstance(value, (str, int)) else None
            return Rejection(callee.location, (table,)) if table and value not in table.members else None
        match landed := landing(self._project, callee, key):
            case InParameter(body) if not (self._depth and body.function.facts.is_generator):
                return self.enter(body, held_by(landed, key, value))
            case InField():
                return self._field(landed, value)
        return None

    def enter(self, body: Body, held: Held) -> Rejection | None:
        self._bodies += 1
        if self._depth > _DEEPEST_CALL or self._bodies > _MOST_BODIES:
            return None
        self._depth += 1
        found = rejection_in(self._project, body, held, Steps(self.call, self.enter))
        self._depth -= 1
        return found

    def _field(self, landed: InField, value: object) -> Rejection | None:
        """What a field's validators or options reject, or the hook that runs after the constructor."""
        project, (cls, field) = self._project, landed
        if {"converter", "**"}.intersection(field.options) or not is_plain_attribute(project, cls, field.name):
            return None
        validators = validators_of(project, landed)
        is_model = is_validated(project, cls)
        if is_model:
            changes_strings = any("str_" in each for each in pydantic_settings(project, cls))
            # Each validator of pydantic's may hand another value to the next.
            if changes_strings or len(validators) > 1 or not keeps_as_given(project, field, value):
                return None
        for method in validators:
            body = body_of(project, method)
            names = [each.name for each in method.facts.parameters if each.name not in RECEIVERS]
            name = next(iter(names if is_model else names[1:]), None)
            is_by_item = any("each_item" in each.keywords for each in method.facts.decorators)
            if body and name and not is_by_item and (found := self.enter(body, {name: Known(value)})):
                return found
        if is_model and validators:
            return None
        return _by_options(project, landed, value) or self._after_init(landed, value)

    def _after_init(self, landed: InField, value: object) -> Rejection | None:
        """What a hook such as `__post_init__` rejects. None if there are several, since one may mend it for another."""
        project, (cls, field) = self._project, landed
        order = ancestors(project, cls)
        hooks = [found[1] for name in AFTER_INIT if (found := inherited(project, order, name))]
        places = [each.location for each in hooks if isinstance(each, PyFunction)]
        methods = [
            method
            for method in methods_of(project, cls)
            if method.location in places
            or any(each.callee.endswith("model_validator") for each in method.facts.decorators)
        ]
        body = body_of(project, methods[0]) if len(methods) == 1 else None
        if body is None or not (is_fully_readable(project, cls) or is_validated(project, cls)):
            return None
        name = field.name if "InitVar" in (field.annotation or "") else f"{body.this}.{field.name}"
        return self.enter(body, {name: Known(value)})


def _by_options(project: Project, landed: InField, value: object) -> Rejection | None:
    """What `Field(ge=0)` of pydantic rejects, or `field(validator=in_(SIZES))` of attrs."""
    field = landed.field

    def resolve(node: ast.expr) -> Symbol:
        name = dotted_name(node)
        return global_symbol(project, field.module, name) if name and field.module else UNTYPED

    limits = {name: parse_expression(text) for name, text in field.options.items() if name in _BOUNDS}
    stated = parse_expression(field.options.get("validator", "[]"))
    for each in stated.elts if isinstance(stated, ast.List) else [stated]:
        if isinstance(each, ast.Call) and len(each.args) == 1:
            limits[(dotted_name(each.func) or "").rpartition(".")[2]] = each.args[0]
    for name, node in limits.items():
        if node and name == "in_" and isinstance(value, (str, int)):
            table = table_of(project, resolve, node)
            if table and value not in table.members:
                return Rejection(field.location, (table,))
        elif node and name in _BOUNDS and isinstance(value, (int, float)):
            bound, (holds, failing) = constant_of(project, resolve, node), _BOUNDS[name]
            if isinstance(bound, (int, float)) and not holds(value, bound):
                return Rejection(field.location, test=f"{field.name} {failing} {bound}")
    return None

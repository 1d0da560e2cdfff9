"""What a call of an overloaded function gives, where its arguments single out one result."""

from __future__ import annotations

import ast

from truedoc.evidence.lookup import Found
from truedoc.examples.uses import Argument
from truedoc.python.binding import Arguments
from truedoc.python.calls import check_call
from truedoc.python.facts.model import Function
from truedoc.python.symbols import Instance, PyFunction, Symbol
from truedoc.python.type_hints import annotated_type, literal_values
from truedoc.queries.project import Project
from truedoc.syntax.python.trees import parse_expression


def result_of_overload(
    project: Project, callee: PyFunction, arguments: tuple[Argument, ...], shape: Arguments
) -> Symbol | None:
    if len({each.returns for each in callee.overloads}) < 2 or shape.has_star or shape.has_double_star:
        return None
    answer = check_call(project, callee, shape)
    if not isinstance(answer, Found) or callee.facts.is_async or callee.facts.decorators:
        return None
    bound = answer.value
    values = {slot.name: parse_expression(slot.default) for slot in bound.signature.slots if slot.default}
    values |= {bound.slots[each.key].name: each.value for each in arguments if each.key in bound.slots}
    results = {each.returns for each in callee.overloads if _may_fit(project, callee, each, values)}
    if len(results) != 1 or (returns := results.pop()) is None:
        return None
    this = callee.receiver if isinstance(callee.receiver, Instance) else None
    return annotated_type(project, callee.module, returns, callee.owner, this)


def _may_fit(project: Project, callee: PyFunction, overload: Function, values: dict[str, ast.expr | None]) -> bool:
    """Whether the overload may take these values. Only a constant outside a parameter's `Literal` rules it out."""
    for parameter in overload.parameters:
        value = values.get(parameter.name)
        if parameter.annotation and isinstance(value, ast.Constant) and value.value is not ...:
            allowed = literal_values(project, callee.module, parameter.annotation)
            if allowed is not None and value.value not in allowed:
                return False
    return True

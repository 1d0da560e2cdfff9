"""What a binary operator gives, where a class of the project defines it."""

from __future__ import annotations

import ast

from truedoc.evidence.lookup import Found
from truedoc.python.attributes import attribute, inherited
from truedoc.python.classes import ancestors
from truedoc.python.inference import call_result
from truedoc.python.symbols import UNTYPED, Builtin, Instance, PyFunction, Symbol
from truedoc.queries.project import Project

_METHODS: dict[type[ast.operator], str] = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.MatMult: "matmul",
    ast.Div: "truediv",
    ast.FloorDiv: "floordiv",
    ast.Mod: "mod",
    ast.Pow: "pow",
    ast.LShift: "lshift",
    ast.RShift: "rshift",
    ast.BitOr: "or",
    ast.BitXor: "xor",
    ast.BitAnd: "and",
}


def operated(project: Project, left: Symbol, operator: ast.operator, right: Symbol) -> Symbol:
    """What `left + right` or the like gives. It is `UNTYPED` unless it is evident which side's method Python calls."""
    name = _METHODS[type(operator)]
    if not isinstance(left, Instance):
        # A number leaves the work to the other side, unless that is a number too.
        is_number = isinstance(left, Builtin) and left.is_exact and left.cls in (int, float)
        reflected = _method(project, right, f"__r{name}__") if is_number else None
        return call_result(project, reflected) if reflected else UNTYPED
    method = _method(project, left, f"__{name}__")
    if method is None:
        return UNTYPED
    is_alike = isinstance(right, Instance) and right.cls == left.cls
    # The right side has its turn where the left declines, and comes first where it is of a subclass.
    may_decline = "NotImplemented" in method.facts.returned and not isinstance(right, Builtin)
    is_derived = isinstance(right, Instance) and left.cls in ancestors(project, right.cls)
    return UNTYPED if (may_decline or is_derived) and not is_alike else call_result(project, method)


def _method(project: Project, operand: Symbol, name: str) -> PyFunction | None:
    # A look at the bodies comes first, since a miss would survey the package.
    if not isinstance(operand, Instance) or not inherited(project, ancestors(project, operand.cls), name):
        return None
    answer = attribute(project, operand, name)
    return answer.value if isinstance(answer, Found) and isinstance(answer.value, PyFunction) else None

"""A function's body as the checks of a value read it, and what the names in it mean."""

from __future__ import annotations

import ast
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from truedoc.evidence.lookup import Found
from truedoc.python.attributes import attribute
from truedoc.python.bodies import function_at
from truedoc.python.classes import ancestors, field_decorator
from truedoc.python.decorators import decoration
from truedoc.python.inference import value_of
from truedoc.python.names import global_symbol, own_member
from truedoc.python.survey import subclasses
from truedoc.python.symbols import UNTYPED, External, Instance, PyClass, PyFunction, Symbol
from truedoc.queries.project import Project
from truedoc.syntax.python.trees import FunctionNode, all_nodes, name_bound_by
from truedoc.text import Location


class Body(NamedTuple):
    """A function with its syntax tree."""

    function: PyFunction
    node: FunctionNode
    local_names: frozenset[str]
    this: str | None
    """What it calls its receiver, such as `self`."""

    @property
    def place(self) -> Location:
        return self.function.location

    def line_of(self, node: ast.stmt | ast.expr) -> Location:
        return Location.of_line(self.place.path, node.lineno)


def body_of(project: Project, function: PyFunction) -> Body | None:
    """The function's body. None for a function of a stub, and where the file can't be parsed."""
    place = function.location
    node = None if place.path.endswith(".pyi") else function_at(project, place)
    if node is None:
        return None
    has_receiver = function.owner and decoration(project, function).kind != "staticmethod"
    first = next(iter([*node.args.posonlyargs, *node.args.args]), None)
    return Body(function, node, _local_names(node), first.arg if first and has_receiver else None)


@lru_cache(maxsize=128)
def _local_names(node: FunctionNode) -> frozenset[str]:
    return frozenset(filter(None, map(name_bound_by, all_nodes(node)[1:])))


def symbol_in(project: Project, body: Body, node: ast.expr) -> Symbol:
    """What a dotted name or `super().name` means in a body. `UNTYPED` for a local, or if a subclass may replace it."""
    match node:
        case ast.Name(name) if name == body.this:
            return receiver_of(project, body.function)
        case ast.Name(name) if name not in body.local_names:
            return global_symbol(project, body.function.module, name)
        case ast.Attribute(ast.Call(ast.Name("super")), name):
            return _of_super(project, body.function, name)
        case ast.Attribute(inner, name):
            owner = value_of(project, symbol_in(project, body, inner))
            if isinstance(owner, External):
                return External(f"{owner.name}.{name}")
            answer = attribute(project, owner, name)
            if isinstance(answer, Found) and not may_be_overridden(project, owner, name):
                return answer.value
    return UNTYPED


def receiver_of(project: Project, function: PyFunction) -> Symbol:
    """What a method's first parameter holds."""
    receiver = function.receiver
    if function.owner is None:
        return UNTYPED
    if isinstance(receiver, Instance) or (receiver and decoration(project, function).kind == "classmethod"):
        return receiver
    return Instance(function.owner, is_exact=False)


def may_be_overridden(project: Project, owner: Symbol | None, name: str) -> bool:
    """Whether the owner may be of a subclass that has its own member of this name."""
    if not isinstance(owner, Instance) or owner.is_exact:
        return False
    derived = subclasses(project, owner.cls)
    return derived is None or any(own_member(project, each, name) for each in derived)


def _of_super(project: Project, function: PyFunction, name: str) -> Symbol:
    receiver = receiver_of(project, function)
    cls = receiver.cls if isinstance(receiver, Instance) else receiver
    if not isinstance(cls, PyClass) or not isinstance(receiver, (Instance, PyClass)):
        return UNTYPED
    order = ancestors(project, cls)
    for ancestor in order[order.index(function.owner) + 1 :] if function.owner in order else ():
        if not isinstance(ancestor, PyClass):
            break
        if found := own_member(project, ancestor, name):
            return replace(found, receiver=receiver) if isinstance(found, PyFunction) else UNTYPED
        if name == "__init__" and field_decorator(project, ancestor):
            break
    return UNTYPED

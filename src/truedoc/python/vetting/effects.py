"""What a piece of a body may do, judged without following it."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from truedoc.python.classes import family
from truedoc.python.facts.exits import may_leave
from truedoc.python.facts.model import Variable
from truedoc.python.symbols import Instance, PyClass
from truedoc.python.vetting.bodies import Body, receiver_of
from truedoc.queries.project import Project
from truedoc.syntax.python.trees import all_nodes, dotted_name, name_bound_by, unparsed

_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_ONLY_LOOK = ("isinstance", "len")


class Outline(NamedTuple):
    """A summary of one piece of code. It is cached, since the docs pass many literals to the same function."""

    names: frozenset[str]
    """All that it reads or binds."""
    assignments: tuple[ast.NamedExpr, ...]
    may_leave: bool

    def may_reach(self, held: str) -> bool:
        """Whether it may read or change what is held under a name. Any call may reach an attribute."""
        return "." in held or held.partition(":")[0] in self.names


@lru_cache(maxsize=1024)
def outline_of(code: ast.AST) -> Outline:
    nodes = all_nodes(code)
    names = (each.id if isinstance(each, ast.Name) else name_bound_by(each) for each in nodes)
    assignments = tuple(each for each in nodes if isinstance(each, ast.NamedExpr))
    return Outline(frozenset(filter(None, names)), assignments, may_leave([code]))


def always_evaluated(root: ast.expr) -> Iterator[ast.expr]:
    """The parts of an expression that no `and`, `or`, `if`, lambda or comprehension may skip."""
    pending: list[ast.AST] = [root]
    for node in pending:
        if isinstance(node, ast.expr):
            yield node
        if isinstance(node, ast.BoolOp):
            pending.append(node.values[0])
        elif isinstance(node, ast.IfExp):
            pending.append(node.test)
        elif not isinstance(node, (ast.Lambda, *_COMPREHENSIONS)):
            pending += ast.iter_child_nodes(node)


def negated(test: ast.expr) -> ast.expr:
    if isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
        return test.operand
    return ast.UnaryOp(ast.Not(), test)


def is_plain_attribute(project: Project, cls: PyClass, name: str) -> bool:
    """Whether an instance gives back what is assigned to it under this name: no property or descriptor steps in."""
    for owner in family(project, cls):
        if "__setattr__" in owner.facts.members or "__getattribute__" in owner.facts.members:
            return False
        for binding in owner.facts.members.get(name, ()):
            if not isinstance(binding, Variable) or (binding.call and not _declares_field(binding.call.callee)):
                return False
    return True


def _declares_field(callee: str) -> bool:
    return callee.rpartition(".")[2] in ("field", "Field", "ib", "attrib")


def may_change(project: Project, body: Body, code: ast.AST, name: str, value: object) -> bool:
    """Whether the code may change what a name holds. It is like `mode`, `self.mode`, or `kwargs:mode` for a keyword."""
    if not outline_of(code).may_reach(name):
        return False
    writes = _writes_of(code)
    if ":" in name:
        # A keyword is safe only while the catch-all is passed on whole.
        return name.partition(":")[0] in writes.used_apart
    if name in writes.targets:
        return True
    if isinstance(value, (list, dict, set)) and any(name in map(dotted_name, all_nodes(call)) for call in writes.calls):
        return True
    return "." in name and any(_may_set(project, body, call, name.partition(".")[2]) for call in writes.calls)


class _Writes(NamedTuple):
    """The ways in which a piece of code may change a value."""

    targets: frozenset[str | None]
    """The dotted names that it binds, or of which it sets or deletes an item or attribute."""
    calls: tuple[ast.Call, ...]
    used_apart: frozenset[str]
    """The variables that it uses other than after `**`."""


@lru_cache(maxsize=512)
def _writes_of(code: ast.AST) -> _Writes:
    nodes = all_nodes(code)
    targets = set(map(name_bound_by, nodes))
    for node in nodes:
        if isinstance(node, (ast.Attribute, ast.Subscript)) and not isinstance(node.ctx, ast.Load):
            targets.update((dotted_name(node), dotted_name(node.value)))
    calls = [each for each in nodes if isinstance(each, ast.Call) and dotted_name(each.func) not in _ONLY_LOOK]
    unpacked = {each.value for each in nodes if isinstance(each, ast.keyword) and each.arg is None}
    used_apart = (each.id for each in nodes if isinstance(each, ast.Name) and each not in unpacked)
    return _Writes(frozenset(targets), tuple(calls), frozenset(used_apart))


def _may_set(project: Project, body: Body, call: ast.Call, attribute: str) -> bool:
    """Whether a call may set this attribute of the body's `self`."""
    text = unparsed(call)
    if "setattr" in text or "__dict__" in text or body.this in map(dotted_name, call.args):
        return True
    receiver = receiver_of(project, body.function)
    if not isinstance(receiver, Instance) or not text.startswith((f"{body.this}.", "super(")):
        return False
    lines = range(body.node.lineno, (body.node.end_lineno or 0) + 1)
    for owner in family(project, receiver.cls):
        places = [each.location for each in owner.facts.attributes.get(attribute, ())]
        if owner.facts.open_because or any(each.path != body.place.path or each.line not in lines for each in places):
            return True
    return False

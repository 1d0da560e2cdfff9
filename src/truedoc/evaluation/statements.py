"""Statements. Where a condition isn't known, every way is taken and the variables are joined afterwards."""

from __future__ import annotations

import ast
from collections.abc import Callable, Sequence
from functools import partial

from truedoc.evaluation import containers, declarations, operators
from truedoc.evaluation.machine import Definition, Jump, Machine, PathEnds
from truedoc.evaluation.values import (
    ABSENT,
    SURELY,
    UNKNOWN,
    Call,
    Class,
    Emulated,
    External,
    Frame,
    Function,
    Instance,
    Lazy,
    Map,
    Module,
    Seq,
    Value,
    alternatives,
    distinct,
    either,
    force,
)
from truedoc.syntax.python.nodes import TypeStatement
from truedoc.syntax.python.trees import type_parameters

_JUMPS: tuple[Jump, ...] = ("next", "continue", "break", "return")
_NO_BRANCH = -1
"""As the branch in which something was born, it makes every change uncertain."""


def execute(machine: Machine, body: list[ast.stmt], frame: Frame) -> Jump:
    outer = machine.statement
    try:
        for node in body:
            machine.statement = frame.module, node
            machine.spend()
            handler = _HANDLERS.get(type(node))
            jump = handler(machine, node, frame) if handler else None
            if jump and jump != "next":
                return jump
    finally:
        machine.statement = outer
    return "next"


def bind(machine: Machine, name: str, value: Value, frame: Frame) -> None:
    if name in frame.shared:
        machine.store(frame.shared[name], SURELY, name, value)
    else:
        frame.names[name] = value
    machine.note_binding(name, frame.shared.get(name, frame.names))


def assign(machine: Machine, target: ast.expr, value: Value, frame: Frame) -> None:
    if isinstance(target, ast.Name):
        bind(machine, target.id, value, frame)
    elif isinstance(target, (ast.Tuple, ast.List)):
        for element, part in zip(target.elts, _unpack(machine, target.elts, value), strict=True):
            assign(machine, element.value if isinstance(element, ast.Starred) else element, part, frame)
    elif isinstance(target, ast.Attribute):
        set_attribute(machine, machine.evaluate(target.value, frame), target.attr, value)
    elif isinstance(target, ast.Subscript):
        key = machine.evaluate(target.slice, frame)
        for owner in alternatives(machine.evaluate(target.value, frame)):
            containers.set_item(machine, owner, key, value)


def _unpack(machine: Machine, targets: list[ast.expr], value: Value) -> list[Value]:
    items = containers.iterate(machine, value)
    star = next((index for index, each in enumerate(targets) if isinstance(each, ast.Starred)), None)
    if items.is_exact and star is None and len(items.items) == len(targets):
        return items.items
    if items.is_exact and star is not None and len(items.items) >= len(targets) - 1:
        end = len(items.items) - (len(targets) - star - 1)
        return [*items.items[:star], machine.seq(items.items[star:end]), *items.items[end:]]
    return [either([*items.items, UNKNOWN])] * len(targets)


def set_attribute(machine: Machine, owners: Value, name: str, value: Value) -> None:
    options = alternatives(owners)
    for owner in options:
        if isinstance(owner, Instance):
            machine.store(owner.attributes, owner.born if len(options) == 1 else _NO_BRANCH, name, value)
        elif isinstance(owner, (Function, Class)):
            machine.store(owner.attributes, SURELY, name, value)
        elif isinstance(owner, Module):
            machine.module_attribute(owner, name)
            machine.store(owner.names, SURELY, name, value)
        elif isinstance(owner, External):
            machine.set_external(f"{owner.name}.{name}", value)
        else:
            machine.lose(value)


def _assign(machine: Machine, node: ast.Assign | ast.AnnAssign, frame: Frame) -> None:
    if node.value is None:
        return
    targets = node.targets if isinstance(node, ast.Assign) else [node.target]
    if frame.owner and isinstance(node, ast.AnnAssign) and isinstance(node.value, ast.Call):
        # The fields of a model are many, and seldom needed.
        value: Value = Lazy(partial(machine.evaluate, node.value, frame))
    else:
        value = machine.evaluate(node.value, frame)
    machine.note_assignment(node, value, frame)
    for target in targets:
        assign(machine, target, value, frame)


def _alias(machine: Machine, node: TypeStatement, frame: Frame) -> None:
    # Python evaluates it on demand, so it may name what is bound later.
    value = UNKNOWN if type_parameters(node) else Lazy(partial(machine.evaluate, node.value, frame))
    bind(machine, node.name.id, value, frame)


def _augment(machine: Machine, node: ast.AugAssign, frame: Frame) -> None:
    old, operand = machine.evaluate(node.target, frame), machine.evaluate(node.value, frame)
    if isinstance(old, Emulated):
        old.note_change(UNKNOWN)
    if isinstance(old, Seq) and not old.is_tuple and isinstance(node.op, (ast.Add, ast.BitOr)):
        containers.extend(machine, old, containers.iterate(machine, operand))
    else:
        value = operators.binary(machine, node.op, old, operand)
        machine.note_assignment(node, value, frame)
        assign(machine, node.target, value, frame)


def _delete(machine: Machine, node: ast.Delete, frame: Frame) -> None:
    for target in node.targets:
        if isinstance(target, ast.Subscript):
            owner = machine.evaluate(target.value, frame)
            if isinstance(owner, (Seq, Map)):
                owner.is_exact = False
            elif isinstance(owner, Emulated):
                owner.note_change(UNKNOWN)


def _fork(machine: Machine, frame: Frame, ways: Sequence[Callable[[], Jump]], *, first_is_usual: bool = False) -> Jump:
    """Take each way from the same variables, and go on with what any of them may have left.

    With `first_is_usual`, the first way stays in the current branch, so what it adds to a collection is certain.
    """
    before, outer = dict(frame.names), machine.branch
    machine.spend(len(before) // 16)
    ends: list[tuple[Jump, dict[str, Value]]] = []
    for index, way in enumerate(ways):
        if index:
            frame.names.clear()
            frame.names.update(before)
        if index or not first_is_usual:
            machine.new_branch()
        results = machine.count_results()
        try:
            ends.append((way(), dict(frame.names)))
        except PathEnds:
            if first_is_usual and not index and machine.count_results() > results:
                raise
        finally:
            machine.branch = outer
    if not ends:
        raise PathEnds
    _join(frame, [names for jump, names in ends if jump != "return"] or [ends[0][1]])
    jump = min((jump for jump, _ in ends), key=_JUMPS.index)
    frame.may_have_left |= {other for other, _ in ends if other != jump}
    if frame.may_have_left:
        machine.new_branch()
    return jump


def _join(frame: Frame, states: list[dict[str, Value]]) -> None:
    frame.names.clear()
    frame.names.update(states[0])
    for state in states[1:]:
        for name, value in state.items():
            known = frame.names.setdefault(name, value)
            if known is not value:
                is_lazy = isinstance(known, Lazy) or isinstance(value, Lazy)
                frame.names[name] = Lazy(partial(either, (known, value))) if is_lazy else either((known, value))


def _if(machine: Machine, node: ast.If, frame: Frame) -> Jump:
    holds = machine.holds(node.test, frame)
    if holds is not None:
        return execute(machine, node.body if holds else node.orelse, frame)

    def take(outcome: bool) -> Jump:
        machine.assume(node.test, outcome, frame)
        return execute(machine, node.body if outcome else node.orelse, frame)

    return _fork(machine, frame, [partial(take, True), partial(take, False)])


def _match(machine: Machine, node: ast.Match, frame: Frame) -> Jump:
    subject = machine.evaluate(node.subject, frame)
    for case in node.cases:
        for pattern in ast.walk(case.pattern):
            if isinstance(pattern, ast.MatchValue):
                operators.compare(machine, ast.In(), machine.evaluate(pattern.value, frame), machine.seq([subject]))
            elif isinstance(pattern, (ast.MatchAs, ast.MatchStar)) and pattern.name:
                bind(machine, pattern.name, either([subject, UNKNOWN]), frame)
    bodies = [*(case.body for case in node.cases), []]
    return _fork(machine, frame, [partial(execute, machine, body, frame) for body in bodies])


def _loop(machine: Machine, node: ast.For | ast.AsyncFor | ast.While, frame: Frame) -> Jump:
    if isinstance(node, ast.While):
        items = containers.iterate(machine, UNKNOWN)
    else:
        items = containers.iterate(machine, machine.evaluate(node.iter, frame))

    def turn(item: Value) -> Jump:
        if isinstance(node, ast.While):
            machine.evaluate(node.test, frame)
        else:
            assign(machine, node.target, item, frame)
        if items.is_complete:
            return execute(machine, node.body, frame)
        before = dict(frame.names)
        jump = execute(machine, node.body, frame)
        _forget_counters(frame, before)
        return jump

    outer, left_before, frame.may_have_left = machine.branch, frame.may_have_left, set()
    jump: Jump = "next"
    # Repeats in an uncertain list say nothing new, and would multiply where one loop fills the list for the next.
    known = items.items if items.is_exact else distinct(items.items)
    # The second unknown turn sees whatever the first one changed as uncertain.
    for item in [*known, *([] if items.is_complete else [UNKNOWN, UNKNOWN])]:
        jump = turn(item) if items.is_exact else _fork(machine, frame, [partial(turn, item), lambda: "next"])
        frame.may_have_left.discard("continue")
        if jump in ("break", "return"):
            break
        if not frame.may_have_left:
            machine.branch = outer
    may_have_broken = "break" in frame.may_have_left
    frame.may_have_left = left_before | (frame.may_have_left & {"return"})
    if not frame.may_have_left:
        machine.branch = outer
    if jump == "break" or (jump == "return" and may_have_broken):
        return "next"
    if jump == "return":
        return jump
    otherwise = partial(execute, machine, node.orelse, frame)
    return _fork(machine, frame, [otherwise, lambda: "next"]) if may_have_broken and node.orelse else otherwise()


def _forget_counters(frame: Frame, before: dict[str, Value]) -> None:
    """Makes uncertain each number that changed in one turn of a loop, since the count of turns is unknown."""
    for name, old in before.items():
        value = frame.names.get(name)
        if value is not old and any(type(each) is int for each in alternatives(value)):
            frame.names[name] = either([value, UNKNOWN])


def _try(machine: Machine, node: ast.Try | ast.TryStar, frame: Frame) -> Jump:
    def handle(handler: ast.ExceptHandler) -> Jump:
        if handler.name:
            bind(machine, handler.name, UNKNOWN, frame)
        return execute(machine, handler.body, frame)

    ways = [partial(execute, machine, node.body + node.orelse, frame), *(partial(handle, h) for h in node.handlers)]
    with machine.trying(node):
        jump = _fork(machine, frame, ways, first_is_usual=machine.expects_try_to_succeed)
    final = execute(machine, node.finalbody, frame)
    return jump if final == "next" else final


def _with(machine: Machine, node: ast.With | ast.AsyncWith, frame: Frame) -> Jump:
    for item in node.items:
        manager = machine.evaluate(item.context_expr, frame)
        if item.optional_vars and isinstance(manager, Emulated):
            assign(machine, item.optional_vars, manager.enter(), frame)
        elif item.optional_vars:
            assign(machine, item.optional_vars, machine.escape([manager], "a `with` statement hides it"), frame)
    return execute(machine, node.body, frame)


def _return(machine: Machine, node: ast.Return, frame: Frame) -> Jump:
    frame.returned.append(machine.evaluate(node.value, frame) if node.value else None)
    return "return"


def _raise(machine: Machine, node: ast.Raise, frame: Frame) -> None:
    if isinstance(node.exc, ast.Call) and getattr(node.exc.func, "id", "") == "SystemExit":
        machine.evaluate(node.exc, frame)
    raise PathEnds


def _import(machine: Machine, node: ast.Import, frame: Frame) -> None:
    for alias in node.names:
        name = alias.name if alias.asname else alias.name.partition(".")[0]
        bind(machine, alias.asname or name, Lazy(partial(machine.import_module, name, frame.module)), frame)


def _import_from(machine: Machine, node: ast.ImportFrom, frame: Frame) -> None:
    module = Lazy(partial(machine.import_module, node.module or "", frame.module, node.level))

    def member(name: str) -> Value:
        found = machine.attribute(force(module), name)
        return UNKNOWN if found is ABSENT else found

    for alias in node.names:
        if alias.name == "*":
            frame.module.starred.append(module)
        else:
            bind(machine, alias.asname or alias.name, Lazy(partial(member, alias.name)), frame)


def _share(machine: Machine, node: ast.Global | ast.Nonlocal, frame: Frame) -> None:
    for name in node.names:
        home = frame.parent if isinstance(node, ast.Nonlocal) else None
        while home and name not in home.names:
            home = home.parent
        frame.shared[name] = home.names if home else frame.module.names


def _define(machine: Machine, node: Definition, frame: Frame) -> None:
    def define() -> Value:
        decorators = [(machine.evaluate(each, frame), each) for each in node.decorator_list]
        if isinstance(node, ast.ClassDef):
            value: Value = declarations.define_class(machine, node, frame)
        else:
            value = Function(node, frame, {"__name__": node.name}, frame.owner)
        for decorator, written in reversed(decorators):
            value = declarations.decorate(machine, decorator, Call([value], {}, frame.module, written))
        return value

    bind(machine, node.name, machine.definition(node, frame, define), frame)


def _expression(machine: Machine, node: ast.Expr, frame: Frame) -> None:
    if not isinstance(node.value, ast.Constant):
        machine.evaluate(node.value, frame)


_HANDLERS: dict[type, Callable[[Machine, Value, Frame], Jump | None]] = {
    ast.Expr: _expression,
    ast.Assign: _assign,
    ast.AnnAssign: _assign,
    TypeStatement: _alias,
    ast.AugAssign: _augment,
    ast.Delete: _delete,
    ast.If: _if,
    ast.Match: _match,
    ast.For: _loop,
    ast.AsyncFor: _loop,
    ast.While: _loop,
    ast.Try: _try,
    ast.TryStar: _try,
    ast.With: _with,
    ast.AsyncWith: _with,
    ast.Return: _return,
    ast.Raise: _raise,
    ast.Break: lambda *_: "break",
    ast.Continue: lambda *_: "continue",
    ast.Import: _import,
    ast.ImportFrom: _import_from,
    ast.Global: _share,
    ast.Nonlocal: _share,
    ast.FunctionDef: _define,
    ast.AsyncFunctionDef: _define,
    ast.ClassDef: _define,
}

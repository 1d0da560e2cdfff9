"""Executes statements."""

from __future__ import annotations

import ast
from collections.abc import Callable
from functools import partial

from truedoc.evaluation import containers, declarations, operators
from truedoc.evaluation.binding import assign, bind
from truedoc.evaluation.emulated import Emulated
from truedoc.evaluation.forking import forget_counters, fork
from truedoc.evaluation.joining import distinct, either
from truedoc.evaluation.machine import Definition, Jump, Machine, PathEnds
from truedoc.evaluation.values import ABSENT, UNKNOWN, Call, Frame, Function, Lazy, Map, Seq, Value, force
from truedoc.syntax.python.nodes import TypeStatement
from truedoc.syntax.python.trees import type_parameters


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


def _if(machine: Machine, node: ast.If, frame: Frame) -> Jump:
    holds = machine.holds(node.test, frame)
    if holds is not None:
        return execute(machine, node.body if holds else node.orelse, frame)

    def take(outcome: bool) -> Jump:
        machine.assume(node.test, outcome, frame)
        return execute(machine, node.body if outcome else node.orelse, frame)

    return fork(machine, frame, [partial(take, True), partial(take, False)])


def _match(machine: Machine, node: ast.Match, frame: Frame) -> Jump:
    subject = machine.evaluate(node.subject, frame)
    for case in node.cases:
        for pattern in ast.walk(case.pattern):
            if isinstance(pattern, ast.MatchValue):
                operators.compare(machine, ast.In(), machine.evaluate(pattern.value, frame), machine.seq([subject]))
            elif isinstance(pattern, (ast.MatchAs, ast.MatchStar)) and pattern.name:
                bind(machine, pattern.name, either([subject, UNKNOWN]), frame)
    bodies = [*(case.body for case in node.cases), []]
    return fork(machine, frame, [partial(execute, machine, body, frame) for body in bodies])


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
        forget_counters(frame, before)
        return jump

    outer, left_before, frame.may_have_left = machine.branch, frame.may_have_left, set()
    jump: Jump = "next"
    # Repeats in an uncertain list say nothing new, and would multiply where one loop fills the list for the next.
    known = items.items if items.is_exact else distinct(items.items)
    # The second unknown turn sees whatever the first one changed as uncertain.
    for item in [*known, *([] if items.is_complete else [UNKNOWN, UNKNOWN])]:
        jump = turn(item) if items.is_exact else fork(machine, frame, [partial(turn, item), lambda: "next"])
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
    return fork(machine, frame, [otherwise, lambda: "next"]) if may_have_broken and node.orelse else otherwise()


def _try(machine: Machine, node: ast.Try | ast.TryStar, frame: Frame) -> Jump:
    def handle(handler: ast.ExceptHandler) -> Jump:
        if handler.name:
            bind(machine, handler.name, UNKNOWN, frame)
        return execute(machine, handler.body, frame)

    ways = [partial(execute, machine, node.body + node.orelse, frame), *(partial(handle, h) for h in node.handlers)]
    with machine.trying(node):
        jump = fork(machine, frame, ways, first_is_usual=machine.expects_try_to_succeed)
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

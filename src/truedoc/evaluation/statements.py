"""Statements. Where a condition isn't known, every way is taken and the variables are joined afterwards."""

from __future__ import annotations

import ast
from collections.abc import Callable, Sequence
from functools import partial

from truedoc.evaluation import containers, operators
from truedoc.evaluation import declarations as definitions
from truedoc.evaluation.machine import Jump, Machine, PathEnds
from truedoc.evaluation.values import (
    ABSENT,
    UNKNOWN,
    Argv,
    Call,
    Class,
    External,
    Function,
    Instance,
    Lazy,
    Map,
    Module,
    Seq,
    Value,
    Variables,
    alternatives,
    either,
    force,
    truth,
)

_JUMPS: tuple[Jump, ...] = ("next", "continue", "break", "return")


def execute(machine: Machine, body: list[ast.stmt], scope: Variables) -> Jump:
    for node in body:
        machine.spend()
        handler = _HANDLERS.get(type(node))
        jump = handler(machine, node, scope) if handler else None
        if jump and jump != "next":
            return jump
    return "next"


def bind(machine: Machine, name: str, value: Value, scope: Variables) -> None:
    if name in scope.shared:
        machine.store(scope.shared[name], 0, name, value)
    else:
        scope.names[name] = value


def assign(machine: Machine, target: ast.expr, value: Value, scope: Variables) -> None:
    if isinstance(target, ast.Name):
        bind(machine, target.id, value, scope)
    elif isinstance(target, (ast.Tuple, ast.List)):
        for element, part in zip(target.elts, _unpack(machine, target.elts, value), strict=True):
            assign(machine, element.value if isinstance(element, ast.Starred) else element, part, scope)
    elif isinstance(target, ast.Attribute):
        set_attribute(machine, machine.evaluate(target.value, scope), target.attr, value)
    elif isinstance(target, ast.Subscript):
        key = machine.evaluate(target.slice, scope)
        for owner in alternatives(machine.evaluate(target.value, scope)):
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
            machine.store(owner.attributes, owner.born if len(options) == 1 else -1, name, value)
        elif isinstance(owner, (Function, Class)):
            machine.store(owner.attributes, 0, name, value)
        elif isinstance(owner, Module):
            machine.module_attribute(owner, name)
            machine.store(owner.names, 0, name, value)
        elif owner == External("sys") and name == "argv":
            machine.doubt = "the program rewrites `sys.argv`"
        else:
            machine.escape([value], "it is stored where it can't be followed")


def _assign(machine: Machine, node: ast.Assign | ast.AnnAssign, scope: Variables) -> None:
    if node.value is None:
        return
    targets = node.targets if isinstance(node, ast.Assign) else [node.target]
    if scope.owner and isinstance(node, ast.AnnAssign) and isinstance(node.value, ast.Call):
        # The fields of a model are many, and seldom needed.
        value: Value = Lazy(partial(machine.evaluate, node.value, scope))
    else:
        value = machine.evaluate(node.value, scope)
    is_new_and_empty = isinstance(node.value, (ast.List, ast.Dict, ast.Call)) and truth(value) is False
    is_kept = isinstance(targets[0], ast.Attribute) or scope.function is None
    is_importing = machine.importing and not machine.importing.is_main
    if is_new_and_empty and is_kept and is_importing and isinstance(value, (Seq, Map)):
        # It is likely a registry, which modules that are never read may fill.
        value.blur()
    for target in targets:
        assign(machine, target, value, scope)


def _augment(machine: Machine, node: ast.AugAssign, scope: Variables) -> None:
    old, operand = machine.evaluate(node.target, scope), machine.evaluate(node.value, scope)
    if isinstance(old, Argv):
        machine.doubt = "the program rewrites `sys.argv`"
    if isinstance(old, Seq) and not old.is_tuple and isinstance(node.op, (ast.Add, ast.BitOr)):
        containers.extend(machine, old, containers.iterate(machine, operand))
    else:
        assign(machine, node.target, operators.binary(machine, node.op, old, operand), scope)


def _delete(machine: Machine, node: ast.Delete, scope: Variables) -> None:
    for target in node.targets:
        if isinstance(target, ast.Subscript):
            owner = machine.evaluate(target.value, scope)
            if isinstance(owner, (Seq, Map)):
                owner.is_exact = False
            elif isinstance(owner, Argv):
                machine.doubt = "the program rewrites `sys.argv`"


def _fork(
    machine: Machine, scope: Variables, ways: Sequence[Callable[[], Jump]], *, first_is_usual: bool = False
) -> Jump:
    """Take each way from the same variables, and go on with what any of them may have left."""
    before, outer = dict(scope.names), machine.branch
    machine.spend(len(before) // 16)
    ends: list[tuple[Jump, dict[str, Value]]] = []
    for index, way in enumerate(ways):
        if index:
            scope.names.clear()
            scope.names.update(before)
        if index or not first_is_usual:
            machine.new_branch()
        parses = len(machine.parses)
        try:
            ends.append((way(), dict(scope.names)))
        except PathEnds:
            if first_is_usual and not index and len(machine.parses) > parses:
                raise
        finally:
            machine.branch = outer
    if not ends:
        raise PathEnds
    _join(scope, [names for jump, names in ends if jump != "return"] or [ends[0][1]])
    jump = min((jump for jump, _ in ends), key=_JUMPS.index)
    scope.may_have_left |= {other for other, _ in ends if other != jump}
    if scope.may_have_left:
        machine.new_branch()
    return jump


def _join(scope: Variables, states: list[dict[str, Value]]) -> None:
    scope.names.clear()
    scope.names.update(states[0])
    for state in states[1:]:
        for name, value in state.items():
            known = scope.names.setdefault(name, value)
            if known is not value:
                is_lazy = isinstance(known, Lazy) or isinstance(value, Lazy)
                scope.names[name] = Lazy(partial(either, (known, value))) if is_lazy else either((known, value))


def _if(machine: Machine, node: ast.If, scope: Variables) -> Jump:
    holds = truth(machine.evaluate(node.test, scope))
    if holds is not None:
        return execute(machine, node.body if holds else node.orelse, scope)
    return _fork(machine, scope, [partial(execute, machine, body, scope) for body in (node.body, node.orelse)])


def _match(machine: Machine, node: ast.Match, scope: Variables) -> Jump:
    subject = machine.evaluate(node.subject, scope)
    for case in node.cases:
        for pattern in ast.walk(case.pattern):
            if isinstance(pattern, ast.MatchValue):
                operators.compare(machine, ast.In(), machine.evaluate(pattern.value, scope), machine.seq([subject]))
            elif isinstance(pattern, (ast.MatchAs, ast.MatchStar)) and pattern.name:
                bind(machine, pattern.name, either([subject, UNKNOWN]), scope)
    bodies = [*(case.body for case in node.cases), []]
    return _fork(machine, scope, [partial(execute, machine, body, scope) for body in bodies])


def _loop(machine: Machine, node: ast.For | ast.AsyncFor | ast.While, scope: Variables) -> Jump:
    if isinstance(node, ast.While):
        items = containers.iterate(machine, UNKNOWN)
    else:
        items = containers.iterate(machine, machine.evaluate(node.iter, scope))

    def turn(item: Value) -> Jump:
        if isinstance(node, ast.While):
            machine.evaluate(node.test, scope)
        else:
            assign(machine, node.target, item, scope)
        return execute(machine, node.body, scope)

    outer, left_before, scope.may_have_left = machine.branch, scope.may_have_left, set()
    jump: Jump = "next"
    # The second unknown turn sees whatever the first one changed as uncertain.
    for item in [*items.items, *([] if items.is_complete else [UNKNOWN, UNKNOWN])]:
        jump = turn(item) if items.is_exact else _fork(machine, scope, [partial(turn, item), lambda: "next"])
        scope.may_have_left.discard("continue")
        if jump in ("break", "return"):
            break
        if not scope.may_have_left:
            machine.branch = outer
    may_have_broken = "break" in scope.may_have_left
    scope.may_have_left = left_before | (scope.may_have_left & {"return"})
    if not scope.may_have_left:
        machine.branch = outer
    if jump == "break" or (jump == "return" and may_have_broken):
        return "next"
    if jump == "return":
        return jump
    otherwise = partial(execute, machine, node.orelse, scope)
    return _fork(machine, scope, [otherwise, lambda: "next"]) if may_have_broken and node.orelse else otherwise()


def _try(machine: Machine, node: ast.Try | ast.TryStar, scope: Variables) -> Jump:
    def handle(handler: ast.ExceptHandler) -> Jump:
        if handler.name:
            bind(machine, handler.name, UNKNOWN, scope)
        return execute(machine, handler.body, scope)

    ways = [partial(execute, machine, node.body + node.orelse, scope), *(partial(handle, h) for h in node.handlers)]
    parses = len(machine.parses)
    try:
        jump = _fork(machine, scope, ways, first_is_usual=True)
    finally:
        if len(machine.parses) > parses and any(map(_survives_refusal, node.handlers)):
            machine.doubt = "the program carries on where its parser refuses"
    final = execute(machine, node.finalbody, scope)
    return jump if final == "next" else final


def _survives_refusal(handler: ast.ExceptHandler) -> bool:
    caught = ast.unparse(handler.type) if handler.type else ""
    last = handler.body[-1]
    gives_up = isinstance(last, (ast.Raise, ast.Return)) or "exit" in ast.unparse(last)
    return ("SystemExit" in caught or "ArgumentError" in caught) and not gives_up


def _with(machine: Machine, node: ast.With | ast.AsyncWith, scope: Variables) -> Jump:
    for item in node.items:
        manager = machine.evaluate(item.context_expr, scope)
        if item.optional_vars:
            assign(machine, item.optional_vars, machine.escape([manager], "a `with` statement hides it"), scope)
    return execute(machine, node.body, scope)


def _return(machine: Machine, node: ast.Return, scope: Variables) -> Jump:
    scope.returned.append(machine.evaluate(node.value, scope) if node.value else None)
    return "return"


def _raise(machine: Machine, node: ast.Raise, scope: Variables) -> None:
    if isinstance(node.exc, ast.Call) and getattr(node.exc.func, "id", "") == "SystemExit":
        machine.evaluate(node.exc, scope)
    raise PathEnds


def _import(machine: Machine, node: ast.Import, scope: Variables) -> None:
    for alias in node.names:
        name = alias.name if alias.asname else alias.name.partition(".")[0]
        bind(machine, alias.asname or name, Lazy(partial(machine.import_module, name, scope.module)), scope)


def _import_from(machine: Machine, node: ast.ImportFrom, scope: Variables) -> None:
    module = Lazy(partial(machine.import_module, node.module or "", scope.module, node.level))

    def member(name: str) -> Value:
        found = machine.attribute(force(module), name)
        return UNKNOWN if found is ABSENT else found

    for alias in node.names:
        if alias.name == "*":
            scope.module.starred.append(module)
        else:
            bind(machine, alias.asname or alias.name, Lazy(partial(member, alias.name)), scope)


def _share(machine: Machine, node: ast.Global | ast.Nonlocal, scope: Variables) -> None:
    for name in node.names:
        home = scope.parent if isinstance(node, ast.Nonlocal) else None
        while home and name not in home.names:
            home = home.parent
        scope.shared[name] = home.names if home else scope.module.names


def _define(machine: Machine, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef, scope: Variables) -> None:
    def define() -> Value:
        decorators = [(machine.evaluate(each, scope), each) for each in node.decorator_list]
        if isinstance(node, ast.ClassDef):
            value: Value = definitions.define_class(machine, node, scope)
        else:
            value = Function(node, scope, {"__name__": node.name}, scope.owner)
        for decorator, written in reversed(decorators):
            value = definitions.decorate(machine, decorator, Call([value], {}, scope.module, written))
        return value

    may_register = node.decorator_list and (scope.module.is_about_commands or scope.function)
    is_cheap = not node.decorator_list and not isinstance(node, ast.ClassDef)
    bind(machine, node.name, define() if may_register or is_cheap else Lazy(define), scope)


def _expression(machine: Machine, node: ast.Expr, scope: Variables) -> None:
    if not isinstance(node.value, ast.Constant):
        machine.evaluate(node.value, scope)


_HANDLERS: dict[type, Callable[[Machine, Value, Variables], Jump | None]] = {
    ast.Expr: _expression,
    ast.Assign: _assign,
    ast.AnnAssign: _assign,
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

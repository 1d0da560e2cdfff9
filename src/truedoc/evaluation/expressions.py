"""Expressions."""

from __future__ import annotations

import ast
import builtins
from collections.abc import Callable

from truedoc.evaluation import containers, operators
from truedoc.evaluation.machine import Machine
from truedoc.evaluation.values import (
    ABSENT,
    SCALARS,
    UNKNOWN,
    Call,
    External,
    Function,
    Map,
    Record,
    Seq,
    Super,
    Value,
    Variables,
    alternatives,
    either,
    force,
    plain,
    truth,
)

_EXTENDING_METHODS = frozenset({"add_argument", "add_parser", "add_subparsers", "add_command", "add_typer"})
_SUPER = External("builtins.super")


def evaluate(machine: Machine, node: ast.expr, scope: Variables) -> Value:
    machine.spend()
    handler = _HANDLERS.get(type(node))
    return handler(machine, node, scope) if handler else UNKNOWN


def _constant(machine: Machine, node: ast.Constant, scope: Variables) -> Value:
    if isinstance(node.value, str) and 1 < len(node.value) < 64:
        machine.literals[id(node.value)] = (scope.module, node)
    return node.value if isinstance(node.value, SCALARS) else UNKNOWN


def _name(machine: Machine, node: ast.Name, scope: Variables) -> Value:
    name = node.id
    current: Variables | None = scope
    while current:
        # The names of a class body are hidden from the functions in it.
        if name in current.names and (current is scope or not current.owner):
            return force(current.names[name])
        current = current.parent
    if hasattr(builtins, name) or name in ("exit", "quit"):
        return UNKNOWN if name.startswith("__") else External(f"builtins.{name}")
    for module in reversed(scope.module.starred):
        if (found := machine.attribute(force(module), name)) is not ABSENT:
            return found
    return UNKNOWN


def _attribute(machine: Machine, node: ast.Attribute, scope: Variables) -> Value:
    owner = evaluate(machine, node.value, scope)
    if node.attr in _EXTENDING_METHODS and UNKNOWN in alternatives(owner):
        machine.doubt = f"`{node.attr}` is called on something that can't be followed"
    found = machine.attribute(owner, node.attr)
    return UNKNOWN if found is ABSENT else found


def _call(machine: Machine, node: ast.Call, scope: Variables) -> Value:
    callee = evaluate(machine, node.func, scope)
    if callee == _SUPER:
        return _super(scope)
    positional = _elements(machine, node.args, scope)
    keywords: dict[str, Value] = {}
    is_partial = not positional.is_exact
    for keyword in node.keywords:
        if keyword.arg in ("help", "description", "epilog") and not isinstance(keyword.value, (ast.Constant, ast.Name)):
            keywords[keyword.arg] = _help_text(machine, keyword.value, scope)
            continue
        value = evaluate(machine, keyword.value, scope)
        if keyword.arg:
            keywords[keyword.arg] = value
        elif isinstance(value, Map):
            keywords |= {
                key: each if value.is_exact else either([each, UNKNOWN]) for key, each in value.entries.items()
            }
            is_partial |= not value.is_complete
        else:
            is_partial = True
    args = positional.items if positional.is_exact else [*positional.items, UNKNOWN]
    return machine.call(callee, Call(args, keywords, scope.module, node, is_partial))


def _help_text(machine: Machine, node: ast.expr, scope: Variables) -> Value:
    """Of computed help, only the literal parts matter: they may say that something is deprecated."""
    if isinstance(node, ast.Attribute):
        return evaluate(machine, node, scope)
    parts = [each.value for each in ast.walk(node) if isinstance(each, ast.Constant) and isinstance(each.value, str)]
    return " ".join(parts) or UNKNOWN


def _super(scope: Variables | None) -> Value:
    while scope:
        function = scope.function
        if function and function.owner and (parameters := function.node.args.posonlyargs + function.node.args.args):
            return Super(function.owner, scope.names.get(parameters[0].arg, UNKNOWN))
        scope = scope.parent
    return UNKNOWN


def _elements(machine: Machine, nodes: list[ast.expr], scope: Variables) -> Seq:
    found = machine.seq([])
    for node in nodes:
        if isinstance(node, ast.Starred):
            containers.extend(machine, found, containers.iterate(machine, evaluate(machine, node.value, scope)))
        else:
            found.items.append(evaluate(machine, node, scope))
    return found


def _sequence(machine: Machine, node: ast.List | ast.Tuple | ast.Set, scope: Variables) -> Value:
    found = _elements(machine, node.elts, scope)
    found.is_tuple = isinstance(node, ast.Tuple)
    return found


def _dict(machine: Machine, node: ast.Dict, scope: Variables) -> Value:
    found = Map({}, machine.branch)
    for key, value in zip(node.keys, node.values, strict=True):
        if key is None:
            containers.update(machine, found, evaluate(machine, value, scope))
        else:
            containers.set_item(machine, found, evaluate(machine, key, scope), evaluate(machine, value, scope))
    return found


def _comprehension(
    machine: Machine, node: ast.ListComp | ast.SetComp | ast.GeneratorExp | ast.DictComp, scope: Variables
) -> Value:
    inner = Variables(dict(scope.names) if scope.owner else {}, scope.module, scope, machine.branch)
    found = Map({}, machine.branch) if isinstance(node, ast.DictComp) else machine.seq([])

    def produce() -> None:
        if isinstance(node, ast.DictComp):
            key = evaluate(machine, node.key, inner)
            containers.set_item(machine, found, key, evaluate(machine, node.value, inner))
        elif isinstance(found, Seq):
            containers.extend(machine, found, machine.seq([evaluate(machine, node.elt, inner)]))

    def generate(depth: int) -> None:
        if depth == len(node.generators):
            return produce()
        generator = node.generators[depth]
        items = containers.iterate(machine, evaluate(machine, generator.iter, inner))
        for item in [*items.items, *([] if items.is_complete else [UNKNOWN])]:
            machine.assign(generator.target, item, inner)
            verdicts = [truth(evaluate(machine, condition, inner)) for condition in generator.ifs]
            if items.is_exact and all(verdicts):
                generate(depth + 1)
            elif False not in verdicts:
                with machine.perhaps():
                    generate(depth + 1)
        return None

    generate(0)
    return found


def _formatted(machine: Machine, node: ast.JoinedStr, scope: Variables) -> Value:
    parts = []
    for part in node.values:
        if isinstance(part, ast.FormattedValue):
            value = evaluate(machine, part.value, scope)
            if part.format_spec or part.conversion not in (-1, ord("s")) or not isinstance(value, SCALARS):
                return UNKNOWN
            parts.append(str(value))
        else:
            parts.append(evaluate(machine, part, scope))
    return operators.bounded("".join(parts))


def _boolean(machine: Machine, node: ast.BoolOp, scope: Variables) -> Value:
    deciding = isinstance(node.op, ast.Or)
    results: list[Value] = []
    for operand in node.values:
        value = UNKNOWN
        if results:
            with machine.perhaps():
                value = evaluate(machine, operand, scope)
        else:
            value = evaluate(machine, operand, scope)
        if truth(value) is deciding or operand is node.values[-1]:
            return either([*results, value])
        results += [option for option in alternatives(value) if truth(option) in (None, deciding)]
    return UNKNOWN


def _conditional(machine: Machine, node: ast.IfExp, scope: Variables) -> Value:
    holds = truth(evaluate(machine, node.test, scope))
    if holds is not None:
        return evaluate(machine, node.body if holds else node.orelse, scope)
    results = []
    for way in (node.body, node.orelse):
        with machine.perhaps():
            results.append(evaluate(machine, way, scope))
    return either(results)


def _unary(machine: Machine, node: ast.UnaryOp, scope: Variables) -> Value:
    value = evaluate(machine, node.operand, scope)
    if isinstance(node.op, ast.Not):
        return UNKNOWN if (holds := truth(value)) is None else not holds
    return -value if isinstance(node.op, ast.USub) and isinstance(value, (int, float)) else UNKNOWN


def _binary(machine: Machine, node: ast.BinOp, scope: Variables) -> Value:
    left, right = evaluate(machine, node.left, scope), evaluate(machine, node.right, scope)
    if isinstance(node.op, ast.BitOr) and not isinstance(left, (Seq, Map, int)):
        return Record("typing.Union", Call([left, right], {}, scope.module, node))
    return operators.binary(machine, node.op, left, right)


def _compare(machine: Machine, node: ast.Compare, scope: Variables) -> Value:
    values = [evaluate(machine, each, scope) for each in (node.left, *node.comparators)]
    results = [operators.compare(machine, op, *values[index : index + 2]) for index, op in enumerate(node.ops)]
    return False if False in results else UNKNOWN if None in results else True


def _subscript(machine: Machine, node: ast.Subscript, scope: Variables) -> Value:
    owner, key = evaluate(machine, node.value, scope), evaluate(machine, node.slice, scope)
    if isinstance(owner, External) and owner.name.startswith(("typing.", "builtins.", "collections.")):
        args = key.items if isinstance(key, Seq) and key.is_tuple else [key]
        return Record(owner.name, Call(args, {}, scope.module, node))
    return either([containers.get_item(machine, each, key) for each in alternatives(owner)])


def _slice(machine: Machine, node: ast.Slice, scope: Variables) -> Value:
    bounds = [part and plain(evaluate(machine, part, scope)) for part in (node.lower, node.upper, node.step)]
    is_known = all(isinstance(bound, (int, type(None))) for bound in bounds) and bounds[2] != 0
    return slice(*bounds) if is_known else slice(UNKNOWN)


def _named(machine: Machine, node: ast.NamedExpr, scope: Variables) -> Value:
    value = evaluate(machine, node.value, scope)
    machine.assign(node.target, value, scope)
    return value


def _yield(machine: Machine, node: ast.Yield | ast.YieldFrom, scope: Variables) -> Value:
    value = evaluate(machine, node.value, scope) if node.value else None
    scope.yielded = scope.yielded or Seq([], scope.born)
    items = containers.iterate(machine, value) if isinstance(node, ast.YieldFrom) else machine.seq([value])
    containers.extend(machine, scope.yielded, items)
    return UNKNOWN


_HANDLERS: dict[type, Callable[[Machine, Value, Variables], Value]] = {
    ast.Constant: _constant,
    ast.Name: _name,
    ast.Attribute: _attribute,
    ast.Call: _call,
    ast.List: _sequence,
    ast.Tuple: _sequence,
    ast.Set: _sequence,
    ast.Dict: _dict,
    ast.ListComp: _comprehension,
    ast.SetComp: _comprehension,
    ast.GeneratorExp: _comprehension,
    ast.DictComp: _comprehension,
    ast.JoinedStr: _formatted,
    ast.BoolOp: _boolean,
    ast.IfExp: _conditional,
    ast.UnaryOp: _unary,
    ast.BinOp: _binary,
    ast.Compare: _compare,
    ast.Subscript: _subscript,
    ast.Slice: _slice,
    ast.NamedExpr: _named,
    ast.Yield: _yield,
    ast.YieldFrom: _yield,
    ast.Await: lambda machine, node, scope: evaluate(machine, node.value, scope),
    ast.Lambda: lambda machine, node, scope: Function(node, scope, {"__name__": "<lambda>"}),
}

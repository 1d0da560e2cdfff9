"""Evaluates expressions."""

from __future__ import annotations

import ast
from collections.abc import Callable
from contextlib import nullcontext
from copy import copy

from truedoc.evaluation import containers, operators
from truedoc.evaluation.certainties import plain, truth
from truedoc.evaluation.joining import alternatives, distinct, either
from truedoc.evaluation.machine import Machine
from truedoc.evaluation.values import (
    ABSENT,
    SCALARS,
    UNKNOWN,
    Call,
    Either,
    External,
    Frame,
    Function,
    Map,
    Record,
    Seq,
    Super,
    Value,
    force,
)
from truedoc.syntax.python.nodes import Unpacked
from truedoc.syntax.python.standard_names import BUILTIN_NAMES

_SUPER = External("builtins.super")


def evaluate(machine: Machine, node: ast.expr, frame: Frame) -> Value:
    machine.spend()
    handler = _HANDLERS.get(type(node))
    value = handler(machine, node, frame) if handler else UNKNOWN
    if type(value) is Either:
        # Whatever is done with it is done for each option.
        machine.spend_on_items(len(value.options))
    return value


def holds(machine: Machine, test: ast.expr, frame: Frame) -> bool | None:
    """Whether a condition is surely true or false. `unknown and False` is, though its value isn't known."""
    if not isinstance(test, ast.BoolOp):
        return truth(evaluate(machine, test, frame))
    deciding, is_certain = isinstance(test.op, ast.Or), True
    for operand in test.values:
        answer = None
        with nullcontext() if is_certain else machine.perhaps():
            answer = holds(machine, operand, frame)
        if answer is deciding:
            return deciding
        is_certain &= answer is not None
    return not deciding if is_certain else None


def _constant(machine: Machine, node: ast.Constant, frame: Frame) -> Value:
    if isinstance(node.value, str):
        return machine.string_literal(node.value, node, frame.module)
    if isinstance(node.value, int) and node.value > operators.MAX_INTEGER:
        return UNKNOWN
    return node.value if isinstance(node.value, SCALARS) else UNKNOWN


def _name(machine: Machine, node: ast.Name, frame: Frame) -> Value:
    name = node.id
    current: Frame | None = frame
    while current:
        # The names of a class body are hidden from the functions in it.
        if name in current.names and (current is frame or not current.owner):
            return force(current.names[name])
        current = current.parent
    if name in BUILTIN_NAMES:
        return UNKNOWN if name.startswith("__") and name != "__import__" else External(f"builtins.{name}")
    for module in reversed(frame.module.starred):
        if (found := machine.attribute(force(module), name)) is not ABSENT:
            return found
    return UNKNOWN


def _attribute(machine: Machine, node: ast.Attribute, frame: Frame) -> Value:
    owner = evaluate(machine, node.value, frame)
    machine.note_attribute(owner, node.attr)
    found = machine.attribute(owner, node.attr)
    return UNKNOWN if found is ABSENT else found


def _call(machine: Machine, node: ast.Call, frame: Frame) -> Value:
    callee = evaluate(machine, node.func, frame)
    if callee == _SUPER:
        return _super(frame)
    positional = _elements(machine, node.args, frame)
    keywords: dict[str, Value] = {}
    unpacked = []
    is_partial = not positional.is_exact
    for keyword in node.keywords:
        value = machine.keyword_value(keyword, frame)
        if keyword.arg:
            keywords[keyword.arg] = value
            continue
        unpacked.append(value)
        is_partial |= not (isinstance(value, Map) and value.is_complete)
        if isinstance(value, Map):
            entries = list(value.entries.items())
            keywords |= {key: force(each) if value.is_exact else either([each, UNKNOWN]) for key, each in entries}
    args = positional.items if positional.is_exact else [*positional.items, UNKNOWN]
    return machine.call(callee, Call(args, keywords, frame.module, node, is_partial, tuple(unpacked)))


def _super(frame: Frame | None) -> Value:
    while frame:
        function = frame.function
        if function and function.owner and (parameters := function.node.args.posonlyargs + function.node.args.args):
            return Super(function.owner, frame.names.get(parameters[0].arg, UNKNOWN))
        frame = frame.parent
    return UNKNOWN


def _elements(machine: Machine, nodes: list[ast.expr], frame: Frame) -> Seq:
    found = machine.seq([])
    for node in nodes:
        if isinstance(node, ast.Starred):
            containers.extend(machine, found, containers.iterate(machine, evaluate(machine, node.value, frame)))
        else:
            found.items.append(evaluate(machine, node, frame))
    return found


def _sequence(machine: Machine, node: ast.List | ast.Tuple | ast.Set, frame: Frame) -> Value:
    found = _elements(machine, node.elts, frame)
    found.is_tuple = isinstance(node, ast.Tuple)
    return found


def _dict(machine: Machine, node: ast.Dict, frame: Frame) -> Value:
    found = Map({}, machine.branch)
    for key, value in zip(node.keys, node.values, strict=True):
        if key is None:
            containers.update(machine, found, evaluate(machine, value, frame))
        else:
            containers.set_item(machine, found, evaluate(machine, key, frame), evaluate(machine, value, frame))
    return found


def _comprehension(
    machine: Machine, node: ast.ListComp | ast.SetComp | ast.GeneratorExp | ast.DictComp, frame: Frame
) -> Value:
    inner = Frame(dict(frame.names) if frame.owner else {}, frame.module, frame, machine.branch)
    found = Map({}, machine.branch) if isinstance(node, ast.DictComp) else machine.seq([])

    def produce() -> None:
        match node, found:
            case ast.DictComp(Unpacked([operand])), Map():
                containers.update(machine, found, evaluate(machine, operand, inner))
            case ast.DictComp(key, value), Map():
                containers.set_item(machine, found, evaluate(machine, key, inner), evaluate(machine, value, inner))
            case ast.ListComp(element) | ast.SetComp(element) | ast.GeneratorExp(element), Seq():
                containers.extend(machine, found, _produced(machine, element, inner))

    def generate(depth: int) -> None:
        if depth == len(node.generators):
            return produce()
        generator = node.generators[depth]
        items = containers.iterate(machine, evaluate(machine, generator.iter, inner))
        known = items.items if items.is_exact else distinct(items.items)
        for item in [*known, *([] if items.is_complete else [UNKNOWN])]:
            machine.assign(generator.target, item, inner)
            verdicts = [holds(machine, condition, inner) for condition in generator.ifs]
            if items.is_exact and all(verdicts):
                generate(depth + 1)
            elif False not in verdicts:
                with machine.perhaps():
                    generate(depth + 1)
        return None

    generate(0)
    return found


def _produced(machine: Machine, element: ast.expr, frame: Frame) -> Seq:
    """The items that one round of a comprehension adds."""
    if isinstance(element, Unpacked):
        return containers.iterate(machine, evaluate(machine, element.operands[0], frame))
    return machine.seq([evaluate(machine, element, frame)])


def _formatted(machine: Machine, node: ast.JoinedStr, frame: Frame) -> Value:
    parts = []
    for part in node.values:
        if isinstance(part, ast.FormattedValue):
            text = operators.to_text(evaluate(machine, part.value, frame))
            if part.format_spec or part.conversion not in (-1, ord("s")) or text is UNKNOWN:
                return UNKNOWN
            parts.append(text)
        else:
            # Interpreters differ in the place that they give a part, so it takes that of the whole.
            parts.append(evaluate(machine, ast.copy_location(copy(part), node), frame))
    return operators.concatenate(machine, parts)


def _boolean(machine: Machine, node: ast.BoolOp, frame: Frame) -> Value:
    deciding = isinstance(node.op, ast.Or)
    results: list[Value] = []
    for operand in node.values:
        value = UNKNOWN
        with machine.perhaps() if results else nullcontext():
            value = evaluate(machine, operand, frame)
        if truth(value) is deciding or operand is node.values[-1]:
            return either([*results, value])
        results += [option for option in alternatives(value) if truth(option) in (None, deciding)]
    return UNKNOWN


def _conditional(machine: Machine, node: ast.IfExp, frame: Frame) -> Value:
    answer = holds(machine, node.test, frame)
    if answer is not None:
        return evaluate(machine, node.body if answer else node.orelse, frame)
    results = []
    for way in (node.body, node.orelse):
        with machine.perhaps():
            results.append(evaluate(machine, way, frame))
    return either(results)


def _unary(machine: Machine, node: ast.UnaryOp, frame: Frame) -> Value:
    value = evaluate(machine, node.operand, frame)
    if isinstance(node.op, ast.Not):
        return UNKNOWN if (answer := truth(value)) is None else not answer
    return -value if isinstance(node.op, ast.USub) and isinstance(value, (int, float)) else UNKNOWN


def _binary(machine: Machine, node: ast.BinOp, frame: Frame) -> Value:
    left, right = evaluate(machine, node.left, frame), evaluate(machine, node.right, frame)
    if isinstance(node.op, ast.BitOr) and not isinstance(left, (Seq, Map, int)):
        return Record("typing.Union", Call([left, right], {}, frame.module, node))
    return operators.binary(machine, node.op, left, right)


def _compare(machine: Machine, node: ast.Compare, frame: Frame) -> Value:
    values = [evaluate(machine, each, frame) for each in (node.left, *node.comparators)]
    machine.note_comparison(node, values)
    results = [operators.compare(machine, op, *values[index : index + 2]) for index, op in enumerate(node.ops)]
    if False in results:
        return False
    return UNKNOWN if None in results else True


def _subscript(machine: Machine, node: ast.Subscript, frame: Frame) -> Value:
    owner, key = evaluate(machine, node.value, frame), evaluate(machine, node.slice, frame)
    if isinstance(owner, External) and owner.name.startswith(("typing.", "builtins.", "collections.")):
        args = key.items if isinstance(key, Seq) and key.is_tuple else [key]
        return Record(owner.name, Call(args, {}, frame.module, node))
    if isinstance(owner, Map) and owner.factory:
        containers.fill(machine, owner, key)
    return either([containers.get_item(machine, each, key) for each in alternatives(owner)])


def _slice(machine: Machine, node: ast.Slice, frame: Frame) -> Value:
    bounds = [part and plain(evaluate(machine, part, frame)) for part in (node.lower, node.upper, node.step)]
    is_known = all(isinstance(bound, (int, type(None))) for bound in bounds) and bounds[2] != 0
    return slice(*bounds) if is_known else slice(UNKNOWN)


def _named(machine: Machine, node: ast.NamedExpr, frame: Frame) -> Value:
    value = evaluate(machine, node.value, frame)
    machine.assign(node.target, value, frame)
    return value


def _yield(machine: Machine, node: ast.Yield | ast.YieldFrom, frame: Frame) -> Value:
    value = evaluate(machine, node.value, frame) if node.value else None
    frame.yielded = frame.yielded or Seq([], frame.born)
    items = containers.iterate(machine, value) if isinstance(node, ast.YieldFrom) else machine.seq([value])
    containers.extend(machine, frame.yielded, items)
    return UNKNOWN


_HANDLERS: dict[type, Callable[[Machine, Value, Frame], Value]] = {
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
    ast.Await: lambda machine, node, frame: evaluate(machine, node.value, frame),
    ast.Lambda: lambda machine, node, frame: Function(node, frame, {"__name__": "<lambda>"}),
}

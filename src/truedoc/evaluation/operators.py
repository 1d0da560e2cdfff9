"""Operators, and the methods of strings."""

from __future__ import annotations

import ast
import operator
from collections.abc import Callable

from truedoc.evaluation import containers
from truedoc.evaluation.certainties import plain
from truedoc.evaluation.emulated import Emulated
from truedoc.evaluation.joining import alternatives, either
from truedoc.evaluation.machine import Machine
from truedoc.evaluation.values import (
    SCALARS,
    UNKNOWN,
    Call,
    Class,
    External,
    Function,
    Instance,
    Map,
    Record,
    Sentinel,
    Seq,
    Value,
)
from truedoc.syntax.python.standard_names import STANDARD_MODULES
from truedoc.text.regex import regex

MAX_INTEGER = 2**64
_MAX_TRIED_LENGTH = 4_000_000
_MAX_COMBINATIONS = 8
_ARITHMETIC: dict[type, Callable[[Value, Value], Value]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
}
_ORDERINGS: dict[type, Callable[[Value, Value], bool]] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_STRING_METHODS = frozenset(
    {
        *("capitalize", "casefold", "count", "endswith", "find", "format", "isdigit", "islower", "isupper", "join"),
        *("lower", "lstrip", "partition", "removeprefix", "removesuffix", "replace", "rpartition", "rsplit"),
        *("rstrip", "split", "splitlines", "startswith", "strip", "title", "upper"),
    }
)
_BUILT_IN_TYPES = {f"builtins.{name}" for name in ("bool", "int", "float", "str", "list", "tuple", "set", "dict")}
# A width could make a huge string, and a field could read an attribute.
_FANCY_FIELD = regex(r"\{\w*[^\w}]|%[^sd%]")


def to_text(value: Value) -> Value:
    """What `str` gives, or `UNKNOWN`."""
    if isinstance(value, Emulated) and (known := value.plain()) is not UNKNOWN:
        return str(known)
    return str(value) if isinstance(value, SCALARS) else UNKNOWN


def concatenate(machine: Machine, parts: list[str]) -> Value:
    length = sum(map(len, parts))
    if length > machine.max_text:
        return UNKNOWN
    machine.spend_on_text(length)
    return "".join(parts)


def binary(machine: Machine, op: ast.operator, left: Value, right: Value) -> Value:
    lefts, rights = alternatives(left), alternatives(right)
    if len(lefts) * len(rights) <= _MAX_COMBINATIONS:
        return either([_binary(machine, op, first, second) for first in lefts for second in rights])
    if isinstance(op, ast.Add) and any(isinstance(each, Seq) for each in lefts + rights):
        # One uncertain list stands for all that `names = names + [...]` may give, under one condition after another.
        first, second = containers.iterate(machine, left), containers.iterate(machine, right)
        return machine.seq({id(item): item for item in first.items + second.items}.values(), first, second)
    return machine.escape([left, right], "it is computed")


def _binary(machine: Machine, op: ast.operator, left: Value, right: Value) -> Value:
    if isinstance(op, (ast.Add, ast.BitOr)) and (isinstance(left, Seq) or isinstance(right, Seq)):
        first, second = containers.iterate(machine, left), containers.iterate(machine, right)
        return machine.seq(first.items + second.items, first, second, is_tuple=first.is_tuple)
    if isinstance(op, ast.BitOr) and isinstance(left, Map):
        merged = Map({}, machine.branch)
        containers.update(machine, merged, left)
        containers.update(machine, merged, right)
        return merged
    if isinstance(left, str) and isinstance(op, ast.Add) and isinstance(right, str):
        return concatenate(machine, [left, right])
    if isinstance(left, str) and isinstance(op, ast.Mod):
        machine.spend_on_text(len(left))
        operand = plain(right)
        is_safe = not _FANCY_FIELD.search(left) and _longest_result(left, "%", [operand]) <= _MAX_TRIED_LENGTH
        return attempt(machine, operator.mod, [left, operand]) if is_safe else UNKNOWN
    if isinstance(left, Emulated) and isinstance(op, ast.Div):
        return left.divide(right)
    if isinstance(left, (int, float)) and isinstance(right, (int, float)):
        function = _ARITHMETIC.get(type(op))
        return attempt(machine, function, [left, right]) if function else UNKNOWN
    return machine.escape([left, right], "it is computed")


def attempt(machine: Machine, function: Callable[..., Value], args: list[Value]) -> Value:
    """Apply a pure function of truedoc's own choosing to plain data. Its failure, or a huge result, is `UNKNOWN`."""
    if UNKNOWN in args:
        return UNKNOWN
    machine.spend(sum(len(each) for each in args if isinstance(each, (str, list, tuple))) // 16)
    try:
        result = function(*args)
    except (TypeError, ValueError, LookupError, OverflowError):
        return UNKNOWN
    if isinstance(result, (list, tuple)):
        return machine.seq(result, is_tuple=isinstance(result, tuple))
    if isinstance(result, str):
        machine.spend_on_text(len(result))
        return result if len(result) <= machine.max_text else UNKNOWN
    return UNKNOWN if isinstance(result, int) and abs(result) > MAX_INTEGER else result


def string_method(machine: Machine, text: str, name: str, call: Call) -> Value:
    if name not in _STRING_METHODS or call.is_partial or len(text) > machine.max_text:
        return UNKNOWN
    machine.spend_on_text(len(text))
    if name == "format" and _FANCY_FIELD.search(text):
        return UNKNOWN
    args, keywords = [plain(each) for each in call.args], {key: plain(each) for key, each in call.keywords.items()}
    given = [*args, *keywords.values()]
    if UNKNOWN in given or _longest_result(text, name, given) > _MAX_TRIED_LENGTH:
        return UNKNOWN
    return attempt(machine, lambda *each: getattr(text, name)(*each, **keywords), args)


def _longest_result(text: str, method: str, args: list[Value]) -> int:
    """About how long a result may be. It must be known beforehand, as some would fill the memory."""
    first = args[0] if args else None
    if method == "join" and isinstance(first, (str, list, tuple)):
        return len(text) * len(first) + _characters(first)
    if method == "replace" and isinstance(first, str):
        return len(text) + text.count(first) * _characters(args[1:])
    if method in ("format", "%"):
        return len(text) + text.count("{" if method == "format" else "%") * _characters(args)
    return len(text)


def _characters(data: Value) -> int:
    if isinstance(data, (list, tuple)):
        return sum(map(_characters, data))
    return len(data if isinstance(data, str) else str(data))


def compare(machine: Machine, op: ast.cmpop, left: Value, right: Value) -> bool | None:
    """The outcome of a comparison, or None unless it is the same for all that the operands may be."""
    machine.spend(len(alternatives(left)) * len(alternatives(right)) // 2)
    answers = {_compare(machine, op, first, second) for first in alternatives(left) for second in alternatives(right)}
    return answers.pop() if len(answers) == 1 else None


def _compare(machine: Machine, op: ast.cmpop, left: Value, right: Value) -> bool | None:
    if isinstance(op, (ast.In, ast.NotIn)):
        holds = _contains(machine, right, left)
    elif isinstance(op, (ast.Eq, ast.NotEq, ast.Is, ast.IsNot)):
        holds = _equal(machine, left, right)
    else:
        is_numeric = isinstance(left, (int, float)) and isinstance(right, (int, float))
        return _ORDERINGS[type(op)](left, right) if is_numeric else None
    return holds if holds is None or isinstance(op, (ast.In, ast.Eq, ast.Is)) else not holds


def _contains(machine: Machine, container: Value, item: Value) -> bool | None:
    if isinstance(container, str) and isinstance(item, str):
        machine.spend_on_text(len(container))
        return item in container
    items = containers.iterate(machine, container)
    machine.spend(sum(len(alternatives(each)) for each in items.items) // 2)
    if isinstance(item, Emulated):
        item.note_search(items)
    answers = {_equal(machine, item, option) for each in items.items for option in alternatives(each)}
    if True in answers:
        return True if items.is_exact and all(len(alternatives(each)) == 1 for each in items.items) else None
    return False if None not in answers and items.is_complete else None


def _equal(machine: Machine, left: Value, right: Value) -> bool | None:
    for one, other in ((left, right), (right, left)):
        if isinstance(one, Emulated):
            one.note_comparison(other)
            return False if other is None else None
    if isinstance(left, Sentinel) or isinstance(right, Sentinel):
        return None if left is UNKNOWN or right is UNKNOWN else bool(left == right)
    if isinstance(left, External) or isinstance(right, External):
        if left == right:
            return True
        return False if _external_differs(left, right) or _external_differs(right, left) else None
    known = [plain(left), plain(right)]
    if UNKNOWN not in known:
        machine.spend_on_text(_characters(known))
        return bool(known[0] == known[1])
    if left is UNKNOWN or right is UNKNOWN:
        return None
    if left is right:
        return True
    if left is None or right is None:
        return False
    return False if all(_is_only_itself(each) for each in (left, right)) else None


def _external_differs(external: Value, other: Value) -> bool:
    """Whether an external name surely stands for something else than `other`, which isn't that very name."""
    if not isinstance(external, External):
        return False
    if isinstance(other, (Class, Function)):
        return True
    if external.name.endswith(".__module__") and isinstance(other, str):
        # What comes from another distribution wasn't defined in this one.
        package = other.partition(".")[0]
        return package != external.name.partition(".")[0] and package not in STANDARD_MODULES
    if external.name not in _BUILT_IN_TYPES:
        return False
    if isinstance(other, External):
        return other.name in _BUILT_IN_TYPES
    return isinstance(other, SCALARS) or (isinstance(other, Record) and other.kind != "typing.Union")


def _is_only_itself(value: Value) -> bool:
    """Whether the value is taken to equal no other object: a scalar, a definition or a library's object."""
    if isinstance(value, Instance):
        return value.native is not None
    return isinstance(value, (*SCALARS, Class, Function))

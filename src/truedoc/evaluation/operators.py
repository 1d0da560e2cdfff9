"""Operators, and the methods of strings."""

from __future__ import annotations

import ast
import operator
from collections.abc import Callable
from functools import partial

from truedoc.evaluation import containers
from truedoc.evaluation.machine import Machine
from truedoc.evaluation.values import (
    SCALARS,
    UNKNOWN,
    Call,
    Class,
    Emulated,
    External,
    Function,
    Instance,
    Map,
    Seq,
    Value,
    alternatives,
    either,
    plain,
)
from truedoc.text.regex import regex

_MAX_TEXT = 2_000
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
# A width could make a huge string, and a field could read an attribute.
_FANCY_FIELD = regex(r"\{\w*[^\w}]|%[^sd%]")


def bounded(value: Value) -> Value:
    is_huge = (isinstance(value, str) and len(value) > _MAX_TEXT) or (isinstance(value, int) and abs(value) > 2**64)
    return UNKNOWN if is_huge else value


def binary(machine: Machine, op: ast.operator, left: Value, right: Value) -> Value:
    lefts, rights = alternatives(left), alternatives(right)
    if len(lefts) * len(rights) > 8:
        return machine.escape([left, right], "it is computed")
    return either([_binary(machine, op, first, second) for first in lefts for second in rights])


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
        return bounded(left + right)
    if isinstance(left, str) and isinstance(op, ast.Mod) and not _FANCY_FIELD.search(left):
        return _attempt(machine, operator.mod, [left, plain(right)])
    if isinstance(left, (int, float)) and isinstance(right, (int, float)):
        function = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul}.get(type(op))
        return bounded(function(left, right)) if function else UNKNOWN
    return machine.escape([left, right], "it is computed")


def _attempt(machine: Machine, function: Callable[..., Value], args: list[Value]) -> Value:
    if UNKNOWN in args:
        return UNKNOWN
    machine.spend(sum(len(each) for each in args if isinstance(each, (str, list, tuple))) // 16)
    try:
        result = function(*args)
    except (TypeError, ValueError, LookupError, OverflowError):
        return UNKNOWN
    if isinstance(result, (list, tuple)):
        return machine.seq(result, is_tuple=isinstance(result, tuple))
    return bounded(result)


def string_method(machine: Machine, text: str, name: str, call: Call) -> Value:
    if name not in _STRING_METHODS or call.is_partial or bounded(text) is UNKNOWN:
        return UNKNOWN
    if name == "format" and _FANCY_FIELD.search(text):
        return UNKNOWN
    keywords = {key: bounded(plain(value)) for key, value in call.keywords.items()}
    if UNKNOWN in keywords.values():
        return UNKNOWN
    return _attempt(machine, partial(getattr(text, name), **keywords), [bounded(plain(each)) for each in call.args])


def compare(machine: Machine, op: ast.cmpop, left: Value, right: Value) -> bool | None:
    machine.spend(len(alternatives(left)) * len(alternatives(right)) // 4)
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
        return item in container
    items = containers.iterate(machine, container)
    machine.spend(len(items.items) // 8)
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
    if isinstance(left, External) or isinstance(right, External):
        return True if left == right else None
    if plain(left) is not UNKNOWN and plain(right) is not UNKNOWN:
        return bool(plain(left) == plain(right))
    if left is UNKNOWN or right is UNKNOWN:
        return None
    if left is right:
        return True
    if left is None or right is None:
        return False
    return False if all(_is_only_itself(each) for each in (left, right)) else None


def _is_only_itself(value: Value) -> bool:
    if isinstance(value, Instance):
        return value.native is not None
    return isinstance(value, (*SCALARS, Class, Function))

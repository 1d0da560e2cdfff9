"""What the standard library's functions give, where they only pass on or rearrange their arguments."""

from __future__ import annotations

import ast
from collections.abc import Awaitable, Iterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, AbstractContextManager

from truedoc.examples.operations import awaited, iterated
from truedoc.examples.values import Value, held
from truedoc.python.builtin_types import function_result
from truedoc.python.generics import either
from truedoc.python.inference import special_result
from truedoc.python.symbols import MORE, UNTYPED, Builtin, External, Instance, Symbol, library_name
from truedoc.queries.project import Project

_COLLECTORS: dict[str, type] = {"list": list, "sorted": list, "set": set, "frozenset": frozenset}
_COPIERS = frozenset({"copy.copy", "copy.deepcopy", "dataclasses.replace"})
_SCHEDULERS = frozenset({"create_task", "ensure_future", "shield", "wait_for"})
_CLOSERS: dict[str, type] = {
    "contextlib.closing": AbstractContextManager,
    "contextlib.aclosing": AbstractAsyncContextManager,
}


def library_result(project: Project, callee: External, node: ast.Call, values: list[Value]) -> Symbol:
    """What the call gives, where `values` are its positional arguments."""
    name = library_name(callee)
    module, _, function = name.partition(".")
    if not values or any(isinstance(each, ast.Starred) for each in node.args) or callee.name != name:
        return function_result(callee)
    if module == "builtins":
        return _builtin_result(project, function, node, values) or function_result(callee)
    if module == "asyncio":
        return _asyncio_result(project, function, node, values)
    if name in _CLOSERS:
        return Builtin(_CLOSERS[name], (held(values[0]),))
    if name == "random.choice":
        return held(iterated(project, values[0]))
    return held(values[0]) if name in _COPIERS else UNTYPED


def _builtin_result(project: Project, name: str, node: ast.Call, values: list[Value]) -> Symbol | None:
    def item(index: int = 0) -> Symbol:
        return held(iterated(project, values[index]))

    first = values[0]
    match name:
        case _ if name in _COLLECTORS:
            return Builtin(_COLLECTORS[name], (item(),), is_exact=True)
        case "tuple":
            return Builtin(tuple, (item(), MORE), is_exact=True)
        case "dict" if isinstance(first, Builtin) and issubclass(first.cls, Mapping) and not node.keywords:
            return Builtin(dict, first.arguments, is_exact=True)
        case "iter" | "reversed" if len(values) == 1:
            return Builtin(Iterator, (item(),))
        case "filter" if len(values) == 2:
            return Builtin(Iterator, (item(1),))
        case "enumerate":
            return Builtin(Iterator, (Builtin(tuple, (Builtin(int), item()), is_exact=True),))
        case "zip":
            return Builtin(Iterator, (Builtin(tuple, tuple(map(item, range(len(values)))), is_exact=True),))
        case "range":
            return Builtin(Sequence, (Builtin(int),))
        case "next":
            step = special_result(project, first, "__next__") if isinstance(first, Instance) else item()
            return either([step, *map(held, values[1:])])
        case "anext":
            step = held(iterated(project, first, is_async=True))
            return Builtin(Awaitable, (either([step, *map(held, values[1:])]),))
        case "min" | "max" if len(values) == 1 and all(each.arg == "key" for each in node.keywords):
            return item()
    return None


def _asyncio_result(project: Project, name: str, node: ast.Call, values: list[Value]) -> Symbol:
    results = tuple(held(awaited(project, each)) for each in values)
    if name == "run":
        return results[0]
    # With `return_exceptions`, any item may be an exception.
    if name == "gather" and not node.keywords:
        return Builtin(Awaitable, (Builtin(list, results, is_exact=True),))
    return Builtin(Awaitable, results[:1]) if name in _SCHEDULERS else UNTYPED

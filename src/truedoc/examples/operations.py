"""What calling, awaiting, entering, iterating over, indexing or unpacking a value gives, be it the page's or not."""

from __future__ import annotations

import ast
from collections.abc import Generator

from truedoc.evidence.lookup import Found
from truedoc.examples.page_classes import as_own_subclass, page_member
from truedoc.examples.values import PageClass, PageFunction, PageInstance, PageMethod, Value, held, released
from truedoc.python import inference, protocols
from truedoc.python.builtin_types import fixed_items, item_at, slice_of
from truedoc.python.classes import flavour
from truedoc.python.generics import across, either, members_of
from truedoc.python.stated_results import as_called, context_manager
from truedoc.python.symbols import UNTYPED, Builtin, External, Instance, PyClass, PyFunction, PyVariable, Symbol
from truedoc.python.type_arguments import as_builtin
from truedoc.queries.project import Project
from truedoc.syntax.python.literals import DISPLAY_TYPES
from truedoc.syntax.python.trees import own_nodes


def page_result(callee: Value) -> Symbol:
    """What a call of the page's own function or class gives."""
    if isinstance(callee, PageClass):
        return held(PageInstance(callee))
    function = callee.function if isinstance(callee, PageMethod) else callee
    if not isinstance(function, PageFunction):
        return UNTYPED
    node = function.node
    is_async = isinstance(node, ast.AsyncFunctionDef)
    result = as_called(
        held(function.returns),
        is_async=is_async,
        is_generator=any(isinstance(each, (ast.Yield, ast.YieldFrom)) for each in own_nodes(node)),
        is_stub=all(isinstance(each, (ast.Expr, ast.Pass, ast.Raise)) for each in node.body),
    )
    if not function.is_context:
        return result
    inner = result.argument(0) if isinstance(result, Builtin) else UNTYPED
    return context_manager(inner, is_async=is_async)


def _special(project: Project, instance: PageInstance, name: str) -> Symbol:
    """What a special method of the page's class, or of its base in the code, gives."""
    answer = page_member(project, instance, name)
    method = answer.value if isinstance(answer, Found) else UNTYPED
    if isinstance(method, PyFunction):
        return as_own_subclass(inference.call_result(project, method), method, instance.cls)
    return page_result(method)


def awaited(project: Project, value: Value) -> Value:
    return released(inference.awaited(project, held(value)))


def entered(project: Project, value: Value, *, is_async: bool) -> Value:
    if not isinstance(value, PageInstance):
        return released(protocols.entered(project, held(value), is_async=is_async))
    if is_async:
        return awaited(project, _special(project, value, "__aenter__"))
    return released(_special(project, value, "__enter__"))


def iterated(project: Project, value: Value, *, is_async: bool = False) -> Value:
    if isinstance(value, PageInstance):
        value = _special(project, value, "__aiter__" if is_async else "__iter__")
    return released(protocols.iterated(project, held(value), is_async=is_async))


def indexed(project: Project, value: Value, index: ast.expr) -> Value:
    """What `value[index]` gives."""
    return released(across(held(value), lambda each: _indexed(project, released(each), index)))


def _indexed(project: Project, value: Value, index: ast.expr) -> Symbol:
    if isinstance(value, PageInstance) and not isinstance(index, ast.Slice):
        return _special(project, value, "__getitem__")
    if isinstance(value, PyClass):
        return Instance(value) if flavour(project, value) == "enum" else UNTYPED
    if isinstance(value, Instance):
        if flavour(project, value.cls) == "typeddict":
            return value_of_key(project, value, index)
        method = inference.member(project, value, "__getitem__")
        if not isinstance(method, Found) or not isinstance(method.value, External):
            return UNTYPED if isinstance(index, ast.Slice) else inference.special_result(project, value, "__getitem__")
        value = as_builtin(project, value) or UNTYPED
        if isinstance(index, ast.Slice):
            return UNTYPED
    if not isinstance(value, Builtin):
        return UNTYPED
    if isinstance(index, ast.Slice):
        return slice_of(value)
    return item_at(value, _constant(index))


def value_of_key(project: Project, record: Instance, key: ast.expr) -> Symbol:
    """What a typed dict holds under a key."""
    name = _constant(key)
    answer = inference.member(project, record, name) if isinstance(name, str) else None
    if isinstance(answer, Found) and isinstance(answer.value, PyVariable):
        return inference.value_of(project, answer.value)
    return UNTYPED


def _constant(node: ast.expr) -> object:
    match node:
        case ast.Constant(value):
            return value
        case ast.UnaryOp(ast.USub(), ast.Constant(int(number))):
            return -number
    return None


def unpacked(project: Project, value: Value, targets: list[ast.expr]) -> list[Value]:
    """What each target of `a, *b = value` is bound to."""
    rows = [_unpacked(project, released(each), targets) for each in members_of(held(value))]
    return [released(either(column)) for column in zip(*rows, strict=True)]


def _unpacked(project: Project, value: Value, targets: list[ast.expr]) -> list[Symbol]:
    view: Value | None = value
    if isinstance(value, Instance) and flavour(project, value.cls) == "namedtuple":
        view = as_builtin(project, value)
    items = fixed_items(view) if isinstance(view, Builtin) else None
    star = next((index for index, each in enumerate(targets) if isinstance(each, ast.Starred)), None)
    if items is None:
        item = held(iterated(project, value))
        return [Builtin(list, (item,), is_exact=True) if index == star else item for index in range(len(targets))]
    if star is None or len(items) < len(targets) - 1:
        return list(items) if len(items) == len(targets) else [UNTYPED] * len(targets)
    end = len(items) - (len(targets) - star - 1)
    return [*items[:star], Builtin(list, (either(items[star:end]),), is_exact=True), *items[end:]]


def comprehended(node: ast.expr, items: list[Symbol], *, is_async: bool) -> Symbol:
    """The value of a comprehension that yields these: a key and a value, or one item."""
    if isinstance(node, ast.GeneratorExp):
        is_awaiting = is_async or any(isinstance(each, ast.Await) for each in ast.walk(node))
        return UNTYPED if is_awaiting else Builtin(Generator, tuple(items), is_exact=True)
    return Builtin(DISPLAY_TYPES[type(node)], tuple(items), is_exact=True)

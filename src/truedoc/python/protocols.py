"""What entering or iterating over a value gives."""

from __future__ import annotations

from collections.abc import AsyncIterable, Iterable
from contextlib import AbstractAsyncContextManager, AbstractContextManager

from truedoc.evidence.lookup import Found
from truedoc.python.attributes import attribute
from truedoc.python.builtin_types import item_of
from truedoc.python.classes import flavour
from truedoc.python.generics import across
from truedoc.python.inference import awaited, special_result, value_of
from truedoc.python.symbols import UNTYPED, Builtin, Either, External, Instance, PyClass, Symbol
from truedoc.python.type_arguments import as_builtin
from truedoc.queries.project import Project


def entered(project: Project, symbol: Symbol, *, is_async: bool = False) -> Symbol:
    """What `with symbol as x` binds."""
    value = value_of(project, symbol)
    if isinstance(value, Either):
        return across(value, lambda each: entered(project, each, is_async=is_async))
    if isinstance(value, Builtin):
        is_fit = value.cls is (AbstractAsyncContextManager if is_async else AbstractContextManager)
        return value.argument(0) if is_fit else UNTYPED
    if is_async:
        return awaited(project, special_result(project, value, "__aenter__"))
    return special_result(project, value, "__enter__")


def iterated(project: Project, symbol: Symbol, *, is_async: bool = False) -> Symbol:
    """What `for x in symbol` binds."""
    value = value_of(project, symbol)
    if isinstance(value, Either):
        return across(value, lambda each: iterated(project, each, is_async=is_async))
    if isinstance(value, PyClass) and flavour(project, value) == "enum" and not is_async:
        return Instance(value)
    if isinstance(value, Instance):
        value = _iterator(project, value, "__aiter__" if is_async else "__iter__")
    if isinstance(value, Instance):
        step = special_result(project, value, "__anext__" if is_async else "__next__")
        return awaited(project, step) if is_async else step
    if isinstance(value, Builtin) and issubclass(value.cls, AsyncIterable if is_async else Iterable):
        return item_of(value)
    return UNTYPED


def _iterator(project: Project, instance: Instance, name: str) -> Symbol:
    """What `__iter__` or `__aiter__` gives, be it the class's own or that of a base such as `list[Item]`."""
    method = attribute(project, instance, name)
    if isinstance(method, Found) and isinstance(method.value, External):
        return as_builtin(project, instance) or UNTYPED
    return special_result(project, instance, name)

"""What a definition says of its result by itself, before any other value is inferred."""

from __future__ import annotations

from collections.abc import AsyncGenerator, AsyncIterable, Coroutine, Generator, Iterable
from contextlib import AbstractAsyncContextManager, AbstractContextManager

from truedoc.python.builtin_types import item_of
from truedoc.python.classes import flavour, machinery, readable_ancestors
from truedoc.python.facts.model import Function
from truedoc.python.generics import SELF, Solution
from truedoc.python.symbols import (
    UNTYPED,
    Builtin,
    External,
    Instance,
    Opaque,
    PyClass,
    PyVariable,
    Symbol,
)
from truedoc.python.type_arguments import solution_for
from truedoc.queries.project import Project


def constructed(project: Project, cls: PyClass) -> Symbol:
    """What calling the class gives."""
    for ancestor in readable_ancestors(project, cls):
        if reason := machinery(project, ancestor).changes_constructor:
            return Opaque(reason)
        if "__new__" in ancestor.facts.members:
            return Instance(cls, is_exact=False) if _makes_own_kind(ancestor) else UNTYPED
    return Instance(cls)


def _makes_own_kind(cls: PyClass) -> bool:
    """Whether `__new__` returns nothing but what it built or keeps, as opposed to the result of some other class."""
    bindings = cls.facts.members["__new__"]
    functions = [each for each in bindings if isinstance(each, Function)]
    if len(functions) < len(bindings):
        return False
    returned = [name for each in functions for name in each.returned]
    return all(not name.endswith("()") or name.endswith(".__new__()") for name in returned)


def as_called(result: Symbol, *, is_async: bool, is_generator: bool, is_stub: bool) -> Symbol:
    """What the caller of a function gets, where `result` is of the type that the function states."""
    if is_generator:
        item: Symbol = UNTYPED
        if isinstance(result, Builtin) and issubclass(result.cls, (Iterable, AsyncIterable)):
            item = item_of(result)
        return Builtin(AsyncGenerator if is_async else Generator, (item,), is_exact=True)
    if not is_async:
        return result
    # A stub has no `yield`, though what implements it does.
    if is_stub and isinstance(result, Builtin) and issubclass(result.cls, AsyncIterable):
        return UNTYPED
    return Builtin(Coroutine, (result,), is_exact=True)


def context_manager(entered: Symbol, *, is_async: bool) -> Builtin:
    """What a function under `@contextmanager` or its async form gives, where `entered` is what it yields."""
    cls = AbstractAsyncContextManager if is_async else AbstractContextManager
    return Builtin(cls, (entered,), is_exact=True)


def returns_receiver(facts: Function) -> bool:
    """Whether the method returns only `self`, or only a new instance of `cls`."""
    first = facts.parameters[0].name if facts.parameters else ""
    return first not in facts.changes and set(facts.returned) - {"None"} == {"cls()" if first == "cls" else "self"}


def is_self_type(first_annotation: str | None, returns: str) -> bool:
    """Whether the signature is like `(self: T) -> T` or `(cls: type[T]) -> T`."""
    name = returns.strip("\"'")
    written = (first_annotation or "").strip("\"'")
    return written == name or written.lower().endswith(f"type[{name}]".lower())


def is_no_builtin(project: Project, cls: Symbol) -> bool:
    """Whether it is a class of the project or of a library, so that an instance has more than a `dict` or `str` has."""
    if isinstance(cls, External):
        return cls.name.rpartition(".")[2][:1].isupper()
    return isinstance(cls, PyClass) and flavour(project, cls) != "typeddict"


def may_be_converted(project: Project, variable: PyVariable) -> bool:
    """Whether a field's annotation may say what it is given, while a descriptor or a hook decides what it holds."""
    owner = variable.owner
    if owner is None or variable.facts.name not in owner.facts.members:
        return False
    call = variable.facts.call
    is_plain = flavour(project, owner) == "plain"
    if call and ("converter" in call.keywords or (is_plain and call.callee not in ("dict", "list", "set"))):
        return True
    is_reassigned = not is_plain and variable.facts.name in owner.facts.attributes
    return is_reassigned or machinery(project, owner).adds_attributes is not None


def known_of(project: Project, this: Instance | None, owner: PyClass | None) -> Solution:
    """The values of `Self` and of the type variables of `owner`, in a member that is read from the instance `this`."""
    return {**solution_for(project, this, owner), SELF: this} if this and owner else {}

"""Whether what gave a value may behave otherwise than its definition says, above all by being async or not."""

from __future__ import annotations

import ast

from truedoc.evidence.lookup import Found
from truedoc.examples.guesses import Guess
from truedoc.examples.tracking import Tracker
from truedoc.examples.values import PageFunction, PageMethod, Value, as_symbol
from truedoc.python.attributes import attribute, why_set_from_outside
from truedoc.python.classes import flavour, machinery, readable_ancestors
from truedoc.python.decorators import decoration
from truedoc.python.facts.model import Function
from truedoc.python.inference import call_result
from truedoc.python.names import global_symbol
from truedoc.python.survey import patches_of, subclasses
from truedoc.python.symbols import (
    Builtin,
    External,
    Instance,
    Opaque,
    PyClass,
    PyFunction,
    PyVariable,
    is_in_stub,
    location_of,
)
from truedoc.python.vetting.bodies import may_be_overridden
from truedoc.python.wrappers import applied_function
from truedoc.queries.project import Project
from truedoc.text import Location


def definition_of(value: Value | None) -> Location | None:
    if isinstance(value, (PageFunction, PageMethod)):
        return (value.function if isinstance(value, PageMethod) else value).location
    symbol = as_symbol(value) if value else None
    return location_of(symbol) if symbol else None


def guess_if_replaced(state: Tracker, node: ast.expr) -> Guess | None:
    """The doubt about an expression that is typed only by an attribute's first value, which other code may replace.

    Ask only before reporting: it surveys the package.
    """
    origin = state.origin_of(node)
    if not isinstance(origin, PyVariable) or not origin.owner or any(each.annotation for each in origin.assignments):
        return None
    name = origin.facts.name
    is_fixed = flavour(state.project, origin.owner) == "enum"
    reason = None if is_fixed else why_set_from_outside(state.project, origin.owner, name)
    return Guess(f"`{name}` may have been replaced, since {reason}") if reason else None


def gives_nothing(state: Tracker, origin: Value | None) -> bool:
    """Whether a call surely gives `None`: the function has no annotation, returns no value and isn't overridden.

    `python.inference` is more careful. It knows nothing of an empty body, or of a method that the reader may override.
    """
    if not isinstance(origin, PyFunction) or is_in_stub(origin):
        return False
    facts, owner = origin.facts, origin.owner
    if facts.is_async or facts.is_generator or facts.decorators or facts.returns or set(facts.returned) - {"None"}:
        return False
    is_interface = owner is not None and any("Protocol" in base for base in owner.facts.bases)
    if is_interface or "NotImplementedError" in facts.raises or (facts.is_placeholder and facts.raises):
        return False
    is_on_the_page = facts.name in state.inventory.definitions
    return not is_on_the_page and not may_be_overridden(state.project, origin.receiver, facts.name)


def why_unlike_its_definition(state: Tracker, origin: Value | None, value: Value) -> str | None:
    """Why `origin` may in fact give something else than `value`. Ask only before reporting: it surveys the package."""
    project = state.project
    if isinstance(origin, Instance) and isinstance(method := attribute(project, origin, "__call__"), Found):
        origin = method.value
    if isinstance(origin, PyVariable):
        return _why_set_elsewhere(project, origin)
    if not isinstance(origin, PyFunction):
        return None
    if origin.facts.name in state.inventory.patched:
        return "the page replaces it"
    if len({each.is_async for each in (origin.facts, *origin.overloads)}) > 1:
        return "only some of its overloads are async"
    reason = _why_wrapped(project, origin) or _why_replaced(project, origin) or _why_overridden(project, origin)
    return reason or (None if value is origin else _why_passed_on(project, origin))


def _why_set_elsewhere(project: Project, variable: PyVariable) -> str | None:
    owner = variable.owner
    if patches_of(project, variable.module, variable.facts.name):
        return "it is also set from outside"
    if any(each.value == "None" for each in variable.assignments) and not variable.facts.annotation:
        return "it may be there to be set from outside"
    return _why_class_rewrites(project, owner) if owner else None


def _why_wrapped(project: Project, function: PyFunction) -> str | None:
    """Why a decorator may change the result. A wrapper that passes on every argument may still add or drop `async`."""
    if obscured_by := decoration(project, function).obscured_by:
        return f"`@{obscured_by}` may change it"
    for decorator in function.facts.decorators:
        applied = applied_function(global_symbol(project, function.module, decorator.callee), decorator)
        wrappers = [each for each in applied.inner if isinstance(each, Function)] if applied else []
        if any(each.is_async != function.facts.is_async for each in wrappers):
            return f"`@{decorator.callee}` wraps it"
    return None


def _why_replaced(project: Project, function: PyFunction) -> str | None:
    name, owner = function.facts.name, function.owner
    if patches_of(project, function.module, name) or (owner and name in owner.facts.attributes):
        return "it is also assigned to"
    # A library may offer its async interface to plain code too, by wrapping each coroutine function in a loop.
    for path in dict.fromkeys(path for _, path in patches_of(project, function.module, "*")):
        source = project.source(path)
        if function.facts.is_async and source and "iscoroutinefunction" in source.text:
            return f"{path} may replace coroutine functions"
    receiver = function.receiver.cls if isinstance(function.receiver, Instance) else function.receiver
    return _why_class_rewrites(project, receiver) if receiver else None


def _why_class_rewrites(project: Project, cls: PyClass) -> str | None:
    for each in readable_ancestors(project, cls):
        if reason := machinery(project, each).adds_attributes:
            return reason
        if "__getattribute__" in each.facts.members:
            return f"`{each.qualname}` has a `__getattribute__`"
        source = project.source(each.location.path) if each.facts.open_because else None
        if source and ("__init_subclass__" in each.facts.members or "iscoroutine" in source.text):
            return each.facts.open_because
    return None


def _why_overridden(project: Project, function: PyFunction) -> str | None:
    receiver, name = function.receiver, function.facts.name
    if not isinstance(receiver, Instance) or receiver.is_exact:
        return None
    derived = subclasses(project, receiver.cls)
    if derived is None:
        return "it may be of a subclass"
    for child in derived:
        answer = attribute(project, Instance(child), name)
        override = answer.value if isinstance(answer, Found) else None
        if not isinstance(override, PyFunction) or _manner(project, override) != _manner(project, function):
            return f"it may be of the subclass `{child.qualname}`"
    return None


def _manner(project: Project, function: PyFunction) -> tuple[object, ...]:
    """What an override has to share with its base for the same uses to work: its decoration and its result's class."""
    result = call_result(project, function)
    return decoration(project, function), result.cls if isinstance(result, (Builtin, Instance)) else None


def _why_passed_on(project: Project, function: PyFunction) -> str | None:
    """Why a plain method that returns another call's result may give a coroutine, as in a base for sync and async."""
    facts, receiver = function.facts, function.receiver
    if facts.is_async or facts.is_generator:
        return None
    for text in facts.returned:
        first, _, rest = text.removesuffix("()").partition(".")
        if not text.endswith("()"):
            continue
        if first == "self" and isinstance(receiver, Instance):
            answer = attribute(project, receiver, rest) if rest.isidentifier() else None
            callee = answer.value if isinstance(answer, Found) else None
            if callee is None and receiver.cls != function.owner:
                return f"`{receiver.cls.qualname}` decides what `{text}` gives"
        else:
            callee = global_symbol(project, function.module, text.removesuffix("()"))
        if isinstance(callee, External) and callee.name.startswith("asyncio."):
            return f"it returns `{text}`"
        if isinstance(callee, PyFunction):
            is_unknown = first == "self" and isinstance(call_result(project, callee), Opaque)
            if is_unknown or (callee.facts.is_async and facts.returns is not None):
                return f"it returns `{text}`"
    return None

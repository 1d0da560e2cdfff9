"""Records the values that an example awaits, calls, enters, iterates over or indexes, though their type forbids it."""

from __future__ import annotations

import ast
from collections.abc import Coroutine
from types import CoroutineType
from typing import Literal, NamedTuple

from truedoc.examples.guesses import Guess, weaker
from truedoc.examples.origins import definition_of, gives_nothing, why_unlike_its_definition
from truedoc.examples.page_classes import lineage
from truedoc.examples.tracking import Tracker
from truedoc.examples.uses import Misuse
from truedoc.examples.values import PageClass, PageFunction, PageInstance, PageMethod, Value, held, released
from truedoc.python.builtin_types import class_label, has_member
from truedoc.python.capabilities import lacks, lacks_key, takes_type_arguments
from truedoc.python.generics import members_of
from truedoc.python.symbols import (
    NONE,
    UNTYPED,
    Builtin,
    BuiltinMethod,
    Either,
    Instance,
    PyClass,
    PyFunction,
    PyModule,
    full_name,
)
from truedoc.syntax.python.trees import tuple_items
from truedoc.text.plurals import counted
from truedoc.text.suggest import did_you_mean, suggest
from truedoc.vocabulary.lookups import occurs

Action = Literal["await", "call", "with", "async with", "for", "async for", "index"]


class _Demand(NamedTuple):
    methods: tuple[str, ...]
    """Any one of them allows the action."""
    refusal: str
    twin: Action | None = None


_DEMANDS: dict[Action, _Demand] = {
    "await": _Demand(("__await__",), "can't be awaited"),
    "call": _Demand(("__call__",), "can't be called"),
    "with": _Demand(("__enter__",), "can't be entered by `with`", "async with"),
    "async with": _Demand(("__aenter__",), "can't be entered by `async with`", "with"),
    "for": _Demand(("__iter__", "__getitem__"), "can't be iterated over", "async for"),
    "async for": _Demand(("__aiter__",), "can't be iterated over by `async for`", "for"),
    "index": _Demand(("__getitem__",), "can't be indexed"),
}
_FUNCTIONS = (PyFunction, PageFunction, PageMethod, BuiltinMethod)
_LONGEST_QUOTE = 50


def check_action(state: Tracker, node: ast.expr, action: Action) -> None:
    """Records a misuse if the evaluated expression surely doesn't allow the action."""
    value = state.peek(node).value
    is_call_awaited = action == "await" and isinstance(node, ast.Call)
    if is_call_awaited and value == UNTYPED and gives_nothing(state, state.origin_of(node)):
        value = NONE
    if state.setting.is_inline or state.is_in_annotation or not _refuses(state, value, action):
        return
    twin = _DEMANDS[action].twin
    has_twin = twin is not None and not _refuses(state, value, twin)
    # A page's class is so often shown in part that only the other form of the same protocol tells.
    if isinstance(value, PageInstance) and not has_twin:
        return
    # An excerpt's variable is often named like the function, class or module that makes it.
    if isinstance(value, (*_FUNCTIONS, PyClass, PyModule)) and isinstance(node, ast.Name) and state.peek(node).guess:
        return
    if _is_coroutine(value):
        advice = "await it first"
    elif has_twin:
        advice = f"use `{twin}`"
    elif is_call_awaited:
        advice = "leave out `await`"
    elif action == "call" and isinstance(node, ast.Attribute) and not isinstance(value, PyModule):
        advice = "leave out the brackets"
    else:
        advice = None
    _record(state, node, f"{_described(state, node, value)}, which {_DEMANDS[action].refusal}", advice)


def check_attribute(state: Tracker, node: ast.Attribute) -> None:
    """Records a misuse if the attribute is read from a coroutine, as if that were its result."""
    value = state.peek(node.value).value
    if _is_coroutine(value) and not has_member(CoroutineType, node.attr) and not node.attr.startswith("cr_"):
        message = f"{_described(state, node.value, value)}, which has no attribute `{node.attr}`"
        _record(state, node.value, message, "await it first")


def check_discarded(state: Tracker, node: ast.expr) -> None:
    """Records a misuse if a statement of an `async def` only makes a coroutine, which then never runs."""
    value = state.peek(node).value
    if isinstance(node, ast.Call) and isinstance(state.scope.function, ast.AsyncFunctionDef) and _is_coroutine(value):
        _record(state, node, f"{_described(state, node, value)}, which is never awaited", "add `await`")


def check_key(state: Tracker, node: ast.Subscript) -> None:
    """Records a misuse if a key is read that the typed dict doesn't declare, and that the page doesn't set."""
    value, guess = state.peek(node.value)
    key = node.slice.value if isinstance(node.slice, ast.Constant) else None
    if not isinstance(value, Instance) or not isinstance(key, str) or state.setting.is_inline:
        return
    declared = lacks_key(state.project, value.cls, key)
    if declared is None or key in state.added_keys:
        return
    support = None if occurs(state.project, key) else f"the source spells `{key}` nowhere"
    loose = Guess("a typed dict may hold more than it declares", support)
    message, advice = f"`{full_name(value)}` has no key `{key}`", did_you_mean(suggest(key, declared))
    misuse = Misuse(state.text(node.slice), message, advice, value.cls.location, state.setting, weaker(guess, loose))
    state.uses.misuses.append(misuse)


def check_type_arguments(state: Tracker, node: ast.Subscript, cls: PyClass) -> None:
    """Records a misuse if a generic class is given more or fewer type arguments than it takes."""
    written = tuple_items(node.slice)
    taken = takes_type_arguments(state.project, cls)
    if taken is None or len(written) in taken or state.setting.is_inline or state.setting.snippet.is_abridged(node):
        return
    if any(isinstance(each, ast.Starred) or getattr(each, "value", None) is ... for each in written):
        return
    most = counted(taken[-1], "type argument")
    expected = most if len(taken) == 1 else f"from {taken[0]} to {most}"
    message = f"`{cls.qualname}` takes {expected}, not {len(written)}"
    guess = state.peek(node.value).guess
    state.uses.misuses.append(Misuse(state.text(node.value), message, None, cls.location, state.setting, guess))


def _is_coroutine(value: Value) -> bool:
    return isinstance(value, Builtin) and value.cls is Coroutine and value.is_exact


def _refuses(state: Tracker, value: Value, action: Action) -> bool:
    members = [released(each) for each in members_of(held(value))]
    return all(_lacks(state, each, method) for each in members for method in _DEMANDS[action].methods)


def _lacks(state: Tracker, value: Value, method: str) -> bool:
    if method in state.inventory.patched:
        return False
    if isinstance(value, (PageFunction, PageMethod)):
        return method != "__call__"
    if not isinstance(value, PageInstance):
        return lacks(state.project, held(value), method)
    for each in lineage(value.cls):
        if isinstance(each, PageClass):
            if each.open_because or method in each.members:
                return False
        elif not isinstance(each, PyClass) or not lacks(state.project, Instance(each), method):
            return False
    return True


def _described(state: Tracker, node: ast.expr, value: Value) -> str:
    """A clause such as "`lines()` gives a coroutine"."""
    if isinstance(node, ast.Call):
        return f"`{state.text(node.func).text[:_LONGEST_QUOTE]}()` gives {_label(value)}"
    return f"`{state.text(node).text[:_LONGEST_QUOTE]}` is {_label(value)}"


def _label(value: Value) -> str:
    match value:
        case Builtin():
            return class_label(value.cls)
        case Instance():
            return f"an instance of `{value.cls.qualname}`"
        case PageInstance():
            return f"an instance of `{value.cls.node.name}`"
        case PyModule():
            return "a module"
        case PyClass():
            return "a class"
    if isinstance(value, _FUNCTIONS):
        return "a function"
    return " or ".join(dict.fromkeys(_label(released(each)) for each in members_of(held(value))))


def _record(state: Tracker, node: ast.expr, message: str, advice: str | None) -> None:
    value, guess = state.peek(node)
    origin = value if isinstance(value, _FUNCTIONS) else state.origin_of(node)
    if state.setting.is_inline or why_unlike_its_definition(state, origin, value):
        return
    text = state.text(node.func if isinstance(node, ast.Call) else node)
    definition = definition_of(origin) or definition_of(value)
    is_declared = isinstance(value, (Builtin, Either)) or (isinstance(value, Instance) and not value.is_exact)
    state.uses.misuses.append(Misuse(text, message, advice, definition, state.setting, guess, is_declared))

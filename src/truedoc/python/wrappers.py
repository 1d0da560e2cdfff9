"""What the wrapper that one of the project's decorators puts around a function keeps of it."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from typing import Literal

from truedoc.python.facts.model import Call, Function
from truedoc.python.symbols import PyFunction, Symbol
from truedoc.syntax.python.standard_names import RECEIVERS
from truedoc.syntax.python.trees import dotted_name, parse_expression

Kept = Literal["everything", "signature"]


def applied_function(symbol: Symbol, decorator: Call) -> Function | None:
    """The function that is handed the decorated object: the decorator itself, or the one that its call returns."""
    if not isinstance(symbol, PyFunction) or symbol.facts.decorators or symbol.owner:
        return None
    if not decorator.has_brackets:
        return symbol.facts
    facts = symbol.facts
    # One path may return `decorate` and another `decorate(function)`, for use with and without brackets.
    names = {each.removesuffix("()") for each in facts.returned}
    inner = [each for each in facts.inner if isinstance(each, Function) and each.name in facts.returned]
    return inner[0] if len(inner) == 1 and len(names) == 1 else None


def passes_everything(wrapper: Function, target: str) -> bool:
    """Whether the wrapper hands `target` exactly what it is given, and gives its result."""
    is_plain = wrapper.kwargs is not None and not wrapper.kwargs.escapes
    return is_plain and _gives_result(wrapper, target) and _passes_arguments(wrapper, target)


def _gives_result(wrapper: Function, target: str) -> bool:
    returned = [each.removeprefix("await ") for each in wrapper.returned]
    return not wrapper.is_generator and all(each.isidentifier() or each == f"{target}()" for each in returned)


def what_is_kept(symbol: Symbol, decorator: Call) -> Kept | None:
    """Whether the decorator evidently keeps a function's signature, or its result too. None where it may change both.

    Annotations alone aren't enough: a decorator that renames or supplies arguments is often typed as if it did nothing.
    """
    if not isinstance(symbol, PyFunction) or symbol.owner or symbol.facts.decorators:
        return None
    promised = _promised(symbol, decorator)
    if promised and symbol.facts.is_placeholder:
        return promised
    wrappers = list(_wrappers(symbol.facts))
    if not wrappers or not all(_passes_arguments(*each) and not _rebinds(symbol.facts, each[1]) for each in wrappers):
        return None
    if promised:
        return promised if all(_gives_result(*each) for each in wrappers) else "signature"
    applied = applied_function(symbol, decorator)
    if applied is None or not applied.parameters or not applied.returned:
        return None
    returnable = {applied.parameters[0].name, *(wrapper.name for wrapper, _ in wrappers)}
    # What is listed may be turned into other arguments, on a path that doesn't forward it.
    uses = [wrapper.kwargs for wrapper, _ in wrappers if wrapper.kwargs]
    is_evident = all(use.is_exhaustive or not use.is_listed for use in uses)
    return "signature" if is_evident and returnable.issuperset(applied.returned) else None


def _wrappers(function: Function) -> Iterator[tuple[Function, str]]:
    """The functions with a catch-all inside a decorator, each with the first parameter of the function around it."""
    for inner in function.inner:
        if isinstance(inner, Function) and inner.kwargs and function.parameters:
            yield inner, function.parameters[0].name
        elif isinstance(inner, Function):
            yield from _wrappers(inner)


def _rebinds(function: Function, name: str) -> bool:
    inner = (each for each in function.inner if isinstance(each, Function))
    return name in function.changes or any(_rebinds(each, name) for each in inner)


def _passes_arguments(wrapper: Function, target: str) -> bool:
    """Whether the wrapper takes any arguments, changes none, and calls nothing with them but `target`."""
    kinds = [parameter.kind for parameter in wrapper.parameters]
    leading = 0 if kinds[:1] == ["var-positional"] else 1
    use = wrapper.kwargs
    if kinds[leading:] != ["var-positional", "var-keyword"] or use is None or not use.forwards:
        return False
    if use.keys or use.adds_keys or use.handovers or use.stored or use.is_lost or use.is_replaced:
        return False
    if leading and wrapper.parameters[0].name not in RECEIVERS:
        return False
    if any(not each.callee.endswith("wraps") for each in wrapper.decorators):
        return False
    star = wrapper.parameters[leading].name
    calls = {(each.callee, each.positional, each.keywords, each.star) for each in use.forwards}
    return calls == {(target, leading, (), star)} and star not in wrapper.changes


def _promised(function: PyFunction, decorator: Call) -> Kept | None:
    """What the annotations say is kept: `(f: F) -> F`, or a `Callable[P, ...]` both in and out."""
    for definition in (function.facts, *function.overloads):
        given, result = None, _annotation(definition.returns)
        if decorator.has_brackets:
            taken, result = _callable_parts(result) or (None, None)
            given = taken.elts[0] if isinstance(taken, ast.List) and taken.elts else None
        elif definition.parameters:
            given = _annotation(definition.parameters[0].annotation)
        if given and result and (kept := _kept_between(given, result)):
            return kept
    return None


def _kept_between(given: ast.expr, result: ast.expr) -> Kept | None:
    is_same = ast.dump(given) == ast.dump(result)
    if isinstance(given, ast.Name):
        return "everything" if is_same and given.id not in ("Callable", "Any", "object") else None
    match _callable_parts(given), _callable_parts(result):
        case (ast.Name(before), _), (ast.Name(after), _) if before == after:
            return "everything" if is_same else "signature"
    return None


def _annotation(text: str | None) -> ast.expr | None:
    return parse_expression(text.strip("\"'")) if text else None


def _callable_parts(node: ast.expr | None) -> tuple[ast.expr, ast.expr] | None:
    """The parameters and the result of a `Callable[...]`."""
    match node:
        case ast.Subscript(head, ast.Tuple([parameters, result])) if (dotted_name(head) or "").endswith("Callable"):
            return parameters, result
    return None

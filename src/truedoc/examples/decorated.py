"""What the name of a function stands for, once its decorators have run."""

from __future__ import annotations

import ast
from dataclasses import replace

from truedoc.examples.overloads import result_of_call
from truedoc.examples.tracking import Tracker
from truedoc.examples.uses import Argument
from truedoc.examples.values import UNKNOWN, PageFunction, Typed, as_symbol
from truedoc.python.binding import Arguments
from truedoc.python.decorators import CONTEXT_DECORATORS, FunctionKind, decoration
from truedoc.python.facts.model import Call
from truedoc.python.inference import call_result, evaluate
from truedoc.python.symbols import UNTYPED, External, Instance, Opaque, PyFunction, Symbol, library_name
from truedoc.python.wrappers import applied_function
from truedoc.queries.project import Project
from truedoc.syntax.python.trees import last_name

_KINDS: dict[str, FunctionKind] = {
    "classmethod": "classmethod",
    "staticmethod": "staticmethod",
    "property": "property",
    "cached_property": "property",
}
_MARKERS = frozenset({"abc.abstractmethod", "typing.override", "typing.final"})


def decorated_value(state: Tracker, function: PageFunction) -> Typed:
    """The function itself, the object that a decorator of the code makes of it, or else something unknown."""
    decorators = function.node.decorator_list
    for decorator in reversed(decorators):
        value, guess = state.peek(decorator)
        known = library_name(value) if isinstance(value, External) else None
        if function.kind == "method" and last_name(decorator) in _KINDS:
            function.kind = _KINDS[last_name(decorator)]
        elif known in CONTEXT_DECORATORS:
            function.is_context = True
        elif known not in _MARKERS and not _gives_it_back(state, decorator):
            made = _made_by(state, decorator, function) if decorator is decorators[0] else UNTYPED
            if isinstance(made, Instance):
                return Typed(made, guess)
            return Typed(Opaque(f"a decorator may change `{function.node.name}`"))
    return Typed(function)


def decorated_object(project: Project, function: PyFunction) -> Instance | None:
    """The object that its outermost decorator makes of a module's function, where its class is known."""
    if function.owner or not decoration(project, function).obscured_by:
        return None
    decorator = function.facts.decorators[0]
    applied = evaluate(project, function.module, decorator.callee)
    if decorator.has_brackets:
        inner = _made_decorator(applied) if isinstance(applied, PyFunction) else None
        applied = inner or call_result(project, applied)
    made = call_result(project, applied)
    return made if isinstance(made, Instance) else None


def _applied(state: Tracker, decorator: ast.expr) -> PyFunction | None:
    """The project's function that receives the decorated one: the decorator itself, or what its call returns."""
    has_brackets = isinstance(decorator, ast.Call)
    symbol, guess = state.peek(decorator.func if isinstance(decorator, ast.Call) else decorator)
    if not isinstance(symbol, PyFunction) or (guess and not guess.support):
        return None
    if not has_brackets:
        return None if symbol.facts.decorators else symbol
    return _made_decorator(symbol)


def _made_decorator(symbol: PyFunction) -> PyFunction | None:
    """The inner function that a decorator with brackets gives."""
    inner = applied_function(replace(symbol, owner=None), Call(symbol.qualname, (), {}))
    return inner and PyFunction(symbol.module, f"{symbol.qualname}.{inner.name}", inner.location, inner)


def _gives_it_back(state: Tracker, decorator: ast.expr) -> bool:
    """Whether the decorator is one of the project's that returns its argument, as a registering one does."""
    applied = _applied(state, decorator)
    parameters = applied.facts.parameters[1 if applied.owner else 0 :] if applied else ()
    if applied is None or not parameters:
        return False
    return applied.facts.returned == (parameters[0].name,) and parameters[0].name not in applied.facts.changes


def _made_by(state: Tracker, decorator: ast.expr, function: PageFunction) -> Symbol:
    """What one of the project's decorators returns when it is applied to the function."""
    callee = as_symbol(state.peek(decorator).value)
    if isinstance(callee, Opaque):
        callee = _applied(state, decorator)
    argument = Argument(0, function.location, ast.Name(function.node.name), UNKNOWN)
    return result_of_call(state.project, callee, (argument,), Arguments(1, ())) if callee else UNTYPED

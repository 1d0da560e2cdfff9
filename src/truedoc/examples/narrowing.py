"""What an `isinstance` test says of a variable, in the code that runs only if it holds."""

from __future__ import annotations

import ast

from truedoc.examples.tracking import Tracker
from truedoc.examples.values import PageClass, PageInstance, Typed, Value, held, released
from truedoc.python.classes import ancestors
from truedoc.python.generics import either, members_of
from truedoc.python.symbols import UNTYPED, External, Instance, Opaque, PyClass, Symbol
from truedoc.syntax.python.trees import tuple_items


def narrowings(state: Tracker, test: ast.expr) -> dict[str, Typed]:
    """The types that variables have where a test holds. The test has been evaluated."""
    match test:
        case ast.BoolOp(ast.And(), parts):
            return {name: typed for part in parts for name, typed in narrowings(state, part).items()}
        case ast.Call(function, [ast.Name(name) as subject, classes]):
            if state.peek(function).value != External("builtins.isinstance"):
                return {}
            written = [state.peek(each) for each in tuple_items(classes)]
            before = state.peek(subject)
            known = UNTYPED if before.doubt else held(before.value)
            value = either(_narrowed(state, known, each.value) for each in written)
            guess = next((each.guess for each in written if each.guess), None)
            return {} if isinstance(value, Opaque) else {name: Typed(released(value), guess)}
    return {}


def _narrowed(state: Tracker, before: Symbol, cls: Value) -> Symbol:
    """What is left of a value that is an instance of `cls`. It is unknown where it may be of two unrelated classes."""
    if isinstance(cls, PageClass):
        return held(PageInstance(cls, is_exact=False)) if isinstance(before, Opaque) else UNTYPED
    if not isinstance(cls, PyClass):
        return UNTYPED
    instances = [each for each in members_of(before) if isinstance(each, Instance)]
    if kept := [each for each in instances if cls in ancestors(state.project, each.cls)]:
        return either(kept)
    if any(each.cls in ancestors(state.project, cls) for each in instances):
        return Instance(cls, is_exact=False)
    # The test may be for a mixin or a base of something that we can't see.
    return Instance(cls, is_exact=False, is_bound=True) if isinstance(before, Opaque) else UNTYPED

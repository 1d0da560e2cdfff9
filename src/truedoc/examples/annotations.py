"""The types that an example's annotations give to its variables and parameters."""

from __future__ import annotations

import ast
import typing

from truedoc.evidence.lookup import Found
from truedoc.examples.guesses import Guess, weaker
from truedoc.examples.names import BUILTINS
from truedoc.examples.page_classes import page_member
from truedoc.examples.tracking import Tracker
from truedoc.examples.values import UNKNOWN, PageClass, PageInstance, Super, Typed, as_symbol, held, released
from truedoc.python.generics import SELF, filled
from truedoc.python.hint_reader import declared_type, read_hint
from truedoc.python.symbols import UNTYPED, External, Instance, Opaque, PyClass, PyFunction, Symbol, TypeVariable
from truedoc.python.type_arguments import solution_for
from truedoc.syntax.python.trees import dotted_name, parse_expression, unparsed


def named_type(state: Tracker, node: ast.expr) -> Typed:
    """A value of the type that an expression names. It has been evaluated already, so no use is recorded."""
    weakest: Guess | None = None

    def meaning(name: ast.expr) -> Symbol:
        nonlocal weakest
        if bound := _bound_of(state, name):
            value, guess = state.peek(bound)
            weakest = weaker(weakest, guess)
            return TypeVariable(unparsed(name), Instance(value) if isinstance(value, PyClass) else None)
        value, guess = state.peek(name)
        if isinstance(value, Opaque) and isinstance(name, ast.Name) and not state.binding_of(name.id):
            return _unimported(name.id)
        if isinstance(value, (PyClass, PageClass)):
            weakest = weaker(weakest, guess)
        if isinstance(value, PageClass):
            return held(PageInstance(value, is_exact=False))
        return value if isinstance(value, (PyClass, External)) else UNTYPED

    method = state.scope.method()
    solution = {SELF: held(PageInstance(method.cls, is_exact=False))} if method and method.cls else {}
    value = filled(read_hint(state.project, node, meaning), solution)
    return UNKNOWN if isinstance(value, Opaque) else Typed(released(value), weakest)


def _bound_of(state: Tracker, name: ast.expr) -> ast.expr | None:
    """The bound of a type parameter in scope: `Item` for the `T` of `def pack[T: Item]` or `class Shelf[T: Item]`."""
    for scope in state.scope.chain() if isinstance(name, ast.Name) else ():
        for parameter in scope.type_parameters:
            if parameter.name == dotted_name(name):
                return parse_expression(parameter.bound) if parameter.bound else None
    return None


def _unimported(name: str) -> Symbol:
    """What a name means that nothing binds: excerpts leave out their imports from `typing`."""
    if name in BUILTINS:
        return External(f"builtins.{name}")
    # Of the names that only newer interpreters list, this is the one that gives a type.
    return External(f"typing.{name}") if name in typing.__all__ or name == "ReadOnly" else UNTYPED


def note_quoted_name(state: Tracker, name: str, node: ast.expr) -> None:
    """Records an annotation such as `"Cart"` as unbound, if nothing binds the name."""
    quoted = state.text(node)
    is_known = name in BUILTINS or name in state.inventory.globals or name in state.inventory.definitions
    if not state.binding_of(name) and not is_known and not state.stars and len(quoted) == len(name) + 2:
        state.note_unbound(name, node, quoted[1:-1], "annotation")


def inherited_type(state: Tracker, cls: PageClass, method: str, parameter: str) -> Typed:
    """The type of an override's parameter, as the method of a base in the code declares it."""
    answer = page_member(state.project, Super(cls), method)
    base = as_symbol(answer.value) if isinstance(answer, Found) and method != "__init__" else None
    if not isinstance(base, PyFunction) or base.owner is None:
        return UNKNOWN
    for each in base.facts.parameters:
        if each.name == parameter and each.annotation and not each.is_variadic:
            project, receiver = state.project, base.receiver
            declared = declared_type(project, base.module, each.annotation, base.owner, base.facts.type_parameters)
            solution = solution_for(project, receiver, base.owner) if isinstance(receiver, Instance) else {}
            value = filled(declared, solution)
            reason = f"the page doesn't say what `{parameter}` is"
            # An object may be of the reader's own subclass, but a callback is the project's to hand in.
            is_callback = isinstance(value, Instance) and list(value.cls.facts.members) == ["__call__"]
            support = f"`{base.qualname}` declares it" if is_callback else None
            return Typed(released(value), Guess(reason, support))
    return UNKNOWN

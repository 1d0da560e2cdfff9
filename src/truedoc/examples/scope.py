"""Names and what they are bound to."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from truedoc.document.blocks import Block
from truedoc.examples.guesses import weaker
from truedoc.examples.values import PageClass, PageInstance, Typed, Value, held, released
from truedoc.python.generics import either
from truedoc.python.symbols import Builtin, Either, Instance, Opaque
from truedoc.snippets.python.snippet import PythonSnippet
from truedoc.syntax.python.nodes import TypeParameter, TypeStatement
from truedoc.syntax.python.trees import FunctionNode, bounded_parameters
from truedoc.text import Fragment

VARYING = Typed(Opaque("the example binds it to different things"))


class Binding(NamedTuple):
    typed: Typed
    text: Fragment
    is_import: bool = False
    section: int = 0
    """How many headings stand above it."""
    tab: Block | None = None
    has_rival: bool = False
    """It is made in a tab, so that a reader of another tab has the name bound to something else."""
    snippet: PythonSnippet | None = None
    origin: Value | None = None
    """The function, property or attribute that gave it its value."""


@dataclass(eq=False, slots=True)
class Scope:
    kind: Literal["page", "class", "function", "expression"]
    parent: Scope | None = None
    declared: frozenset[str] = frozenset()
    """All that it binds, sooner or later."""
    names: dict[str, Binding] = field(default_factory=dict)
    cls: PageClass | None = None
    """The class whose body this is, or of which it is a method."""
    function: FunctionNode | None = None
    type_parameters: tuple[TypeParameter, ...] = ()

    def chain(self) -> Iterator[Scope]:
        """Where a name is looked up from here, innermost first."""
        scope: Scope | None = self
        is_direct = True
        while scope:
            if scope.kind != "class" or is_direct:
                yield scope
            is_direct &= scope.kind == "expression"
            scope = scope.parent

    def nearest_binding(self, name: str) -> Binding | None:
        """The innermost binding that has been made so far, even if a scope further in binds the name later."""
        return next((scope.names[name] for scope in self.chain() if name in scope.names), None)

    def method(self) -> Scope | None:
        """The scope of the innermost method around this one, if any."""
        return next((each for each in self.chain() if each.function and each.cls), None)

    def forget(self, names: Iterable[str]) -> None:
        """Keeps the names bound, but not their types."""
        for name in names:
            if binding := self.names.get(name):
                self.names[name] = binding._replace(typed=VARYING)


def merged(branches: list[dict[str, Binding]]) -> dict[str, Binding]:
    """The names after one of several branches has run."""
    names = dict(branches[0])
    for branch in branches[1:]:
        for name, binding in branch.items():
            other = names.setdefault(name, binding)
            if other is not binding and other.typed != binding.typed:
                names[name] = binding._replace(typed=_one_or_other(other.typed, binding.typed))
    return names


def _one_or_other(first: Typed, second: Typed) -> Typed:
    if not all(isinstance(each.value, (Instance, PageInstance, Builtin, Either)) for each in (first, second)):
        return VARYING
    value = either([held(first.value), held(second.value)])
    return VARYING if isinstance(value, Opaque) else Typed(released(value), weaker(first.guess, second.guess))


def generic_scope(outer: Scope, node: FunctionNode | ast.ClassDef | TypeStatement) -> Scope:
    """The scope of the names in a definition's square brackets."""
    parameters = bounded_parameters(node)
    return Scope("expression", outer, frozenset(each.name for each in parameters), type_parameters=parameters)

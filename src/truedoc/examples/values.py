"""What an expression in an example can be: a symbol of the code, or something that the page defines."""

from __future__ import annotations

import ast
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from truedoc.examples.guesses import Guess, bare_reason
from truedoc.python.decorators import FunctionKind
from truedoc.python.symbols import UNTYPED, Guest, PyClass, Symbol
from truedoc.snippets.python.snippet import PythonSnippet
from truedoc.syntax.python.trees import FunctionNode
from truedoc.text import Location


@dataclass(eq=False, slots=True)
class PageFunction:
    node: FunctionNode
    snippet: PythonSnippet
    location: Location
    kind: FunctionKind
    returns: Value
    is_context: bool = False
    """`@contextmanager` or its async form stands on it."""


@dataclass(eq=False, slots=True)
class PageClass:
    node: ast.ClassDef
    snippet: PythonSnippet
    location: Location
    bases: tuple[Value, ...]
    is_dataclass: bool
    open_because: str | None
    """Why it may have other attributes, or another constructor, than the page shows."""
    members: dict[str, Value] = field(default_factory=dict)
    attributes: dict[str, Value] = field(default_factory=dict)
    """The values of its instances' attributes."""
    base_arguments: dict[PyClass, tuple[Symbol, ...]] = field(default_factory=dict)
    """The type arguments that it gives to generic bases of the code."""


@dataclass(frozen=True, slots=True)
class PageInstance:
    cls: PageClass
    is_exact: bool = True


@dataclass(frozen=True, slots=True)
class PageMethod:
    """A function of a page's class, with its first parameter filled."""

    function: PageFunction


@dataclass(frozen=True, slots=True)
class Super:
    cls: PageClass


PageValue: TypeAlias = PageFunction | PageClass | PageInstance | PageMethod | Super
Value: TypeAlias = Symbol | PageValue


class Typed(NamedTuple):
    """A value, and how sure we are of it."""

    value: Value
    guess: Guess | None = None
    """Set where the value is only likely."""

    @property
    def doubt(self) -> str | None:
        return bare_reason(self.guess)


UNKNOWN = Typed(UNTYPED)


def as_symbol(value: Value) -> Symbol | None:
    """The value if the project or a library defines it, and None if the page does."""
    return None if isinstance(value, PageValue) else value


def held(value: Value) -> Symbol:
    """The value as a `Symbol`, which a container, a union or a type argument can hold. A page's becomes a `Guest`."""
    return Guest(value) if isinstance(value, PageValue) else value


def released(value: Value) -> Value:
    """The reverse of `held`."""
    return value.value if isinstance(value, Guest) and isinstance(value.value, PageValue) else value

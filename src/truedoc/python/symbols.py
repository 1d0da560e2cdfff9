"""The things that a Python name can stand for. They are hashable, and equal when they mean the same definition."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field
from types import NoneType
from typing import TypeAlias

from truedoc.python.facts.model import Class, Function, Variable
from truedoc.text import Location


@dataclass(frozen=True, slots=True)
class PyModule:
    name: str
    files: tuple[str, ...]
    """Its source, then its stub. A namespace package has neither."""
    folders: tuple[str, ...] = ()
    """Where its submodules are, if it is a package."""

    def __hash__(self) -> int:
        return hash(self.name)

    @property
    def location(self) -> Location | None:
        return Location.of_line(self.files[0]) if self.files else None


@dataclass(frozen=True, slots=True)
class PyClass:
    module: PyModule
    qualname: str
    location: Location
    facts: Class = field(compare=False, repr=False)

    def __hash__(self) -> int:
        return hash(self.location)


@dataclass(frozen=True, slots=True)
class Instance:
    cls: PyClass
    is_exact: bool = True
    """False where it is known from an annotation, so that it may be of a subclass."""
    arguments: tuple[Symbol, ...] = ()
    """A value of each type argument, where the class is generic and they are known."""
    is_bound: bool = False
    """The class is only the bound of a type variable, so the value is likely of a subclass that the reader wrote."""


@dataclass(frozen=True, slots=True)
class PyFunction:
    """A function, method or property."""

    module: PyModule
    qualname: str
    location: Location
    facts: Function = field(compare=False, repr=False)
    """The implementation, a property's getter, or else the first overload."""
    overloads: tuple[Function, ...] = field(default=(), compare=False, repr=False)
    owner: PyClass | None = None
    """The class that defines it."""
    receiver: PyClass | Instance | None = None
    """What it was taken from."""


@dataclass(frozen=True, slots=True)
class PyVariable:
    """A variable of a module, or an attribute or field of a class."""

    module: PyModule
    qualname: str
    location: Location
    assignments: tuple[Variable, ...] = field(compare=False, repr=False)
    owner: PyClass | None = None
    receiver: Instance | None = None
    """What it was taken from, where that may decide its type."""

    @property
    def facts(self) -> Variable:
        return self.assignments[0]


@dataclass(frozen=True, slots=True)
class Builtin:
    """A value of one of Python's own classes, such as `list`, or of an abstract one, such as `Iterator`."""

    cls: type
    arguments: tuple[Symbol, ...] = ()
    """A value of each type argument. A callable or a coroutine has only its result. `tuple[A, ...]` ends in `MORE`."""
    is_exact: bool = False
    """Python itself made it: from a literal, an `async def`, a generator or `@contextmanager`."""

    def argument(self, index: int) -> Symbol:
        return self.arguments[index] if index < len(self.arguments) else UNTYPED


@dataclass(frozen=True, slots=True)
class BuiltinMethod:
    receiver: Builtin
    name: str


@dataclass(frozen=True, slots=True)
class Either:
    """One of several known things. `generics.either` makes it."""

    members: tuple[Symbol, ...]


@dataclass(frozen=True, slots=True)
class TypeVariable:
    """A place in a declared type that each use fills. It never stands for a value: see `generics.filled`."""

    name: str
    bound: Symbol | None = field(default=None, compare=False)
    has_default: bool = field(default=False, compare=False)
    is_variadic: bool = field(default=False, compare=False)
    """It is a `ParamSpec` or a `TypeVarTuple`."""


@dataclass(frozen=True, slots=True)
class Guest:
    """A value from outside the code, such as an instance of a page's class, while a container or a union holds it."""

    value: Hashable


@dataclass(frozen=True, slots=True)
class External:
    """Something of the standard library, or of a package whose source we don't have."""

    name: str


@dataclass(frozen=True, slots=True)
class Opaque:
    """Something that exists, but of which nothing more is known."""

    reason: str


UNTYPED = Opaque("its type isn't evident")
MORE = Opaque("it stands for any number of items")
EMPTY = Opaque("it holds nothing yet")
NONE = Builtin(NoneType, is_exact=True)

Symbol: TypeAlias = (
    PyModule
    | PyClass
    | PyFunction
    | PyVariable
    | Instance
    | Builtin
    | BuiltinMethod
    | Either
    | TypeVariable
    | Guest
    | External
    | Opaque
)


def full_name(symbol: Symbol) -> str:
    """The dotted name of the definition; empty where there is none."""
    match symbol:
        case PyModule() | External():
            return symbol.name
        case PyClass() | PyFunction() | PyVariable():
            return f"{symbol.module.name}.{symbol.qualname}"
        case Instance():
            return full_name(symbol.cls)
    return ""


def location_of(symbol: Symbol) -> Location | None:
    if isinstance(symbol, Instance):
        return symbol.cls.location
    return symbol.location if isinstance(symbol, (PyModule, PyClass, PyFunction, PyVariable)) else None


def is_in_stub(definition: PyClass | PyFunction) -> bool:
    """Whether all that we have of it is a `.pyi` file."""
    return definition.location.path.endswith(".pyi")


def method_symbol(owner: PyClass, facts: Function, receiver: Instance) -> PyFunction:
    """One `def` of a class's body, as taken from an instance. Its overloads and accessors aren't merged into it."""
    qualname = f"{owner.qualname}.{facts.name}"
    return PyFunction(owner.module, qualname, facts.location, facts, owner=owner, receiver=receiver)


_SAME_LIBRARY = {"typing_extensions": "typing", "attr": "attrs", "_collections_abc": "collections"}


def library_name(symbol: Symbol) -> str:
    """A name that is the same whether or not we have the library's source: its top-level package and last name.

    So `pydantic.main.BaseModel` gives `pydantic.BaseModel`, and `typing_extensions.Self` gives `typing.Self`.
    """
    parts = full_name(symbol).split(".")
    return f"{_SAME_LIBRARY.get(parts[0], parts[0])}.{parts[-1]}"

"""The things that a Python name can stand for. They are hashable, and equal when they mean the same definition."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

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

    @property
    def facts(self) -> Variable:
        return self.assignments[0]


WrapperKind = Literal["awaitable", "context", "async-context", "iterable", "async-iterable"]


@dataclass(frozen=True, slots=True)
class Wrapped:
    """A value that gives another when it is awaited, entered or iterated over."""

    kind: WrapperKind
    inner: Symbol


@dataclass(frozen=True, slots=True)
class External:
    """Something of the standard library, or of a package whose source we don't have."""

    name: str


@dataclass(frozen=True, slots=True)
class Opaque:
    """Something that exists, but of which nothing more is known."""

    reason: str


UNTYPED = Opaque("its type isn't evident")

Symbol: TypeAlias = PyModule | PyClass | PyFunction | PyVariable | Instance | Wrapped | External | Opaque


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
    return None if isinstance(symbol, (Wrapped, External, Opaque)) else symbol.location


_SAME_LIBRARY = {"typing_extensions": "typing", "attr": "attrs", "_collections_abc": "collections"}


def library_name(symbol: Symbol) -> str:
    """The top-level package and the last name, as in `pydantic.BaseModel`: the same with or without its source."""
    parts = full_name(symbol).split(".")
    return f"{_SAME_LIBRARY.get(parts[0], parts[0])}.{parts[-1]}"

"""Decorators for the objects that a run makes by the hundred thousand.

They are dataclasses that are quick to define and to build. The type checker keeps a `record` or a `by_value` from being
changed: `frozen=True` would make each instance several times as slow to build.
"""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from reprlib import recursive_repr
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(eq_default=False, frozen_default=True, field_specifiers=(field,))
def record(cls: type[T]) -> type[T]:
    """Makes a dataclass that is never changed, and is equal only to itself."""
    return _define(cls, eq=False)


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def by_value(cls: type[T]) -> type[T]:
    """Makes a dataclass that is never changed, and is compared and hashed by its fields."""
    return _define(cls, unsafe_hash="__hash__" not in vars(cls))


@dataclass_transform(eq_default=False, field_specifiers=(field,))
def mutable(cls: type[T]) -> type[T]:
    """Makes a dataclass that may be changed, and is equal only to itself."""
    return _define(cls, eq=False)


def _define(cls: type[T], **options: bool) -> type[T]:
    # `dataclass` would generate both anew for each class, which takes longer than all else that it does.
    cls.__doc__ = cls.__doc__ or cls.__name__
    cls.__repr__ = _shown  # type: ignore[method-assign]
    return dataclass(slots=True, repr=False, **options)(cls)


@recursive_repr()
def _shown(self: Any) -> str:
    shown = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
    return f"{type(self).__qualname__}({', '.join(shown)})"

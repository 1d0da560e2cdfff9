"""The decorator for the objects that readers make by the hundred thousand."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(eq_default=False, frozen_default=True, field_specifiers=(field,))
def record(cls: type[T]) -> type[T]:
    """A dataclass that hashes by identity and is never changed.

    The type checker enforces that: `frozen=True` would make each instance several times as slow to build.
    """
    return dataclass(slots=True, eq=False)(cls)

"""The three answers of every lookup. Only a fully known namespace answers `Missing`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Generic, TypeAlias, TypeVar

from truedoc.text import Location

T_co = TypeVar("T_co", covariant=True)


@dataclass(frozen=True, slots=True)
class Found(Generic[T_co]):
    value: T_co


@dataclass(frozen=True, slots=True)
class Missing:
    """Proof that something isn't there."""

    evidence: str
    """A clause for the finding, such as "`shop.Cart` has no attribute `clear`"."""
    name: str = ""
    """The part of what was asked for that is missing."""
    candidates: tuple[str, ...] = ()
    """What is there in its place, to draw a suggestion from."""
    where: Location | None = None
    """The definition of the namespace that lacks it."""


@dataclass(frozen=True, slots=True)
class Unknown:
    """There is no telling. This is never a finding."""

    reason: str


Lookup: TypeAlias = Found[T_co] | Missing | Unknown

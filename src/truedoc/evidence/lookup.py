"""The three answers of every lookup. Only a fully known namespace answers `Missing`."""

from __future__ import annotations

from typing import Generic, TypeAlias, TypeVar

from truedoc.text import Location
from truedoc.text.record import by_value

T_co = TypeVar("T_co", covariant=True)


@by_value
class Found(Generic[T_co]):
    value: T_co


@by_value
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


@by_value
class Unknown:
    """There is no telling. This is never a finding."""

    reason: str


Lookup: TypeAlias = Found[T_co] | Missing | Unknown

"""A signature as a caller meets it, and the binding of a call to it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple

from truedoc.evidence.lookup import Found, Unknown
from truedoc.python.symbols import PyModule
from truedoc.syntax.python.parameters import ParameterKind
from truedoc.text import Location


class Slot(NamedTuple):
    """A parameter, a field, or a keyword that `**kwargs` is known to take."""

    name: str
    kind: ParameterKind
    location: Location
    is_required: bool = False
    default: str | None = None
    annotation: str | None = None
    module: PyModule | None = None
    """Where its default and annotation are written."""
    aliases: tuple[str, ...] = ()
    """Other keywords that fill it."""


class Signature(NamedTuple):
    """Without a bound `self`. A `var-keyword` slot is there only if any keyword at all may be welcome."""

    name: str
    slots: tuple[Slot, ...]
    location: Location
    drops_unknown: bool = False
    """An unknown keyword raises nothing but is thrown away, as by a pydantic model with default settings."""
    open_to: str | None = None
    """Why it may take other keywords all the same, where those of its `**kwargs` were worked out."""
    refused: tuple[str, ...] = ()
    """Keywords that the source itself rules out, such as a field with `init=False`."""

    @property
    def keywords(self) -> tuple[str, ...]:
        by_name = [slot for slot in self.slots if slot.kind in ("positional", "keyword-only")]
        return tuple(name for slot in by_name for name in (slot.name, *slot.aliases))

    @property
    def by_position(self) -> list[Slot]:
        return [slot for slot in self.slots if slot.kind in ("positional-only", "positional")]

    def takes(self, kind: ParameterKind) -> bool:
        return any(slot.kind == kind for slot in self.slots)


Signatures = Found[tuple[Signature, ...]] | Unknown
"""One signature, or one for each overload."""


class Arguments(NamedTuple):
    """The shape of a call."""

    positional: int = 0
    keywords: tuple[str, ...] = ()
    has_star: bool = False
    """There may be more positional arguments: `*args`, or an elision."""
    has_double_star: bool = False
    """There may be more keywords: `**kwargs`, or an elision."""


class Mismatch(NamedTuple):
    kind: Literal["unknown-keyword", "positional-only", "given-twice", "too-many", "missing"]
    name: str = ""
    """The keyword or parameter; empty for `too-many`."""
    position: int = 0
    """For `too-many`, the first surplus argument, counted from 0."""


class Bound(NamedTuple):
    signature: Signature
    mismatches: tuple[Mismatch, ...]
    """Empty where the call binds."""
    slots: dict[int | str, Slot]
    """What each position and keyword fills, other than `*args` and `**kwargs`."""


def bind(signatures: Sequence[Signature], arguments: Arguments) -> Bound:
    """Binds to the first overload that fits, or else to the one that comes nearest."""
    return min((_bind(signature, arguments) for signature in signatures), key=lambda bound: len(bound.mismatches))


def _bind(signature: Signature, arguments: Arguments) -> Bound:
    by_position = signature.by_position
    by_name = {
        name: slot
        for slot in signature.slots
        if slot.kind in ("positional", "keyword-only")
        for name in (slot.name, *slot.aliases)
    }
    slots: dict[int | str, Slot] = dict(enumerate(by_position[: arguments.positional]))
    taken = {slot.name for slot in slots.values()}
    mismatches = []
    if arguments.positional > len(by_position) and not signature.takes("var-positional"):
        mismatches.append(Mismatch("too-many", position=len(by_position)))
    for keyword in arguments.keywords:
        if slot := by_name.get(keyword):
            slots[keyword] = slot
            if slot.name in taken:
                mismatches.append(Mismatch("given-twice", keyword))
        elif not signature.takes("var-keyword"):
            is_positional = any(slot.name == keyword for slot in by_position)
            mismatches.append(Mismatch("positional-only" if is_positional else "unknown-keyword", keyword))
    filled = {slot.name for slot in slots.values()} | {each.name for each in mismatches}
    for slot in signature.slots:
        may_be_unpacked = (arguments.has_star and slot.kind != "keyword-only") or (
            arguments.has_double_star and slot.kind != "positional-only"
        )
        if slot.is_required and slot.name not in filled and not may_be_unpacked:
            mismatches.append(Mismatch("missing", slot.name))
    return Bound(signature, tuple(mismatches), slots)

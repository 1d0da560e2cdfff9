"""Unions and type variables: making, filling and solving them. Every result is bounded in width and size."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import islice
from typing import TypeAlias

from truedoc.python.symbols import (
    EMPTY,
    NONE,
    UNTYPED,
    Builtin,
    BuiltinMethod,
    Either,
    Instance,
    Opaque,
    PyFunction,
    Symbol,
    TypeVariable,
)

Solution: TypeAlias = Mapping[str, Symbol]
"""What each type variable stands for, by name."""

SELF = "Self"
WIDEST_UNION = 8
_WIDEST_BEFORE_MERGING = 2 * WIDEST_UNION
LARGEST_TYPE = 64
"""A type with more parts is unknown, or `pair = (pair, pair)` would double the work with each line."""


def either(values: Iterable[Symbol]) -> Symbol:
    """The union of these values. It is unknown if any of them is.

    `None` is left out beside anything else: an example may take for granted that what it looks up is there.
    """
    members: dict[Symbol, None] = {}
    for value in values:
        if isinstance(value, Opaque):
            return value
        members.update(dict.fromkeys(members_of(value)))
    if len(members) > 1:
        members.pop(NONE, None)
    if len(members) > _WIDEST_BEFORE_MERGING:
        return UNTYPED
    kept = tuple(each for each in members if not any(_covers(other, each) for other in members if other != each))
    if len(kept) == 1:
        return kept[0]
    return Either(kept) if 0 < len(kept) <= WIDEST_UNION else UNTYPED


def _covers(wider: Symbol, value: Symbol) -> bool:
    """Whether a union that has `wider` gains nothing from `value`, as in `cart or Cart()` and `lines or []`."""
    if isinstance(value, Builtin) and isinstance(wider, Builtin) and EMPTY in value.arguments:
        return value.cls is wider.cls and EMPTY not in wider.arguments
    return isinstance(value, (Instance, Builtin)) and loosened(value) == wider


def members_of(value: Symbol) -> tuple[Symbol, ...]:
    return value.members if isinstance(value, Either) else (value,)


def across(value: Symbol, step: Callable[[Symbol], Symbol]) -> Symbol:
    """The union of what `step` gives for each member of the value."""
    return either(map(step, members_of(value)))


def parts_of(value: Symbol) -> Iterator[Symbol]:
    """The value and all that it is made of."""
    pending = [value]
    while pending:
        yield (part := pending.pop())
        if isinstance(part, (Instance, Builtin)):
            pending += reversed(part.arguments)
        elif isinstance(part, Either):
            pending += reversed(part.members)
        elif isinstance(part, (BuiltinMethod, PyFunction)) and part.receiver:
            pending.append(part.receiver)


def bounded(value: Symbol) -> Symbol:
    """The value itself, or `UNTYPED` where its type has more than `LARGEST_TYPE` parts."""
    return UNTYPED if next(islice(parts_of(value), LARGEST_TYPE, None), None) else value


def variables_in(declared: Symbol) -> list[TypeVariable]:
    """The type variables of a declared type, in the order of their first mention."""
    return list(dict.fromkeys(each for each in parts_of(declared) if isinstance(each, TypeVariable)))


def rewritten(value: Symbol, swap: Callable[[Symbol], Symbol | None]) -> Symbol:
    """The value with each part replaced for which `swap` gives another."""
    if swapped := swap(value):
        return swapped
    if isinstance(value, Either):
        return across(value, lambda each: rewritten(each, swap))
    if isinstance(value, (Instance, Builtin)) and value.arguments:
        return replace(value, arguments=tuple(rewritten(each, swap) for each in value.arguments))
    return value


def filled(declared: Symbol, solution: Solution) -> Symbol:
    """A declared type with its type variables replaced. One that isn't solved becomes its bound, or else unknown."""

    def swap(part: Symbol) -> Symbol | None:
        if not isinstance(part, TypeVariable):
            return None
        if part.name in solution:
            return solution[part.name]
        return Instance(part.bound.cls, is_exact=False, is_bound=True) if isinstance(part.bound, Instance) else UNTYPED

    return bounded(rewritten(declared, swap))


def loosened(value: Symbol) -> Symbol:
    """The same type, for a value that may be of a subclass."""
    if isinstance(value, Either):
        return across(value, loosened)
    return replace(value, is_exact=False) if isinstance(value, (Instance, Builtin)) and value != NONE else value

"""Joins the values that different paths through the code give into one `Either`, and takes that apart again."""

from __future__ import annotations

from collections.abc import Iterable

from truedoc.evaluation.emulated import Emulated
from truedoc.evaluation.values import ABSENT, SCALARS, UNKNOWN, Either, External, Sentinel, Seq, Value, force

_COMPARED_BY_VALUE = (*SCALARS, External, Emulated, Sentinel)
_MOST_GUESSES = 64


def alternatives(value: Value) -> tuple[Value, ...]:
    """Each value that this one may be: the options of an `Either`, or else only itself."""
    return value.options if isinstance(value, Either) else (value,)


def possible_items(collection: Seq) -> list[Value]:
    """Every value that an item may be: `a`, `b` and `c` for `[a, b if unknown else c]`."""
    return [option for item in collection.items for option in alternatives(item)]


def either(values: Iterable[Value]) -> Value:
    """The value that may be any of these."""
    found: dict[object, Value] = {}
    for value in values:
        for option in alternatives(force(value)):
            found.setdefault(identity_of(option), option)
    found.pop(id(ABSENT), None)
    options = tuple(found.values())
    if len(options) > _MOST_GUESSES and id(UNKNOWN) in found:
        # It may be anything anyway, and a loop that adds a string with each turn would take quadratic time.
        options = tuple(option for option in options if not isinstance(option, str))
    if len(options) > 1:
        return Either(options)
    return options[0] if options else UNKNOWN


def distinct(values: Iterable[Value]) -> list[Value]:
    """The values in their order, each only once."""
    return list({identity_of(value): value for value in values}.values())


def identity_of(value: Value) -> object:
    """A hashable key that two values share only if they are the same."""
    return (type(value), value) if isinstance(value, _COMPARED_BY_VALUE) else id(value)

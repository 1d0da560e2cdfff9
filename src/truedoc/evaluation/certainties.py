"""What is certain about a value, as ordinary Python data."""

from __future__ import annotations

from truedoc.evaluation.emulated import Emulated
from truedoc.evaluation.joining import possible_items
from truedoc.evaluation.values import (
    ABSENT,
    SCALARS,
    UNKNOWN,
    Bound,
    Builtin,
    Class,
    Either,
    Function,
    Instance,
    Map,
    Module,
    Record,
    Seq,
    Value,
)

_MAX_PLAIN_DEPTH = 2
_MAX_PLAIN_ITEMS = 256


def truth(value: Value) -> bool | None:
    """What `bool` surely gives, or None."""
    if isinstance(value, SCALARS):
        return bool(value)
    if isinstance(value, (Seq, Map)):
        contents = value.items if isinstance(value, Seq) else value.entries
        return bool(contents) if value.is_exact else None
    if isinstance(value, Either):
        answers = {truth(option) for option in value.options}
        return answers.pop() if len(answers) == 1 else None
    if isinstance(value, Instance):
        cls = value.cls
        is_plain = not cls or not (cls.foreign_bases() or {cls.lookup("__len__"), cls.lookup("__bool__")} - {ABSENT})
        return True if is_plain or value.native else None
    if isinstance(value, Record):
        # Any `a | b` of unknown operands is taken for a union of types, but may be a number or a set.
        return None if value.kind == "typing.Union" else True
    return True if isinstance(value, (Function, Class, Module, Bound, Builtin)) else None


def plain(value: Value, depth: int = 0) -> Value:
    """The Python data that a value surely is, or `UNKNOWN`."""
    if isinstance(value, SCALARS):
        return value
    if isinstance(value, Emulated):
        return value.plain()
    if isinstance(value, Seq) and value.is_exact and depth < _MAX_PLAIN_DEPTH and len(value.items) <= _MAX_PLAIN_ITEMS:
        items = [plain(item, depth + 1) for item in value.items]
        if UNKNOWN not in items:
            return tuple(items) if value.is_tuple else items
    return UNKNOWN


def strings(value: Value) -> tuple[str, ...] | None:
    """Every string that a collection may hold, or None where it may hold anything else."""
    if isinstance(value, Seq) and value.is_complete:
        items = possible_items(value)
        return tuple(items) if all(isinstance(item, str) for item in items) else None
    return None

"""Finds a variable that is passed by position, and lands beside the parameter that it is named after."""

from __future__ import annotations

import ast
from typing import NamedTuple

from truedoc.examples.uses import Argument, CallUse
from truedoc.examples.values import as_symbol
from truedoc.python.admission import expectations
from truedoc.python.binding import Bound, Slot
from truedoc.python.classes import ancestors
from truedoc.python.symbols import Builtin, Instance, PyClass
from truedoc.python.vetting.misfits import takes
from truedoc.queries.project import Project
from truedoc.syntax.python.trees import parse_expression
from truedoc.text.spelling import words_of


class Shifted(NamedTuple):
    argument: Argument
    filled: Slot
    meant: Slot
    support: str | None
    """What says that the variable isn't named so by chance."""


def shifted_argument(project: Project, call: CallUse, bound: Bound) -> Shifted | None:
    """A variable that is passed by position, and fills another parameter than the one that it is named after.

    That is what becomes of a call when parameters are added, dropped or swapped. One with support comes first.
    """
    if bound.mismatches or call.doubt or call.setting.is_inline:
        return None
    placed = [each for each in call.arguments if isinstance(each.key, int) and each.key in bound.slots]
    variables = [(each, each.value.id) for each in placed if isinstance(each.value, ast.Name)]
    in_place = [name for each, name in variables if bound.slots[each.key].name == name]
    # Whoever fills the namesake by keyword, or with the same variable, knows which is which.
    settled = {*in_place, *(slot.name for key, slot in bound.slots.items() if isinstance(key, str))}
    named = {name: each for each in bound.signature.slots for name in (each.name, *each.aliases)}
    found = []
    for argument, name in variables:
        filled, meant = bound.slots[argument.key], named.get(name)
        if meant is None or meant.is_variadic or meant.name in settled:
            continue
        # `left` and `right`, or `source_path` and `target_path`, are swapped on purpose.
        if set(words_of(name)) & set(words_of(filled.name)) or filled.annotation == meant.annotation:
            continue
        if _are_disjoint(project, filled, meant):
            if _is_of_type(project, argument, filled):
                continue
            found.append(Shifted(argument, filled, meant, "the two types are unrelated"))
        elif len(words_of(name)) > 1:
            support = f"`{in_place[0]}` is named like the parameter that it fills" if in_place else None
            found.append(Shifted(argument, filled, meant, support))
    return min(found, key=lambda each: each.support is None, default=None)


def _is_of_type(project: Project, argument: Argument, slot: Slot) -> bool:
    """Whether the variable is known to hold just what the parameter's annotation asks for."""
    value = as_symbol(argument.typed.value)
    if not isinstance(value, (Builtin, Instance)) or not slot.module or not slot.annotation:
        return False
    expected = expectations(project, slot.module, None, parse_expression(slot.annotation))
    return any(each.cls == value.cls for each in expected)


def _are_disjoint(project: Project, first: Slot, second: Slot) -> bool:
    if not (first.module and first.annotation and second.module and second.annotation):
        return False
    ones = expectations(project, first.module, None, parse_expression(first.annotation))
    others = expectations(project, second.module, None, parse_expression(second.annotation))
    pairs = [pair for one in ones for other in others for pair in ((one, other), (other, one))]
    for wider, (cls, _) in pairs:
        if isinstance(cls, type) and (cls is object or takes(project, wider, cls)):
            return False
        if isinstance(cls, PyClass) and (wider.cls in ancestors(project, cls) or _is_abstract(wider.cls)):
            return False
    return True


def _is_abstract(cls: type | PyClass | None) -> bool:
    """Whether it is like `Iterable` or `Callable`, which a class is by having the methods."""
    return isinstance(cls, type) and cls.__module__ == "collections.abc"

"""Finds a variable that is passed by position, and lands beside the parameter that it is named after."""

from __future__ import annotations

import ast
from typing import NamedTuple

from truedoc.evidence.lookup import Found
from truedoc.examples.uses import Argument, CallUse
from truedoc.python.admission import expectations
from truedoc.python.binding import Slot
from truedoc.python.classes import ancestors
from truedoc.python.symbols import PyClass
from truedoc.python.vetting.misfits import takes
from truedoc.queries.project import Project
from truedoc.syntax.python.trees import dotted_name, parse_expression
from truedoc.text.spelling import words_of


class Shifted(NamedTuple):
    argument: Argument
    filled: Slot
    meant: Slot


def shifted_argument(project: Project, call: CallUse) -> Shifted | None:
    """The first such variable, where the two parameters share no word and their types have no value in common.

    `merge(right, left)` may well be meant, since both are of one type.
    """
    if not isinstance(call.answer, Found) or call.answer.value.mismatches or call.setting.is_inline:
        return None
    bound = call.answer.value
    given = {bound.slots[each.key].name: each for each in call.arguments if each.key in bound.slots}
    for name, argument in given.items():
        variable = argument.value.id if isinstance(argument.value, ast.Name) else None
        meant = next((each for each in bound.signature.slots if each.name == variable != name), None)
        if meant is None or isinstance(argument.key, str) or set(words_of(name)) & set(words_of(meant.name)):
            continue
        # Whoever fills the namesake by keyword, or with the same variable, knows which is which.
        other = given.get(meant.name)
        if other and (isinstance(other.key, str) or dotted_name(other.value) == variable):
            continue
        if _are_disjoint(project, bound.slots[argument.key], meant):
            return Shifted(argument, bound.slots[argument.key], meant)
    return None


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

"""The keywords that `**kwargs: Unpack[Options]` declares."""

from __future__ import annotations

from truedoc.python.binding import Slot
from truedoc.python.catch_alls import Reach
from truedoc.python.class_fields import fields
from truedoc.python.classes import flavour, readable_ancestors, untraced_base
from truedoc.python.facts.model import KwargsUse
from truedoc.python.slots import field_slots
from truedoc.python.symbols import PyClass, PyFunction
from truedoc.python.type_hints import alternatives
from truedoc.queries.project import Project
from truedoc.syntax.python.trees import parse_expression


def unpacked_slots(project: Project, function: PyFunction, annotation: str) -> list[Slot]:
    """The keys of the typed dict, inherited ones included. Empty where they aren't all known.

    An empty typed dict says nothing either: it is how a library hides old keywords from type checkers.
    """
    if "Unpack[" not in annotation:
        return []
    unpack = alternatives(project, function.module, function.owner, parse_expression(annotation))[0]
    inner = alternatives(project, unpack.module, None, unpack.arguments[0])[0].head if unpack.arguments else None
    if not isinstance(inner, PyClass) or flavour(project, inner) != "typeddict" or untraced_base(project, inner):
        return []
    if any("extra_items" in each.facts.keywords for each in readable_ancestors(project, inner)):
        return []
    return field_slots(fields(project, inner))


def as_enforced(slots: list[Slot], use: KwargsUse, reach: Reach) -> list[Slot]:
    """The keys of an `Unpack[...]`, each marked as required only where the body can't do without it.

    Python doesn't hold a call to a typed dict, and many are total only by oversight.
    """
    needed = {slot.name for slot in reach.slots if slot.is_required}
    needed -= {slot.name for slot in reach.slots if not slot.is_required}

    def is_required(slot: Slot) -> bool:
        if not slot.is_required or use.adds_keys or (slot.name in use.keys and slot.name not in use.needed):
            return False
        is_stated = "Required[" in (slot.annotation or "")
        return is_stated or slot.name in needed or not (use.escapes or use.forwards)

    return [slot._replace(is_required=is_required(slot)) for slot in slots]

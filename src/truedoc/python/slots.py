"""From the parameters or fields that a definition declares to the slots that a call fills.

The project's code and the code of a page both come this way.
"""

from __future__ import annotations

from collections.abc import Iterable

from truedoc.python.binding import Slot
from truedoc.python.facts.model import Parameter
from truedoc.python.field_declarations import Field
from truedoc.python.symbols import PyModule


def parameter_slots(parameters: Iterable[Parameter], module: PyModule | None) -> list[Slot]:
    """A slot for each parameter as it is written, `self` included."""
    return [
        Slot(
            name,
            kind,
            location,
            is_required=default is None and not kind.startswith("var-"),
            default=default,
            annotation=annotation,
            module=module,
        )
        for name, kind, default, annotation, location in parameters
    ]


def without_receiver(slots: list[Slot]) -> list[Slot]:
    """What is left of a method's slots once Python has passed `self` or `cls`. A leading `*args` stays."""
    return slots[1:] if slots and slots[0].kind in ("positional", "positional-only") else slots


def with_mangled_name(slot: Slot, class_name: str) -> Slot:
    """The slot with the alias `_Class__x` if its name is like `__x`, since that is the keyword which callers pass."""
    is_private = slot.name.startswith("__") and not slot.name.endswith("__")
    return slot._replace(aliases=(f"_{class_name.lstrip('_')}{slot.name}",)) if is_private else slot


def field_slots(fields: Iterable[Field]) -> list[Slot]:
    """The slots of the constructor that is generated from the fields, with the keyword-only ones last."""
    slots = [
        Slot(
            field.keywords[0],
            "keyword-only" if field.is_keyword_only else "positional",
            field.location,
            is_required=field.is_required,
            default=field.default,
            annotation=field.annotation,
            module=field.module,
            aliases=field.keywords[1:],
        )
        for field in fields
        if field.keywords
    ]
    return sorted(slots, key=lambda slot: slot.kind == "keyword-only")


def optional(slots: Iterable[Slot]) -> list[Slot]:
    """The same slots, with none required."""
    return [slot._replace(is_required=False) for slot in slots]

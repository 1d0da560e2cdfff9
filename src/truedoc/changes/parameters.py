"""The calls that one signature accepted and another refuses or misreads."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from truedoc.python.binding import Signature, Slot
from truedoc.text.spelling import words_of
from truedoc.text.suggest import Likeness, nearest

MANY_PARAMETERS = 6
"""Callers of a function with so many name the optional ones, and use only those that something tells them of."""
# Nobody counts further along optional parameters; such ones are passed by keyword.
_POSITIONS_IN_USE = 4
_POSITIONS_OF_SWITCHES = 2
_SWITCH_VALUES = ("True", "False")

Fault = Literal["removed", "renamed", "moved", "required", "added", "keyword-only", "positional-only"]
OF_POSITIONS = ("moved", "keyword-only")
"""The faults that break only a call which passes the parameter by position."""


class ParameterBreak(NamedTuple):
    fault: Fault
    old: Slot | None
    new: Slot | None


def parameter_breaks(
    old: Signature, new: Signature, positions_used: int, is_excused: Callable[[str], bool]
) -> Iterator[ParameterBreak]:
    """The changes of parameters that break some call of the old signature.

    `positions_used` is the most arguments that the docs pass by position. An excused parameter is deprecated.
    """
    before, after = old.by_position, new.by_position
    successors = _successors(old, new)
    for slot in _named(old):
        successor = successors.get(slot.name)
        fault = _fault(slot, successor, new, has_position=slot in before[: len(after)])
        if fault and not slot.name.startswith("_") and not is_excused(slot.name):
            yield ParameterBreak(fault, slot, successor)
    if demanded := _first_newly_required(old, new, successors):
        yield ParameterBreak("added", None, demanded)
        return
    in_use = before[: max(_positions_in_use(before), positions_used)]
    yield from _displaced(in_use, successors, new, is_excused)
    if old.takes("var-positional") and not new.takes("var-positional") and len(after) <= len(before):
        yield ParameterBreak("removed", next(slot for slot in old.slots if slot.kind == "var-positional"), None)


def _first_newly_required(old: Signature, new: Signature, successors: dict[str, Slot]) -> Slot | None:
    """The first new parameter that a call of the old signature leaves without a value."""
    before, after = old.by_position, new.by_position
    kept = {each.name for each in successors.values()}
    for slot in _named(new):
        if not slot.is_required or slot.name in kept:
            continue
        # What `*args` or `**kwargs` took may have been needed all along.
        if old.takes("var-keyword") or (slot in after and old.takes("var-positional")):
            continue
        # The argument for a required parameter that has lost its position goes to the one that stands there now.
        formerly_there = before[after.index(slot) :][:1] if slot in after else []
        if not any(each.is_required and successors.get(each.name) not in after for each in formerly_there):
            return slot
    return None


def _positions_in_use(slots: list[Slot]) -> int:
    """How many arguments callers tend to pass by position.

    They name a later switch, since a bare `True` says nothing, and every option of something that has many.
    """
    has_many_options = sum(not slot.is_required for slot in slots) >= MANY_PARAMETERS
    for index, slot in enumerate(slots):
        limit = _POSITIONS_OF_SWITCHES if slot.default in _SWITCH_VALUES else _POSITIONS_IN_USE
        if not slot.is_required and index >= (1 if has_many_options else limit):
            return index
    return len(slots)


def _fault(slot: Slot, successor: Slot | None, new: Signature, *, has_position: bool) -> Fault | None:
    """What breaks for one old parameter, apart from a move. `has_position` says that its position still exists."""
    takes_keyword = slot.kind == "positional-only" or new.takes("var-keyword")
    if successor is None:
        takes_position = (
            has_position or not slot.is_required or slot.kind == "keyword-only" or new.takes("var-positional")
        )
        if slot.kind == "positional-only":
            return None if new.takes("var-positional") else "removed"
        return None if takes_keyword and takes_position else "removed"
    if slot.name not in (successor.name, *successor.aliases) and slot.kind != "positional-only":
        return "renamed" if successor.is_required or not takes_keyword else None
    if successor.kind == "positional-only" and not takes_keyword:
        return "positional-only"
    return "required" if successor.is_required and not slot.is_required else None


def _displaced(
    in_use: list[Slot], successors: dict[str, Slot], new: Signature, is_excused: Callable[[str], bool]
) -> Iterator[ParameterBreak]:
    """The break of the first parameter that lost its position. All that follow it move for the same reason."""
    after = new.by_position
    for index, slot in enumerate(in_use):
        successor = successors.get(slot.name)
        if successor is None or slot.name.startswith("_"):
            return
        if successor in after[index : index + 1] or is_excused(slot.name):
            continue
        if successor in after:
            yield ParameterBreak("moved", slot, successor)
        elif not new.takes("var-positional"):
            yield ParameterBreak("keyword-only", slot, successor)
        return


def _successors(old: Signature, new: Signature) -> dict[str, Slot]:
    """What each old parameter has become, under its own name or another."""
    by_name = {name: slot for slot in _named(new) for name in (*slot.aliases, slot.name)}
    found = {slot.name: by_name[slot.name] for slot in _named(old) if slot.name in by_name}
    fresh = [slot for slot in _named(new) if slot not in found.values()]
    gone = [slot for slot in _named(old) if slot.name not in found]
    before, after, arrivals = old.by_position, new.by_position, len(fresh)
    for slot in gone:
        sole_newcomer = fresh if len(gone) == len(fresh) == 1 else []
        in_place = after[before.index(slot) :][:1] if slot in before else sole_newcomer
        near = nearest(slot.name, (each.name for each in fresh), cutoff=Likeness.FAIR)
        alike = [each for each in in_place if each in fresh and _is_alike(slot, each) and len(gone) <= arrivals]
        if successor := next(iter([*(each for each in fresh if each.name == near), *alike]), None):
            found[slot.name] = successor
            fresh.remove(successor)
    return found


def _is_alike(old: Slot, new: Slot) -> bool:
    is_typed_alike = None in (old.annotation, new.annotation) or old.annotation == new.annotation
    # Any two switches look alike, so there it takes a word in common.
    is_another_switch = old.default in _SWITCH_VALUES and set(words_of(old.name)).isdisjoint(words_of(new.name))
    return old.kind == "positional-only" or (is_typed_alike and old.default == new.default and not is_another_switch)


def _named(signature: Signature) -> list[Slot]:
    return [slot for slot in signature.slots if not slot.kind.startswith("var-")]

"""Joins the changes that one decision makes in several places."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import partial
from typing import Literal

from truedoc.changes.model import Change

_Shared = Literal["holder", "name"]
_FEWEST_ALIKE = 4
"""So many definitions must get the same edit before it counts as one decision."""
_GOING = ("removed", "deprecated")


def joined(changes: list[Change]) -> tuple[Change, ...]:
    """The changes, each decision once. One that users may not notice is never joined to one that they will."""
    changes = _joined_across_definitions(changes, "holder")
    changes = _joined_across_definitions(changes, "name")
    return tuple(map(_as_one_of_a_function, _groups(changes, _parameter_going)))


def _groups(changes: list[Change], key_of: Callable[[Change], Hashable | None]) -> list[list[Change]]:
    """The changes that have the same key together. One that has no key is a group by itself."""
    groups: dict[Hashable, list[Change]] = {}
    for index, change in enumerate(changes):
        groups.setdefault((key_of(change) or index, bool(change.unnoticed)), []).append(change)
    return list(groups.values())


def _parts_of(change: Change) -> tuple[str, str, str]:
    """The holder, name and parameter of a subject: `shop.Cart`, `add` and `size` for `shop.Cart.add(size)`."""
    definition, _, parameter = change.subject.removesuffix(")").partition("(")
    holder, _, name = definition.rpartition(".")
    return holder, name, parameter


def _joined_across_definitions(changes: list[Change], shared: _Shared) -> list[Change]:
    """The changes, with the same edit to many definitions that share a holder, or a name, joined into one."""
    found: list[Change] = []
    for group in _groups(changes, partial(_edit_of, shared=shared)):
        found += group if len(group) < _FEWEST_ALIKE else [_as_one_of_many(group)]
    return found


def _edit_of(change: Change, shared: _Shared) -> Hashable | None:
    """What the change has in common with the same edit to another definition. None where each such edit is news."""
    holder, name, parameter = _parts_of(change)
    effect = change.effect
    if effect is None or not holder:
        return None
    is_a_member = holder.rpartition(".")[2][:1].isupper()
    is_class_wide = shared == "holder" and is_a_member and effect.kind in (*_GOING, "async")
    if parameter or is_class_wide or effect.kind == "result":
        return (holder if shared == "holder" else name), parameter, effect
    return None


def _as_one_of_many(group: list[Change]) -> Change:
    first = min(group, key=lambda each: each.location)
    holder = _parts_of(first)[0].rpartition(".")[2]
    is_class = holder.lstrip("_")[:1].isupper()
    words = [word for each in (first, *group) for word in each.words]
    if is_class:
        words.append(holder)
    message = f"{first.message}, as in {len(group) - 1} other {'members' if is_class else 'definitions'}"
    return first._replace(message=message, words=tuple(dict.fromkeys(words)), effect=None)


def _parameter_going(change: Change) -> Hashable | None:
    """What the parameters that one function loses, or deprecates, have in common. None for any other change."""
    holder, name, parameter = _parts_of(change)
    is_going = change.effect is not None and change.effect.kind in _GOING
    return (holder, name, change.effect) if parameter and is_going else None


def _as_one_of_a_function(group: list[Change]) -> Change:
    first, *others = group
    if not others:
        return first
    listed = ", ".join(f"`{_parts_of(each)[2]}`" for each in others)
    words = tuple(word for each in group for word in each.words)
    return first._replace(message=f"{first.message} along with {listed}", words=words)

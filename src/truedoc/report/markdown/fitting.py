"""Fits groups of entries into a number of bytes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from truedoc.text.plurals import counted

_ROOM_FOR_A_COUNT = 40
"""For the line that says how many entries of a group are left out."""


class Group(NamedTuple):
    heading: str | None
    entries: Sequence[str]


class Fitted(NamedTuple):
    parts: list[str]
    left_out: int
    """The number of entries that it lacks."""


def size(parts: Sequence[str]) -> int:
    """In bytes, with a blank line after each."""
    return sum(len(part.encode()) + 2 for part in parts)


def fit(groups: Sequence[Group], room: int) -> Fitted:
    """As many entries as fit. Each group gets its first before any gets a second, so no cause hides another."""
    shown = [0] * len(groups)
    growing = [index for index, group in enumerate(groups) if group.entries]
    while growing:
        turn, growing = growing, []
        for index in turn:
            heading, entries = groups[index]
            cost = size([entries[shown[index]]])
            if heading and not shown[index]:
                cost += size([heading]) + _ROOM_FOR_A_COUNT
            if cost <= room:
                room -= cost
                shown[index] += 1
                if shown[index] < len(entries):
                    growing.append(index)
    parts = [part for group, count in zip(groups, shown, strict=True) if count for part in _parts(group, count)]
    return Fitted(parts, sum(len(group.entries) for group in groups) - sum(shown))


def _parts(group: Group, count: int) -> list[str]:
    if group.heading is None:
        return list(group.entries[:count])
    rest = len(group.entries) - count
    return [group.heading, *group.entries[:count], *([f"- and {counted(rest, 'more place')}"] if rest else [])]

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
    is_nested: bool = False
    """The first entry is a list item that ends with a count of the others, which form a list within it."""


class Fitted(NamedTuple):
    by_group: list[list[str]]
    """The paragraphs of each group."""
    left_out: int
    """The number of entries that it lacks."""

    @property
    def parts(self) -> list[str]:
        return [part for parts in self.by_group for part in parts]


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
            heading, entries, is_nested = groups[index]
            cost = size([entries[shown[index]]])
            if not shown[index] and (heading or is_nested):
                cost += size([heading or ""]) + _ROOM_FOR_A_COUNT
            if cost <= room:
                room -= cost
                shown[index] += 1
                if shown[index] < len(entries):
                    growing.append(index)
    by_group = [_parts(group, count) if count else [] for group, count in zip(groups, shown, strict=True)]
    return Fitted(by_group, sum(len(group.entries) for group in groups) - sum(shown))


def _parts(group: Group, count: int) -> list[str]:
    shown = list(group.entries[:count])
    rest = len(group.entries) - count
    closing = [f"- and {counted(rest, 'more place')}"] if rest else []
    if group.is_nested and count == 1:
        shown, closing = [shown[0].removesuffix(":")], []
    elif group.is_nested:
        shown, closing = ["\n".join([*shown, *(f"    {line}" for line in closing)])], []
    return [group.heading, *shown, *closing] if group.heading else shown

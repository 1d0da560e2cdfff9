"""The choices of an argument, which may come from a registry that other modules fill."""

from __future__ import annotations

from collections.abc import Sequence

from truedoc.commands.parsers.machine import ParserMachine
from truedoc.evaluation.values import Seq


def choices_among(
    machine: ParserMachine, listed: Seq, words: Sequence[str | None]
) -> tuple[tuple[str, ...] | None, str | None]:
    """The words that are accepted, and why there may be more. `words` spell the items, with None for an unknown one.

    A registry counts only where each entry is made under a name that the source spells out.
    """
    if None in words or (not listed.is_complete and listed.table is None):
        return None, None
    why_open = machine.why_open(listed.table) if listed.table else None
    if listed.table and (why_open or not listed.is_complete):
        if not machine.is_filled_by_name(listed.table):
            return None, None
        why_open = why_open or f"they come from `{listed.table.name}`, which other modules may fill"
    return (tuple(dict.fromkeys(map(str, words))), why_open) if words or why_open else (None, None)

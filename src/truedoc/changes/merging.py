"""Merges the changes that several documented names lead to, where they have one cause."""

from __future__ import annotations

from truedoc.changes.model import Change, Effect
from truedoc.evidence.lookup import Found
from truedoc.python.inference import resolve
from truedoc.python.symbols import PyClass, PyFunction, PyModule, PyVariable
from truedoc.queries.project import Project

_MOST_LISTED = 8


def merged(base: Project, found: list[tuple[Change, str]]) -> list[Change]:
    """The changes, with those that share a cause merged. Each is given with the documented name that led to it."""
    by_cause: dict[object, Change] = {}
    causes = {change.cause for change, _ in found if change.kind == "break"}
    for change, name in found:
        if name.startswith(f"{change.subject}."):
            holder, held = resolve(base, change.subject), _first_definition(base, name)
            if isinstance(holder, Found) and isinstance(holder.value, PyModule) and held:
                # A module that is gone is no further news where what it held is reported under another name.
                if held.location != change.cause and held.location in causes:
                    continue
                change = change._replace(words=(*change.words, held.facts.name))
        first = by_cause.setdefault((change.kind, change.cause), change)
        by_cause[change.kind, change.cause] = first._replace(
            words=tuple(dict.fromkeys((*first.words, *change.words))),
            members=tuple(sorted({*first.members, *change.members})),
        )
    return [_with_members(change) if change.members else change for change in by_cause.values()]


def _first_definition(project: Project, name: str) -> PyClass | PyFunction | PyVariable | None:
    """The first part of a dotted name that is no module."""
    parts = name.split(".")
    answers = (resolve(project, ".".join(parts[:count])) for count in range(1, len(parts) + 1))
    symbols = (each.value for each in answers if isinstance(each, Found))
    return next((each for each in symbols if isinstance(each, (PyClass, PyFunction, PyVariable))), None)


def _with_members(change: Change) -> Change:
    """The break of a lost base class, with the members that went with it at the end of its message."""
    listed = ", ".join(f"`{each}`" for each in change.members[:_MOST_LISTED])
    if rest := len(change.members[_MOST_LISTED:]):
        listed += f" and {rest} more"
    return change._replace(message=f"{change.message} {listed}", effect=Effect("other", listed))

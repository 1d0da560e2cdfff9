"""What a change does to the things that the base revision's docs made public."""

from __future__ import annotations

from truedoc.analysis.change.commands import command_changes
from truedoc.analysis.change.keys import key_changes
from truedoc.analysis.change.model import Change
from truedoc.analysis.change.python import python_changes
from truedoc.model.project import Project, query

__all__ = ["Change", "public_changes"]


@query
def public_changes(project: Project) -> tuple[Change, ...]:
    """One for each cause; none without a base revision."""
    base = project.base
    if base is None:
        return ()
    by_cause: dict[object, Change] = {}
    # A model's field is a parameter, an attribute and a config key at once.
    for find in (python_changes, command_changes, key_changes):
        for change in find(project, base):
            by_cause.setdefault((change.kind, change.cause), change)
    return tuple(by_cause.values())

"""What the rules about public changes have in common."""

from __future__ import annotations

from typing import TYPE_CHECKING

from truedoc.findings import Related
from truedoc.history.line_diff import hunks, place_now
from truedoc.queries.project import Project

if TYPE_CHECKING:
    from truedoc.changes.model import Change
    from truedoc.changes.note_homes import Notes


def changes(project: Project) -> tuple[Change, ...]:
    if project.base is None:
        return ()
    # A run without `--since` need not load the comparison.
    from truedoc.changes.public import public_changes

    return public_changes(project)


def documented_at(project: Project, change: Change) -> tuple[Related, ...]:
    if change.documented is None:
        return ()
    place = change.documented
    is_cut = place.path in project.changed_files() and any(place.line in h.old for h in hunks(project, place.path))
    message = "the old docs made it public here"
    if is_cut:
        message += ", in a line that this change replaces or deletes"
    return (Related(place_now(project, place), message),)


def is_noted(project: Project, change: Change) -> bool:
    """Whether the text that the change adds to the release notes names it."""
    from truedoc.changes.notes import added_notes, names

    return any(names(added_notes(project), word) for word in change.words)


def notes_home(project: Project, change: Change) -> Notes | None:
    """Where its note belongs. None where the project writes none until a release."""
    from truedoc.changes.note_habits import notes_for

    return notes_for(project.base, change.location.path) if project.base else None

"""What a change does to the things that the base revision's docs made public."""

from __future__ import annotations

from truedoc.changes.commands import command_changes
from truedoc.changes.hooks import hook_changes
from truedoc.changes.joining import joined
from truedoc.changes.keys import key_changes
from truedoc.changes.model import Change
from truedoc.changes.notable import default_changes, floor_changes
from truedoc.changes.notes import is_unreleased, was_noted
from truedoc.changes.python import python_changes
from truedoc.changes.reliance import why_not_relied_on
from truedoc.changes.routes import route_changes
from truedoc.changes.variables import variable_changes
from truedoc.queries.project import Project, query
from truedoc.text.regex import regex

_NAME = regex(r"-*\w[\w-]*")
_FINDERS = (
    hook_changes,
    python_changes,
    command_changes,
    key_changes,
    variable_changes,
    route_changes,
    default_changes,
    floor_changes,
)


@query
def public_changes(project: Project) -> tuple[Change, ...]:
    """The breaks and deprecations since the base revision, one for each cause. Empty without such a revision."""
    base = project.base
    if base is None:
        return ()
    by_cause: dict[object, Change] = {}
    # A model's field is a parameter, an attribute and a config key at once.
    for find in _FINDERS:
        for change in find(project, base):
            by_cause.setdefault((change.kind, change.cause), change)
    kept = [each for each in by_cause.values() if each.kind != "break" or not was_noted(base, each.words[0])]
    released = [each for each in kept if not _is_unreleased(base, each)]
    weighed = (each._replace(unnoticed=each.unnoticed or why_not_relied_on(base, each)) for each in released)
    return joined(list(weighed))


def _is_unreleased(base: Project, change: Change) -> bool:
    """Whether no release has had the thing itself, or the function, class or command that holds it."""
    return any(is_unreleased(base, name) for name in _NAME.findall(change.subject)[1:] or [change.subject])

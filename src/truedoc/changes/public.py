"""What a change does to the things that the base revision's docs made public."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from truedoc.changes.commands import command_changes
from truedoc.changes.hooks import hook_changes
from truedoc.changes.keys import key_changes
from truedoc.changes.model import Change
from truedoc.changes.notable import default_changes, floor_changes
from truedoc.changes.notes import is_unreleased, was_noted
from truedoc.changes.python import python_changes
from truedoc.changes.routes import route_changes
from truedoc.changes.variables import variable_changes
from truedoc.queries.project import Project, query
from truedoc.text.regex import regex

_OF_A_FUNCTION = regex(r"(?P<holder>[\w.]+)\.(?P<name>\w+)(?:\((?P<parameter>.+)\))?")
_NEW_RESULT = regex(r" now returns `\w+")
_NAME = regex(r"-*\w[\w-]*")
_Shared = Literal["holder", "name"]
_MANY = 4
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
    return tuple(_joined(list(_joined(released, "holder")), "name"))


def _is_unreleased(base: Project, change: Change) -> bool:
    """Whether no release has had the thing itself, or the function, class or command that holds it."""
    return any(is_unreleased(base, name) for name in _NAME.findall(change.subject)[1:] or [change.subject])


def _joined(changes: list[Change], shared: _Shared) -> Iterator[Change]:
    """The changes, with the same edit to many functions that share a holder, or a name, joined into one."""
    alike: dict[object, list[Change]] = {}
    for index, change in enumerate(changes):
        alike.setdefault(_edit_of(change, shared) or index, []).append(change)
    for group in alike.values():
        if len(group) < _MANY:
            yield from group
            continue
        first = min(group, key=lambda each: each.location)
        holder = first.subject.partition("(")[0].rpartition(".")[0].rpartition(".")[2]
        is_class = holder.lstrip("_")[:1].isupper()
        words = dict.fromkeys([*(word for each in (first, *group) for word in each.words), *[holder] * is_class])
        others = f"{len(group) - 1} other {'members' if is_class else 'definitions'}"
        yield first._replace(message=f"{first.message}, as in {others}", words=tuple(words))


def _edit_of(change: Change, shared: _Shared) -> tuple[str, ...] | None:
    """The function's holder or name, and what is done to one of its parameters, to its result or to all of it."""
    match = _OF_A_FUNCTION.fullmatch(change.subject)
    if match is None:
        return None
    predicate = change.message.partition(f"{change.subject.partition('(')[0]}`")[2]
    if match["parameter"]:
        return match[shared], match["parameter"], predicate
    is_a_member = match["holder"].rpartition(".")[2][:1].isupper()
    if shared == "holder" and is_a_member and predicate == " is removed":
        return match[shared], predicate
    return (match[shared], result[0]) if (result := _NEW_RESULT.match(predicate)) else None

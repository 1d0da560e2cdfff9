"""A difference between two revisions that users of the first would notice."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Literal, NamedTuple

from truedoc.text import Fragment, Location

_NEARLY_ALL = 0.8
_FEWEST_LISTED = 2


class Effect(NamedTuple):
    """What a change does to a Python definition or to one of its parameters. Like edits have equal effects."""

    kind: Literal["removed", "deprecated", "async", "result", "other"]
    detail: str | None = None
    """What tells it from other effects of its kind, such as a parameter's new name."""


class NewForm(NamedTuple):
    """How something that is still there must now be used."""

    predicate: str
    """As in "now returns `dict`, not `list`"."""
    effect: Effect | None = None


class Change(NamedTuple):
    kind: Literal["break", "notable", "deprecation", "doubt"]
    """A `notable` change may be deliberate, and needs only a release note, as a new default does.

    A `doubt` is a public thing of which there is no telling whether it is still there.
    """
    subject: str
    message: str
    location: Location
    """In the new revision, unless the file is gone."""
    cause: Hashable
    """The same for all the ways in which one edit shows, such as the old definition's place."""
    words: tuple[str, ...]
    """A release note that has any of these names the change."""
    help: str | None = None
    documented: Location | None = None
    """Where the base revision's docs made it public."""
    members: tuple[str, ...] = ()
    """What a class loses with a base."""
    unnoticed: str | None = None
    """Why users are unlikely to notice it, as a clause."""
    effect: Effect | None = None
    """None where it is never joined with like changes."""


class Unlisted(NamedTuple):
    """Something new that a table or list of its siblings leaves out."""

    title: str
    """As in "the option `--size` of `shop`"."""
    subject: str
    location: Location
    entry: Fragment
    """The last sibling's."""
    listed: int
    """How many of its siblings have an entry."""
    left_out: int = 0
    """How many have none."""


def is_nearly_all(listed: int, total: int) -> bool:
    """Whether a list that has so many of a family is meant to be complete."""
    return listed >= max(_FEWEST_LISTED, _NEARLY_ALL * total)

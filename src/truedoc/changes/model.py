"""A difference between two revisions that users of the first would notice."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Literal, NamedTuple

from truedoc.text import Location


class Change(NamedTuple):
    kind: Literal["break", "deprecation", "doubt"]
    """A `doubt` is a public thing of which there is no telling whether it is still there."""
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

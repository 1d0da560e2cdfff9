"""What the kinds of evidence have in common."""

from __future__ import annotations

from typing import NamedTuple

from truedoc.text import Fragment, Location


class LookAlike(NamedTuple):
    """A bound name that an unbound one was evidently meant to be."""

    name: str
    text: Fragment
    """Where it is bound."""
    reason: str
    """What singles it out, as a clause."""


class Import(NamedTuple):
    """The import that would bind a name."""

    statement: str
    definition: Location | None = None
    """Set for a name of the project's."""

    @property
    def module(self) -> str:
        return self.statement.split()[1]

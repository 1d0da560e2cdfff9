"""A deprecated thing where a page shows it."""

from __future__ import annotations

from typing import NamedTuple

from truedoc.findings.grounds import CERTAIN, Grounds
from truedoc.python.facts.model import Deprecation
from truedoc.text import Location

_LONGEST_QUOTE = 200


class Shown(NamedTuple):
    """One place where a page shows something that is deprecated."""

    title: str
    """What a message calls it, such as "the key `bell_volume`"."""
    location: Location
    mark: Deprecation
    is_admitted: bool
    """The page says, near enough, that it is deprecated."""
    grounds: Grounds = CERTAIN
    """What it takes on trust that the entry should say so."""

    @property
    def notice(self) -> str | None:
        """The start of what the code says, which usually names the replacement."""
        message = self.mark.message
        return f"{message[:_LONGEST_QUOTE]}…" if len(message) > _LONGEST_QUOTE else message or None

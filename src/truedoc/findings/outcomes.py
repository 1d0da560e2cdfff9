"""A rule's verdict on one claim: wrong, verified, or impossible to tell."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, NamedTuple

from truedoc.findings.coverage import Gap
from truedoc.findings.grounds import CERTAIN, Grounds
from truedoc.text import Location

if TYPE_CHECKING:
    from truedoc.text.suggest import Suggestion

Severity = Literal["error", "warning"]


class Related(NamedTuple):
    """The other side of a finding, such as the definition that the page contradicts."""

    location: Location
    message: str


class Edit(NamedTuple):
    """Replaces a span. `text` is plain: the applier escapes it for a notebook and gives it the file's line ending."""

    location: Location
    text: str


class Fix(NamedTuple):
    """Edits that mend a finding. `safe` is only for what can't change the meaning; a guess is never safe."""

    safety: Literal["safe", "unsafe"]
    edits: tuple[Edit, ...]

    @classmethod
    def safe(cls, location: Location, text: str) -> Fix:
        return cls("safe", (Edit(location, text),))

    @classmethod
    def unsafe(cls, location: Location, text: str) -> Fix:
        return cls("unsafe", (Edit(location, text),))

    @classmethod
    def suggested(cls, location: Location, meant: Suggestion | None) -> Fix | None:
        """The fix that writes a suggestion, if that is sure enough for one."""
        return cls.unsafe(location, meant.name) if meant and meant.is_sure else None


class Problem(NamedTuple):
    """A claim that is wrong."""

    location: Location
    """The offending token, not its paragraph or block."""
    message: str
    subject: str
    """The name, flag, link or offending text. It identifies the finding, so it holds no line number or wording."""
    help: str | None = None
    related: tuple[Related, ...] = ()
    fix: Fix | None = None
    severity: Severity | None = None
    """Where it is proved, and differs from the rule's. What is less than proved is always a warning."""
    group: str | None = None
    """Problems of one rule that share a group have one cause: the first is reported and the others are counted."""
    grounds: Grounds = CERTAIN
    """For a failed lookup, start from `Missing.grounds`."""
    edit: Related | None = None
    """Under `--since`, the edit that caused it, where the rule knows. Otherwise the engine looks for it."""
    spoils_markup: bool = False
    """The page shows an error in its place. So a role or stance excuses it only if it would excuse wrong markup too."""
    is_cosmetic: bool = False
    """Unlike the rule's other problems, it spoils only the looks. So it is listed after them."""


class Unverified(NamedTuple):
    """A claim that can be neither proved nor refuted. It is counted, and listed by `--show-unknown`."""

    location: Location
    reason: str
    gap: Gap | None = None
    """The reason as it reads for all claims that share it, with its cure."""
    is_fallback: bool = False
    """It counts only for coverage, and only where no rule has another outcome at its place."""


class Verified(NamedTuple):
    """Claims that hold."""

    claims: int = 1
    cause: str | None = None
    """As in `Grounds.cause`, where these claims speak for or against a problem of the same rule."""
    places: tuple[Location, ...] = ()
    """Where the page says something of the code, or links. Coverage counts these, and so none for mere structure."""

    @classmethod
    def at(cls, place: Location, cause: str | None = None) -> Verified:
        return cls(1, cause, (place,))


VERIFIED = Verified()
"""Something holds that says nothing of the code: a block parses, a list is numbered in order."""

Outcome = Problem | Unverified | Verified

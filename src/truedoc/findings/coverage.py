"""How much of what the pages say was checked, and why the rest wasn't."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, NamedTuple

from truedoc.text import Location

Topic = Literal["code", "links"]
"""What a claim is about. Headings, numbering and whether a block parses are about neither, and aren't counted."""

UNCONFIRMED = "it looks wrong, but nothing confirms that"
"""Why the claim of a finding that is only `possible` counts as unchecked."""


class Cure(NamedTuple):
    """What the user can do to have more claims checked."""

    kind: Literal["python", "snapshot", "site", "setting", "edit"]
    advice: str


class Gap(NamedTuple):
    """A reason that many unchecked claims may share, worded for all of them."""

    reason: str
    cure: Cure | None = None
    is_counted: bool = True
    """False where the claims say nothing of the project, as of Python's own library or a page's own variable."""
    is_summary: bool = False
    """Each claim's own reason says more, and is worth showing beside its place."""


class Unchecked(NamedTuple):
    """A claim that wasn't checked."""

    location: Location
    rule: str
    family: str
    topic: Topic | None
    """None where it isn't counted."""
    reason: str
    gap: Gap | None
    """None where its own reason says all that is known."""


class Share(NamedTuple):
    """A number of claims, by what became of them. Each is counted once, however many rules looked at it."""

    verified: int = 0
    wrong: int = 0
    unchecked: int = 0

    @classmethod
    def of_all(cls, shares: Iterable[Share]) -> Share:
        return cls(*map(sum, zip(*shares, strict=True)))

    @property
    def claims(self) -> int:
        return self.verified + self.wrong + self.unchecked

    @property
    def checked(self) -> int:
        return self.verified + self.wrong

    @property
    def percent(self) -> int | None:
        """The checked part, rounded down so that only all is 100. None where there is no claim."""
        return 100 * self.checked // self.claims if self.claims else None


class PageCoverage(NamedTuple):
    code: Share = Share()
    links: Share = Share()

    @property
    def both(self) -> Share:
        return Share.of_all(self)


class Coverage(NamedTuple):
    pages: dict[str, PageCoverage] = {}  # noqa: RUF012
    """By path. A Python file without claims is left out."""
    unchecked: tuple[Unchecked, ...] = ()
    """By place. They are listed only for a run with `Options.explain`."""
    older_pages: int = 0
    """How many pages of older versions the run left out. They are in no other figure."""

    @property
    def total(self) -> PageCoverage:
        pages = self.pages.values()
        return PageCoverage(Share.of_all(each.code for each in pages), Share.of_all(each.links for each in pages))

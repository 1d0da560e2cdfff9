"""The result of a run. These types are the public Python API, so a new field goes last: see `released.py`."""

from __future__ import annotations

from collections import Counter
from typing import Literal, NamedTuple

from truedoc.findings.coverage import Coverage, Gap
from truedoc.findings.grounds import Confidence
from truedoc.findings.outcomes import Fix, Related, Severity
from truedoc.text import Location

Audience = Literal["readme", "guide", "example", "aside", "docstring"]
"""Where readers meet a finding. An `example` is a script or recipe; an `aside` is for contributors, or history."""


class Origin(NamedTuple):
    """Something that a finding may have in common with others, and that then gives them one cause."""

    key: str
    """Opaque, and good for one run only."""
    quorum: int = 2
    """How many causes must share it before that is more than chance."""
    is_own: bool = True
    """If not, it counts only where another finding has it as its own, as a base class may lack the same name."""


class Finding(NamedTuple):
    """A place where the docs are wrong."""

    rule: str
    family: str
    severity: Severity
    location: Location
    message: str
    help: str | None
    related: tuple[Related, ...]
    fix: Fix | None
    subject: str
    fingerprint: str
    confidence: Confidence = "proved"
    why: str = ""
    """Why it has this confidence, in one line."""
    edit: Location | None = None
    """Under `--since`, the hunk that caused it. Findings with one cause have the same."""
    audience: Audience = "guide"
    is_cosmetic: bool = False
    """It spoils only the looks, whatever its rule."""
    origins: tuple[Origin, ...] = ()
    """What `findings.causes.by_cause` groups by."""

    @property
    def path(self) -> str:
        return self.location.path

    @property
    def line(self) -> int:
        return self.location.line


class UnknownClaim(NamedTuple):
    """A claim that could not be checked, and why."""

    rule: str
    family: str
    location: Location
    reason: str
    gap: Gap | None = None


class UnparsedModule(NamedTuple):
    """A module that no supported Python parses, and that unchecked claims rest on."""

    location: Location
    """The line of its first error."""
    reason: str
    claims: int


class UnreadProgram(NamedTuple):
    """One of the project's own console scripts that pages run, but whose command line can't be read."""

    name: str
    location: Location
    """The line of the obstacle."""
    reason: str
    claims: int


class Passage(NamedTuple):
    """Prose that describes code which a change altered, and that the change left untouched. It is no finding."""

    location: Location
    title: str
    """Its heading or term; empty above a page's first heading."""
    link: str
    """A URL on the repository's host, or else its path with the lines as a fragment."""
    subject: str
    """The function, class, command or setting."""
    reason: str
    hunk: Location
    diff: tuple[str, ...]
    """The hunk's lines, each after `-` or `+`. A line that starts with `…` stands for the rest of a long side."""

    @property
    def has_url(self) -> bool:
        return self.link.startswith("https://")


class Crash(NamedTuple):
    """A fault of truedoc's own, which kept one rule from checking one file."""

    path: str
    rule: str
    error: str
    traceback: str


class Report(NamedTuple):
    """Everything that a run found, sorted by path and position."""

    findings: tuple[Finding, ...]
    verified_by_file: dict[str, dict[str, int]]
    """For each checked file, the number of verified claims in each family."""
    unknown_claims: tuple[UnknownClaim, ...]
    crashes: tuple[Crash, ...] = ()
    baselined: int = 0
    """The number of findings that the baseline hides."""
    verified_elsewhere: tuple[dict[str, int], ...] = ()
    """The same counts for claims outside the checked files, such as those of a site's settings."""
    withheld: tuple[Finding, ...] = ()
    """The findings whose confidence is below the run's minimum."""
    habits: tuple[str, ...] = ()
    """A line for each kind of claim that is withheld because it fails nearly everywhere."""
    unparsed: tuple[UnparsedModule, ...] = ()
    unread_programs: tuple[UnreadProgram, ...] = ()
    reread: tuple[Passage, ...] = ()
    """Under `--since`, the passages that a person should look at again, best first."""
    allowed: int = 0
    """The number of findings that the `allow` setting hides, at any confidence."""
    coverage: Coverage = Coverage()
    """The claims about code and the links, each counted once. `verified` counts every check that passed."""
    idle_allowances: tuple[str, ...] = ()
    """The entries of the `allow` setting that match nothing, each in a few words. They are no findings."""

    @property
    def possible(self) -> int:
        """The number of findings that are only `possible`, listed or not."""
        return sum(finding.confidence == "possible" for finding in (*self.findings, *self.withheld))

    @property
    def files(self) -> int:
        return len(self.verified_by_file)

    @property
    def verified(self) -> dict[str, int]:
        """The number of verified claims in each family."""
        total: Counter[str] = Counter()
        for counts in (*self.verified_by_file.values(), *self.verified_elsewhere):
            total.update(counts)
        return dict(sorted(total.items()))

    @property
    def unknown(self) -> dict[str, int]:
        """The number of claims in each family that could not be checked."""
        return dict(sorted(Counter(claim.family for claim in self.unknown_claims).items()))

"""What the formats for people share in showing causes: their sections, and what sets each further place apart."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from truedoc.findings import Finding
from truedoc.findings.causes import Cause, by_cause
from truedoc.findings.harm import urgency
from truedoc.report.prose import pieces
from truedoc.text.plurals import counted

_TITLES = ("README, guides and examples", "Pages for contributors, and about the past", "Docstrings")


class Shelf(NamedTuple):
    """The causes whose worst place is in one kind of docs."""

    title: str
    causes: list[Cause]

    @property
    def tally(self) -> str:
        """Such as "3 causes in 40 places"."""
        places = sum(len(cause.findings) for cause in self.causes)
        if places == len(self.causes):
            return counted(places, "finding")
        return f"{counted(len(self.causes), 'cause')} in {counted(places, 'place')}"


class FurtherPlace(NamedTuple):
    """A finding beneath the lead of its cause, with only what the lead doesn't say."""

    finding: Finding
    message: str | None
    help: str | None
    tags: tuple[str, ...]
    """Its rule and severity, where they differ."""


def shelves(findings: Sequence[Finding]) -> list[Shelf]:
    by_shelf = groupby(by_cause(findings), key=lambda cause: urgency(cause.lead).shelf)
    return [Shelf(_TITLES[shelf], list(causes)) for shelf, causes in by_shelf]


def more_places(cause: Cause) -> str:
    """What introduces the further places."""
    return f"the same cause in {counted(len(cause.others), 'more place')}"


def further_places(cause: Cause) -> Iterator[FurtherPlace]:
    lead = cause.lead
    for finding in cause.others:
        own_and_leads = ((finding.rule, lead.rule), (finding.severity, lead.severity))
        tags = tuple(own for own, leads in own_and_leads if own != leads)
        advice = None if finding.help == lead.help else finding.help
        yield FurtherPlace(finding, _variation(lead.message, finding.message), advice, tags)


def _variation(lead: str, other: str) -> str | None:
    """What a message adds to the lead's: "for `pay`" where only one quoted name differs, or else all of it."""
    if other == lead:
        return None
    ours, theirs = list(pieces(other)), list(pieces(lead))
    if len(ours) != len(theirs):
        return other
    changed = [piece for piece, leads in zip(ours, theirs, strict=True) if piece != leads]
    match changed:
        case [(code, True)] if "`" not in code:
            return f"for `{code}`"
    return other

"""How much a finding hurts readers: how many of them meet it, and what it does to them."""

from __future__ import annotations

from enum import IntEnum
from typing import NamedTuple

from truedoc.findings.report import Audience, Finding


class Harm(IntEnum):
    """From the worst to the mildest."""

    FAILS = 0
    """What the reader copies crashes, is refused or does nothing."""
    LEADS_NOWHERE = 1
    """A link is dead, or something is missing from the page."""
    MISLEADS = 2
    """The text says what isn't so."""
    LOOKS_WRONG = 3
    """The reader can still make out what is meant."""
    OMITS = 4
    """What is there is right."""


HARM_OF_FAMILIES = {
    "snippet": Harm.FAILS,
    "example": Harm.FAILS,
    "cli": Harm.FAILS,
    "config": Harm.FAILS,
    "change": Harm.OMITS,
    "link": Harm.LEADS_NOWHERE,
    "site": Harm.LEADS_NOWHERE,
    "api": Harm.MISLEADS,
    "structure": Harm.LOOKS_WRONG,
    "meta": Harm.OMITS,
}
HARM_OF_RULES = {
    "breaking-change": Harm.FAILS,
    "file-never-created": Harm.FAILS,
    "unknown-route": Harm.FAILS,
    "autodoc-import-fails": Harm.LEADS_NOWHERE,
    "invalid-docs-setting": Harm.LEADS_NOWHERE,
    "unclosed-fence": Harm.LEADS_NOWHERE,
    "unreadable-file": Harm.LEADS_NOWHERE,
    "unresolved-autodoc": Harm.LEADS_NOWHERE,
    "unresolved-reference": Harm.LEADS_NOWHERE,
    "deprecated-use": Harm.MISLEADS,
    "duplicate-key": Harm.MISLEADS,
    "format-mismatch": Harm.MISLEADS,
    "misleading-link": Harm.MISLEADS,
    "stale-path": Harm.MISLEADS,
    "wrong-default": Harm.MISLEADS,
    "heredoc-wrapper": Harm.LOOKS_WRONG,
    "leaked-markup": Harm.LOOKS_WRONG,
    "malformed-docstring": Harm.LOOKS_WRONG,
    "undocumented-api": Harm.OMITS,
    "unmarked-deprecation": Harm.OMITS,
    "unreadable-snapshot": Harm.OMITS,
}
"""Where a rule differs from its family."""

_SHELVES: dict[Audience, int] = {"readme": 0, "guide": 0, "example": 0, "aside": 1, "docstring": 2}
_AUDIENCES = tuple(_SHELVES)


class Urgency(NamedTuple):
    """Sorts the most urgent first."""

    shelf: int
    """The README, guides and examples share the first, so a crash in a guide comes before a slip in the README."""
    is_only_possible: bool
    harm: Harm
    audience: int
    is_warning: bool


def harm_of(finding: Finding) -> Harm:
    if finding.is_cosmetic:
        return Harm.LOOKS_WRONG
    return HARM_OF_RULES.get(finding.rule, HARM_OF_FAMILIES[finding.family])


def urgency(finding: Finding) -> Urgency:
    return Urgency(
        shelf=_SHELVES[finding.audience],
        is_only_possible=finding.confidence == "possible",
        harm=harm_of(finding),
        audience=_AUDIENCES.index(finding.audience),
        is_warning=finding.severity != "error",
    )

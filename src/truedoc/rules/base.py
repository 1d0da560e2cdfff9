"""What a rule's module declares.

Beside its manual, the module has `RULE = Rule(...)` and one or both of these generators of outcomes:
`check(document, project)`, called for each document, and `check_project(project)`, called once.

A rule that without git's history may say nothing at all of a claim also has `left_to_history(document, project)`. It
yields the places of such claims, so that a shallow clone keeps their suppressions and baseline entries.
"""

from __future__ import annotations

from typing import Literal, NamedTuple

from truedoc.context.model import Claim
from truedoc.findings import Severity


class Rule(NamedTuple):
    severity: Severity
    """Of a proved finding: `warning` where it is minor. What is less than proved is always a warning."""
    claim: Claim
    """What it checks, and so which roles and stances of a page excuse a problem."""
    needs: tuple[str, ...] = ()
    """Attributes of `Document`. `check` is called only for a document that has something in one of them."""
    default: Literal["on", "off", "since"] = "on"
    """`since` is on by default only with `--since`."""
    skips_history: bool = False
    """Changelogs, blog posts and the like are left alone."""
    yields_to: tuple[str, ...] = ()
    """More specific rules or families. Where one of them finds an overlapping span, this rule stays silent."""
    hands_over: bool = False
    """Where it knows the edit that caused a problem, the rule that it yields to takes over that proof."""
    is_seen_in_editors: bool = False
    """Its markup fault also spoils an editor's pop-up, so it matters in a public docstring that no page shows."""
    counts: str = "places"
    """What the problems of a group are called, when they are counted."""

"""Which findings the `allow` setting hides."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase

from truedoc.config.patterns import matches
from truedoc.config.schema import Allowance
from truedoc.engine.results import RuleProblem
from truedoc.rules.catalogue import expand


def allowance_test(allowances: Sequence[Allowance]) -> Callable[[RuleProblem], bool]:
    """A test of whether some entry allows a problem. Each key that the entry states must fit."""
    with_rules = [(rules_of(each), each) for each in allowances]

    def is_allowed(found: RuleProblem) -> bool:
        return any(found.rule in rules and _fits(each, found) for rules, each in with_rules)

    return is_allowed


def rules_of(allowance: Allowance) -> set[str]:
    return expand([allowance.rule or "all"])


def applies_in(allowance: Allowance, path: str) -> bool:
    return not allowance.paths or matches(allowance.paths, path)


def _fits(allowance: Allowance, found: RuleProblem) -> bool:
    if not applies_in(allowance, found.problem.location.path):
        return False
    if allowance.subject is None:
        return True
    subject, pattern = (" ".join(text.split()) for text in (found.problem.subject, allowance.subject))
    # A subject that is copied from a report fits as it stands, although `shop[gpu]` is a glob too.
    return subject == pattern or fnmatchcase(subject, pattern)

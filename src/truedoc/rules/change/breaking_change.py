"""The change removes something public, or changes it incompatibly, with no earlier deprecation.

Public means documented: a name that the old docs rendered, referred to or used, or a method or property, with no
leading underscore, of a class that they documented. This covers Python names with their parameters and
results, abstract methods, pluggy hooks, commands, options, config keys, environment variables and routes. For a rename,
the help gives a shim that warns and forwards.

A new default or a raised Python floor needs only a release note: see `missing-release-note`. Where the project writes
none as it goes, this rule lists the change as `possible`. So is a break that users are unlikely to notice: of what no
release has had, of an experiment, or of a helper that no page names and that the project's own code calls.

Wrong:

    -- README.md --
    Call `shop.price("tea")` for the cost of an item.
    -- @old/shop/__init__.py --
    def price(sku):
        return len(sku)
    -- @new/shop/__init__.py --
    def cost(sku):
        return len(sku)

Right:

    -- @new/shop/__init__.py --
    import warnings

    def cost(sku):
        return len(sku)

    def price(sku):
        warnings.warn("price() is deprecated; use cost()", FutureWarning, stacklevel=2)
        return cost(sku)

It stays silent for what the old docs never showed, what the old code or docs had deprecated, what has moved but is
reachable under its documented name, what the coming release's notes announce as new, and what may still exist behind a
`__getattr__` or an unknown base class. An annotation that is added, narrowed or corrected is no break, nor is a new
argument of a hook.
"""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.findings import Outcome, Problem, Unverified
from truedoc.findings.grounds import Grounds
from truedoc.queries.project import Project
from truedoc.rules.base import Rule
from truedoc.rules.change._shared import changes, documented_at, is_noted, notes_home

RULE = Rule("error", "policy")

_GROUNDS = Grounds().witnessed("history", "the old docs showed it, and it worked at the base of the change")
_UNANNOUNCED = _GROUNDS.doubted("context", "it may be deliberate, and the project writes no release notes as it goes")


def check_project(project: Project) -> Iterator[Outcome]:
    for change in changes(project):
        if change.kind == "break":
            message = f"{change.message}, with no earlier deprecation"
            related = documented_at(project, change)
            grounds = _GROUNDS.doubted("context", change.unnoticed)
            yield Problem(change.location, message, change.subject, change.help, related, grounds=grounds)
        elif change.kind == "notable" and not is_noted(project, change) and not notes_home(project, change):
            related = documented_at(project, change)
            yield Problem(change.location, change.message, change.subject, change.help, related, grounds=_UNANNOUNCED)
        elif change.kind == "doubt":
            yield Unverified(change.location, change.message)

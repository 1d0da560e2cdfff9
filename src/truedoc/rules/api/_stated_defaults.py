"""Finds a stated default that is not the parameter's."""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.findings import Fix, Outcome, Problem, Related, Unverified, Verified
from truedoc.findings.grounds import CERTAIN, Grounds
from truedoc.queries.project import Project
from truedoc.references.accepted import Accepted, why_overridden, why_supplied
from truedoc.references.defaults import (
    agrees_with_code,
    replacement_default,
    stated_default,
    why_loosely_right,
    why_of_another_thing,
)
from truedoc.references.inferred_lists import with_whose_list
from truedoc.references.parameters import Listed, ParameterList
from truedoc.syntax.python.literals import constant

_DEFAULTS = "stated defaults"


def default_verdicts(project: Project, listing: ParameterList, listed: Listed, accepted: Accepted) -> Iterator[Outcome]:
    """The verdict on the default of a parameter that the code has, if the docs state one."""
    owner, name = listing.symbol, listed.name.text
    slot = accepted.slots[name]
    default = stated_default(project, owner, listed, slot)
    if default is None:
        return
    location, claim = default.text.location(), f"`{name}` is said to default to `{default.text.text}`"
    subject, related = f"{owner.qualname} {name} default", (Related(slot.location, "defined here"),)
    if slot.is_required and any(each[:1] == "_" and not each.endswith("__") for each in owner.qualname.split(".")):
        yield Unverified(location, "a private helper may give the default of its public caller")
    elif slot.is_required:
        message = f"{claim}, but `{owner.qualname}` requires it"
        grounds = _of_default(project, listing, accepted, name, why_supplied(project, owner, slot))
        yield Problem(location, message, subject, related=related, severity="warning", grounds=grounds)
    elif agrees := agrees_with_code(owner, listed, default):
        yield Verified.at(location, _DEFAULTS)
    elif agrees is False:
        shown = slot.default if slot.default and constant(slot.default) is not ... else repr(default.actual)
        message = f"{claim}, but its default is `{shown}`"
        doubt = (
            why_loosely_right(project, owner, name, default)
            or why_of_another_thing(listed, default, accepted.slots)
            or why_overridden(project, owner, name)
        )
        grounds = _of_default(project, listing, accepted, name, doubt)
        mended = replacement_default(default, shown, is_in_signature=listing.is_signature)
        fix = Fix.unsafe(location, mended) if mended else None
        yield Problem(location, message, subject, related=related, fix=fix, grounds=grounds)
    else:
        yield Unverified(location, "the code's default is computed, or stands for another value")


def _of_default(project: Project, listing: ParameterList, accepted: Accepted, name: str, doubt: str | None) -> Grounds:
    """The grounds of a wrong default. That other defaults hold settles no doubt, so they count only without one."""
    grounds = with_whose_list(project, listing, accepted, name, CERTAIN).doubted("context", doubt)
    return grounds if grounds.doubts else grounds.among(_DEFAULTS)

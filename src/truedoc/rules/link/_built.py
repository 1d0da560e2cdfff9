"""Lets `--site` settle what the sources leave open."""

from __future__ import annotations

from collections.abc import Callable

from truedoc.evidence.lookup import Found, Missing
from truedoc.findings import Outcome, Problem, Unverified, Verified
from truedoc.queries.project import BUILT_SITE, Project
from truedoc.sites.built.verdicts import Shown


def settled(
    project: Project, outcome: Outcome, as_built: Callable[[], Shown], report: Callable[[Missing], Outcome]
) -> Outcome:
    """The outcome of a claim, once the built site has had its say. It never overrules what the sources prove.

    `report` makes the rule's problem of a miss that only the build shows.
    """
    if isinstance(outcome, Verified) or not _is_open(outcome) or project.kind(BUILT_SITE) is None:
        return outcome
    shown = as_built()
    if shown is None:
        return outcome
    if isinstance(shown, Found):
        # An incremental build keeps the pages whose sources are gone.
        is_left_over = isinstance(outcome, Problem) and outcome.grounds.witness("history")
        return outcome if is_left_over else Verified.at(outcome.location)
    if isinstance(outcome, Unverified):
        outcome = report(shown.opened_to(outcome.reason))
    if not isinstance(outcome, Problem):
        return outcome
    return outcome._replace(grounds=outcome.grounds.witnessed("build", shown.evidence))


def _is_open(outcome: Outcome) -> bool:
    if isinstance(outcome, Problem):
        return outcome.grounds.doubt_about("namespace") is not None
    return isinstance(outcome, Unverified)

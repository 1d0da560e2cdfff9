"""Leaves out the pages of older versions where a project has many, since their findings can only be `possible`."""

from __future__ import annotations

from truedoc.config.patterns import matches
from truedoc.discovery.checked import checked_files, older_pages
from truedoc.discovery.versions import why_older_version
from truedoc.engine.plan import Plan
from truedoc.engine.results import Result, RuleProblem
from truedoc.engine.selection import lowest_confidence
from truedoc.queries.project import Project
from truedoc.text.paths import is_within


def pages_left_out(project: Project, plan: Plan) -> frozenset[str]:
    """Those of the `older_pages` that lie within the plan's paths, but that nothing asks to have checked."""
    older = older_pages(project)
    if not older or _asks_for_all(plan):
        return frozenset()
    named = {path for path in plan.paths if path in older}
    folders = [path for path in plan.paths if project.kind(path) == "folder" and _is_all_older(project, path)]
    # A term that is banned in stated paths is an error there, whatever the page's role.
    bans = [each.paths for each in plan.config.banned if each.paths and "banned-term" in plan.rules]

    def is_asked_for(path: str) -> bool:
        is_named = path in named or any(is_within(path, folder) for folder in folders)
        return is_named or any(matches(patterns, path) for patterns in bans)

    return frozenset(path for path in older if plan.is_reported(path) and not is_asked_for(path))


def _asks_for_all(plan: Plan) -> bool:
    """Whether the run shows `possible` findings, or checks a built site, whose faults no role excuses."""
    if plan.options.site is not None:
        return True
    return any(lowest_confidence(rule, plan.config, plan.options) == "possible" for rule in plan.rules)


def _is_all_older(project: Project, folder: str) -> bool:
    """Whether to name a folder is to name older pages, as with `versioned_docs` but not with the site around it."""
    if why_older_version(project, f"{folder}/"):
        return True
    return not any(is_within(path, folder) for path in checked_files(project))


def kept_apart(project: Project, path: str, result: Result) -> Result:
    """A file's result. That of an older page loses all that could change a finding on another page.

    Its claims are no peers, it shares no group with current pages, and it is silent on current files that it includes.
    """
    older = older_pages(project)
    if path not in older:
        return result
    problems = (
        RuleProblem(rule, problem._replace(group=problem.group and f"{problem.group} (older versions)"))
        for rule, problem in result.problems
        if problem.location.path in older
    )
    return result._replace(problems=tuple(problems), held={})

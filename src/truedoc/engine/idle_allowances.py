"""The entries of the `allow` setting that a run shows to match nothing. In doubt, an entry is taken to be needed."""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.config.schema import Allowance
from truedoc.engine.allowances import allowance_test, applies_in, rules_of
from truedoc.engine.assemble import Results
from truedoc.engine.older_pages import pages_left_out
from truedoc.engine.options import Options
from truedoc.engine.plan import Plan
from truedoc.engine.results import RuleProblem
from truedoc.engine.selection import select_rules
from truedoc.engine.undecided import Undecided
from truedoc.findings import Problem
from truedoc.queries.project import Project
from truedoc.rules.catalogue import rule_families
from truedoc.sites.tooling import submodules
from truedoc.text import Location
from truedoc.text.regex import regex

_CHARACTER_SET = regex(r"\[[^][]*\]")
_WORD = regex(r"[^\W_]+")


def idle_allowances(project: Project, plan: Plan, results: Results, undecided: Undecided) -> Iterator[str]:
    """Each idle entry, named as in the settings. Only a run on the whole project shows any."""
    if not plan.config.allow or not _is_whole(project, plan, results):
        return
    # In another checkout, a problem that a rival rule takes here may stand, and any comment may be unused.
    problems = [found for result in results.every() for found in result.problems]
    comments = (each for result in results.every() for each in result.suppressions)
    problems += [RuleProblem("unused-suppression", Problem(each.location, "", each.name)) for each in comments]
    paths = sorted({*results.by_file, *(claim.location.path for claim in results.unknown())})
    unread = [found.problem.location.path for found in problems if found.rule == "unreadable-file"]
    left_out = sorted(pages_left_out(project, plan))
    for index, allowance in enumerate(plan.config.allow):
        rules = _rules_that_ran(allowance, plan)
        is_used = any(map(allowance_test([allowance]), problems))
        if is_used or not rules or _reaches_unread(project, allowance, unread):
            continue
        if any(applies_in(allowance, path) and _may_spell(project, allowance, path) for path in left_out):
            continue
        own_paths = (path for path in paths if applies_in(allowance, path))
        if not any(_is_open_in(project, undecided, allowance, rules, path) for path in own_paths):
            yield f"`allow[{index}]` ({_described(allowance)})"


def _is_whole(project: Project, plan: Plan, results: Results) -> bool:
    is_narrowed = "" not in plan.paths or plan.options.exclude or plan.options.since is not None
    return not (is_narrowed or project.differences().left_out or any(each.crashes for each in results.every()))


def _rules_that_ran(allowance: Allowance, plan: Plan) -> list[str]:
    """The entry's rules that ran; none where a flag left out one that the settings ask for."""
    rules = rules_of(allowance)
    left_out = select_rules(plan.config, Options(plan.options.cwd)) - plan.rules
    return sorted(rules & plan.rules) if rules.isdisjoint(left_out) else []


def _reaches_unread(project: Project, allowance: Allowance, unread: list[str]) -> bool:
    """Whether it may apply in a file that couldn't be read, or in a submodule that isn't checked out."""
    folders = [each for each in submodules(project) if not project.listing(each)]
    is_named = any(folder in pattern for folder in folders for pattern in allowance.paths)
    return is_named or any(applies_in(allowance, path) for path in (*unread, *(f"{each}/" for each in folders)))


def _words_of(allowance: Allowance) -> list[str]:
    return _WORD.findall(_CHARACTER_SET.sub(" ", allowance.subject or "").lower())


def _may_spell(project: Project, allowance: Allowance, path: str) -> bool:
    """Whether a file's text may have the entry's subject."""
    source, words = project.source(path), _words_of(allowance)
    return source is not None and (not words or words[-1] in source.text.lower())


def _is_open_in(project: Project, undecided: Undecided, allowance: Allowance, rules: list[str], path: str) -> bool:
    """Whether a rule couldn't tell at a place of this file that may have the entry's subject."""
    if not _may_spell(project, allowance, path):
        return False
    source, words = project.read(path), _words_of(allowance)

    def may_have_subject(rule: str, place: Location) -> bool:
        lines = " ".join(map(source.line_text, range(place.line, place.end_line + 1))).lower()
        # A link is written in full, while the parts of a name or a call may stand on several lines.
        enough = all if rule_families()[rule] == "link" else any
        return not words or enough(word in lines for word in words)

    return any(may_have_subject(rule, place) for rule in rules for place in undecided.places_in_run(rule, path))


def _described(allowance: Allowance) -> str:
    stated = {"rule": allowance.rule, "subject": allowance.subject, "paths": ", ".join(allowance.paths)}
    return ", ".join(f"{key} `{value}`" for key, value in stated.items() if value)

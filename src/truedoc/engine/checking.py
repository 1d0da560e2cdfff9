"""Checks a project as a plan says."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from truedoc.discovery.checked import older_pages
from truedoc.discovery.pages import page_at
from truedoc.engine.assemble import Results, assemble, sift_problems
from truedoc.engine.coverage.counting import count_coverage
from truedoc.engine.evaluate import crash_from
from truedoc.engine.files import can_be_checked, default_files
from truedoc.engine.findings import as_findings
from truedoc.engine.handover import is_proved_by_an_edit
from truedoc.engine.idle_allowances import idle_allowances
from truedoc.engine.older_pages import pages_left_out
from truedoc.engine.options import Progress
from truedoc.engine.plan import Plan
from truedoc.engine.project import AnsweringProject
from truedoc.engine.results import RuleProblem
from truedoc.engine.schedule import evaluate_files, evaluate_peers, evaluate_plan
from truedoc.engine.sparse import doubted_for_unfetched, without_files
from truedoc.engine.stated_paths import require_stated_paths
from truedoc.engine.undecided import Undecided
from truedoc.engine.unparsed import unparsed_modules, unread_programs
from truedoc.engine.weighing import Weighed, count_causes, weigh
from truedoc.findings import Finding, Report
from truedoc.rules.catalogue import expand


def check_project(
    project: AnsweringProject,
    plan: Plan,
    progress: Progress | None = None,
    hide: Callable[[Report], Report] | None = None,
) -> Report:
    """The report of a project.

    `hide` applies a baseline. It sees the findings that `--since` drops too, since it counts equal ones.
    """
    require_stated_paths(project)
    results = evaluate_plan(project, plan, progress)
    differences = project.differences()
    if differences.unfetched:
        results = results.mapped(partial(doubted_for_unfetched, project))
    undecided = Undecided(project, plan.root, results.unknown())
    left_out = pages_left_out(project, plan)

    def is_reported(path: str) -> bool:
        return plan.is_reported(path) and path not in left_out

    problems, allowed = sift_problems(results, plan.rules, plan.config, is_reported, undecided)
    old: set[int] = set()
    if plan.options.since is not None and (base := project.base) is not None and problems:
        problems, old = _against_base(project, base, plan, results, problems, progress)
    tallies = count_causes([*results.every(), *evaluate_peers(project, plan, results, problems)])
    weighed = [Weighed(*found, weigh(found, tallies)) for found in problems]
    findings = as_findings(project, weighed)
    if plan.options.since is not None:
        findings = _with_edits(project, problems, findings)
    habits = {each.verdict.why for index, each in enumerate(weighed) if each.verdict.is_habit and index not in old}
    report = assemble(results, findings, habits, plan)._replace(
        allowed=allowed,
        idle_allowances=tuple(idle_allowances(project, plan, results, undecided)),
        coverage=count_coverage(project, plan, results, tallies)._replace(older_pages=len(left_out)),
    )
    if differences.left_out:
        report = without_files(report, frozenset(differences.left_out))
    report = report._replace(
        unparsed=tuple(unparsed_modules(project, report.unknown_claims)),
        unread_programs=unread_programs(project, report.unknown_claims),
    )
    if plan.options.since is not None:
        report = _with_passages(project, plan, report)
    if hide:
        report = hide(report)
    # Old findings are dropped last, so that a new one has the fingerprint that a full run gives it.
    dropped = {findings[index].fingerprint for index in old}
    return report._replace(
        findings=tuple(each for each in report.findings if each.fingerprint not in dropped),
        withheld=tuple(each for each in report.withheld if each.fingerprint not in dropped),
    )


def _with_edits(project: AnsweringProject, problems: list[RuleProblem], findings: list[Finding]) -> list[Finding]:
    from truedoc.engine.since import causing_hunk

    return [each._replace(edit=causing_hunk(project, found)) for each, found in zip(findings, problems, strict=True)]


def _with_passages(project: AnsweringProject, plan: Plan, report: Report) -> Report:
    """The report with its pages to reread. As with a rule, an error in finding them loses nothing else."""
    from truedoc.changes.reread.listing import passages_to_reread

    try:
        return report._replace(reread=passages_to_reread(project, plan.is_reported))
    except Exception as error:
        return report._replace(crashes=(*report.crashes, crash_from(error, path="", rule="pages to reread")))


def _against_base(
    project: AnsweringProject,
    base: AnsweringProject,
    plan: Plan,
    results: Results,
    problems: list[RuleProblem],
    progress: Progress | None,
) -> tuple[list[RuleProblem], set[int]]:
    """The problems, the new ones with what the change shows about them; and the indexes of the inherited ones."""
    from truedoc.engine.since import inherited, with_base_as_witness, with_cause

    # Only the files that hold a problem now, or that the change touched, can have held one of these problems.
    troubled = {path for path, result in results.by_file.items() if result.problems or result.suppressions}
    checked = {*results.by_file, *default_files(base)}
    touched = {path for path in project.changed_files() if path in checked or page_at(base, path)}
    touched -= older_pages(base).difference(results.by_file)
    files = [path for path in sorted(troubled | touched) if base.kind(path) and can_be_checked(base, path)]
    rules = plan.rules - expand(["change"])
    earlier = evaluate_files(base, plan.options, rules, files, progress)
    undecided = Undecided(base, plan.root, earlier.unknown())
    sifted = sift_problems(earlier, rules, plan.config, lambda path: True, undecided)
    old = inherited(project, base, problems, sifted.problems)
    # A doubt that the base already had doesn't account for what an edit has now made certain.
    old = {index for index in old if not is_proved_by_an_edit(problems[index].problem)}
    unknown = {(claim.rule, *claim.location[:2]) for result in earlier.every() for claim in result.unknown}
    explained = [
        found if index in old else with_base_as_witness(project, with_cause(project, base, found), unknown)
        for index, found in enumerate(problems)
    ]
    return explained, old

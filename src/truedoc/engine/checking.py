"""Checks a project as a plan says."""

from __future__ import annotations

from collections.abc import Callable

from truedoc.discovery.pages import page_at
from truedoc.engine.assemble import assemble, problems_to_report
from truedoc.engine.options import Progress
from truedoc.engine.plan import Plan
from truedoc.engine.project import AnsweringProject
from truedoc.engine.schedule import evaluate_files, evaluate_plan
from truedoc.engine.stated_paths import require_stated_paths
from truedoc.findings import Report
from truedoc.rules.catalogue import expand


def check_project(
    project: AnsweringProject,
    plan: Plan,
    progress: Progress | None = None,
    hide: Callable[[Report], Report] | None = None,
) -> Report:
    """`hide` applies a baseline. It sees the findings that `--since` drops, since it counts equal ones."""
    require_stated_paths(project)
    hide = hide or (lambda report: report)
    results = evaluate_plan(project, plan, progress)
    problems = problems_to_report(results, plan.rules, plan.config, plan.is_reported)
    if plan.options.since is None or (base := project.base) is None or not problems:
        return hide(assemble(results, problems, plan))

    from truedoc.engine.since import inherited, with_cause

    # Only the files that hold a problem now, or that the change touched, can have held one of these problems.
    troubled = {path for path, result in results.by_file.items() if result.problems or result.suppressions}
    files = [path for path in sorted({*troubled, *project.changed_files()}) if base.kind(path) and page_at(base, path)]
    rules = plan.rules - expand(["change"])
    earlier = evaluate_files(base, plan.options, rules, files, progress)
    before = problems_to_report(earlier, rules, plan.config, lambda path: True)
    old = inherited(project, base, problems, before)
    problems = [found if index in old else with_cause(project, base, found) for index, found in enumerate(problems)]
    # Old findings are dropped last, so that a new one has the fingerprint that a full run gives it.
    report = assemble(results, problems, plan)
    dropped = {report.findings[index].fingerprint for index in old}
    report = hide(report)
    return report._replace(findings=tuple(each for each in report.findings if each.fingerprint not in dropped))

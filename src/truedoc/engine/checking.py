"""Checks a project as a plan says."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence

from truedoc.config.errors import UsageError
from truedoc.engine.assemble import Results, assemble, problems_to_report
from truedoc.engine.evaluate import check_file, check_whole_project
from truedoc.engine.options import Progress
from truedoc.engine.plan import Plan
from truedoc.engine.project import RecordingProject, key_of
from truedoc.engine.queries import query_of
from truedoc.engine.selection import with_rivals
from truedoc.engine.stated_paths import require_stated_paths
from truedoc.findings import Report
from truedoc.model.project import Project
from truedoc.model.sites import all_sites, checked_files, page_at
from truedoc.rules.catalogue import expand, load_rule

FILES_FOR_EACH_WORKER = 100
"""With fewer, starting a process costs more than it saves."""


def check_project(
    project: Project, plan: Plan, progress: Progress | None = None, hide: Callable[[Report], Report] | None = None
) -> Report:
    """`hide` applies a baseline. It sees the findings that `--since` drops, since it counts equal ones."""
    require_stated_paths(project)
    hide = hide or (lambda report: report)
    results = _evaluate(project, plan.rules, _files_to_check(project, plan), progress, plan)
    problems = problems_to_report(results, plan.rules, plan.config, plan.is_reported)
    if plan.options.since is None or (base := project.base) is None or not problems:
        return hide(assemble(results, problems, plan))

    from truedoc.engine.since import inherited, with_cause

    # Only the files that hold a problem now, or that the change touched, can have held one of these problems.
    troubled = {path for path, result in results.by_file.items() if result.problems or result.suppressions}
    files = [path for path in sorted({*troubled, *project.changed_files()}) if base.kind(path) and page_at(base, path)]
    rules = plan.rules - expand(["change"])
    before = problems_to_report(_evaluate(base, rules, files, progress), rules, plan.config, lambda path: True)
    old = inherited(project, base, problems, before)
    problems = [found if index in old else with_cause(project, base, found) for index, found in enumerate(problems)]
    # Old findings are dropped last, so that a new one has the fingerprint that a full run gives it.
    report = assemble(results, problems, plan)
    dropped = {report.findings[index].fingerprint for index in old}
    report = hide(report)
    return report._replace(findings=tuple(each for each in report.findings if each.fingerprint not in dropped))


def _evaluate(
    project: Project,
    selected: frozenset[str],
    files: Sequence[str],
    progress: Progress | None,
    plan: Plan | None = None,
) -> Results:
    """With a plan, its workers may help."""
    rules = sorted(with_rivals(selected))
    for_documents = ",".join(name for name in rules if load_rule(name).check)
    if plan and plan.options.workers > 1 and isinstance(project, RecordingProject):
        _share_out(project, plan, files, for_documents, progress)
    by_file = {}
    for done, path in enumerate(files):
        if progress:
            progress(done, len(files))
        by_file[path] = check_file(project, path, for_documents)
        if isinstance(project, RecordingProject):
            project.forget_page(path)
    return Results(by_file, [check_whole_project(project, name) for name in rules if load_rule(name).check_project])


def _share_out(
    project: RecordingProject, plan: Plan, files: Sequence[str], rules: str, progress: Progress | None
) -> None:
    query = query_of(check_file)
    # Pages need each other's facts, and so do modules.
    ordered = sorted(files, key=lambda path: path.endswith((".py", ".pyi")))
    keys = [key for path in ordered if not project.knows(key := key_of(query, (path, rules)))]
    members = min(plan.options.workers, 1 + len(keys) // FILES_FOR_EACH_WORKER)
    # A spawned worker starts from the plan, which doesn't give it the base.
    if members > 1 and (plan.options.since is None or sys.platform == "linux"):
        from truedoc.engine.workers import answer_in_parallel

        answer_in_parallel(project, plan, keys, members, progress or (lambda done, total: None))


def _files_to_check(project: Project, plan: Plan) -> list[str]:
    # As in ruff, a file that is named outright is checked even where it would be excluded.
    named = [path for path in plan.paths if project.kind(path) != "folder" and page_at(project, path)]
    files = sorted({*filter(plan.is_reported, checked_files(project)), *named})
    if not files and not any(plan.is_reported(site.config) for site in all_sites(project)):
        where = ", ".join(path or str(plan.root) for path in plan.paths)
        raise UsageError(f"there are no docs to check in {where}: no Markdown, reST, notebook or Python package")
    return files

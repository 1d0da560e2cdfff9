"""Checks a project as a plan says."""

from __future__ import annotations

from collections.abc import Callable

from truedoc.config.errors import UsageError
from truedoc.engine.assemble import assemble
from truedoc.engine.evaluate import check_file, check_whole_project
from truedoc.engine.plan import Plan
from truedoc.engine.selection import with_rivals
from truedoc.findings import Report
from truedoc.model.project import Project
from truedoc.model.sites import all_sites, checked_files, page_at
from truedoc.rules.catalogue import load_rule


def check_project(project: Project, plan: Plan, progress: Callable[[int, int], None] | None = None) -> Report:
    files = _files_to_check(project, plan)
    rules = sorted(with_rivals(plan.rules))
    for_documents = ",".join(name for name in rules if load_rule(name).check)
    by_file = {}
    for done, path in enumerate(files):
        if progress:
            progress(done, len(files))
        by_file[path] = check_file(project, path, for_documents)
    project_wide = [check_whole_project(project, name) for name in rules if load_rule(name).check_project]
    return assemble(by_file, project_wide, plan.rules, plan.config, plan.is_reported)


def _files_to_check(project: Project, plan: Plan) -> list[str]:
    # As in ruff, a file that is named outright is checked even where it would be excluded.
    named = [path for path in plan.paths if project.kind(path) != "folder" and page_at(project, path)]
    files = sorted({*filter(plan.is_reported, checked_files(project)), *named})
    if not files and not any(plan.is_reported(site.config) for site in all_sites(project)):
        where = ", ".join(path or str(plan.root) for path in plan.paths)
        raise UsageError(f"there are no docs to check in {where}: no Markdown, reST, notebook or Python package")
    return files

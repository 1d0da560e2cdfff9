"""Decides which rules run on which files, and in how many processes."""

from __future__ import annotations

import sys
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack
from functools import cache
from typing import TYPE_CHECKING

from truedoc.config.errors import UsageError
from truedoc.discovery.checked import older_pages
from truedoc.discovery.sites import all_sites
from truedoc.engine.applicable import rule_set
from truedoc.engine.assemble import Results
from truedoc.engine.evaluate import check_file, check_whole_project
from truedoc.engine.files import can_be_checked, default_files
from truedoc.engine.older_pages import kept_apart, pages_left_out
from truedoc.engine.options import Options, Progress
from truedoc.engine.plan import Plan
from truedoc.engine.project import AnsweringProject
from truedoc.engine.results import Result, RuleProblem
from truedoc.engine.selection import ignored_rivals, may_run
from truedoc.engine.weighing import rests_on_peers
from truedoc.history.commits import deletions
from truedoc.history.losses import recent_losses
from truedoc.queries.project import Project, Query, query_of
from truedoc.rules.catalogue import card_of
from truedoc.text.path_kinds import PYTHON_SUFFIXES

if TYPE_CHECKING:
    from truedoc.engine.workers import Task, Workers

FILES_FOR_EACH_WORKER = 100
"""With fewer, starting a process costs more than it saves."""
_CHARACTERS_OF_A_LARGE_PROJECT = 10_000_000
_MEMBERS_FOR_A_LARGE_PROJECT = 2
"""Each process holds most of the facts for itself, so a further one adds far more memory than it saves time."""

# The facts that wait longest on git, each with the rules that are likely to ask for it.
_HISTORY = {recent_losses: ("removed-name",), deletions: ("broken-link", "stale-path")}


def evaluate_plan(project: AnsweringProject, plan: Plan, progress: Progress | None) -> Results:
    """The results of all that the plan covers, worked out with other processes where that pays."""
    with ExitStack() as stack:

        @cache
        def workers() -> Workers:
            from truedoc.engine.workers import Workers

            return stack.enter_context(Workers(project, plan))

        may_share = plan.options.workers > 1
        if may_share and (history := _history_to_read(project, plan)):
            workers().scout(history)
        files = _files_to_check(project, plan)
        # A spawned worker starts from the plan, which doesn't give it the base.
        if may_share and (plan.options.since is None or sys.platform == "linux"):
            tasks = _open_tasks(project, plan.rules, files)
            if (members := _members(project, plan, files, len(tasks))) > 1:
                workers().share_out(tasks, members, progress or (lambda done, total: None))
        return evaluate_files(project, plan.options, plan.rules, files, progress)


def _members(project: Project, plan: Plan, files: Sequence[str], tasks: int) -> int:
    """How many processes are to share so many tasks."""
    members = min(plan.options.workers, 1 + tasks // FILES_FOR_EACH_WORKER)
    if plan.options.spares_memory and members > _MEMBERS_FOR_A_LARGE_PROJECT:
        characters = sum(len(source.text) for source in map(project.source, files) if source)
        if characters >= _CHARACTERS_OF_A_LARGE_PROJECT:
            return _MEMBERS_FOR_A_LARGE_PROJECT
    return members


def _history_to_read(project: AnsweringProject, plan: Plan) -> list[Query]:
    possible = may_run(plan.config, plan.options)
    wanted = (query_of(fact) for fact, rules in _HISTORY.items() if not possible.isdisjoint(rules))
    missing = [query for query in wanted if not project.knows(query, ())]
    return missing if missing and len(project.files()) >= FILES_FOR_EACH_WORKER else []


def _split(selected: Collection[str]) -> tuple[str, list[str]]:
    """The rules for documents as `check_file` takes them, and those for the whole project."""
    for_documents = {name for name in selected if card_of(name).checks_documents}
    return rule_set(for_documents), sorted(name for name in selected if card_of(name).checks_project)


def _open_tasks(project: AnsweringProject, selected: frozenset[str], files: Sequence[str]) -> list[Task]:
    for_documents, for_project = _split(selected)
    # Pages need each other's facts, and so do modules.
    ordered = sorted(files, key=lambda path: path.endswith(PYTHON_SUFFIXES))
    questions: list[tuple[Query, tuple[str, ...]]] = [
        *((query_of(check_file), (path, for_documents)) for path in ordered),
        *((query_of(check_whole_project), (name,)) for name in for_project),
    ]
    return [(query.name, arguments) for query, arguments in questions if not project.knows(query, arguments)]


def evaluate_files(
    project: AnsweringProject,
    options: Options,
    selected: frozenset[str],
    files: Sequence[str],
    progress: Progress | None,
) -> Results:
    for_documents, for_project = _split(selected)
    by_file = {}
    waiting = set(files)
    for done, path in enumerate(files):
        if progress:
            progress(done, len(files))
        by_file[path] = kept_apart(project, path, check_file(project, path, for_documents))
        waiting.discard(path)
        project.forget_page(path, waiting)
    results = Results(by_file, [check_whole_project(project, name) for name in for_project], [])
    return results._replace(of_rivals=list(_run_rivals(project, options, selected, results)))


def evaluate_peers(
    project: AnsweringProject, plan: Plan, results: Results, problems: Sequence[RuleProblem]
) -> Iterator[Result]:
    """The results of the rest of the project, for the rules that have a problem which is weighed by its peers.

    So a run on one file gives each finding the confidence that a whole run does.
    """
    rules = {rule for rule, problem in problems if rests_on_peers(problem.grounds)}
    if "" in plan.paths or not rules:
        return
    for_documents = _split(rules)[0]
    for path in filter(plan._replace(paths=("",)).is_reported, default_files(project)):
        if path not in results.by_file and path not in older_pages(project):
            yield check_file(project, path, for_documents)
            project.forget_page(path)


def _run_rivals(
    project: AnsweringProject, options: Options, selected: frozenset[str], results: Results
) -> Iterator[Result]:
    """The results of rules that are off, which run only on the files where they may outrank a problem."""
    rivals_of = cache(lambda rule: ignored_rivals(rule, selected, options))
    contested: dict[str, set[str]] = {}
    for checked, result in (*results.by_file.items(), *(("", result) for result in results.project_wide)):
        for rule, problem in result.problems:
            for path in (checked, problem.location.path) if rivals_of(rule) else ():
                contested.setdefault(path, set()).update(rivals_of(rule))
    for path in sorted(contested.keys() & results.by_file.keys()):
        yield kept_apart(project, path, check_file(project, path, _split(contested[path])[0]))
        project.forget_page(path)
    for name in _split(set().union(*contested.values()))[1]:
        yield check_whole_project(project, name)


def _files_to_check(project: Project, plan: Plan) -> list[str]:
    # As in ruff, a file that is named outright is checked even where it would be excluded.
    named = [path for path in plan.paths if project.kind(path) != "folder" and can_be_checked(project, path)]
    files = sorted({*filter(plan.is_reported, default_files(project)), *named})
    if not files and not any(plan.is_reported(site.config) for site in all_sites(project)):
        where = ", ".join(path or str(plan.root) for path in plan.paths)
        raise UsageError(f"there are no docs to check in {where}: no Markdown, reST, notebook or Python package")
    left_out = pages_left_out(project, plan)
    return [path for path in files if path not in left_out]

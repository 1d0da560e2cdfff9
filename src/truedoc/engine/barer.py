"""Checks the project as a barer checkout would: one without history and branches, git, or the environment.

Where history picks between two rules, a remote shows that a link is another branch's, or a dependency explains a name,
such a checkout reports something else. A baseline must hold that too.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import closing
from functools import cached_property

from truedoc.engine.cache import Cache
from truedoc.engine.checking import check_project
from truedoc.engine.inputs import Inputs
from truedoc.engine.plan import Plan
from truedoc.engine.recording import RecordingProject
from truedoc.findings import Report
from truedoc.queries.project import SITE_PACKAGES
from truedoc.workspace.checkout import CheckoutTree
from truedoc.workspace.git import LIST_REMOTES, GitAnswer, GitFailure
from truedoc.workspace.tree import LIST_FILES


class _BareTree(CheckoutTree):
    """Git still says which files are the project's, and perhaps what its remotes are, but nothing else."""

    def __init__(self, plan: Plan, *, has_git: bool) -> None:
        super().__init__(plan.root, plan.paths)
        self._has_git = has_git

    def git(self, command: str, *arguments: str) -> GitAnswer:
        line = (command, *arguments)
        is_answered = line == LIST_FILES or (line == LIST_REMOTES and self._has_git)
        return super().git(*line) if is_answered else GitFailure("it is left aside")

    def files(self) -> tuple[str, ...]:
        files = super().files()
        return files if self._has_git else tuple(filter(self._found_without_git.__contains__, files))

    @cached_property
    def _found_without_git(self) -> set[str]:
        """The files that a plain folder shows. A tracked file that a pattern ignores is not among them."""
        return self.walk().union(self.differences().left_out)


def recalling_project(plan: Plan, inputs: Inputs) -> RecordingProject:
    """A project that reuses what the cache holds, and adds nothing to it."""
    project = RecordingProject(inputs, plan.config)
    if plan.options.cache:
        with closing(Cache(plan, inputs)) as cache:
            project.past = cache.past()
    return project


def barer_reports(plan: Plan) -> Iterator[Report]:
    """The report of each of the `_barer_views`. Only what differs from the one before is worked out anew."""
    # Only a forked worker sees the same tree.
    if sys.platform != "linux":
        plan = plan._replace(options=plan.options._replace(workers=1))
    project = None
    for barer, checkout in _barer_views(plan):
        inputs = Inputs(barer.tree(checkout))
        project = project.refreshed(inputs) if project else recalling_project(plan, inputs)
        yield check_project(project, barer)


def _barer_views(plan: Plan) -> Iterator[tuple[Plan, CheckoutTree]]:
    """A clone without history, a plain folder without the environment, and a full clone without the environment."""
    checkout = plan.checkout()
    has_environment = SITE_PACKAGES in plan.mounts
    alone = plan._replace(mounts={name: folder for name, folder in plan.mounts.items() if name != SITE_PACKAGES})
    if isinstance(checkout.git(*LIST_FILES), str):
        if has_environment or checkout.git(*LIST_REMOTES):
            yield plan, _BareTree(plan, has_git=True)
        yield alone, _BareTree(plan, has_git=False)
    if has_environment:
        yield alone, checkout

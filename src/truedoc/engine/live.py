"""Checks one project again and again as its unsaved content changes, for fixes and for the editor."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import closing

from truedoc.engine.baseline import apply_baseline
from truedoc.engine.cache import Cache
from truedoc.engine.checking import check_project
from truedoc.engine.inputs import Inputs
from truedoc.engine.plan import Plan
from truedoc.engine.recording import RecordingProject
from truedoc.findings import Report
from truedoc.text import Source, Unreadable
from truedoc.workspace.disk import DiskTree
from truedoc.workspace.overlay import OverlayTree
from truedoc.workspace.tree import FileTree


class LiveProject:
    def __init__(self, plan: Plan, unsaved: Mapping[str, bytes] | None = None) -> None:
        # A worker would not see what is unsaved, and the editor's thread must not fork.
        self.plan = plan._replace(options=plan.options._replace(workers=1))
        self._disk = plan.checkout()
        self.project = RecordingProject(self._tree(unsaved or {}), plan.config)
        self._base: tuple[RecordingProject, tuple[str, ...]] | None = None
        if plan.options.since is not None:
            revision = plan.base_revision(plan.options.since)
            self._base = RecordingProject(plan.tree(revision), plan.config), revision.changed_files()
            self._compare(unsaved or {})
        elif plan.options.cache:
            # The cache is only read: it should go on describing what is saved.
            with closing(Cache(plan, self.project.inputs)) as cache:
                self.project.past = cache.past()

    def update(self, unsaved: Mapping[str, bytes]) -> None:
        """Look at the disk afresh, with this content on top. Answers that neither change touches are kept."""
        self._disk = self.plan.checkout()
        if self._base is None:
            self.project = self.project.refreshed(Inputs(self._tree(unsaved)))
        self._compare(unsaved)

    def retype(self, unsaved: Mapping[str, bytes]) -> None:
        """`update`, where the same files are unsaved as before and the disk is taken to be as it was."""
        if self._base is None:
            self.project = self.project.refreshed(self.project.inputs.retyped(self._tree(unsaved)))
        self._compare(unsaved)

    def _tree(self, unsaved: Mapping[str, bytes]) -> FileTree:
        return self.plan.tree(OverlayTree(self._disk, unsaved))

    def _compare(self, unsaved: Mapping[str, bytes]) -> None:
        if self._base is not None:
            base, changed = self._base
            self.project = RecordingProject(Inputs(self._tree(unsaved), has_base=True), self.plan.config)
            self.project.compare_with(base, tuple(sorted({*changed, *unsaved})))

    def check(self, paths: tuple[str, ...] | None = None) -> Report:
        """What `truedoc check` would report if the content were saved. `paths` take the place of the plan's."""
        plan = self.plan._replace(paths=paths) if paths else self.plan
        return check_project(self.project, plan, hide=self._hide if plan.options.baseline else None)

    def _hide(self, report: Report) -> Report:
        return apply_baseline(report, self.plan.root, self.project.source)

    def bytes_as_checked(self, path: str) -> bytes:
        """A file's bytes. Raises `Unreadable` unless they are still those that the last check rested on."""
        tree = self.project.inputs.tree
        stamp = tree.stamp(path)
        data = tree.read_bytes(path)
        # A file that its stamp vouched for may not have been read until now.
        is_same = not stamp or stamp == DiskTree(self.plan.root).stamp(path)
        if not is_same or self.project.read(path).text != Source.from_bytes(path, data).text:
            raise Unreadable("it changed while truedoc was running")
        return data

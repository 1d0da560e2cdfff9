"""Sorts an editor's open files into projects, and checks each project with the unsaved text on top."""

from __future__ import annotations

import codecs
import os
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from truedoc.config.errors import UsageError, internal_error
from truedoc.discovery.sites import all_sites
from truedoc.engine.files import can_be_checked, default_files
from truedoc.engine.live import LiveProject
from truedoc.engine.options import Options
from truedoc.engine.plan import make_plan
from truedoc.findings import Finding
from truedoc.workspace.locate import find_root


class Buffer(NamedTuple):
    uri: str
    file: Path
    text: str
    version: int | None


class OpenProject(NamedTuple):
    live: LiveProject
    buffers: dict[str, Buffer]
    """The open files, by their paths in the project."""
    findings: tuple[Finding, ...]


class Projects:
    def __init__(self, options: Options) -> None:
        self._options = options
        self.open: dict[Path, OpenProject] = {}
        self.roots: list[Path] = []
        """The root of each project with an open file, even of one that could not be checked."""

    def check(self, buffers: Sequence[Buffer], folders: Sequence[Path], *, only_typed: bool) -> list[str]:
        """Bring `open` up to date. Returns what the user should hear of: wrong settings and internal errors."""
        by_root: defaultdict[Path, dict[str, Buffer]] = defaultdict(dict)
        for buffer in buffers:
            file = Path(os.path.realpath(buffer.file.parent), buffer.file.name)
            root = _root_of(file, folders)
            by_root[root][file.relative_to(root).as_posix()] = buffer
        before, self.open, self.roots = self.open, {}, list(by_root)
        complaints: list[str] = []
        for root, members in by_root.items():
            try:
                self.open[root] = self._check(root, members, before.get(root), complaints, only_typed=only_typed)
            except UsageError as error:
                complaints.append(str(error))
            except Exception as error:
                complaints.append(internal_error(error))
        return complaints

    def _check(
        self, root: Path, buffers: dict[str, Buffer], old: OpenProject | None, told: list[str], *, only_typed: bool
    ) -> OpenProject:
        plan = make_plan(self._options._replace(cwd=str(root)))
        unsaved = {path: _encoded(buffer.text) for path, buffer in buffers.items()}
        if old and old.live.plan == plan:
            live = old.live
            if only_typed and old.buffers.keys() == buffers.keys():
                live.retype(unsaved)
            else:
                live.update(unsaved)
        else:
            live = LiveProject(plan, unsaved)
        project = live.project
        # Opening a file doesn't ask for it to be checked, as naming it on the command line does.
        checked = {*default_files(project), *(site.config for site in all_sites(project))}
        reported = filter(plan.is_reported, buffers)
        paths = [path for path in reported if path in checked or not can_be_checked(project, path)]
        if checked.isdisjoint(paths):
            return OpenProject(live, buffers, ())
        report = live.check(tuple(paths))
        told += [f"internal error in {crash.path}, rule {crash.rule}: {crash.error}" for crash in report.crashes]
        return OpenProject(live, buffers, report.findings)

    def holding(self, uri: str) -> tuple[OpenProject, str] | None:
        """The project of an open file, and the file's path in it."""
        for opened in self.open.values():
            for path, buffer in opened.buffers.items():
                if buffer.uri == uri:
                    return opened, path
        return None


def _root_of(file: Path, folders: Sequence[Path]) -> Path:
    """The folder of the nearest settings; or else the root that `truedoc check` finds from the editor's folder."""
    folder = next(parent for parent in file.parents if os.path.isdir(parent))
    nearest = find_root(folder, [])
    around = [each for each in folders if folder.is_relative_to(each)]
    return nearest.folder if nearest.config or not around else find_root(max(around), [folder]).folder


def _encoded(text: str) -> bytes:
    # The mark overrides a Python coding line: the editor has decoded the file already.
    return codecs.BOM_UTF8 + text.removeprefix("\ufeff").encode(errors="replace")

"""Notices changes on disk, for an editor that doesn't tell of them."""

from __future__ import annotations

import os

from truedoc.server.projects import Projects
from truedoc.text.paths import with_folders
from truedoc.workspace.locate import BASELINE, SETTINGS_FILES

_SETTINGS = ("", *SETTINGS_FILES, BASELINE)
_CLOCK_TICK_NS = 20_000_000


class DiskState:
    """The files and folders of the open projects, as a check that began at `started_ns` left them."""

    def __init__(self, projects: Projects, started_ns: int) -> None:
        paths = {os.path.join(root, name) for root in projects.roots for name in _SETTINGS}
        for root, opened in projects.open.items():
            paths.update(os.path.join(root, path) for path in with_folders(opened.live.project.files()))
            paths.update(map(str, opened.live.plan.mounts.values()))
        self._states = {path: _state(path) for path in paths}
        self._started_ns = started_ns

    def has_changed(self, now_ns: int) -> bool:
        # What changed while the check ran may have been read before or after, so it counts as changed.
        since = self._started_ns - _CLOCK_TICK_NS
        return any(since <= state[0] <= now_ns or _state(path) != state for path, state in self._states.items())


def _state(path: str) -> tuple[int, ...]:
    try:
        status = os.stat(path)
    except OSError:
        return (0,)
    return status.st_ctime_ns, status.st_mtime_ns, status.st_size, status.st_ino

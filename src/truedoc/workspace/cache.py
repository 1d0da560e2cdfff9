"""The cache folder: whole files, written by rename and bounded in total size. A failure is never more than a miss."""

from __future__ import annotations

import contextlib
import os
import sys
import time
from collections.abc import Iterable
from pathlib import Path

from truedoc.text.regex import regex

MAX_CACHE_BYTES = 512 * 1024 * 1024
_OWN_FILE = regex(r"[0-9a-f]{24}\.truedoc(?P<partial>\.\d+\.tmp)?")
_ABANDONED_AFTER_S = 3600


class CacheFolder:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @classmethod
    def locate(cls, cwd: str, chosen: str | None) -> CacheFolder:
        chosen = chosen or os.environ.get("TRUEDOC_CACHE_DIR")
        if chosen:
            return cls(Path(cwd, chosen))
        if sys.platform == "linux":
            # What platformdirs answers, without the tenth of an unchanged run that importing it takes.
            home = os.environ.get("XDG_CACHE_HOME", "")
            return cls(Path(home if os.path.isabs(home) else os.path.expanduser("~/.cache"), "truedoc"))
        from platformdirs import user_cache_path

        return cls(user_cache_path("truedoc", appauthor=False))

    def path(self, name: str) -> Path:
        return self._folder / f"{name}.truedoc"

    def write(self, name: str, parts: Iterable[bytes | memoryview]) -> None:
        partial = f"{self.path(name)}.{os.getpid()}.tmp"
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with open(partial, "wb") as file:
                file.writelines(parts)
            os.replace(partial, self.path(name))
            self._trim()
        except OSError:
            pass
        finally:
            with contextlib.suppress(OSError):
                os.unlink(partial)

    def _trim(self) -> None:
        """Drop the files written longest ago, and those that a killed run left half written."""
        with os.scandir(self._folder) as entries:
            own = [(entry.stat(), entry.path, match) for entry in entries if (match := _OWN_FILE.fullmatch(entry.name))]
        total = 0
        for status, path, match in sorted(own, key=lambda each: -each[0].st_mtime):
            total += status.st_size
            if total > MAX_CACHE_BYTES or (match["partial"] and time.time() - status.st_mtime > _ABANDONED_AFTER_S):
                os.unlink(path)

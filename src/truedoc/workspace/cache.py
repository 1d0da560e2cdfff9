"""The cache folder: whole files, written by rename and bounded in total size. A failure is never more than a miss."""

from __future__ import annotations

import contextlib
import os
import time
from collections.abc import Iterable
from pathlib import Path

from truedoc.text.regex import regex
from truedoc.workspace.writing import TEMPORARY_NAME, write_atomically

MAX_CACHE_BYTES = 512 * 1024 * 1024
_CACHE_FILE_NAME = regex(r"[0-9a-f]{24}\.truedoc")
_ABANDONED_AFTER_S = 3600


class CacheFolder:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @classmethod
    def locate(cls, cwd: str, chosen: str | None) -> CacheFolder:
        """The chosen folder, or else that of `$TRUEDOC_CACHE_DIR`, or else the user's own."""
        chosen = chosen or os.environ.get("TRUEDOC_CACHE_DIR")
        if chosen:
            return cls(Path(cwd, chosen))
        from platformdirs import user_cache_path

        try:
            return cls(user_cache_path("truedoc", appauthor=False))
        except RuntimeError:  # the user has no home, as in many containers, so every read and write is to fail
            return cls(Path(os.devnull))

    def path(self, name: str) -> Path:
        return self._folder / f"{name}.truedoc"

    def write(self, name: str, parts: Iterable[bytes]) -> None:
        with contextlib.suppress(OSError):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_atomically(self.path(name), b"".join(parts), durable=False)
            self._trim()

    def _trim(self) -> None:
        """Drop the files written longest ago, and those that a killed run left half written. Others' files stay."""
        with os.scandir(self._folder) as listed:
            entries = list(listed)
        for entry in entries:
            if TEMPORARY_NAME.fullmatch(entry.name) and time.time() - entry.stat().st_mtime > _ABANDONED_AFTER_S:
                os.unlink(entry)
        whole = [entry for entry in entries if _CACHE_FILE_NAME.fullmatch(entry.name)]
        total = 0
        for entry in sorted(whole, key=lambda entry: entry.stat().st_mtime, reverse=True):
            total += entry.stat().st_size
            if total > MAX_CACHE_BYTES:
                os.unlink(entry)

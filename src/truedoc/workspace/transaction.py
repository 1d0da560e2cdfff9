"""Writes several files, and puts all of them back if anything fails or is interrupted before the end."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from truedoc.config.errors import UsageError
from truedoc.workspace.writing import ChangedMeanwhile, write_atomically


@contextmanager
def transaction() -> Iterator[Transaction]:
    with ExitStack() as undoing:
        yield Transaction(undoing)
        undoing.pop_all()


class Transaction:
    """Each step is noted before it is taken, so that no interruption falls between the two."""

    def __init__(self, undoing: ExitStack) -> None:
        self._undoing = undoing

    def write(self, path: Path, data: bytes, *, old: bytes | None) -> None:
        """Put `data` in place of `old`, which is None for a new file. Raises `UsageError`."""
        if old is None:
            self.reserve(path)
        else:
            self._undoing.callback(_restore, path, old, data)
        with _as_usage_error(path):
            write_atomically(path, data, expected=old)

    def reserve(self, path: Path) -> None:
        """Make the folders of a new file, which goes again with them on failure. Raises `UsageError` if it exists."""
        with _as_usage_error(path):
            if os.path.lexists(path):
                raise ChangedMeanwhile
            for folder in reversed(path.parents):
                if not os.path.lexists(folder):
                    self._undoing.callback(_remove, folder)
                    folder.mkdir()
        self._undoing.callback(_remove, path)


@contextmanager
def _as_usage_error(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UsageError(f"can't write {os.path.relpath(path)}: {error.strerror}; nothing was changed") from None


def _restore(path: Path, old: bytes, written: bytes) -> None:
    with suppress(OSError):  # it was never written, or someone has edited it since
        write_atomically(path, old, expected=written)


def _remove(path: Path) -> None:
    with suppress(OSError):
        if path.is_dir():
            path.rmdir()
        else:
            path.unlink()

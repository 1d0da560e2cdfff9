"""The report goes to stdout or a file; messages and progress go to stderr."""

from __future__ import annotations

import os
import sys
import time
from types import TracebackType

from truedoc.config.errors import UsageError
from truedoc.report.terminal import printable


def tell(message: str) -> None:
    log(f"truedoc: {printable(message)}")


def log(text: str) -> None:
    try:
        print(text, file=sys.stderr, flush=True)
    except OSError:
        _discard(sys.stderr.fileno())


def _discard(descriptor: int) -> None:
    """Points a broken stream at the null device, or Python would complain when it flushes it at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)


def emit(content: str | bytes, path: str | None = None) -> None:
    """Write to stdout, or to the file at `path`. Raises `UsageError` on failure, unless the reader has only left."""
    data = content.encode(errors="replace") if isinstance(content, str) else content
    try:
        if path is None:
            sys.stdout.flush()
            sys.stdout.buffer.write(data)
            sys.stdout.buffer.flush()
        else:
            os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
            with open(path, "wb") as file:
                file.write(data)
    except OSError as error:
        if path is None:
            _discard(sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            raise UsageError(f"can't write {path or 'the report'}: {error.strerror}") from None


def wants_color(choice: str, *, to_file: bool = False) -> bool:
    if choice != "auto":
        return choice == "always"
    if to_file or os.environ.get("NO_COLOR"):
        return False
    return bool(os.environ.get("FORCE_COLOR")) or (sys.stdout.isatty() and os.environ.get("TERM") != "dumb")


class ProgressLine:
    """A count of files on a terminal, shown once a run has lasted a second."""

    def __init__(self, *, enabled: bool) -> None:
        self._enabled = enabled and sys.stderr.isatty()
        self._next_update = time.monotonic() + 1
        self._shown = False

    def __call__(self, done: int, total: int) -> None:
        if self._enabled and (now := time.monotonic()) >= self._next_update:
            self._next_update, self._shown = now + 0.1, True
            print(f"\r\x1b[KChecking {done:,} of {total:,} files", end="", file=sys.stderr, flush=True)

    def __enter__(self) -> ProgressLine:
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, traceback: TracebackType | None) -> None:
        if self._shown:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)

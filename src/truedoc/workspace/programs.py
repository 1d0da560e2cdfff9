"""Runs a program that the user named, with no input and within limits. Only `truedoc snapshot` does this."""

from __future__ import annotations

import contextlib
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from typing import NamedTuple

MAX_OUTPUT_BYTES = 1024 * 1024
_POLL_S = 0.05
# Plain, wide and in English, so that every machine records the same.
_ENVIRONMENT = {
    **dict.fromkeys(("COLUMNS", "TERMINAL_WIDTH"), "400"),
    **dict.fromkeys(("PAGER", "MANPAGER"), "cat"),
    "NO_COLOR": "1",
    "TERM": "dumb",
    "LC_ALL": "C.UTF-8",
    "LANGUAGE": "en",
    "PYTHONIOENCODING": "utf-8",
}
_FORCING_COLOUR = ("FORCE_COLOR", "CLICOLOR_FORCE", "PY_COLORS", "GITHUB_ACTIONS")


class ProgramFailed(Exception):
    """It couldn't be started, or went past a limit. The message names the cause."""


class Printed(NamedTuple):
    status: int
    text: str
    """Standard output and standard error together."""


def run_program(words: Sequence[str], time_limit: float) -> Printed:
    environment = {name: value for name, value in os.environ.items() if name not in _FORCING_COLOUR} | _ENVIRONMENT
    # A file, unlike a pipe, isn't held open by a child that the program leaves behind.
    with tempfile.TemporaryFile() as output:
        try:
            process = subprocess.Popen(
                words, stdin=subprocess.DEVNULL, stdout=output, stderr=output, env=environment, start_new_session=True
            )
        except FileNotFoundError:
            raise ProgramFailed(f"`{words[0]}` was not found") from None
        except (OSError, ValueError) as error:
            raise ProgramFailed(f"`{words[0]}` can't be started: {getattr(error, 'strerror', error)}") from None
        try:
            status = _wait(process, output.fileno(), time_limit, " ".join(words))
        finally:
            _stop(process)
        output.seek(0)
        return Printed(status, output.read(MAX_OUTPUT_BYTES).decode(errors="replace"))


def _wait(process: subprocess.Popen[bytes], output: int, time_limit: float, title: str) -> int:
    deadline = time.monotonic() + time_limit
    while True:
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(_POLL_S)
        if os.fstat(output).st_size > MAX_OUTPUT_BYTES:
            raise ProgramFailed(f"`{title}` printed more than {MAX_OUTPUT_BYTES // 1024 // 1024} MiB")
        if process.returncode is not None:
            return process.returncode
        if time.monotonic() > deadline:
            raise ProgramFailed(f"`{title}` didn't finish within {time_limit:g} s; --timeout allows it longer")


def _stop(process: subprocess.Popen[bytes]) -> None:
    """End the program, and whatever it started in its session."""
    with contextlib.suppress(OSError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()

"""Asks on stderr, and reads the answers from a terminal or a pipe."""

from __future__ import annotations

import os
import select
import sys
from contextlib import suppress

from truedoc.cli.streams import log
from truedoc.config.errors import UsageError

_PATIENCE_WITH_A_PIPE_S = 3
"""CI may leave stdin open and never write to it."""
_LONGEST_ANSWER = 4096
_ANSWERS = {"": True, "y": True, "yes": True, "n": False, "no": False}


def has_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def confirm(question: str) -> bool:
    """Enter means yes. Raises `UsageError` where no answer comes."""
    while (answer := ask(f"{question} [Y/n]").lower()) not in _ANSWERS:
        if not has_terminal():
            raise UsageError("the input is not a list of `y` and `n`, so nothing was written; pass --yes")
        log("Please answer y or n.")
    return _ANSWERS[answer]


def ask(question: str) -> str:
    """The line that answers it. Raises `UsageError` at the end of input."""
    print(question, end=" ", file=sys.stderr, flush=True)
    line = None
    try:
        line = _read_line()
    finally:
        if line is None or not has_terminal():
            log("")  # no Enter was echoed
    if line is None:
        raise UsageError("there is no answer, so nothing was written; `truedoc init --yes` accepts all of the above")
    return line.decode(errors="replace").strip()


def _read_line() -> bytes | None:
    """Reads a byte at a time, since `select` can't see the answers that a buffer holds."""
    line = b""
    with suppress(OSError, ValueError):  # stdin is closed, or is no file
        while sys.stdin and not line.endswith(b"\n") and len(line) < _LONGEST_ANSWER:
            byte = os.read(sys.stdin.fileno(), 1) if _is_worth_reading() else b""
            if not byte:
                break
            line += byte
    return line or None


def _is_worth_reading() -> bool:
    if has_terminal() or sys.platform == "win32":
        return True
    return bool(select.select([sys.stdin], [], [], _PATIENCE_WITH_A_PIPE_S)[0])

"""Lets a process that is told to end clean up first."""

from __future__ import annotations

import contextlib
import signal
import sys
from collections.abc import Iterator

_ENDING = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


@contextlib.contextmanager
def unwinding_on_termination() -> Iterator[None]:
    """Leave the block by an exception on SIGTERM or SIGHUP, and then end by that signal. An ignored one stays so."""
    heeded = [number for number in _ENDING if signal.getsignal(number) == signal.SIG_DFL]
    received: list[int] = []

    def unwind(number: int, frame: object) -> None:
        received.append(number)
        # A second signal must not cut the clean-up short.
        if len(received) == 1:
            sys.exit()

    for number in heeded:
        signal.signal(number, unwind)
    try:
        yield
    finally:
        for number in heeded:
            signal.signal(number, signal.SIG_DFL)
        if received:
            signal.raise_signal(received[0])
            # The first process of a container outlives a signal that it doesn't handle.
            sys.exit(128 + received[0])

"""Keeps CPython from asking the system for memory at every call of a deep recursion."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

R = TypeVar("R")


def with_roomy_stack(work: Callable[[], R]) -> R:
    """Frames live in 16 KiB chunks, each freed once it is empty, so a loop at a chunk's edge maps one at every turn.

    This frame claims half a MiB that it never touches. Its chunk is rounded up to a whole one, and the rest holds all
    the frames below it.
    """
    return work()


with_roomy_stack.__code__ = with_roomy_stack.__code__.replace(co_stacksize=1 << 16)

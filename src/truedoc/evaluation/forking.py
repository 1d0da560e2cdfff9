"""Takes every way where a condition is unknown, and joins the variables afterwards."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from truedoc.evaluation.joining import alternatives, either
from truedoc.evaluation.machine import Jump, Machine, PathEnds
from truedoc.evaluation.values import UNKNOWN, Frame, Lazy, Value

_JUMPS: tuple[Jump, ...] = ("next", "continue", "break", "return")


def fork(machine: Machine, frame: Frame, ways: Sequence[Callable[[], Jump]], *, first_is_usual: bool = False) -> Jump:
    """Take each way from the same variables, and go on with what any of them may have left.

    With `first_is_usual`, the first way stays in the current branch, so what it adds to a collection is certain.
    """
    before, outer = dict(frame.names), machine.branch
    machine.spend(len(before) // 16)
    ends: list[tuple[Jump, dict[str, Value]]] = []
    for index, way in enumerate(ways):
        if index:
            frame.names.clear()
            frame.names.update(before)
        if index or not first_is_usual:
            machine.new_branch()
        results = machine.count_results()
        try:
            ends.append((way(), dict(frame.names)))
        except PathEnds:
            if first_is_usual and not index and machine.count_results() > results:
                raise
        finally:
            machine.branch = outer
    if not ends:
        raise PathEnds
    _join(frame, [names for jump, names in ends if jump != "return"] or [ends[0][1]])
    jump = min((jump for jump, _ in ends), key=_JUMPS.index)
    frame.may_have_left |= {other for other, _ in ends if other != jump}
    if frame.may_have_left:
        machine.new_branch()
    return jump


def _join(frame: Frame, states: list[dict[str, Value]]) -> None:
    frame.names.clear()
    frame.names.update(states[0])
    for state in states[1:]:
        for name, value in state.items():
            known = frame.names.setdefault(name, value)
            if known is not value:
                is_lazy = isinstance(known, Lazy) or isinstance(value, Lazy)
                frame.names[name] = Lazy(partial(either, (known, value))) if is_lazy else either((known, value))


def forget_counters(frame: Frame, before: dict[str, Value]) -> None:
    """Lets each number that a loop's turn has changed be unknown too, as the number of turns is unknown."""
    for name, old in before.items():
        value = frame.names.get(name)
        if value is not old and any(type(each) is int for each in alternatives(value)):
            frame.names[name] = either([value, UNKNOWN])

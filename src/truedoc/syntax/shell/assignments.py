"""Which of a script's assignments may give a variable its value at a given command."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from truedoc.syntax.shell.model import Arm, Command, Word
from truedoc.text.regex import regex

_ASSIGNED = regex(r"([A-Za-z_]\w*)(\[[^\]\n]{0,80}\])?(\+?)=")
_DECLARING = frozenset({"export", "local", "readonly", "declare", "typeset"})
_OVERWRITING = frozenset({"read", "unset", "mapfile", "readarray", "getopts", "printf"})
# The lexer keeps no command for a loop's head or for arithmetic.
_SET_BY_GRAMMAR = regex(r"\b(?:for|select) +(?:\(\( *)?(\w+)|\(\( *(\w+) *(?:[-+*/]?=(?!=)|\+\+|--)")
# These set up the tools, and none of the script's own variables.
_ENVIRONMENT = regex(r"activate|conda|bashrc|profile|^/(?:etc|opt|usr)/")
_MOST_ASSIGNMENTS = 100
_GUARD_REACH = 8


class Assignment(NamedTuple):
    command: Command
    word: Word
    value_start: int
    """Where the value starts in `word.value`."""
    appends: bool
    arms: tuple[Arm, ...]


class Reaching(NamedTuple):
    assignment: Assignment
    is_sure: bool
    """It has run whenever the command does."""


class Assignments:
    def __init__(self, text: str, commands: Sequence[Command]) -> None:
        self._by_name: dict[str, list[Assignment]] = {}
        self._unknown = {first or second for first, second in _SET_BY_GRAMMAR.findall(text)}
        self._sourcings = [each.text.start for each in commands if _may_set_anything(each)]
        for before, command in zip((None, *commands), commands, strict=False):
            is_guarded = before is not None and before.operator in ("&&", "||")
            is_guarded |= _text_before(command).endswith(("&&", "||"))
            arms = (*command.arms, Arm("choice", command.text.start)) if is_guarded else command.arms
            self._add(command, arms)

    def _add(self, command: Command, arms: tuple[Arm, ...]) -> None:
        if command.name in _OVERWRITING:
            self._unknown.update(word.value for word in command.words[1:])
        for word in assigning_words(command):
            if assigned := _ASSIGNED.match(word.value):
                if assigned[2]:
                    self._unknown.add(assigned[1])
                found = Assignment(command, word, assigned.end(), bool(assigned[3]), arms)
                self._by_name.setdefault(assigned[1], []).append(found)

    def reaching(self, name: str, command: Command, arms: tuple[Arm, ...]) -> list[Reaching] | None:
        """The assignments that may have run before a command, in order. None where that can't be told."""
        every = self._by_name.get(name, [])
        if name in self._unknown or len(every) > _MOST_ASSIGNMENTS:
            return None
        found = []
        for each in every:
            if _are_alternatives(each.arms, arms):
                continue
            if each.command.text.start >= command.text.start:
                if each.command is not command and _may_run_earlier(each.arms, arms):
                    return None
            else:
                found.append(Reaching(each, is_sure=each.arms == arms[: len(each.arms)]))
        last = found[-1].assignment.command.text.start if found else command.text.start
        is_overwritable = bisect_left(self._sourcings, last) < bisect_left(self._sourcings, command.text.start)
        return None if is_overwritable else found


def is_under_another_choice(assignment: Assignment, arms: tuple[Arm, ...]) -> bool:
    """Whether the command with these `arms` is under a condition that the assignment isn't.

    The two may then never run together.
    """
    return any(arm.kind == "choice" and arm not in assignment.arms for arm in arms)


def assigning_words(command: Command) -> Iterator[Word]:
    """The words by which a command sets variables for the rest of the script, unlike `A=1 program`."""
    if not command.words:
        yield from command.assignments
    elif command.name in _DECLARING:
        yield from command.words[1:]


def _may_set_anything(command: Command) -> bool:
    return command.name in ("source", ".") and not any(_ENVIRONMENT.search(word.value) for word in command.words[1:2])


def _text_before(command: Command) -> str:
    """The few characters before a command on its line, without the blanks."""
    start = command.text.start
    return command.text.source.text[max(0, start - _GUARD_REACH) : start].rstrip(" \t")


def _are_alternatives(first: tuple[Arm, ...], second: tuple[Arm, ...]) -> bool:
    return any(a.opening == b.opening and a.number != b.number for a, b in zip(first, second, strict=False))


def _may_run_earlier(later: tuple[Arm, ...], arms: tuple[Arm, ...]) -> bool:
    """Whether an assignment further down may precede the command, which is in a function, or in a loop with it."""
    if any(arm.kind == "function" and arm not in later for arm in arms):
        return not any(arm.kind == "function" for arm in later)
    return any(arm.kind == "loop" and arm in later for arm in arms)

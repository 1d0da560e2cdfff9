"""Puts the values of a script's own variables and arrays into its commands.

A word that comes whole from a variable keeps the place where it is written, so a finding points at the array's entry.
What only some runs pass is marked as optional. A variable whose value can't be told stays as it is written.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from truedoc.syntax.shell.assignments import Assignment, Assignments, assigning_words, is_under_another_choice
from truedoc.syntax.shell.lexer import split_commands, split_words
from truedoc.syntax.shell.model import Arm, Command, Word
from truedoc.syntax.shell.script_paths import with_own_paths
from truedoc.text import Fragment
from truedoc.text.regex import regex

_REFERENCE = regex(
    r"\$(?:(?P<bare>[A-Za-z_]\w*+)|\{(?P<braced>[A-Za-z_]\w*+|\d)(?P<all>\[[@*]\])?"
    r"(?::?[-=](?P<default>(?:[^{}]|\{[^{}]*+\})*+))?\})"
)
# Under `set -u`, an array that may be empty is written `${ARGS[@]+"${ARGS[@]}"}`.
_GUARDED_ARRAY = regex(r'\$\{(\w+)\[@\]:?\+"?(\$\{\1\[@\]\})"?\}')
# What is left of a variable after a replacement may be any number of words.
_EDITED = regex(r"\$\{\w+/.*\}")
_NAMED_ARGUMENT = regex(r"--?[A-Za-z]|[+~]*[A-Za-z_][\w.@/]*=")
_BLANK = regex(r"\s")
_LINE_BREAK = regex(r"\\?\n")
_OPERATORS = frozenset("|&;<>")
_DEEPEST = 12
_MOST_WORDS = 2000
_LONGEST_VALUE = 20_000
_MOST_LOOKUPS = 20_000
"""For one script, since variables that each name the last one twice grow exponentially."""


class _Point(NamedTuple):
    """Where in the script variables are looked up."""

    command: Command
    arms: tuple[Arm, ...]
    depth: int = 0

    def at(self, assignment: Assignment) -> _Point:
        return _Point(assignment.command, assignment.arms, self.depth + 1)


class Variables:
    """Expands the variables that a script's commands assign.

    With `lists_only`, only those that hold options or `key=value` words are expanded.
    """

    def __init__(self, text: str, commands: Sequence[Command], *, lists_only: bool) -> None:
        self._assignments = Assignments(text, commands)
        self._lists_only = lists_only
        self._lookups = 0

    def expand(self, command: Command) -> list[Command]:
        """The command as its program gets it; several where it is one variable that holds a line of them."""
        if not any(word.has_expansion for word in command.words) or any(assigning_words(command)):
            return [command]
        point, is_evaluated = _Point(command, command.arms), command.name == "eval"
        words = command.words[1:] if is_evaluated else command.words
        if len(words) == 1 and not self._lists_only and (is_evaluated or not words[0].is_quoted):
            held = split_commands(_on_one_line(self._substituted(words[0].content, point)))
            line = [each for each in held if not each.arms]
            if len(line) > 1 or (line and line[0].redirections):
                return [replace(command, words=each.words, assignments=each.assignments) for each in line]
        expanded = [each for word in words for each in self._words(word, point, splits=is_evaluated)]
        if expanded == list(command.words) or not 0 < len(expanded) <= _MOST_WORDS:
            return [command]
        # Arguments end at an operator that `eval` obeys.
        expanded = list(takewhile(lambda word: word.is_quoted or word.value not in _OPERATORS, expanded))
        return [replace(command, words=tuple(expanded))]

    def _words(self, word: Word, point: _Point, *, splits: bool = False) -> list[Word]:
        splits = splits or not word.is_quoted
        if not word.has_expansion:
            return [word]
        guarded = _GUARDED_ARRAY.fullmatch(word.value)
        reference = _REFERENCE.fullmatch(guarded[2] if guarded else word.value)
        if reference and (splits or reference["all"]):
            listed = self._list(reference["bare"] or reference["braced"], word, point, is_array=bool(reference["all"]))
            if listed == [] and not reference["all"]:
                return [word]  # An empty variable is a blank for the user to fill in.
            if listed and any(_EDITED.fullmatch(each.value) for each in listed):
                return [word]
            if listed is not None and (not self._lists_only or _is_named(listed)):
                return listed
        if self._lists_only:
            return [word]
        value = self._substituted(word.content, point)
        if value.text == word.value:
            return [word]
        if splits and _BLANK.search(value.text):
            return list(split_words(_on_one_line(value)))
        return [_word(value, like=word)]

    def _list(self, name: str, use: Word, point: _Point, *, is_array: bool) -> list[Word] | None:
        """The words that a variable stands for, over all the ways to this point. None where they aren't known."""
        reaching = self._assignments.reaching(name, point.command, point.arms) if self._may_go_on(point) else None
        if not reaching:
            return None
        # Until the script surely sets it, it may hold anything from the environment.
        words = [use]
        for assignment, is_sure in reaching:
            assigned, extends = self._assigned(name, assignment, point.at(assignment), is_array=is_array)
            if assigned is None:
                return None
            if is_sure:
                words = [*words, *assigned] if extends else assigned
            elif not _can_be_optional(assigned, words, use, extends=extends):
                return None
            elif is_under_another_choice(assignment, point.arms):
                words = [*words, use]
            else:
                words = [*words, *(replace(each, is_optional=True) for each in assigned)]
            if len(words) > _MOST_WORDS:
                return None
        return words

    def _assigned(
        self, name: str, assignment: Assignment, point: _Point, *, is_array: bool
    ) -> tuple[list[Word] | None, bool]:
        """The words that an assignment gives, and whether they are added to what the variable held."""
        word, start = assignment.word, assignment.value_start
        if is_array != _is_array(assignment):
            return None, False
        if is_array:
            written = split_words(word.text[start + 1 : -1])
        else:
            written = split_words(_on_one_line(self._with_defaults(word.content[start:], point)))
        first = _REFERENCE.fullmatch(written[0].value) if written else None
        repeats_itself = first is not None and name in (first["bare"], first["braced"]) and not first["default"]
        words = [each for one in written[1 if repeats_itself else 0 :] for each in self._words(one, point)]
        return words, assignment.appends or repeats_itself

    def _with_defaults(self, value: Fragment, point: _Point) -> Fragment:
        """A value that is all `${NAME:-default}` as what that gives, and any other as it is."""
        reference = _REFERENCE.fullmatch(value.text)
        return self._substituted(value, point) if reference and reference["default"] else value

    def _substituted(self, text: Fragment, point: _Point) -> Fragment:
        parts: list[Fragment] = []
        done = 0
        for reference in _REFERENCE.finditer(text.text):
            value = self._value(text, reference, point)
            if value is None:
                continue
            start, end = reference.span()
            is_whole_word = not text.text[start - 1 : start].strip() and not text.text[end : end + 1].strip()
            parts += (text[done:start], value if is_whole_word else text[start:end].replaced(value.text))
            done = end
        joined = Fragment.join([*parts, text[done:]])
        return with_own_paths(joined) if len(joined) <= _LONGEST_VALUE else text

    def _value(self, text: Fragment, reference: re.Match[str], point: _Point) -> Fragment | None:
        """The one value that a reference has. A default counts, as it is what runs unless the user says otherwise."""
        if reference["all"] or not self._may_go_on(point):
            return None
        reaching = self._assignments.reaching(reference["bare"] or reference["braced"], point.command, point.arms)
        if reaching:
            last, is_sure = reaching[-1]
            if not is_sure or last.appends or _is_array(last):
                return None
            value = self._substituted(last.word.content[last.value_start :], point.at(last))
            if value.text:
                return value
        default = text.group(reference, "default").strip("\"'") if reference["default"] else None
        if reaching is None or default is None or not default.text:
            return None
        return self._substituted(default, point._replace(depth=point.depth + 1))

    def _may_go_on(self, point: _Point) -> bool:
        self._lookups += 1
        return point.depth < _DEEPEST and self._lookups < _MOST_LOOKUPS


def forwarded_calls(commands: Sequence[Command]) -> Iterator[tuple[Command, Command]]:
    """Each call of a function that hands `"$@"` to a command, with that command as this call makes it."""
    bodies: dict[str, list[Command]] = {}
    for command in commands:
        for arm in command.arms:
            if arm.function:
                bodies.setdefault(arm.function, []).append(command)
    for call in commands:
        body = bodies.get(call.name, [])[:_MOST_WORDS] if call.words[1:] else []
        takers = [each for each in body if any(word.value in ("$@", "${@}") for word in each.words)]
        if len(takers) == 1 and not takers[0].arms[1:] and not any(each.name in ("shift", "set") for each in body):
            given = call.words[1:]
            words = [each for word in takers[0].words for each in (given if word.value in ("$@", "${@}") else [word])]
            yield call, replace(takers[0], words=tuple(words))


def _is_array(assignment: Assignment) -> bool:
    written = assignment.word.text.text
    return written.startswith("(", assignment.value_start) and written.endswith(")")


def _is_named(words: Sequence[Word]) -> bool:
    """Whether the words start as options or `key=value` do, and so mean the same wherever they stand."""
    return bool(words) and _NAMED_ARGUMENT.match(words[0].value) is not None


def _can_be_optional(assigned: list[Word], held: list[Word], use: Word, *, extends: bool) -> bool:
    """Whether the words of an assignment that may not run can be listed after those `held`, as optional ones.

    They must be named arguments. Where they replace the others, those must be named too, or absent or unknown.
    """
    if assigned and not _is_named(assigned):
        return False
    return extends or _is_named(held) or held in ([], [use])


def _on_one_line(text: Fragment) -> Fragment:
    return text.sub(_LINE_BREAK, lambda match: " " * len(match[0]))


def _word(value: Fragment, *, like: Word) -> Word:
    has_expansion = "$" in value.text or "`" in value.text
    has_placeholder = not has_expansion and ("<" in value.text or "{" in value.text)
    return replace(
        like,
        code=value,
        start=0,
        end=len(value),
        value=value.text,
        pieces=((0, len(value)),),
        has_expansion=has_expansion,
        has_placeholder=has_placeholder or (like.has_placeholder and has_expansion),
    )

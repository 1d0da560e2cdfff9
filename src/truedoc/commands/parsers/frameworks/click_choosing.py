"""Finds the subcommands of a click group that chooses them itself, by asking its methods as click would.

That covers lazy tables, aliases, collections and default commands, however they are written. The group is asked for
its list, for each name in it, for a name that it can't have, and for a word that notes what it is compared with.
"""

from __future__ import annotations

import posixpath
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from truedoc.commands.model import Command
from truedoc.commands.parsers.frameworks.click_objects import (
    ClickContext,
    ClickObject,
    is_click,
    is_collection,
    new_context,
)
from truedoc.commands.parsers.frameworks.click_overrides import parsing_overrides
from truedoc.commands.parsers.frameworks.common import own_methods
from truedoc.evaluation import containers
from truedoc.evaluation.emulated import Emulated
from truedoc.evaluation.joining import alternatives, possible_items
from truedoc.evaluation.values import UNKNOWN, Builtin, Call, Instance, Map, Seq, Value
from truedoc.text.regex import regex

_STRANGER = "truedoc-no-such-command"
_CHOOSING_METHODS = frozenset({"get_command", "resolve_command"})
_LISTS_A_FOLDER = regex(r"\b(?:listdir|scandir|iterdir|glob)\(")
_SHARE_KEPT = 0.1
"""Of the program's steps. With fewer left a subcommand stays unread, so that the others can still be finished."""


class Chosen(NamedTuple):
    commands: list[Command]
    default: str | None
    is_whole: bool
    """No other word names a subcommand."""
    own_options: tuple[str, ...]
    """The options that its methods look for by themselves."""


@dataclass(eq=False)
class _Word(Emulated):
    """Any word in the place of a subcommand."""

    compared: dict[str, None] = field(default_factory=dict)
    is_transformed: bool = False
    """Part of it is used, or something made from it, so that other words than those compared may match."""

    def plain(self) -> Value:
        self.is_transformed = True
        return UNKNOWN

    def attribute(self, name: str) -> Value:
        if name == "startswith":
            return Builtin(self._starts_with)
        return self.plain()

    def _starts_with(self, call: Call) -> Value:
        prefix = call.get("", 0)
        return False if prefix in ("-", "--") else self.plain()

    def get_item(self, key: Value) -> Value:
        return self.plain()

    def note_comparison(self, other: Value) -> None:
        if isinstance(other, str):
            self.compared[other] = None
        elif other is not None and other is not self:
            self.is_transformed = True

    def note_search(self, container: Seq | Map) -> None:
        self.is_transformed |= not container.is_complete
        for each in container.entries if isinstance(container, Map) else ():
            self.note_comparison(each)


def chooses_commands(group: Instance) -> bool:
    is_overridden = bool(own_methods(group) & _CHOOSING_METHODS) or "parse_args" in parsing_overrides(group)
    return is_overridden or is_collection(group)


def chosen_commands(group: Instance, native: ClickObject, read: Callable[[Value], Command]) -> Chosen:
    """The group's subcommands, each as `read` makes it of click's object."""
    asker = _Asker(group, native, read)
    listed = asker.listed()
    for_stranger = asker.resolve(_STRANGER)
    fallbacks = [each for each in for_stranger if is_click(each)]
    for name in listed:
        asker.add(name, fallbacks)
    for name in _names_of_modules(group, native):
        if name not in listed and any(is_click(each) and each not in fallbacks for each in asker.resolve(name)):
            asker.add(name, fallbacks)
    # This comes last: a lazy loader that is given such a word may seem to do anything with the commands.
    word = _Word()
    for_any_word = asker.resolve(word, word)
    is_whole = all(map(is_click, for_stranger)) and not word.is_transformed
    is_whole &= bool(word.compared) or all(map(is_click, for_any_word))
    for name in word.compared:
        if name not in listed and not name.startswith("-"):
            asker.add(name, fallbacks)
    default = asker.name_of(fallbacks[0]) if len(fallbacks) == 1 and asker.passes_stranger_on else None
    options = tuple(name for name in word.compared if name.startswith("-") and name.strip("-"))
    return Chosen(asker.commands(), default, is_whole and (default is not None or not fallbacks), options)


def _names_of_modules(group: Instance, native: ClickObject) -> list[str]:
    """Where a group lists a folder of modules, the names that it may make of them: `stock` for `cmd_stock.py`."""
    module = group.cls.frame.module if group.cls else None
    text = module.text if module else ""
    if module is None or not _LISTS_A_FOLDER.search(text):
        return []
    project, home = native.machine.project, posixpath.dirname(module.path)
    folders = [posixpath.join(home, name) for name in project.listing(home) if name.isidentifier() and name in text]
    files = [name for folder in folders or [home] for name in project.listing(folder)]
    stems = [name.removesuffix(".py") for name in files if name.endswith(".py") and not name.startswith("_")]
    names = [name for stem in stems for name in (stem.partition("_")[2], stem) if name]
    return list(dict.fromkeys(each for name in names for each in (name.replace("_", "-"), name)))


class _Asker:
    """Calls a group's methods as click would, and gathers the subcommands that they give."""

    def __init__(self, group: Instance, native: ClickObject, read: Callable[[Value], Command]) -> None:
        self._group, self._native, self._read = group, native, read
        self._machine = native.machine
        self._rewrites = "parse_args" in parsing_overrides(group)
        self._found: dict[Instance, Command] = {}
        self._unread: list[Command] = []
        self.passes_stranger_on = False
        """A word that names no command is left as an argument, rather than used up."""

    def commands(self) -> list[Command]:
        return [*self._found.values(), *self._unread]

    def name_of(self, command: Value) -> str | None:
        return self._found[command].name if command in self._found else None

    def listed(self) -> list[str]:
        """The names in its table and its list. A list may leave out hidden commands."""
        self._machine.load_extenders(self._native.home)
        names = list(containers.iterate(self._machine, self._group.attributes["commands"]).items)
        with self._machine.perhaps():
            answer = self._native.ask(self._group, "list_commands", new_context(self._machine))
            names += containers.iterate(self._machine, answer).items
        return list(dict.fromkeys(each for name in names for each in alternatives(name) if isinstance(each, str)))

    def add(self, name: str, fallbacks: list[Value]) -> None:
        """Notes the command of this name, or the name as an alias where the command is known already."""
        answers = self.resolve(name)
        # A plugin may replace a command. The docs describe the project's own.
        known = [each for each in answers if is_click(each)]
        # Where it isn't known whether a lookup succeeds, the default command is among the answers.
        known = [each for each in known if each not in fallbacks] or known
        if not known and answers:
            self._unread.append(Command(name).opened("it is loaded in a way that can't be followed"))
        for each in known:
            if command := self._found.get(each):
                self._found[each] = command._replace(aliases=tuple(dict.fromkeys((*command.aliases, name))))
            else:
                self._found[each] = self._read(each)._replace(name=name)

    def resolve(self, *words: Value) -> list[Value]:
        """The commands that may get a line of these words. Empty where the group surely refuses it."""
        spare = self._machine.steps_left - int(_SHARE_KEPT * self._machine.budget)
        answers = self._machine.within(spare, partial(self._resolve, words)) if spare > 0 else UNKNOWN
        return answers if isinstance(answers, list) else [UNKNOWN]

    def _resolve(self, words: tuple[Value, ...]) -> list[Value]:
        context = new_context(self._machine)
        answers: list[Value] = []
        for line in self._lines(context, words):
            with self._machine.perhaps():
                given = self._machine.seq(line.items) if isinstance(line, Seq) else UNKNOWN
                for result in alternatives(self._native.ask(self._group, "resolve_command", context, given)):
                    is_triple = isinstance(result, Seq) and len(result.items) == 3
                    answers += alternatives(result.items[1] if is_triple else UNKNOWN)
                    self.passes_stranger_on |= is_triple and _STRANGER in _words_in(result.items[2])
        return list({id(each): each for each in answers if each is not None}.values())

    def _lines(self, context: Instance, words: tuple[Value, ...]) -> list[Value]:
        """What the group's `parse_args` may make of these words."""
        if not self._rewrites:
            return [self._machine.seq(words)]
        assert isinstance(context.native, ClickContext)
        with self._machine.perhaps():
            self._native.ask(self._group, "parse_args", context, self._machine.seq(words))
        if isinstance(words[0], _Word) and any(UNKNOWN in _words_in(line) for line in context.native.parsed):
            words[0].is_transformed = True
        return context.native.parsed or [UNKNOWN]


def _words_in(line: Value) -> list[Value]:
    return possible_items(line) if isinstance(line, Seq) else [UNKNOWN]

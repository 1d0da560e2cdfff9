"""The state of one evaluation, and the operations that its parts offer one another."""

from __future__ import annotations

import ast
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple

from truedoc.commands.model import Command, Style
from truedoc.evaluation.values import (
    UNKNOWN,
    Argv,
    Bound,
    Call,
    Either,
    Instance,
    Map,
    Module,
    Seq,
    Value,
    Variables,
    either,
)
from truedoc.text import Location

MAX_STEPS = 400_000
_MAX_INCIDENTAL_CHARACTERS = 400_000
_SCOUTING_STEPS = 8_000
_SCOUTING_CHARACTERS = 100_000

Jump = Literal["next", "continue", "break", "return"]


class PathEnds(Exception):
    """The program exits, raises or has parsed its command line, so what follows on this path is of no interest."""


class OutOfSteps(Exception):
    """The evaluation has used up its budget."""


class StartOver(Exception):
    """A parser has come in sight, and what was passed over while scouting may bear on it."""


class Parse(NamedTuple):
    """A parser, as it stood when it was given the command line."""

    command: Command
    style: Style
    is_tolerant: bool = False
    """It hands back the words that it doesn't know."""


class Machine(ABC):
    def __init__(self, *, is_scouting: bool) -> None:
        self.is_scouting = is_scouting
        """No parser is in sight. Many scripts have none, so only a little is spent on what has no evident bearing."""
        self._has_passed_over = False
        self.branch = 0
        """Names the stretch of the program that runs as a whole or not at all. What surely runs is 0."""
        self.importing: Module | None = None
        self.steps_left = MAX_STEPS
        self.reading_left = _MAX_INCIDENTAL_CHARACTERS
        """How much more may be read of modules that have no evident bearing on the command line."""
        self.stack: list[ast.AST] = []
        self.entered: set[ast.AST] = set()
        """The functions that have been called so far."""
        self.detours = 0
        """How many of the open calls have no evident bearing on the command line."""
        self.parses: list[Parse] = []
        self.intercepted: set[str] = set()
        self.reads_argv = False
        self.doubt = ""
        """Why no parser of this program can be taken as whole."""
        self.literals: dict[int, tuple[Module, ast.Constant]] = {}
        """Where each string was written, by its identity, so that an option is located at its name."""
        self._branches = 0

    @abstractmethod
    def evaluate(self, node: ast.expr, scope: Variables) -> Value: ...

    @abstractmethod
    def execute(self, body: list[ast.stmt], scope: Variables) -> Jump: ...

    @abstractmethod
    def assign(self, target: ast.expr, value: Value, scope: Variables) -> None: ...

    @abstractmethod
    def call(self, callee: Value, call: Call) -> Value: ...

    @abstractmethod
    def attribute(self, owner: Value, name: str) -> Value: ...

    @abstractmethod
    def library(self, name: str) -> Callable[[Machine, Call], Value] | None:
        """What stands in for an external function or class."""

    @abstractmethod
    def initialiser(self, name: str) -> Callable[[Machine, Instance, Call], None] | None:
        """What stands in for the `__init__` of an external class that a program may subclass."""

    @abstractmethod
    def import_module(self, name: str, importer: Module, level: int = 0) -> Value: ...

    @abstractmethod
    def module_attribute(self, module: Module, name: str) -> Value: ...

    @abstractmethod
    def load_extenders(self, home: Module | None) -> None:
        """Evaluate the modules that may add to a parser which `home` made while it was imported."""

    def spend(self, steps: int = 1) -> None:
        self.steps_left -= steps
        if self.steps_left < 0:
            raise OutOfSteps

    def passes_over(self, characters: int = 0) -> bool:
        """Whether a scout leaves out a detour, or an incidental module of this size."""
        if not self.is_scouting:
            return False
        if characters:
            is_too_much = _MAX_INCIDENTAL_CHARACTERS - self.reading_left + characters > _SCOUTING_CHARACTERS
        else:
            is_too_much = MAX_STEPS - self.steps_left > _SCOUTING_STEPS
        self._has_passed_over |= is_too_much
        return is_too_much

    def sight_parser(self) -> None:
        if self._has_passed_over:
            raise StartOver
        self.is_scouting = False

    def new_branch(self) -> None:
        self._branches += 1
        self.branch = self._branches

    @contextmanager
    def perhaps(self) -> Iterator[None]:
        """For what may not happen at all. Where its path ends, the other paths go on."""
        outer = self.branch
        self.new_branch()
        try:
            yield
        except PathEnds:
            pass
        finally:
            self.branch = outer

    def seq(self, items: Iterable[Value], *sources: Seq | Map, is_tuple: bool = False) -> Seq:
        """A new collection, as certain as those that its items come from."""
        listed = list(items)
        self.spend(len(listed) // 4)
        is_exact, is_complete = all(each.is_exact for each in sources), all(each.is_complete for each in sources)
        return Seq(listed, self.branch, is_exact, is_complete, is_tuple)

    def store(self, names: dict[Value, Value], born: int, key: Value, value: Value) -> None:
        """Set an entry of something made in the branch `born`. From another branch, the old value may survive."""
        names[key] = value if born == self.branch or key not in names else either([names[key], value])

    def escape(self, values: Iterable[Value], reason: str) -> Value:
        """Unknown code gets hold of these values and may change them. What it returns is unknown."""
        pending, seen = list(values), set()
        while pending:
            value = pending.pop()
            if id(value) in seen:
                continue
            seen.add(id(value))
            self.spend()
            if isinstance(value, Seq):
                pending += value.items
                if not value.is_tuple:
                    value.blur()
            elif isinstance(value, Map):
                pending += value.entries.values()
                value.blur()
            elif isinstance(value, Either):
                pending += value.options
            elif isinstance(value, Bound):
                pending.append(value.receiver)
            elif isinstance(value, Instance):
                pending += value.native.escape(reason) if value.native else value.attributes.values()
            elif isinstance(value, Argv):
                self.reads_argv = True
        return UNKNOWN

    def locate(self, name: Value, call: Call) -> Location:
        module, node = self.literals.get(id(name), (call.module, call.node))
        return module.locate(node)

    def parsed(self, command: Command, style: Style, words: Value, *, is_tolerant: bool = False) -> None:
        """A parser is given `words`: None for the command line. Unless it tolerates others, that ends the path."""
        options = words.options if isinstance(words, Either) else (words,)
        if all(isinstance(each, Seq) and each.is_complete and _is_literal(each) for each in options):
            return
        if all(isinstance(each, Argv) and not each.is_whole for each in options):
            self.reads_argv = True
            return
        if not all(
            each is None or each == Argv(1) or (isinstance(each, Seq) and _is_literal(each)) for each in options
        ):
            command = command.opened("the program prepares the words that its parser sees")
        self.parses.append(Parse(command, style, is_tolerant))
        if not is_tolerant or (command.open_options and not command.commands):
            raise PathEnds
        # A second parser, for the words that are left, comes soon or not at all.
        self.reading_left = 0
        self.steps_left = min(self.steps_left, MAX_STEPS // 10)


def _is_literal(words: Seq) -> bool:
    return words.is_complete and all(isinstance(word, str) for word in words.items)

"""The evaluator as the stand-ins for command-line libraries see it: it collects the parsers that a program uses.

A parser that reaches unknown code is open from then on, so the result accepts at least what the real parser does.
"""

from __future__ import annotations

import ast
from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from truedoc.commands.model import Command, Style
from truedoc.commands.parsers.argv import REWRITTEN, Argv, Caveats
from truedoc.evaluation.evaluator import Evaluator
from truedoc.evaluation.machine import MAX_STEPS, Assignment, PathEnds
from truedoc.evaluation.values import UNKNOWN, Call, Frame, Map, Module, Seq, Value, alternatives, truth
from truedoc.syntax.python.trees import unparsed
from truedoc.text import Location

MAX_INCIDENTAL_CHARACTERS = 400_000
_STEPS_TO_SECOND_PARSER = MAX_STEPS // 10
_MAX_NAME_LENGTH = 63
_EXTENDING_METHODS = frozenset({"add_argument", "add_parser", "add_subparsers", "add_command", "add_typer"})
_HELP_KEYWORDS = ("help", "description", "epilog")


class Parse(NamedTuple):
    """A parser, as it stood when it was given the command line."""

    command: Command
    style: Style
    is_tolerant: bool = False
    """It hands back the words that it doesn't know."""


class ParserMachine(Evaluator):
    """Follows a program up to the moment that it parses its command line."""

    # Many programs do all their work inside one `try`.
    expects_try_to_succeed = True

    def __init__(self) -> None:
        super().__init__()
        self.parses: list[Parse] = []
        self.caveats = Caveats()
        self.importing: Module | None = None
        self.reading_left = MAX_INCIDENTAL_CHARACTERS
        """How much more may be read of modules that have no evident bearing on the command line."""
        self._literals: dict[int, tuple[Module, ast.Constant]] = {}
        """Where each string was written, by its identity, so that an option is located at its name."""

    @abstractmethod
    def load_extenders(self, home: Module | None) -> None:
        """Evaluate the modules that may add to a parser which `home` made while it was imported."""

    def locate(self, name: Value, call: Call) -> Location:
        """Where a name is written, or else the call that was given it."""
        module, node = self._literals.get(id(name), (call.module, call.node))
        return module.locate(node)

    def parsed(self, command: Command, style: Style, words: Value, *, is_tolerant: bool = False) -> None:
        """Records that a parser is given `words`, or the command line for None. A strict parser ends the path."""
        options = alternatives(words)
        if all(map(_is_literal, options)):
            return
        if all(isinstance(each, Argv) and not each.is_whole for each in options):
            self.caveats.reads_argv = True
            return
        if not all(each is None or each == Argv(self.caveats, start=1) or _is_literal(each) for each in options):
            command = command.opened("the program prepares the words that its parser sees")
        self.parses.append(Parse(command, style, is_tolerant))
        if not is_tolerant or (command.open_options and not command.commands):
            raise PathEnds
        # A second parser, for the words that are left, comes soon or not at all.
        self.reading_left = 0
        self.steps_left = min(self.steps_left, _STEPS_TO_SECOND_PARSER)

    def count_results(self) -> int:
        return len(self.parses)

    def external(self, name: str) -> Value:
        return Argv(self.caveats) if name == "sys.argv" else super().external(name)

    def set_external(self, name: str, value: Value) -> None:
        if name == "sys.argv":
            self.caveats.doubt = REWRITTEN
        else:
            super().set_external(name, value)

    def string_literal(self, text: str, node: ast.Constant, module: Module) -> str:
        # Python keeps one object for all equal strings of one character, so their identity says nothing.
        if 1 < len(text) <= _MAX_NAME_LENGTH:
            self._literals[id(text)] = (module, node)
        return text

    def keyword_value(self, keyword: ast.keyword, frame: Frame) -> Value:
        """A keyword's value. Of computed help only the literal parts are kept, which may say that it is deprecated."""
        if keyword.arg not in _HELP_KEYWORDS or isinstance(keyword.value, (ast.Constant, ast.Name, ast.Attribute)):
            return self.evaluate(keyword.value, frame)
        constants = [each.value for each in ast.walk(keyword.value) if isinstance(each, ast.Constant)]
        return " ".join(each for each in constants if isinstance(each, str)) or UNKNOWN

    def note_attribute(self, owner: Value, name: str) -> None:
        if name in _EXTENDING_METHODS and UNKNOWN in alternatives(owner):
            self.caveats.doubt = f"`{name}` is called on something that can't be followed"

    def note_assignment(self, node: Assignment, value: Value, frame: Frame) -> None:
        """Blurs an empty collection that an imported module keeps: it is likely a registry, which unread
        modules fill.
        """
        if isinstance(node, ast.AugAssign) or not self.importing or self.importing.is_main:
            return
        target = node.targets[0] if isinstance(node, ast.Assign) else node.target
        is_new = isinstance(node.value, (ast.List, ast.Dict, ast.Call))
        is_kept = isinstance(target, ast.Attribute) or frame.function is None
        if is_new and is_kept and isinstance(value, (Seq, Map)) and truth(value) is False:
            value.blur()

    @contextmanager
    def trying(self, node: ast.Try | ast.TryStar) -> Iterator[None]:
        parses = len(self.parses)
        try:
            yield
        finally:
            if len(self.parses) > parses and any(map(_survives_refusal, node.handlers)):
                self.caveats.doubt = "the program carries on where its parser refuses"


def _is_literal(words: Value) -> bool:
    return isinstance(words, Seq) and words.is_complete and all(isinstance(word, str) for word in words.items)


def _survives_refusal(handler: ast.ExceptHandler) -> bool:
    """Whether a handler catches a parser's error, as `except SystemExit: pass` does, and lets the program go on."""
    caught = unparsed(handler.type) if handler.type else ""
    last = handler.body[-1]
    gives_up = isinstance(last, (ast.Raise, ast.Return)) or "exit" in unparsed(last)
    return ("SystemExit" in caught or "ArgumentError" in caught) and not gives_up

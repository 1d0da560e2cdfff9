"""The evaluator as the stand-ins for command-line libraries see it: it collects the parsers that a program uses.

A parser that reaches unknown code is open from then on, so the result accepts at least what the real parser does.
"""

from __future__ import annotations

import ast
from abc import abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from truedoc.commands.model import Command, Option, Style
from truedoc.commands.parsers.argv import REWRITTEN, Argv, Caveats
from truedoc.commands.parsers.obstacles import NO_PARSER, Rank
from truedoc.commands.parsers.picks import Picks, is_picked
from truedoc.evaluation.certainties import truth
from truedoc.evaluation.evaluator import Evaluator
from truedoc.evaluation.joining import alternatives
from truedoc.evaluation.machine import MAX_STEPS, Assignment, Jump, OutOfSteps, PathEnds
from truedoc.evaluation.values import UNKNOWN, Call, Frame, Map, Module, Seq, Table, Value
from truedoc.queries.project import Project
from truedoc.syntax.python.trees import unparsed
from truedoc.text import Location

GIVEN_TO_PLUGINS = "plugins may add to it"
MAX_INCIDENTAL_CHARACTERS = 400_000
_STEPS_TO_SECOND_PARSER = MAX_STEPS // 10
_MAX_NAME_LENGTH = 63
_EXTENDING_METHODS = frozenset({"add_argument", "add_parser", "add_subparsers", "add_command", "add_typer"})
_HELP_KEYWORDS = ("help", "description", "epilog")


class Section(NamedTuple):
    """The options of a nested config."""

    options: tuple[Option, ...] = ()
    open_to: str | None = None
    """Why it may have others."""


Registries = dict[str, Section]
"""The options of each registry's choices, by its file and name. They are named as if it stood alone: `--type`."""


class Parse(NamedTuple):
    """A parser, as it stood when it was given the command line."""

    command: Command
    style: Style
    is_tolerant: bool = False
    """It hands back the words that it doesn't know."""
    is_aside: bool = False
    """It only gets lines with a word that the program picks out by hand."""


class ParserMachine(Evaluator):
    """Follows a program up to the moment that it parses its command line."""

    # Many programs do all their work inside one `try`.
    expects_try_to_succeed = True

    def __init__(self, project: Project, steps: int) -> None:
        super().__init__()
        self.project = project
        self.budget = self.steps_left = steps
        self.obstacle = Rank.NONE, NO_PARSER
        """The likeliest cause, should no parser be found."""
        self.parses: list[Parse] = []
        self.caveats = Caveats(self.here)
        self.importing: Module | None = None
        self.reading_left = MAX_INCIDENTAL_CHARACTERS
        """How much more may be read of modules that have no evident bearing on the command line."""
        self._frames: list[Frame] = []
        self._picks = Picks()
        self._literals: dict[int, tuple[Module, ast.Constant]] = {}
        """Where each string was written, by its identity, so that an option is located at its name."""

    @abstractmethod
    def load_extenders(self, home: Module | None) -> None:
        """Evaluate the modules that may add to a parser which `home` made while it was imported."""

    @abstractmethod
    def modules_beside(self, home: Module, word: str, pattern: str = "") -> list[Module]:
        """The modules of `home`'s package or folder whose text holds the word, and in which the pattern matches."""

    @abstractmethod
    def start_module(self, module: Module) -> None:
        """Evaluates a module as one that bears on the command line, and that the program may have imported."""

    @abstractmethod
    def load(self, path: str) -> Module:
        """The module in a file, after `start_module`."""

    @abstractmethod
    def why_open(self, table: Table) -> str | None:
        """Why a table may hold more than the code that was followed has put in it, where its users' text shows so."""

    @abstractmethod
    def is_filled_by_name(self, table: Table) -> bool:
        """Whether whatever is added to a table has its name written out in the project, rather than computed."""

    def registries(self) -> Registries:
        """What the project's packages register as the choices of their configs. All programs share one reading."""
        return {}

    def note_obstacle(self, rank: Rank, obstacle: str) -> None:
        """Keeps the obstacle with the highest rank.

        Among equals the first is kept. Only among unfollowed calls is it the last, since that is how a `main` ends.
        """
        if rank > self.obstacle[0] or rank == self.obstacle[0] == Rank.UNFOLLOWED_CALL:
            self.obstacle = rank, self.here(obstacle)

    def within(self, steps: int, work: Callable[[], Value]) -> Value:
        """The result of some work, or `UNKNOWN` where it takes more than so many steps. The run then goes on."""
        kept = max(self.steps_left - steps, 0)
        outer = self.branch
        self.steps_left -= kept
        try:
            return work()
        except OutOfSteps:
            if not kept:
                raise
            self.branch = outer
            return UNKNOWN
        finally:
            self.steps_left = kept + max(self.steps_left, 0)

    def locate(self, name: Value, call: Call) -> Location:
        """Where a name is written, or else the call that was given it."""
        module, node = self._literals.get(id(name), (call.module, call.node))
        return module.locate(node)

    def parsed(self, command: Command, style: Style, words: Value, *, is_tolerant: bool = False) -> None:
        """Records that a parser is given `words`, or the command line where that is None.

        Raises `PathEnds`, unless the parser leaves words over that another may get.
        """
        options = alternatives(words)
        if all(map(are_fixed_words, options)):
            return
        if all(isinstance(each, Argv) and not each.is_whole for each in options):
            self.caveats.note_reading()
            return
        # After `if argv[0] == "serve"`, the words that follow have their own parser, and such lines aren't matched.
        picks_by_hand = any(word[:1].isalpha() for word in self.caveats.intercepted)
        others = [each for each in options if not (picks_by_hand and isinstance(each, Argv) and each.start > 1)]
        is_direct = bool(others) and all(
            each in (None, Argv(self.caveats, 1)) or are_fixed_words(each) for each in others
        )
        if not is_direct:
            command = command.opened(self.here("the program prepares the words that its parser sees"))
        is_aside = not others or (not is_direct and self.is_on_a_picked_path())
        self.caveats.diverts |= is_aside or len(others) < len(options)
        self.parses.append(Parse(command, style, is_tolerant, is_aside))
        if not is_tolerant or (command.open_options and not command.commands):
            raise PathEnds
        # A second parser, for the words that are left, comes soon or not at all.
        self.reading_left = 0
        self.steps_left = min(self.steps_left, _STEPS_TO_SECOND_PARSER)

    def values_and_leftovers(self) -> Seq:
        """What `parse_known_args` and its kin return: the values, and the words that are left for another parser."""
        return self.seq([UNKNOWN, Argv(self.caveats, start=1)], is_tuple=True)

    def execute(self, body: list[ast.stmt], frame: Frame) -> Jump:
        self._frames.append(frame)
        try:
            return super().execute(body, frame)
        finally:
            self._frames.pop()

    def note_comparison(self, node: ast.Compare, values: list[Value]) -> None:
        self._picks.note(node, values)

    def assume(self, test: ast.expr, outcome: bool, frame: Frame) -> None:
        self._picks.assume(test, outcome, frame)

    def is_on_a_picked_path(self) -> bool:
        """Whether the code that is running is reached only if the line has a word that the program looks for."""
        return any(map(is_picked, self._frames))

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
        """Marks the lists and dicts that a module keeps.

        An empty one is likely a registry, which unread modules fill. So it may hold anything, unless it is the main
        module's.
        """
        if isinstance(node, ast.AugAssign) or not self.importing or not isinstance(value, (Seq, Map)):
            return
        target = node.targets[0] if isinstance(node, ast.Assign) else node.target
        name = getattr(target, "attr", None) or getattr(target, "id", None)
        is_new = isinstance(node.value, (ast.List, ast.Set, ast.Dict, ast.Call))
        is_kept = isinstance(target, ast.Attribute) or frame.function is None
        if not (name and is_new and is_kept and value.is_complete):
            return
        is_registry = truth(value) is False
        # What a metaclass does isn't followed.
        has_metaclass = is_registry and "metaclass=" in frame.module.text
        if is_registry and (has_metaclass or not self.importing.is_main):
            value.blur()
        value.table = value.table or Table(self.importing, name, is_registry)

    @contextmanager
    def trying(self, node: ast.Try | ast.TryStar) -> Iterator[None]:
        parses = len(self.parses)
        try:
            yield
        finally:
            if len(self.parses) > parses and any(map(_survives_refusal, node.handlers)):
                self.caveats.doubt = "the program carries on where its parser refuses"


def are_fixed_words(words: Value) -> bool:
    """Whether it is a list of literal strings, and so not the command line."""
    return isinstance(words, Seq) and words.is_complete and all(isinstance(word, str) for word in words.items)


def _survives_refusal(handler: ast.ExceptHandler) -> bool:
    """Whether a handler catches a parser's error, as `except SystemExit: pass` does, and lets the program go on."""
    caught = unparsed(handler.type) if handler.type else ""
    last = handler.body[-1]
    gives_up = isinstance(last, (ast.Raise, ast.Return)) or "exit" in unparsed(last)
    return ("SystemExit" in caught or "ArgumentError" in caught) and not gives_up

"""Runs the evaluator on one program: stands in for its libraries, and decides which calls are worth following."""

from __future__ import annotations

import ast
import posixpath
import re
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial

from truedoc.commands.parsers.argv import Argv, Word
from truedoc.commands.parsers.extenders import Extenders
from truedoc.commands.parsers.frameworks.draccus_sections import read_registries
from truedoc.commands.parsers.frameworks.libraries import CONSTANTS, HELPERS, INITIALISERS, STAND_INS, library_name
from truedoc.commands.parsers.machine import GIVEN_TO_PLUGINS, Registries
from truedoc.commands.parsers.module_texts import bearing_of
from truedoc.commands.parsers.obstacles import Rank
from truedoc.evaluation.joining import alternatives
from truedoc.evaluation.machine import MAX_STEPS, OutOfSteps, PathEnds
from truedoc.evaluation.objects import TOO_DEEP
from truedoc.evaluation.values import (
    ABSENT,
    SCALARS,
    UNKNOWN,
    Bound,
    Call,
    Either,
    External,
    Frame,
    Function,
    Instance,
    Module,
    Seq,
    Value,
    native_of,
)
from truedoc.queries.project import Project, stored_query
from truedoc.syntax.python.standard_names import STANDARD_MODULES
from truedoc.syntax.python.trees import called_name, dotted_name

_SCOUTING_STEPS = 8_000
_MAX_DETOURS = 3
_STANDARD_RUNNERS = ("subprocess.", "os.exec", "os.spawn", "getopt.", "unittest.")
_MOST_STEPS_ASIDE = 20_000
_DEEPEST_HAND_OVER = 2
"""A program hands over to another's `main` from within at most so many calls."""


def _holds_parser(value: Value) -> bool:
    """Whether an argument may be a parser, a command's function or the command line, or has a parser in it."""
    return any(
        isinstance(each, (Function, Argv))
        or (isinstance(each, Instance) and (each.native or any(map(_is_native, each.attributes.values()))))
        for each in alternatives(value)
    )


def _is_native(value: Value) -> bool:
    return native_of(value) is not None


def _holds_words(value: Value) -> bool:
    """Whether an argument is the command line, or a list with some of its words."""
    return any(
        isinstance(each, Argv) or (isinstance(each, Seq) and any(isinstance(item, Word) for item in each.items))
        for each in alternatives(value)
    )


def _guards_imports(statement: ast.If) -> bool:
    """Whether it only chooses among imports, as `if has_tills(): import tills` does.

    Its test is seldom known and costly to work out, so it isn't evaluated.
    """
    is_question = isinstance(statement.test, ast.Call) and not statement.test.args
    ways = (*statement.body, *statement.orelse)
    return is_question and all(isinstance(each, (ast.Import, ast.ImportFrom)) for each in ways)


def _line_of(module: Module, name: str) -> int:
    """The line at which a module defines or imports a name, or else its first."""
    found = re.search(rf"(?m)^(?:def |class |[ \t]*from .* )?{re.escape(name)}\b", module.text)
    return module.text.count("\n", 0, found.start()) + 1 if found else 1


class Interpreter(Extenders):
    def __init__(self, project: Project, path: str, steps: int, *, is_scouting: bool) -> None:
        super().__init__(project, path, steps, is_scouting=is_scouting)
        self._entered: set[ast.AST] = set()
        """The functions that have been called so far."""
        self._latest_callee: Value = UNKNOWN
        self._steps_aside = 0

    def run(self, name: str, function: str) -> None:
        """Start the file as `__main__`, or import it and call `function` as a console script does."""
        self._script_folder = None if name else posixpath.dirname(self._path)
        module = self._module(name, self._path)
        module.is_main = not function
        self._about_commands.add(module)
        self._start(module)
        target: Value = module
        for part in function.split(".") if function else ():
            target = self.attribute(target, part)
        if function and module.source:
            # The call stands where the module has the name, so that an obstacle in it has a place.
            line = _line_of(module, function.partition(".")[0])
            written = ast.Name(function, ast.Load(), lineno=line, col_offset=0)
            self.statement = module, ast.Expr(written, lineno=line, col_offset=0)
            self.call(target, Call([], {}, module, written))

    def attribute(self, owner: Value, name: str) -> Value:
        if name == "__click_params__" and isinstance(owner, Function):
            return owner.attributes.get(name, ABSENT)
        return super().attribute(owner, name)

    def external(self, name: str) -> Value:
        return CONSTANTS.get(name) or super().external(library_name(name))

    def stand_in(self, name: str) -> Callable[[Call], Value] | None:
        if name in STAND_INS:
            self._use_library()
        found = STAND_INS.get(name) or HELPERS.get(name)
        return partial(found, self) if found else super().stand_in(name)

    def initialiser(self, name: str) -> Callable[[Instance, Call], None] | None:
        if name not in INITIALISERS:
            return None
        self._use_library()
        return partial(INITIALISERS[name], self)

    def registries(self) -> Registries:
        return _registries(self.project) if self._path else {}

    def _use_library(self) -> None:
        self._sight_parser()
        self.note_obstacle(Rank.NEVER_PARSES, "it declares a parser, but no call that runs it was reached")

    def call_function(self, function: Function, call: Call) -> Value:
        """Follows a call, unless it leads too far from the command line.

        A detour is a call into a module that isn't about commands, with no parser among its arguments.
        """
        is_detour = function.frame.module not in self._about_commands and not any(map(_holds_parser, call.values))
        is_far_astray = is_detour and (self._detours >= _MAX_DETOURS or function.node in self.stack or self._must_save)
        if is_detour and self._is_preamble(function, call):
            return UNKNOWN
        if is_far_astray or self.is_too_deep(function):
            if not is_detour:
                self.note_obstacle(Rank.UNREAD, "its calls are nested too deeply to be followed")
            return self.escape(call.values, TOO_DEEP)
        # The first step aside is always taken: a thin `main` may lead to the parser.
        # A function that has led to no parser once will hardly do so the next time.
        is_unpromising = (is_detour and self._detours > 0) or function.node in self._entered
        if is_unpromising and self._is_scouting and self.budget - self.steps_left > _SCOUTING_STEPS:
            self._has_passed_over = True
            return self.escape(call.values, TOO_DEEP)
        self._entered.add(function.node)
        outer = self._detours
        if is_detour:
            self._detours += 1
        try:
            with self._incidentally() if is_detour else nullcontext():
                if self.is_on_a_picked_path():
                    return self._call_aside(function, call)
                return super().call_function(function, call)
        finally:
            self._detours = outer

    def _is_preamble(self, function: Function, call: Call) -> bool:
        """Whether it is a call such as `check_version("2.0")`, at the top of a script that makes its parser itself.

        Following it would load the project's library anew for each of its examples.
        """
        if self.stack or not self.statement or not isinstance(statement := self.statement[1], ast.Expr):
            return False
        is_alone = statement.value is call.node and statement.col_offset == 0
        if not is_alone or not all(isinstance(each, SCALARS) for each in call.values) or not call.values:
            return False
        return bearing_of(self.project, call.module.path).makes_parser and "argv" not in function.frame.module.text

    def holds(self, test: ast.expr, frame: Frame) -> bool | None:
        statement = self.statement[1] if self.statement else None
        if isinstance(statement, ast.If) and statement.test is test and _guards_imports(statement):
            return None
        return super().holds(test, frame)

    def _call_aside(self, function: Function, call: Call) -> Value:
        """Follows a call on a path that only a word picked out by hand leads to.

        Lines with such a word aren't matched, so all such calls together get only a few steps.
        """
        if self._steps_aside > _MOST_STEPS_ASIDE:
            self.caveats.diverts = True
            raise PathEnds
        spent, left = self._steps_aside, self.steps_left
        try:
            return super().call_function(function, call)
        finally:
            self._steps_aside = spent + left - self.steps_left

    def call(self, callee: Value, call: Call) -> Value:
        # With no arguments, it can only get the command line from `sys.argv`.
        if not call.args and len(self.stack) <= _DEEPEST_HAND_OVER:
            self._note_hand_over(callee, call)
        if not isinstance(callee, (Bound, Either)):
            self._latest_callee = callee
        return super().call(callee, call)

    def _note_hand_over(self, callee: Value, call: Call) -> None:
        """Notes as an obstacle a call that can't be followed, and may be another program's `main`."""
        options = alternatives(callee.function if isinstance(callee, Bound) else callee)
        if isinstance(callee, Function) and callee.unknown_decorator:
            self.note_obstacle(Rank.UNREAD, callee.unknown_decorator)
        elif self._is_whole_statement(call) or (isinstance(callee, Bound) and len(self.stack) == 1):
            for each in options:
                if each is UNKNOWN or _is_third_party(each):
                    self.note_obstacle(Rank.UNFOLLOWED_CALL, f"it calls {_unfollowed(each, call)}")

    def _is_whole_statement(self, call: Call) -> bool:
        """Whether the program does nothing with a call's result, unless it returns it or exits with it."""
        if self.statement is None or not (self.importing is None or self.importing.is_main):
            return False
        statement = self.statement[1]
        value = statement.value if isinstance(statement, (ast.Expr, ast.Return)) else getattr(statement, "exc", None)
        if isinstance(value, ast.Call) and value.args and "exit" in (dotted_name(value.func) or "").lower():
            value = value.args[0]
        return call.node is value

    def call_unknown(self, call: Call) -> Value:
        callee, self._latest_callee = self._latest_callee, UNKNOWN
        if any(_is_native(each) for value in call.values for each in alternatives(value)):
            written = call.node.func if isinstance(call.node, ast.Call) else None
            if isinstance(written, ast.Attribute) and getattr(written.value, "attr", None) == "hook":
                self.call_hook_implementations(written.attr, call)
                return self.escape(call.values, GIVEN_TO_PLUGINS)
            self.note_obstacle(Rank.PARSER_PASSED_ON, f"its parser is passed to {_unfollowed(callee, call)}")
        elif any(map(_holds_words, call.values)) and _may_take_over(callee):
            self.note_obstacle(Rank.WORDS_PASSED_ON, f"its arguments are passed to {_unfollowed(callee, call)}")
            self.caveats.diverts |= self.is_on_a_picked_path()
        if _is_third_party(callee):
            return self.escape(call.values, f"it is passed to {_unfollowed(callee, call)}")
        return super().call_unknown(call)


@stored_query
def _registries(project: Project) -> Registries:
    try:
        return read_registries(Interpreter(project, "", MAX_STEPS, is_scouting=False))
    except (OutOfSteps, PathEnds, RecursionError):
        return {}


def _is_third_party(callee: Value) -> bool:
    return isinstance(callee, External) and callee.name.partition(".")[0] not in STANDARD_MODULES


def _may_take_over(callee: Value) -> bool:
    """Whether a function that is given the command line may parse it, or start a program that does."""
    return not isinstance(callee, External) or _is_third_party(callee) or callee.name.startswith(_STANDARD_RUNNERS)


def _unfollowed(callee: Value, call: Call) -> str:
    """The words for a callee whose source isn't read, to end a sentence such as "it calls ..."."""
    if _is_third_party(callee):
        return f"`{callee.name}`, which is outside the repository"
    name = called_name(call.node) or call.name
    return f"`{name}`, which can't be followed" if name else "a function that can't be followed"

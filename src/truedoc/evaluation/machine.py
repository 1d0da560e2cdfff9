"""The state of one evaluation, the operations that its parts offer one another, and the hooks of a client."""

from __future__ import annotations

import ast
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import ClassVar, Literal

from truedoc.evaluation.emulated import Emulated
from truedoc.evaluation.joining import either
from truedoc.evaluation.values import (
    ABSENT,
    SURELY,
    UNKNOWN,
    Bound,
    Call,
    Class,
    Either,
    External,
    Frame,
    Function,
    Instance,
    Lazy,
    Map,
    Module,
    Seq,
    Table,
    Value,
    common_table,
    force,
)
from truedoc.text.obstacles import placed

MAX_STEPS = 400_000
_MAX_CALL_DEPTH = 24
_MAX_RECURSION = 6
_ITEMS_PER_STEP = 4
_CHARACTERS_PER_STEP = 256

Jump = Literal["next", "continue", "break", "return"]
Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
Assignment = ast.Assign | ast.AnnAssign | ast.AugAssign


class PathEnds(Exception):
    """The code exits or raises, or the client has no interest in what follows on this path."""


class OutOfSteps(Exception):
    """The evaluation has used up its budget. Its argument is the machine's `statement` at that moment."""


class Machine(ABC):
    """What every part of the evaluator is given. `Evaluator` supplies the abstract methods."""

    max_text: ClassVar[int] = 2_000
    """A computed string that is longer than this is `UNKNOWN`."""
    expects_try_to_succeed: ClassVar[bool] = False
    """Whether what the body of a `try` adds to a collection is taken to be there for sure."""

    def __init__(self) -> None:
        self.branch = SURELY
        """A number for the stretch of code that is running, which runs as a whole or not at all.

        Each way after an unknown condition gets a new number. A change is certain only if it is made in the same
        branch as the thing that it changes.
        """
        self.steps_left = MAX_STEPS
        self.stack: list[ast.AST] = []
        """The functions whose calls are open."""
        self.open_calls: list[tuple[object, ...]] = []
        """The same functions, each with the identities of its arguments."""
        self.statement: tuple[Module, ast.stmt] | None = None
        """The innermost one that is being executed."""
        self._branches = 0

    # The parts of the evaluator call one another through these, as they can't all import one another.

    @abstractmethod
    def evaluate(self, node: ast.expr, frame: Frame) -> Value: ...

    @abstractmethod
    def holds(self, test: ast.expr, frame: Frame) -> bool | None: ...

    @abstractmethod
    def execute(self, body: list[ast.stmt], frame: Frame) -> Jump: ...

    @abstractmethod
    def assign(self, target: ast.expr, value: Value, frame: Frame) -> None: ...

    @abstractmethod
    def call(self, callee: Value, call: Call) -> Value: ...

    @abstractmethod
    def call_function(self, function: Function, call: Call) -> Value: ...

    @abstractmethod
    def attribute(self, owner: Value, name: str) -> Value: ...

    # Hooks for what lies outside the code.

    @abstractmethod
    def stand_in(self, name: str) -> Callable[[Call], Value] | None:
        """What stands in for the external function or class with this dotted name."""

    def initialiser(self, name: str) -> Callable[[Instance, Call], None] | None:
        """What stands in for the `__init__` of an external class that the code may subclass."""
        return None

    def external(self, name: str) -> Value:
        """The value of a dotted name in code that isn't read, such as `os.sep`."""
        return False if name == "typing.TYPE_CHECKING" else External(name)

    def set_external(self, name: str, value: Value) -> None:
        """The code assigns to a dotted name in code that isn't read."""
        self.lose(value)

    def call_unknown(self, call: Call) -> Value:
        """The code calls something that has neither source nor a stand-in."""
        return self.escape(call.values, f"it is passed to `{call.name or 'a function'}`, which can't be followed")

    def import_module(self, name: str, importer: Module, level: int = 0) -> Value:
        """What an import gives. Unless a client finds their files, modules aren't read."""
        return UNKNOWN if level else External(name)

    def module_attribute(self, module: Module, name: str) -> Value:
        return force(module.names.get(name, ABSENT))

    def load_whole(self, module: Module) -> bool:
        """Evaluates a module whose names the code lists. Whether its `names` are then all that it has."""
        return False

    def list_modules(self, package: Module) -> list[tuple[str, bool]]:
        """The name of each module in a package, and whether that is a package too."""
        return []

    def load_subclasses(self, cls: Class) -> bool:
        """Evaluates the definitions that may extend a class. Whether its `subclasses` are then all that it has."""
        return False

    def load_entries(self, table: Table) -> None:
        """The code is about to read a registry. Evaluates the definitions that may add to it."""
        return

    # Hooks for watching the code, or sparing some of it.

    def string_literal(self, text: str, node: ast.Constant, module: Module) -> str:
        """The value of a literal. A client may remember where it stands."""
        return text

    def keyword_value(self, keyword: ast.keyword, frame: Frame) -> Value:
        return self.evaluate(keyword.value, frame)

    def definition(self, node: Definition, frame: Frame, define: Callable[[], Value]) -> Value:
        """The value of a `def` or `class`. `define` works it out, decorators and all."""
        return define()

    def note_attribute(self, owner: Value, name: str) -> None:
        """The code spells out `owner.name`."""
        return

    def note_comparison(self, node: ast.Compare, values: list[Value]) -> None:
        return

    def assume(self, test: ast.expr, outcome: bool, frame: Frame) -> None:
        """The test of an `if` isn't known, and the way for this outcome is about to be taken."""
        return

    def note_assignment(self, node: Assignment, value: Value, frame: Frame) -> None:
        """A hook that is called before a statement gives its targets this value."""
        return

    def note_binding(self, name: str, names: dict[str, Value]) -> None:
        """A hook that is called when a statement binds a name in the namespace `names`."""
        return

    @contextmanager
    def trying(self, node: ast.Try | ast.TryStar) -> Iterator[None]:
        """Surrounds the body and the handlers of a `try`."""
        yield

    def count_results(self) -> int:
        """How many results the client has reached, such as parsers that were run.

        A `try` whose body ends its path after reaching one doesn't go on in its handlers.
        """
        return 0

    # The state.

    def here(self, obstacle: str) -> str:
        """The reason, followed by the file and line of the statement that is being executed."""
        return placed(obstacle, self.statement[0].path, self.statement[1].lineno) if self.statement else obstacle

    def spend(self, steps: int = 1) -> None:
        """Takes steps from the budget, and raises `OutOfSteps` once that is used up."""
        self.steps_left -= steps
        if self.steps_left < 0:
            raise OutOfSteps(self.statement)

    def spend_on_items(self, count: int) -> None:
        self.spend(count // _ITEMS_PER_STEP)

    def spend_on_text(self, length: int) -> None:
        self.spend(length // _CHARACTERS_PER_STEP)

    def is_too_deep(self, function: Function) -> bool:
        return len(self.stack) >= _MAX_CALL_DEPTH or self.stack.count(function.node) > _MAX_RECURSION

    def new_branch(self) -> None:
        self._branches += 1
        self.branch = self._branches

    @contextmanager
    def perhaps(self) -> Iterator[None]:
        """Runs the body as something that may not happen at all. Where its path ends, the other paths go on."""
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
        self.spend_on_items(len(listed))
        if not sources:
            return Seq(listed, self.branch, is_tuple=is_tuple)
        is_exact, is_complete = all(each.is_exact for each in sources), all(each.is_complete for each in sources)
        return Seq(listed, self.branch, is_exact, is_complete, is_tuple, common_table(sources))

    def store(self, names: dict[Value, Value], born: int, key: Value, value: Value) -> None:
        """Sets an entry of something that was made in the branch `born`.

        From any other branch the assignment may not happen, so the entry may then have either value.
        """
        names[key] = value if born == self.branch or key not in names else either([names[key], value])

    def lose(self, *values: Value) -> Value:
        """As `escape`, for values that are stored where the evaluator can't see what becomes of them."""
        return self.escape(values, "it is stored where it can't be followed")

    def escape(self, values: Iterable[Value], reason: str) -> Value:
        """Hands these values to unknown code, which may change them, and returns its unknown result."""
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
                value.is_open = True
                pending += value.native.escape(self.here(reason)) if value.native else value.attributes.values()
            elif isinstance(value, (Function, Class)):
                value.is_open = True
            elif isinstance(value, Lazy):
                pending.append(value.value)
            elif isinstance(value, Emulated):
                value.escape()
        return UNKNOWN

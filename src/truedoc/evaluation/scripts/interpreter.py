"""Runs the evaluator on one settings script. Its imports aren't read, and its environment is unknown."""

from __future__ import annotations

import ast
import posixpath
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from truedoc.evaluation.emulated import Emulated
from truedoc.evaluation.evaluator import Evaluator
from truedoc.evaluation.joining import alternatives
from truedoc.evaluation.machine import Assignment, Definition, OutOfSteps, PathEnds
from truedoc.evaluation.objects import TOO_DEEP
from truedoc.evaluation.scripts.export import Exporter
from truedoc.evaluation.scripts.files import CONSTANTS, Files
from truedoc.evaluation.standard import harmless
from truedoc.evaluation.values import SURELY, UNKNOWN, Call, Frame, Function, Map, Module, Seq, Value, force
from truedoc.queries.project import Project
from truedoc.syntax.python.trees import node_location
from truedoc.syntax.values import ROOT, Written
from truedoc.text import Location, Source

_NAMESPACE_FUNCTIONS = ("builtins.globals", "builtins.locals", "builtins.vars")
_READING_METHODS = ("copy", "get", "items", "keys", "values")
_LEAVE_ARGUMENTS_ALONE = frozenset({"builtins.filter", "json.dumps", "os.environ.get", "os.getenv", "pprint.pprint"})


class _Namespace(Emulated):
    """What `globals()` returns."""

    may_have_changed = False

    def attribute(self, name: str) -> Value:
        self.may_have_changed |= name not in _READING_METHODS
        return UNKNOWN

    def note_change(self, key: Value) -> None:
        self.may_have_changed = True

    def escape(self) -> None:
        self.may_have_changed = True


class _Assigned(NamedTuple):
    value: Value
    written: ast.expr


class ScriptInterpreter(Evaluator):
    # Scripts read whole files, such as their requirements.
    max_text = 1_000_000

    def __init__(self, project: Project, source: Source) -> None:
        super().__init__()
        self.uncertain: set[str] = set()
        """The variables that were last bound on some paths and not on others."""
        self.setup_keywords: dict[Any, Any] | None = None
        self._source = source
        self._module = Module("__main__", source.path, source)
        self._module.names |= {"__file__": f"{ROOT}/{source.path}", "__name__": "__main__"}
        self._files = Files(self, project, posixpath.dirname(source.path))
        self._namespace = _Namespace()
        self._assigned: dict[str, list[_Assigned]] = {}
        self._is_cut_short = False

    def run(self, tree: ast.Module) -> None:
        frame = Frame(self._module.names, self._module)
        try:
            for statement in tree.body:
                # A script is taken to work. Where it seems sure to fail, something has been misjudged.
                with suppress(PathEnds):
                    self.execute([statement], frame)
            self._module.names |= {name: force(value) for name, value in self._module.names.items()}
        except (OutOfSteps, RecursionError):
            self._is_cut_short = True
            self.uncertain.update(self._module.names)

    @property
    def is_open(self) -> bool:
        return self._is_cut_short or self._namespace.may_have_changed or bool(self._module.starred)

    def variables(self) -> tuple[dict[str, Any], dict[str, Location]]:
        """The plain value of each variable, and where it is written."""
        exporter, values, locations = Exporter(), {}, {}
        for name, value in self._module.names.items():
            if assigned := self._assignment_of(name, value):
                locations[name] = node_location(self._source, assigned.written)
                # The options of a collection are merged. Of anything else, one option stands for all.
                is_collection = any(isinstance(each, (Seq, Map)) for each in alternatives(value))
                if name in self.uncertain and not is_collection and _first(assigned.value) is _first(value):
                    value = assigned.value
            if not (isinstance(value, Function) and isinstance(value.node, ast.FunctionDef)):
                values[name] = exporter.export(value)
        return values, locations

    def _assignment_of(self, name: str, value: Value) -> _Assigned | None:
        """The assignment that gave a variable its first option, or else its latest one.

        The first option is the one from the body of an `if` or a `try`, rather than from its `else` or a handler.
        """
        latest_first = self._assigned.get(name, [])[::-1]
        fitting = [each for each in latest_first if _first(each.value) is _first(value)]
        return next(iter(fitting or latest_first), None)

    def external(self, name: str) -> Value:
        return CONSTANTS.get(name) or super().external(name)

    def stand_in(self, name: str) -> Callable[[Call], Value] | None:
        if name in _NAMESPACE_FUNCTIONS:
            return lambda call: self.call_unknown(call) if call.args else self._namespace
        if name in _LEAVE_ARGUMENTS_ALONE:
            return partial(harmless, self)
        return self._files.stand_ins.get(name) or super().stand_in(name)

    def call_unknown(self, call: Call) -> Value:
        # It goes by its name, as many libraries wrap that of setuptools.
        if call.name == "setup":
            exporter = Exporter()
            self.setup_keywords = exporter.keywords(call)
            self.spend(exporter.items_seen)
            return UNKNOWN
        if call.name == "exec" and len(call.args) == 1:
            self._namespace.escape()
        return super().call_unknown(call)

    def call_function(self, function: Function, call: Call) -> Value:
        # Recursion over unknown data never finds its end, and would use up the steps that the rest of the script needs.
        if function.node in self.stack and any(UNKNOWN in alternatives(each) for each in call.values):
            return self.escape(call.values, TOO_DEEP)
        # The script goes on after a function that seems sure to fail, as it does after such a statement.
        with suppress(PathEnds):
            return super().call_function(function, call)
        return UNKNOWN

    def definition(self, node: Definition, frame: Frame, define: Callable[[], Value]) -> Value:
        """The value of a `def` or `class`.

        Classes and decorated functions serve a tool that isn't read, so stay unknown.
        """
        return UNKNOWN if isinstance(node, ast.ClassDef) or node.decorator_list else define()

    def string_literal(self, text: str, node: ast.Constant, module: Module) -> str:
        return Written.at(text, node_location(self._source, node))

    def note_assignment(self, node: Assignment, value: Value, frame: Frame) -> None:
        if frame.names is not self._module.names or node.value is None:
            return
        for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
            if isinstance(target, ast.Name):
                history = self._assigned.setdefault(target.id, [])
                is_extended = isinstance(node, ast.AugAssign) and history
                history.append(_Assigned(value, history[-1].written if is_extended else node.value))

    def note_binding(self, name: str, names: dict[str, Value]) -> None:
        if names is not self._module.names:
            return
        if self.branch == SURELY:
            self.uncertain.discard(name)
        else:
            self.uncertain.add(name)


def _first(value: Value) -> Value:
    return alternatives(value)[0]

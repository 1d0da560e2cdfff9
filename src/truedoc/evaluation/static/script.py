"""Follows the statements of a settings script, such as `conf.py` or `setup.py`, without running it."""

from __future__ import annotations

import ast
from typing import Any

from truedoc.evaluation.static.expressions import Expressions, external
from truedoc.queries.project import Project
from truedoc.syntax.python.trees import parse_text
from truedoc.syntax.values import COMPUTED
from truedoc.text import Location, Source

_MAX_CALL_DEPTH = 6
_MAX_STATEMENTS = 50_000


class _Jump(Exception):
    """A `return`, `break` or `continue` that is sure to run."""

    def __init__(self, node: ast.stmt, value: Any = None) -> None:
        self.node = node
        self.value = value


class Script(Expressions):
    """The names that a script binds. What a branch may or may not add to a list is kept, beside `COMPUTED`."""

    def __init__(self, project: Project, source: Source, tree: ast.Module) -> None:
        super().__init__(project, source)
        self.tree = tree
        self.locations: dict[str, Location] = {}
        self.uncertain: set[str] = set()
        """Names whose value in `names` is only one of those possible."""
        self.is_open = False
        """It binds names out of sight, with `import *`, `exec` or `globals()`."""
        self.calls: dict[str, dict[Any, Any]] = {}
        """The keyword arguments of each call statement, by the function's last name."""
        self._doubt = 0
        self._depth = 0
        self._statements = 0
        try:
            self._run(tree.body)
        except (_Jump, RecursionError):
            self.is_open = True

    def call_local(self, function: ast.FunctionDef, arguments: list[Any], keywords: dict[Any, Any]) -> Any:
        if self._depth >= _MAX_CALL_DEPTH or function.decorator_list:
            return COMPUTED
        saved = self.names, self.locations, self.uncertain, self._doubt
        self.names, self.locations, self.uncertain = dict(self.names), {}, set(self.uncertain)
        signature = function.args
        parameters = [parameter.arg for parameter in signature.posonlyargs + signature.args]
        self.names |= dict.fromkeys(parameters + [parameter.arg for parameter in signature.kwonlyargs], COMPUTED)
        self.names |= zip(reversed(parameters), map(self.value, reversed(signature.defaults)), strict=False)
        self.names |= dict(zip(parameters, arguments, strict=False)) | keywords
        if signature.vararg:
            self.names[signature.vararg.arg] = arguments[len(parameters) :]
        self._depth += 1
        try:
            self._run(function.body)
        except _Jump as jump:
            return jump.value if self._doubt == saved[3] else COMPUTED
        finally:
            self._depth -= 1
            self.names, self.locations, self.uncertain, self._doubt = saved
        return COMPUTED

    def _run(self, body: list[ast.stmt]) -> None:
        for statement in body:
            self._statements += 1
            if self._statements > _MAX_STATEMENTS:
                self.is_open = True
                return
            self._statement(statement)

    def _run_perhaps(self, body: list[ast.stmt]) -> None:
        self._doubt += 1
        try:
            self._run(body)
        except _Jump:
            return  # What follows is now in doubt too.
        self._doubt -= 1

    def _statement(self, node: ast.stmt) -> None:
        match node:
            case ast.Assign():
                value = self.value(node.value)
                for target in node.targets:
                    self._assign(target, value, node.value)
            case ast.AnnAssign(value=ast.expr() as written):
                self._assign(node.target, self.value(written), written)
            case ast.AugAssign():
                value = self.combine(self.value(node.target), node.op, self.value(node.value))
                self._assign(node.target, value, node.value, extends=True)
            case ast.Expr(value=ast.Call() as call):
                self._effect(call)
            case ast.Import():
                for alias in node.names:
                    module = alias.name if alias.asname else alias.name.partition(".")[0]
                    self.names[alias.asname or module] = external(module)
            case ast.ImportFrom():
                for alias in node.names:
                    self.is_open |= alias.name == "*"
                    self.names[alias.asname or alias.name] = external(f"{node.module}.{alias.name}")
            case ast.FunctionDef():
                self.names[node.name] = node
            case ast.Return():
                raise _Jump(node, node.value and self.value(node.value))
            case ast.Break() | ast.Continue():
                raise _Jump(node)
            case _:
                self._compound(node)

    def _compound(self, node: ast.stmt) -> None:
        match node:
            case ast.If():
                if (truth := self.truth(node.test)) is None:
                    self._run_perhaps(node.orelse)
                    self._run_perhaps(node.body)
                else:
                    self._run(node.body if truth else node.orelse)
            case ast.With():
                for item in node.items:
                    if item.optional_vars:
                        self.bind(item.optional_vars, self.value(item.context_expr))
                self._run(node.body)
            case ast.Try():
                for body in (*(handler.body for handler in node.handlers), node.body + node.orelse):
                    self._run_perhaps(body)
                self._run(node.finalbody)
            case ast.For():
                self._loop(node)
            case ast.While():
                self._run_perhaps(node.body)
            case ast.Match():
                for case in node.cases:
                    self._run_perhaps(case.body)

    def _loop(self, node: ast.For) -> None:
        for item in self.items(self.value(node.iter))[:_MAX_STATEMENTS]:
            self.bind(node.target, item)
            try:
                (self._run_perhaps if item is COMPUTED else self._run)(node.body)
            except _Jump as jump:
                if isinstance(jump.node, ast.Return):
                    raise
                if isinstance(jump.node, ast.Break):
                    return

    def _assign(self, target: ast.expr, value: Any, written: ast.expr, *, extends: bool = False) -> None:
        if isinstance(target, ast.Subscript):
            owner, key = self.value(target.value), self.value(target.slice)
            if isinstance(owner, dict):
                owner[key if isinstance(key, str) else COMPUTED] = value
                if self._doubt:
                    owner[COMPUTED] = COMPUTED
            elif isinstance(owner, list):
                owner.append(COMPUTED)
            self.is_open |= _is_namespace(target.value)
            return
        if isinstance(target, ast.Name):
            before = self.names.get(target.id)
            if self._doubt and isinstance(value, list):
                kept = before if isinstance(before, list) and not extends else []
                value = [*kept, *value, COMPUTED]
            if self._doubt:
                self.uncertain.add(target.id)
            elif not extends:
                self.uncertain.discard(target.id)
            if not extends or target.id not in self.locations:
                self.locations[target.id] = self.location(written)
        self.bind(target, value)

    def _value(self, node: ast.expr) -> Any:
        value = super()._value(node)
        is_doubtful = isinstance(node, ast.Name) and node.id in self.uncertain and not isinstance(value, (list, dict))
        return COMPUTED if is_doubtful and not self._depth else value

    def _effect(self, call: ast.Call) -> None:
        function = call.func
        name = function.attr if isinstance(function, ast.Attribute) else getattr(function, "id", "")
        self.is_open |= name == "exec" and len(call.args) == 1
        self.calls[name] = self.keywords(call)
        arguments = [self.value(argument) for argument in call.args]
        owner = self.value(function.value) if isinstance(function, ast.Attribute) else None
        self.is_open |= isinstance(function, ast.Attribute) and _is_namespace(function.value)
        if isinstance(owner, (list, dict)):
            _mutate(owner, name, arguments, self.calls[name], is_sure=not self._doubt)
        elif isinstance(local := self.names.get(name), ast.FunctionDef):
            self.call_local(local, arguments, self.calls[name])
        elif name != "print":
            self.is_open |= any(map(_is_namespace, call.args))
            for argument in arguments:
                _mutate(argument, "", [], {}, is_sure=False)


def _is_namespace(node: ast.expr) -> bool:
    return isinstance(node, ast.Call) and getattr(node.func, "id", "") in {"globals", "locals", "vars"}


def _mutate(owner: Any, method: str, arguments: list[Any], keywords: dict[Any, Any], *, is_sure: bool) -> None:
    last = arguments[-1] if arguments else {}
    if isinstance(owner, list):
        if method in {"append", "insert", "add"}:
            owner.append(last)
        elif method in {"extend", "update"} and isinstance(last, (list, tuple)) and len(last) < _MAX_STATEMENTS:
            owner.extend(last)
        elif method == "remove" and is_sure and isinstance(last, str) and last in owner:
            owner.remove(last)
        elif method != "sort":
            is_sure = False
        if not is_sure:
            owner.append(COMPUTED)
    elif isinstance(owner, dict):
        if method == "update" and isinstance(last, dict):
            owner.update(last | keywords)
        if not is_sure or method != "update" or not isinstance(last, dict):
            owner[COMPUTED] = COMPUTED


def evaluate_script(project: Project, path: str) -> Script | None:
    """None where the file is missing or doesn't parse."""
    source = project.source(path)
    if source is None:
        return None
    tree = parse_text(source.text)
    return None if tree is None else Script(project, source, tree)

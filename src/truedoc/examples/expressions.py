"""Finds the values of an example's expressions, and records the names and calls in them."""

from __future__ import annotations

import ast

from truedoc.evidence.lookup import Found
from truedoc.examples.calls import record_call
from truedoc.examples.guesses import Guess
from truedoc.examples.inventory import bound_names
from truedoc.examples.members import follow_attribute
from truedoc.examples.names import Names, Role
from truedoc.examples.overloads import result_of_overload
from truedoc.examples.page_classes import page_member
from truedoc.examples.scope import Scope
from truedoc.examples.values import (
    UNKNOWN,
    PageClass,
    PageFunction,
    PageInstance,
    PageMethod,
    Pending,
    Super,
    Typed,
    as_symbol,
)
from truedoc.python.inference import awaited, call_result, iterated, member
from truedoc.python.symbols import (
    UNTYPED,
    External,
    Instance,
    Opaque,
    PyFunction,
    Wrapped,
    library_name,
)

DEEPEST = 60


class Evaluator(Names):
    def evaluate(self, node: ast.expr, role: Role = "value") -> Typed:
        if self.depth > DEEPEST or isinstance(node, ast.Constant):
            return UNKNOWN
        self.depth += 1
        typed = self._evaluate(node, role)
        self.depth -= 1
        return typed

    def _evaluate(self, node: ast.expr, role: Role) -> Typed:
        match node:
            case ast.Name():
                return self.look_up(node, role)
            case ast.Attribute():
                return follow_attribute(self, node, self.evaluate(node.value, "owner"))
            case ast.Call():
                return self._call(node)
            case ast.Await():
                value, guess = self.evaluate(node.value)
                if isinstance(value, Pending):
                    return Typed(value.result, guess)
                return Typed(awaited(self.project, as_symbol(value) or UNTYPED), guess)
            case ast.NamedExpr():
                typed = self.evaluate(node.value)
                inner, self.scope = self.scope, next(each for each in self.scope.chain() if each.kind != "expression")
                self.bind(node.target.id, typed, self.text(node.target))
                self.scope = inner
                return typed
            case ast.Subscript():
                return self._subscript(node)
            case ast.IfExp():
                self.evaluate(node.test)
                either, other = self.evaluate(node.body), self.evaluate(node.orelse)
                return either if either == other else UNKNOWN
            case ast.Lambda():
                names = frozenset(each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg))
                self.scope = Scope("expression", outer := self.scope, names)
                self.evaluate(node.body)
                self.scope = outer
            case ast.ListComp() | ast.SetComp() | ast.GeneratorExp():
                self._comprehension(node.generators, [node.elt])
            case ast.DictComp():
                self._comprehension(node.generators, [node.key, node.value])
            case _:
                for child in ast.iter_child_nodes(node):
                    if isinstance(child, ast.expr):
                        self.evaluate(child)
        return UNKNOWN

    def _comprehension(self, loops: list[ast.comprehension], results: list[ast.expr]) -> None:
        outer = self.scope
        inner = Scope("expression", outer, frozenset(bound_names(each.target for each in loops)))
        for loop in loops:
            item = self.item_of(self.evaluate(loop.iter), is_async=bool(loop.is_async))
            self.scope = inner
            if isinstance(loop.target, ast.Name):
                self.bind(loop.target.id, item, self.text(loop.target))
            for condition in loop.ifs:
                self.evaluate(condition)
        for result in results:
            self.evaluate(result)
        self.scope = outer

    def item_of(self, typed: Typed, *, is_async: bool) -> Typed:
        return Typed(iterated(self.project, as_symbol(typed.value) or UNTYPED, is_async=is_async), typed.guess)

    def _subscript(self, node: ast.Subscript) -> Typed:
        value, guess = self.evaluate(node.value, "owner")
        self.evaluate(node.slice)
        if isinstance(value, Wrapped) and value.kind == "iterable":
            is_index = isinstance(node.slice, (ast.Constant, ast.UnaryOp))
            return Typed(value.inner, guess) if is_index else UNKNOWN
        if isinstance(value, Instance) and not isinstance(node.slice, ast.Slice):
            method = member(self.project, value, "__getitem__")
            return Typed(call_result(self.project, method.value), guess) if isinstance(method, Found) else UNKNOWN
        return Typed(value) if value == External("typing.Generic") else UNKNOWN

    def _call(self, node: ast.Call) -> Typed:
        callee, guess = self.evaluate(node.func, "callee")
        values = {value: self.evaluate(value) for value in (*node.args, *(each.value for each in node.keywords))}
        if isinstance(callee, External):
            return self._library_call(node, callee)
        if isinstance(callee, PageInstance) and isinstance(
            call := page_member(self.project, callee, "__call__"), Found
        ):
            callee = call.value
        symbol = as_symbol(callee)
        arguments, shape = record_call(self, node, Typed(callee, guess), values)
        if isinstance(callee, PyFunction) and (result := result_of_overload(self.project, callee, arguments, shape)):
            return Typed(result, guess)
        if symbol:
            return Typed(callee if isinstance(callee, Opaque) else call_result(self.project, symbol), guess)
        function = callee.function if isinstance(callee, PageMethod) else callee
        if isinstance(function, PageFunction):
            is_async = isinstance(function.node, ast.AsyncFunctionDef)
            return Typed(Pending(function.returns) if is_async else function.returns, guess)
        return Typed(PageInstance(callee), guess) if isinstance(callee, PageClass) else UNKNOWN

    def _library_call(self, node: ast.Call, callee: External) -> Typed:
        name = library_name(callee)
        if name == "builtins.super" and not node.args and (method := self.scope.method()) and method.cls:
            is_on_instance = "self" in method.names
            guess = None if method.cls.bases else Guess("it may be a mixin")
            return Typed(Super(method.cls), guess) if is_on_instance else UNKNOWN
        if name in ("builtins.isinstance", "builtins.issubclass", "builtins.setattr", "builtins.type") and node.args:
            self.widen(node.args[0])
        return Typed(Opaque(f"`{callee.name.partition('.')[0]}` is not one of the project's packages"))

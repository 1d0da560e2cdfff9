"""Puts the parts of the evaluator together."""

from __future__ import annotations

import ast
from collections.abc import Callable
from functools import partial

from truedoc.evaluation import binding, expressions, objects, signatures, standard, statements
from truedoc.evaluation.machine import Jump, Machine
from truedoc.evaluation.values import Call, Frame, Function, Value


class Evaluator(Machine):
    """Knows the language and its commonest functions. It reads no file, and knows no other library."""

    def evaluate(self, node: ast.expr, frame: Frame) -> Value:
        return expressions.evaluate(self, node, frame)

    def holds(self, test: ast.expr, frame: Frame) -> bool | None:
        return expressions.holds(self, test, frame)

    def execute(self, body: list[ast.stmt], frame: Frame) -> Jump:
        return statements.execute(self, body, frame)

    def assign(self, target: ast.expr, value: Value, frame: Frame) -> None:
        binding.assign(self, target, value, frame)

    def call(self, callee: Value, call: Call) -> Value:
        return objects.call(self, callee, call)

    def call_function(self, function: Function, call: Call) -> Value:
        return objects.call_function(self, function, call)

    def attribute(self, owner: Value, name: str) -> Value:
        return objects.attribute(self, owner, name)

    def external(self, name: str) -> Value:
        return signatures.CONSTANTS.get(name) or super().external(name)

    def stand_in(self, name: str) -> Callable[[Call], Value] | None:
        return partial(standard.STAND_INS[name], self) if name in standard.STAND_INS else None

"""Tells the paths that a program takes only for a word that it picks out by hand, as under `if argv[1] == "serve":`."""

from __future__ import annotations

import ast

from truedoc.commands.parsers.argv import Argv, Word
from truedoc.evaluation.certainties import plain
from truedoc.evaluation.joining import alternatives
from truedoc.evaluation.values import Frame, Value

_PICKED = "__picked__"
"""A variable of the frame, so that it is joined where two paths meet, as any other is."""


class Picks:
    def __init__(self) -> None:
        self._comparisons: set[ast.Compare] = set()
        """Those between the command line and literal words."""

    def note(self, node: ast.Compare, values: list[Value]) -> None:
        if len(values) != 2:
            return
        for line, other in (values, values[::-1]):
            if all(isinstance(each, (Argv, Word)) for each in alternatives(line)) and _is_words(plain(other)):
                self._comparisons.add(node)

    def assume(self, test: ast.expr, outcome: bool, frame: Frame) -> None:
        """Notes in the frame whether the way that is taken for this outcome needs a picked word."""
        # It is set on both ways, as a name that only one way binds would count as bound.
        frame.names[_PICKED] = self._needs_word(test, outcome) or frame.names.get(_PICKED, False)

    def _needs_word(self, test: ast.expr, outcome: bool) -> bool:
        """Whether the test has this outcome only if the line has one of the words."""
        if isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
            return self._needs_word(test.operand, not outcome)
        if isinstance(test, ast.BoolOp):
            all_agree = isinstance(test.op, ast.And) == outcome
            return (any if all_agree else all)(self._needs_word(each, outcome) for each in test.values)
        if not isinstance(test, ast.Compare) or test not in self._comparisons:
            return False
        return isinstance(test.ops[0], (ast.Eq, ast.In) if outcome else (ast.NotEq, ast.NotIn))


def is_picked(frame: Frame) -> bool:
    return frame.names.get(_PICKED) is True


def _is_words(literal: Value) -> bool:
    listed = literal if isinstance(literal, (list, tuple)) else [literal]
    return bool(listed) and all(isinstance(each, str) and each for each in listed)

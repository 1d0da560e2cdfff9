"""Tells mathematical notation from code, in a block that no label calls Python."""

from __future__ import annotations

import ast
import math

from truedoc.examples.inventory import bound_names
from truedoc.examples.uses import Setting

_NOTATION = frozenset({"ln", "argmax", "argmin", "mean", "sign", *dir(math)})
_LONGEST_FORMULA = 12
"""A block with more statements is a program."""


def why_a_formula(setting: Setting) -> str | None:
    """Why the statement may be notation: it is arithmetic or an equation, over symbols that its block never binds."""
    snippet, statement = setting.snippet, setting.statement
    if snippet.piece.origin != "unlabelled" or snippet.is_session or setting.is_inline:
        return None
    if len(snippet.statements) > _LONGEST_FORMULA or not isinstance(statement, (ast.Assign, ast.Expr)):
        return None
    is_equations = all(isinstance(each, (ast.Assign, ast.AugAssign, ast.Expr)) for each in snippet.statements)
    if not is_equations or not isinstance(statement.value, (ast.BinOp, ast.Compare, ast.UnaryOp)):
        return None
    if any(map(_is_plainly_code, ast.walk(statement.value))):
        return None
    free = {each.id for each in ast.walk(statement.value) if isinstance(each, ast.Name)}
    free -= set(bound_names(snippet.statements))
    symbol = min((each for each in free if len(each) == 1 or each in _NOTATION), default=None)
    return symbol and f"the unlabelled block may be a formula, with `{symbol}` as a symbol"


def _is_plainly_code(node: ast.AST) -> bool:
    """Whether it is a call with both a dotted name and a keyword, such as `shop.price(count=2)`."""
    return isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and bool(node.keywords)

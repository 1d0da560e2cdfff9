"""Which statements a function is sure to reach, and which of them raise or warn when a mapping has keys left."""

from __future__ import annotations

import ast
from collections.abc import Callable, Collection, Iterable

from truedoc.python.facts.expressions import nested_blocks
from truedoc.syntax.python.trees import FunctionNode, dotted_name, unparsed

IsMapping = Callable[[ast.expr], bool]

_MISUSE = frozenset({"TypeError", "ValueError", "Exception", "BaseException"})
"""What catches the error for a keyword that is refused."""


def always_reaches(body: list[ast.stmt], goals: Collection[ast.AST]) -> bool:
    """Whether every path either raises, or gets to one of these statements with nothing set to catch its error."""
    return bool(goals) and _reaches(body, goals) is True


def _reaches(body: list[ast.stmt], goals: Collection[ast.AST]) -> bool | None:
    """True if every path gets there or raises, False if one returns first, and None if one runs on past the end."""
    for statement in body:
        if isinstance(statement, ast.Raise) or statement in goals:
            return True
        if isinstance(statement, ast.Return):
            return False
        results = [_reaches(block, goals) for block in nested_blocks(statement)]
        if isinstance(statement, (ast.With, ast.AsyncWith, ast.Try)) and results[0]:
            return not _swallows_misuse(statement)
        if False in results:
            return False
        if isinstance(statement, ast.If) and all(results):
            return True
    return None


def _swallows_misuse(statement: ast.Try | ast.With | ast.AsyncWith) -> bool:
    if not isinstance(statement, ast.Try):
        return any("suppress(" in unparsed(item.context_expr) for item in statement.items)
    for handler in statement.handlers:
        caught = handler.type.elts if isinstance(handler.type, ast.Tuple) else [handler.type]
        if any(each is None or dotted_name(each) in _MISUSE for each in caught) and not always_raises(handler.body):
            return True
    return False


def refusal(statement: ast.stmt, following: list[ast.stmt], is_mapping: IsMapping) -> list[ast.stmt] | None:
    """The statements that raise, if `statement` demands that the mapping be empty, as `if kwargs: raise` does.

    `following` is the rest of its block, which runs where the statement is like `if not kwargs: return`.
    """
    match statement:
        case ast.Assert(test) if _means_empty(test, is_mapping):
            return [statement]
        case ast.For(_, ast.Call(ast.Attribute(mapping, "items" | "keys")) | mapping, body) if is_mapping(mapping):
            block = body
        case ast.If(test, body) if _follows_from_any_key(test, is_mapping):
            block = body
        case ast.If(test, body, orelse) if _means_empty(test, is_mapping):
            block = orelse or (following if isinstance(body[-1], ast.Return) else [])
        case _:
            return None
    return block if always_raises(block) else None


def complaint(statement: ast.stmt, is_mapping: IsMapping) -> list[ast.stmt] | None:
    """The statements that warn, if `statement` only warns when the mapping has keys, as `if kwargs: warn(...)` does."""
    if not isinstance(statement, ast.If) or not _follows_from_any_key(statement.test, is_mapping):
        return None
    match statement.body:
        case [*before, ast.Expr(ast.Call(ast.Name("warn") | ast.Attribute(_, "warn" | "warning")))]:
            only_words = all(isinstance(each, ast.Assign) and isinstance(each.targets[0], ast.Name) for each in before)
            return statement.body if only_words else None
    return None


def always_raises(block: list[ast.stmt]) -> bool:
    """Whether the block ends in a `raise` that nothing before it can skip."""
    return bool(block) and isinstance(block[-1], ast.Raise) and not may_leave(block)


def may_leave(nodes: Iterable[ast.AST]) -> bool:
    """Whether the code may skip what follows it, other than by raising."""
    pending = [(each, False) for each in nodes]
    for node, is_in_loop in pending:
        if isinstance(node, (ast.Return, ast.Yield, ast.YieldFrom)):
            return True
        if isinstance(node, (ast.Break, ast.Continue)) and not is_in_loop:
            return True
        if not isinstance(node, (FunctionNode, ast.Lambda, ast.ClassDef)):
            is_loop = isinstance(node, (ast.For, ast.AsyncFor, ast.While))
            pending += [(child, is_in_loop or is_loop) for child in ast.iter_child_nodes(node)]
    return False


def _follows_from_any_key(test: ast.expr, is_mapping: IsMapping) -> bool:
    """Whether the test holds as soon as the mapping has a key."""
    match test:
        case ast.BoolOp(ast.Or(), values):
            return any(_follows_from_any_key(each, is_mapping) for each in values)
        case ast.Compare(left, [ast.Gt() | ast.NotEq()], [ast.Constant(0) | ast.Dict([])]):
            return _is_size(left, is_mapping)
        case ast.Compare(left, [ast.GtE()], [ast.Constant(1)]):
            return _is_size(left, is_mapping)
    return _is_size(test, is_mapping)


def _means_empty(test: ast.expr, is_mapping: IsMapping) -> bool:
    match test:
        case ast.BoolOp(ast.And(), values):
            return any(_means_empty(each, is_mapping) for each in values)
        case ast.UnaryOp(ast.Not(), operand):
            return _follows_from_any_key(operand, is_mapping)
        case ast.Compare(left, [ast.Eq()], [ast.Constant(0) | ast.Dict([])]):
            return _is_size(left, is_mapping)
    return False


def _is_size(node: ast.expr, is_mapping: IsMapping) -> bool:
    """Whether it is the mapping or its length."""
    match node:
        case ast.Call(ast.Name("len"), [mapping]):
            return is_mapping(mapping)
    return is_mapping(node)

"""The ways in which a test says that code is to fail, other than by `except`."""

from __future__ import annotations

import ast

from truedoc.examples.uses import Setting
from truedoc.syntax.python.trees import FunctionNode, all_nodes, last_name
from truedoc.text.regex import regex

_GUARD = regex(r"(?i)raises|suppress|(?:assert|expect)\w{0,60}?(?:error|exception|fail)")
_DENIES = regex(r"(?i)(?:assert|expect)_?not?_?(?:raises|error|exception|fail)")
_MARKS = ("xfail", "expectedFailure")


def expects_failure(node: ast.expr) -> bool:
    """Whether it is like `pytest.raises(...)` or `expect_error()`, and unlike `assert_no_errors()`."""
    name = last_name(node)
    return _GUARD.search(name) is not None and not _DENIES.match(name)


def is_tested_to_fail(setting: Setting) -> bool:
    """Whether the statement hands a `lambda` to a guard, or stands in a test that is marked to fail."""
    statement, tree = setting.statement, setting.snippet.tree
    if isinstance(statement, ast.Expr) and isinstance(call := statement.value, ast.Call) and expects_failure(call):
        return any(isinstance(each, ast.Lambda) for each in call.args)
    # This is asked for each problem of a block, so its tree is walked only where its text has a mark.
    if tree is None or not setting.is_deferred or not any(mark in setting.snippet.code.text for mark in _MARKS):
        return False
    functions = (each for each in all_nodes(tree) if isinstance(each, FunctionNode))
    marked = (each for each in functions if any(last_name(mark) in _MARKS for mark in each.decorator_list))
    return any(statement in all_nodes(each) for each in marked)

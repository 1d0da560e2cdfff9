"""Tells from its source what the function of a cyclopts meta app does before it starts the app."""

from __future__ import annotations

import ast

from truedoc.evaluation.values import Function, Value


def may_set_config(launcher: Value) -> bool:
    """Whether the function may give an app a `config`, which then supplies required values."""
    nodes = ast.walk(launcher.node) if isinstance(launcher, Function) else ()
    return any(isinstance(each, ast.Attribute) and each.attr == "config" for each in nodes)


def why_words_may_change(launcher: Value) -> str | None:
    """Why a meta app's function may do more with its `*tokens` than give them to the app."""
    node = launcher.node if isinstance(launcher, Function) else None
    if node is None or node.args.vararg is None or node.args.args or node.args.posonlyargs:
        return "its launcher takes arguments in a way of its own"
    tokens = node.args.vararg.arg
    passed = {id(each) for call in ast.walk(node) if isinstance(call, ast.Call) for each in _given_to_an_app(call)}
    passed |= {id(each.operand) for each in ast.walk(node) if isinstance(each, ast.UnaryOp)}
    passed |= {id(each.test) for each in ast.walk(node) if isinstance(each, ast.If)}
    uses = [each for each in ast.walk(node) if isinstance(each, ast.Name) and each.id == tokens]
    return None if uses and all(id(each) in passed for each in uses) else "its launcher may change the words"


def _given_to_an_app(call: ast.Call) -> list[ast.expr]:
    """The first argument of `app(...)` or `app.parse_args(...)`."""
    is_parse = isinstance(call.func, ast.Attribute) and call.func.attr in ("parse_args", "run_async", "meta")
    given = [*call.args, *(each.value for each in call.keywords if each.arg == "tokens")]
    return given[:1] if is_parse or isinstance(call.func, ast.Name) else []

"""What a function does with its `**kwargs`."""

from __future__ import annotations

import ast

from truedoc.python.facts.expressions import nested_blocks, nodes_near, text_of
from truedoc.python.facts.model import Forward, KwargsUse
from truedoc.syntax.python.trees import FunctionNode, dotted_name, string_value
from truedoc.text import Source


def kwargs_use(source: Source, function: FunctionNode, name: str) -> KwargsUse:
    keys: list[str] = []
    calls: list[ast.Call] = []
    mentions = 0
    for node in nodes_near(source, function, name):
        if isinstance(node, ast.Name):
            if node.id == name:
                mentions += 1
        elif (key := key_used(node, name)) is not None:
            keys.append(key)
        elif isinstance(node, ast.Call) and any(k.arg is None and _is(k.value, name) for k in node.keywords):
            calls.append(node)
    lines = [call.lineno for call in calls]
    escapes = mentions > len(keys) + len(calls) or (bool(calls) and _forwards(function.body, lines) is not True)
    return KwargsUse(tuple(dict.fromkeys(keys)), tuple(_forward(source, call) for call in calls), escapes)


def key_used(node: ast.AST, name: str) -> str | None:
    """The literal key that an expression takes from, puts in or looks for in the named mapping."""
    match node:
        case ast.Call(ast.Attribute(mapping, "pop" | "get" | "setdefault"), [key, *_]) if _is(mapping, name):
            return string_value(key)
        case ast.Subscript(mapping, key) if _is(mapping, name):
            return string_value(key)
        case ast.Compare(key, [ast.In() | ast.NotIn()], [mapping]) if _is(mapping, name):
            return string_value(key)
    return None


def _is(node: ast.expr, name: str) -> bool:
    return isinstance(node, ast.Name) and node.id == name


def _forward(source: Source, call: ast.Call) -> Forward:
    stars = [text_of(source, each.value) for each in call.args if isinstance(each, ast.Starred)]
    return Forward(
        callee=dotted_name(call.func) or text_of(source, call.func),
        positional=len(call.args) - len(stars),
        keywords=tuple(keyword.arg for keyword in call.keywords if keyword.arg),
        star=", ".join(stars),
    )


def _forwards(body: list[ast.stmt], lines: list[int]) -> bool | None:
    """True if every path forwards or raises, False if one returns first, and None if one runs on past the end."""
    for statement in body:
        blocks = nested_blocks(statement)
        if isinstance(statement, (FunctionNode, ast.ClassDef)):
            continue
        last_line = blocks[0][0].lineno - 1 if blocks else statement.end_lineno or statement.lineno
        if isinstance(statement, ast.Raise) or any(statement.lineno <= line <= last_line for line in lines):
            return True
        if isinstance(statement, ast.Return):
            return False
        results = [_forwards(block, lines) for block in blocks]
        if isinstance(statement, (ast.With, ast.AsyncWith, ast.Try)) and results[0] and not _catches_misuse(statement):
            return True
        if False in results:
            return False
        if isinstance(statement, ast.If) and all(results):
            return True
    return None


def _catches_misuse(statement: ast.stmt) -> bool:
    handlers = statement.handlers if isinstance(statement, ast.Try) else []
    return any(dotted_name(handler.type) == "TypeError" for handler in handlers)

"""Reads the arguments of `@hydra.main` and its like, where they are no plain literals."""

from __future__ import annotations

import ast
import posixpath

from truedoc.syntax.python.trees import all_nodes, dotted_name, string_value
from truedoc.syntax.values import ROOT

_SAME_PATH = ("abspath", "realpath", "normpath", "str", "fspath", "resolve", "absolute", "as_posix")
_DEEPEST_EXPRESSION = 8
_MOST_PARTS = 8


class Constants:
    """Works out the strings and paths that a module builds from literals and `__file__`."""

    def __init__(self, tree: ast.Module, path: str) -> None:
        self._file = posixpath.join(ROOT, path)
        self._assigned: dict[str, ast.expr | None] = {}
        for node in all_nodes(tree):
            if isinstance(node, (ast.Assign, ast.AnnAssign)):
                for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                    if isinstance(target, ast.Name):
                        self._assigned[target.id] = None if target.id in self._assigned else node.value

    def keywords(self, call: ast.Call) -> dict[str, ast.expr]:
        """A call's keywords, with those of a `**table` that is written out. Any other is listed as `**`."""
        found: dict[str, ast.expr] = {}
        for keyword in call.keywords:
            table = self._assigned.get(dotted_name(keyword.value) or "") if keyword.arg is None else None
            if isinstance(table, ast.Dict):
                found |= {string_value(key) or "**": each for key, each in zip(table.keys, table.values, strict=True)}
            else:
                found[keyword.arg or "**"] = keyword.value
        return found

    def text(self, node: ast.expr | None, depth: int = 0) -> str | None:
        match node if depth < _DEEPEST_EXPRESSION else None:
            case ast.Constant(str() as text):
                return text
            case ast.Name(name):
                return self._file if name == "__file__" else self.text(self._assigned.get(name), depth + 1)
            case ast.Attribute(inner, "parent"):
                return self._joined([inner, ast.Constant("..")], depth)
            case ast.Subscript(ast.Attribute(inner, "parents"), ast.Constant(int() as index)):
                return self._joined([inner, ast.Constant("../" * min(index + 1, _DEEPEST_EXPRESSION))], depth)
            case ast.BinOp(left, ast.Div(), right):
                return self._joined([left, right], depth)
            case ast.Call(callee, arguments, []):
                return self._called(callee, arguments, depth)
        return None

    def _called(self, callee: ast.expr, arguments: list[ast.expr], depth: int) -> str | None:
        name = callee.attr if isinstance(callee, ast.Attribute) else dotted_name(callee)
        if isinstance(callee, ast.Attribute) and (name == "joinpath" or not arguments):
            arguments = [callee.value, *arguments]
        if name == "dirname":
            return self._joined([*arguments, ast.Constant("..")], depth)
        if name in ("join", "joinpath", "Path"):
            return self._joined(arguments, depth)
        path = self._joined(arguments, depth) if name in _SAME_PATH else None
        # What is made absolute starts where the reader stands, unless it was absolute already.
        return path if name == "str" or (path or "").startswith("/") else None

    def _joined(self, parts: list[ast.expr], depth: int) -> str | None:
        texts = []
        for part in parts if len(parts) <= _MOST_PARTS else ():
            if (text := self.text(part, depth + 1)) is None:
                return None
            texts.append(text)
        return posixpath.normpath(posixpath.join(*texts)) if texts else None

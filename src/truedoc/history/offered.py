"""Lists what one revision of a module offers to its users."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from truedoc.history.commits import text_at
from truedoc.queries.project import Project, stored_query
from truedoc.syntax.python.trees import FunctionNode, all_nodes, parse_text, string_value, syntax_tree

_SETTING = re.compile(r"[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+")

Kind = Literal["class", "function", "attribute", "variable", "parameter", "setting", "option"]


class Defined(NamedTuple):
    name: str
    kind: Kind
    owner: str
    """The dotted name of its class or function within the module."""
    is_open: bool
    """It may work without this definition: through a base class or `**kwargs`, or because another program reads it."""


@stored_query
def defined_at(project: Project, revision: str, path: str) -> tuple[Defined, ...]:
    """What a module offered at a revision, in its order. The empty revision is the project as it stands."""
    tree = parse_text(text_at(project, revision, path) or "") if revision else syntax_tree(project, path)
    if tree is None:
        return ()
    strings = sorted(_strings(tree), key=lambda each: (each[0].lineno, each[0].col_offset))
    return tuple(dict.fromkeys([*_in_body(tree.body, "", False), *(defined for _, defined in strings)]))


def _in_body(body: list[ast.stmt], owner: str, inherits: bool) -> Iterator[Defined]:
    for node in body:
        if isinstance(node, (ast.Assign, ast.AnnAssign)):
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                if isinstance(target, ast.Name):
                    yield Defined(target.id, "attribute" if owner else "variable", owner, inherits)
        elif isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
            yield Defined(node.name, "class", owner, inherits)
            yield from _in_body(node.body, f"{owner}.{node.name}".lstrip("."), bool(node.bases))
        elif isinstance(node, FunctionNode) and (node.name == "__init__" or not node.name.startswith("_")):
            yield Defined(node.name, "function", owner, inherits)
            title = owner if node.name == "__init__" else f"{owner}.{node.name}".lstrip(".")
            for parameter in (*node.args.args, *node.args.kwonlyargs):
                yield Defined(parameter.arg, "parameter", title, node.args.kwarg is not None)
            for each in all_nodes(node) if node.name == "__init__" else ():
                match each:
                    case ast.Attribute(ast.Name("self"), name, ast.Store()):
                        yield Defined(name, "attribute", owner, inherits)


def _strings(tree: ast.Module) -> Iterator[tuple[ast.expr, Defined]]:
    """The options that a module declares, and the settings that it reads or gives a default."""
    for node in all_nodes(tree):
        keys: list[ast.expr | None] = []
        if isinstance(node, ast.Dict):
            keys = node.keys
        elif isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Load):
            keys = [node.slice]
        elif isinstance(node, ast.Call):
            callee = getattr(node.func, "attr", None) or getattr(node.func, "id", "")
            keys = [*node.args[:1]] if callee in ("get", "getenv") else []
            if callee in ("add_argument", "add_option", "addoption", "option", "Option"):
                for each in (part for argument in node.args for part in getattr(argument, "elts", [argument])):
                    if (option := string_value(each)) and option.startswith("--"):
                        yield each, Defined(option, "option", "", is_open=False)
        for key in keys:
            if key and (setting := string_value(key)) and _SETTING.fullmatch(setting):
                yield key, Defined(setting, "setting", "", is_open=True)

"""The role of each name in a Python file. Local variables have none."""

from __future__ import annotations

import ast
from collections.abc import Container, Iterator
from typing import NamedTuple

from truedoc.changes.vanishing.in_strings import StringClassifier, root_name
from truedoc.changes.vanishing.model import ANY_KEYWORD, Role, Spelling
from truedoc.syntax.python.standard_names import CONSTRUCTORS
from truedoc.syntax.python.trees import FunctionNode, all_nodes, dotted_name, last_name, string_value

_WITHOUT_A_ROLE = (ast.Name, ast.expr_context)
"""By themselves, that is. They are half of all nodes."""
_MAKES_A_COMMAND = ("command", "group", "subcommand")


class _Scope(NamedTuple):
    cls: str = ""
    function: str = ""


def python_spellings(path: str, tree: ast.Module, own_packages: Container[str]) -> list[Spelling]:
    imported = dict(_foreign_imports(tree, own_packages))
    strings = StringClassifier(path, tree, imported)
    found = [Spelling(name, "borrowed", path, 1) for name in {*imported, *imported.values()}]
    pending: list[tuple[ast.AST, _Scope]] = [(tree, _Scope())]
    while pending:
        node, scope = pending.pop()
        if isinstance(node, _WITHOUT_A_ROLE):
            continue
        if isinstance(node, ast.Constant):
            found += strings.spellings(node, is_in_function=bool(scope.function))
            continue
        for word, role, owner, line in (*_defined(node, scope), *_used(node, scope, imported)):
            found.append(Spelling(word, role, path, line, owner))
        pending += [(child, _scope_of(child, node, scope)) for child in ast.iter_child_nodes(node)]
    return sorted(found, key=lambda each: (each.line, each))


def _foreign_imports(tree: ast.Module, own_packages: Container[str]) -> Iterator[tuple[str, str]]:
    """Each name that is bound to something of another package, with what that is called there."""
    for node in all_nodes(tree):
        if isinstance(node, ast.Import):
            tops = ((each.asname, each.name.partition(".")[0]) for each in node.names)
            yield from ((alias or top, top) for alias, top in tops if top not in own_packages)
        elif isinstance(node, ast.ImportFrom):
            is_ours = node.level or (node.module or "").partition(".")[0] in own_packages
            if not is_ours:
                yield from ((each.asname or each.name, each.name) for each in node.names)


def _scope_of(child: ast.AST, parent: ast.AST, scope: _Scope) -> _Scope:
    if isinstance(parent, ast.ClassDef) and isinstance(child, ast.stmt):
        return _Scope(cls=f"{scope.cls}.{parent.name}".lstrip("."))
    if isinstance(parent, FunctionNode) and isinstance(child, ast.stmt):
        return scope._replace(function=parent.name)
    # What a module does when it is run, it offers to no one.
    test = parent.test if isinstance(parent, ast.If) else None
    if isinstance(test, ast.Compare) and last_name(test.left) == "__name__":
        return scope._replace(function="__main__")
    return scope


def _defined(node: ast.AST, scope: _Scope) -> Iterator[tuple[str, Role, str, int]]:
    """The word, role, owner and line of what a node defines for others."""
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef():
            yield from _of_function(node, scope)
        case ast.ClassDef(name):
            yield name, "class", scope.cls, node.lineno
        case ast.Attribute(ast.Name("self" | "cls"), name, ast.Store()):
            yield name, "attribute", scope.cls, node.lineno
        case ast.Attribute(_, name, ast.Store()):
            yield name, "member", "", node.lineno
        case ast.Assign() | ast.AnnAssign() if not scope.function:
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            for each in (part for target in targets for part in getattr(target, "elts", [target])):
                if isinstance(each, ast.Name):
                    yield each.id, "field" if scope.cls else "constant", scope.cls, each.lineno
        case ast.alias(name, str(alias)) if not scope.function and alias != name:
            yield alias, "member", "", node.lineno


def _of_function(node: FunctionNode, scope: _Scope) -> Iterator[tuple[str, Role, str, int]]:
    # A function within another is offered only through a decorator, which may register it.
    if scope.function and not node.decorator_list:
        return
    if scope.function:
        yield node.name, "member", "", node.lineno
    else:
        yield node.name, "method" if scope.cls else "function", scope.cls, node.lineno
        if _is_left_to_others(node) and (scope.cls or node.decorator_list):
            yield node.name, "hook", scope.cls, node.lineno
    if any(map(_makes_a_command, node.decorator_list)):
        yield node.name.replace("_", "-"), "command", "", node.lineno
    owner = scope.cls if node.name in CONSTRUCTORS else f"{scope.cls}.{node.name}".lstrip(".")
    for each in (*node.args.args, *node.args.kwonlyargs):
        yield each.arg, "parameter", owner, each.lineno
    if node.args.kwarg:
        yield ANY_KEYWORD, "parameter", owner, node.lineno


def _is_left_to_others(node: FunctionNode) -> bool:
    """Whether it only declares a signature: it has a decorator that says so, or no more than a docstring."""
    decorators = [last_name(each) for each in node.decorator_list]
    if any("hookspec" in each or "abstract" in each for each in decorators):
        return True
    is_empty = all(isinstance(each, ast.Expr) and string_value(each.value) is not None for each in node.body)
    return is_empty and not {"overload", *_MAKES_A_COMMAND}.intersection(decorators)


def _makes_a_command(decorator: ast.expr) -> bool:
    """Whether it names a command after its function."""
    if isinstance(decorator, ast.Call):
        names = [*decorator.args[:1], *(each.value for each in decorator.keywords if each.arg == "name")]
        if any(map(string_value, names)):
            return False
    return last_name(decorator) in _MAKES_A_COMMAND


def _used(node: ast.AST, scope: _Scope, imported: Container[str]) -> Iterator[tuple[str, Role, str, int]]:
    match node:
        case ast.Attribute(value, name, ast.Load()):
            # A wrapper calls the method of its own name on what it wraps.
            is_borrowed = root_name(value) in imported or (name == scope.function and root_name(value) != "self")
            yield name, "borrowed" if is_borrowed else "member", dotted_name(value) or root_name(value), node.lineno
        case ast.Call(ast.Name("dict"), keywords=keywords):
            yield from ((each.arg, "setting", "", each.lineno) for each in keywords if each.arg)
        case ast.keyword(str(name)):
            yield name, "keyword", "", node.lineno

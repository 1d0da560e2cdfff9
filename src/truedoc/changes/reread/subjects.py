"""The functions, commands and settings whose code a change altered, as the docs would call them.

It needs no model of a framework: a thing goes by its own name, and by the strings that it is declared with.
"""

from __future__ import annotations

import ast
import posixpath
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from truedoc.changes.reread.statements import Altered, Scope, altered_statements, is_edited, own_parts
from truedoc.history.line_diff import Hunk
from truedoc.packaging.packages import module_name
from truedoc.queries.project import Project
from truedoc.syntax.python.standard_names import RECEIVERS
from truedoc.syntax.python.trees import FunctionNode, all_nodes, dotted_name, last_name, string_value, syntax_tree
from truedoc.text.path_kinds import is_example, is_outside_product, is_test_file
from truedoc.text.regex import regex

_NAME = regex(r"(?:--?|/)?[A-Za-z][\w./-]{1,80}")
_MOST_CALLERS = 3
"""A helper that more functions use is plumbing, and says little about any of them."""

Kind = Literal["function", "class", "command", "setting", "script"]

Closeness = Literal["own", "part", "use"]
"""The edit is in the subject's `own` code, in a `part` of it such as a method or helper, or on a line with a `use`."""


class Subject(NamedTuple):
    kind: Kind
    name: str
    owner: str | None = None
    """The class of a member, or the function of a parameter."""
    definition: str | None = None
    """Its absolute dotted name, where it has one."""

    @property
    def title(self) -> str:
        if self.kind == "function":
            return f"{self.owner}.{self.name}()" if self.owner else f"{self.name}()"
        return self.name


class Alteration(NamedTuple):
    subject: Subject
    closeness: Closeness
    path: str
    hunk: Hunk


def alterations(project: Project, base: Project) -> list[Alteration]:
    found: list[Alteration] = []
    for path in project.changed_files():
        if path.endswith(".py") and not (is_outside_product(path) or is_test_file(path) or is_example(path)):
            found += _in_module(project, base, path)
    return list(dict.fromkeys(found))


def _in_module(project: Project, base: Project, path: str) -> Iterator[Alteration]:
    statements = altered_statements(project, base, path)
    tree = syntax_tree(project, path) or syntax_tree(base, path)
    if not statements or tree is None:
        return
    module = _Module(path, module_name(base, path), tree)
    for altered in statements:
        for subject, closeness in (*module.around(altered.scope), *module.declared(altered)):
            yield Alteration(subject, closeness, path, altered.hunk)


class _Module:
    def __init__(self, path: str, name: str | None, tree: ast.Module) -> None:
        self._name = name
        self._commands = dict(_parsers_by_handler(tree))
        self._script = Subject("script", posixpath.basename(path)) if _is_a_script(tree) else None
        self._users: dict[str, list[Scope]] = {}
        for scope in _functions(tree, ()):
            for used in {last_name(node) for node in all_nodes(scope[-1])} - {scope[-1].name}:
                self._users.setdefault(used, []).append(scope)

    def around(self, scope: Scope) -> Iterator[tuple[Subject, Closeness]]:
        """The definitions that hold an edit, and those that rely on the innermost."""
        scope = _without_locals(scope)
        if self._script:
            yield self._script, "part"
        if not scope:
            return
        yield from ((subject, "own") for subject in self._names_of(scope))
        if len(scope) > 1:
            is_whole = scope[-1].name.startswith("__") or self._is_command(scope[:-1])
            yield from ((subject, "own" if is_whole else "part") for subject in self._names_of(scope[:-1]))
        yield from self._relying_on(scope[-1].name)

    def declared(self, altered: Altered) -> Iterator[tuple[Subject, Closeness]]:
        """What the edited lines themselves declare or read."""
        scope = _without_locals(altered.scope)
        owner = scope[-1].name if scope else None
        if owner == "__init__" and len(scope) > 1:
            owner = scope[-2].name
        if not scope or isinstance(scope[-1], ast.ClassDef):
            for name in _assigned(altered.statement):
                yield Subject("setting", name, owner, self._dotted(scope, name)), "own"
                yield from self._relying_on(name)
        for part in own_parts(altered.statement):
            for node in all_nodes(part):
                if isinstance(node, ast.Dict):
                    pairs = zip(node.keys, node.values, strict=True)
                    keys = [key for key, value in pairs if is_edited(value, altered.lines)]
                    yield from ((Subject("setting", name), "own") for name in _names_in(keys))
                elif is_edited(node, altered.lines):
                    yield from _declared_by(node, owner)

    def _relying_on(self, name: str) -> Iterator[tuple[Subject, Closeness]]:
        users = self._users.get(name, [])
        if len(users) <= _MOST_CALLERS and not name.startswith("__"):
            yield from ((subject, "part") for user in users for subject in self._names_of(user))

    def _names_of(self, scope: Scope) -> Iterator[Subject]:
        node = scope[-1]
        if not node.name.startswith("_"):
            kind: Kind = "class" if isinstance(node, ast.ClassDef) else "function"
            owner = scope[-2].name if len(scope) > 1 else None
            yield Subject(kind, node.name, owner, self._dotted(scope[:-1], node.name))
        yield from (Subject("command", name) for name in self._command_names(node))
        # A route, or the key under which a registry holds it.
        calls = [each for each in node.decorator_list if isinstance(each, ast.Call)]
        stated = (name for call in calls for name in _names_given(call) if not name.startswith("-"))
        yield from (Subject("setting", name) for name in stated if name not in self._command_names(node))

    def _is_command(self, scope: Scope) -> bool:
        return bool(self._command_names(scope[-1]))

    def _command_names(self, node: FunctionNode | ast.ClassDef) -> list[str]:
        if isinstance(node, ast.ClassDef):
            if not node.name.endswith("Command"):
                return []
            stated = (string_value(getattr(each, "value", None)) for each in node.body if "name" in _assigned(each))
            words = next(filter(None, stated), node.name.removesuffix("Command").lower()).split()
            return words[-1:]
        for decorator in node.decorator_list:
            call = decorator if isinstance(decorator, ast.Call) else None
            if last_name(decorator) in ("command", "group"):
                return (_names_given(call) if call else []) or [node.name.strip("_").replace("_", "-")]
        return [self._commands[node.name]] if node.name in self._commands else []

    def _dotted(self, scope: Scope, name: str) -> str | None:
        return ".".join([self._name, *(each.name for each in scope), name]) if self._name else None


def _declared_by(node: ast.AST, owner: str | None) -> Iterator[tuple[Subject, Closeness]]:
    match node:
        case ast.Call():
            yield from ((Subject("setting", name), "own") for name in _names_given(node))
        case ast.Subscript():
            yield from ((Subject("setting", name), "own") for name in _names_in([node.slice]))
        case ast.arg() if node.arg not in RECEIVERS:
            yield Subject("setting", node.arg, owner), "own"
        case ast.Attribute() | ast.Name():
            yield Subject("setting", last_name(node)), "use"
        case ast.Constant():
            yield from ((Subject("setting", name), "use") for name in _names_in([node]))


def _names_given(call: ast.Call) -> list[str]:
    """The strings that name what a call declares or reads: `add_argument("-n", "--count")`, `getenv("TILL")`."""
    named = [each.value for each in call.keywords if each.arg in ("name", "envvar", "alias")]
    further_spellings = [each for each in call.args[1:] if (string_value(each) or "").startswith("--")]
    return _names_in([*call.args[:1], *further_spellings, *named])


def _names_in(nodes: Sequence[ast.expr | None]) -> list[str]:
    return [text for text in map(string_value, nodes) if text and _NAME.fullmatch(text)]


def _assigned(statement: ast.AST) -> list[str]:
    match statement:
        case ast.Assign(targets):
            return [each.id for each in targets if isinstance(each, ast.Name) and not each.id.startswith("__")]
        case ast.AnnAssign(ast.Name(name)):
            return [name]
    return []


def _without_locals(scope: Scope) -> Scope:
    """A scope up to its outermost function. What that defines is part of it, unless a decorator hands it out."""
    for depth, node in enumerate(scope, 1):
        if isinstance(node, FunctionNode):
            return scope[-1:] if depth < len(scope) and scope[-1].decorator_list else scope[:depth]
    return scope


def _functions(parent: ast.Module | ast.ClassDef, scope: Scope) -> Iterator[Scope]:
    for node in parent.body:
        if isinstance(node, FunctionNode):
            yield (*scope, node)
        elif isinstance(node, ast.ClassDef):
            yield from _functions(node, (*scope, node))


def _parsers_by_handler(tree: ast.Module) -> Iterator[tuple[str, str]]:
    """Each function that argparse's `set_defaults` ties to a subcommand, with the last subcommand added before it."""
    calls = sorted(
        (each for each in all_nodes(tree) if isinstance(each, ast.Call)), key=lambda call: call.end_lineno or 0
    )
    command = None
    for call in calls:
        if last_name(call) == "add_parser":
            command = next(iter(_names_given(call)), None)
        elif last_name(call) == "set_defaults" and command:
            handlers = (each.value for each in call.keywords if isinstance(each.value, ast.Name | ast.Attribute))
            yield from ((last_name(each), command) for each in handlers)


def _is_a_script(tree: ast.Module) -> bool:
    tests = (each.test for each in tree.body if isinstance(each, ast.If))
    return any(isinstance(test, ast.Compare) and dotted_name(test.left) == "__name__" for test in tests)

"""Reads settings that the code declares one by one, as objects or by registering them.

These forms count, where the project has several with one callee that is named for settings:

    Setting("size", 8)                  app.add_config_value("size", default=8)
    {"size": Option(8)}                 size = Setting(default=8)
    Namespace(till=Namespace(size=Option(8)))

So does a class for each setting, whose base is named for settings, with the attributes `name` and `default`.
"""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any

from truedoc.queries.project import Project, stored_query
from truedoc.settings.model import Key
from truedoc.syntax.python.literals import COMPUTED, constant, literal
from truedoc.syntax.python.trees import (
    all_nodes,
    dotted_name,
    last_name,
    node_location,
    node_text,
    string_value,
    syntax_tree,
)
from truedoc.text import Source
from truedoc.text.regex import regex
from truedoc.vocabulary.lookups import core_files_with

_DEEPEST = 6
_MOST_DEFINING_FILES = 4

_CLASS_ENDINGS = ("Option", "Opt", "Setting", "ConfigItem", "ConfigValue", "ConfigVar", "ConfigKey", "ConfigEntry")
_FUNCTION_ENDINGS = ("_option", "_setting", "_config", "_config_value", "ini")
_DECLARER = regex(
    rf"\w*(?:{'|'.join(_CLASS_ENDINGS)})|_?(?:add|register|define|declare)(?:{'|'.join(_FUNCTION_ENDINGS)})"
)
# Each opens with fixed text, which keeps the search fast. A first argument with dashes is a command's option.
_NO_FLAG = r"\((?!\s*[\"']-)"
_SIGNS = (
    regex(rf"Opt(?:ion)?(?<!typer\.Option){_NO_FLAG}"),
    regex(rf"Setting(?:{_NO_FLAG}|\):)"),
    regex(r"Config(?:Item|Value|Var|Key|Entry)\("),
    regex(rf"add(?:_config|_config_value|_setting|ini){_NO_FLAG}"),
    regex(r"_(?<=[dre]_)(?:option|setting)\(\s*[\"']\w"),
)
_DEFINED_NAME = regex(r"(?:def|class) \w+(?=\()")
_USES_A_DECLARER = regex(rf"(?:{'|'.join(_CLASS_ENDINGS)})\s*[(),]|(?:{'|'.join(_FUNCTION_ENDINGS)})\s*\(")
"""A call, or a base of a class."""
_KEY = regex(r"[A-Za-z][\w.-]{1,80}")
_NAME_PARAMETERS = ("name", "key", "keys")
_DEFAULT_PARAMETERS = ("default", "defval", "defaultvalue", "default_value", "default_val")

_Path = tuple[str, ...]


def may_hold_tables(text: str) -> bool:
    return any(sign.search(text) for sign in _SIGNS)


@stored_query
def tables_in(project: Project, path: str) -> dict[str, tuple[Key, ...]]:
    """A module's settings, by the name of what declares them. One in a namespace is there as `a_b` and as `a.b`."""
    source = project.source(path)
    # A generated client may be huge, and only define things with such names.
    if source is None or not _USES_A_DECLARER.search(_DEFINED_NAME.sub("", source.text)):
        return {}
    tree = syntax_tree(project, path)
    if tree is None:
        return {}
    declarations = list(_declarations(tree))
    constants = _constants(source, tree) if declarations else {}
    tables: dict[str, list[Key]] = {}
    for holders, call in declarations:
        callee = last_name(call)
        arguments = _arguments(call, _parameters(project, callee))
        default = next((node_text(source, arguments[name]) for name in _DEFAULT_PARAMETERS if name in arguments), "")
        defaults = (constants.get(default) or literal(default),)
        scalars = _choices(source, arguments.get("choices"))
        for name in _names(holders, call, arguments):
            tables.setdefault(callee, []).append(Key(name, node_location(source, call), defaults, scalars=scalars))
    for base, key in _classes(source, tree):
        tables.setdefault(base, []).append(key)
    return {name: tuple(keys) for name, keys in tables.items()}


def _declarations(tree: ast.Module) -> Iterator[tuple[_Path, ast.Call]]:
    """Each call that declares a setting, paired with the names and keys that it is stored under."""
    for node in all_nodes(tree):
        if isinstance(node, ast.Expr):
            yield from _held(node.value, ())
        elif isinstance(node, (ast.List, ast.Tuple)):
            yield from (((), each) for each in node.elts if isinstance(each, ast.Call) and _is_declaration(each))
    in_classes = (each for cls in tree.body if isinstance(cls, ast.ClassDef) for each in cls.body)
    for statement in (*tree.body, *in_classes):
        match statement:
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, ast.expr() as value):
                yield from _held(value, (name,) if isinstance(value, ast.Call) and _is_declaration(value) else ())


def _held(node: ast.expr, holders: _Path) -> Iterator[tuple[_Path, ast.Call]]:
    if isinstance(node, ast.Call) and _is_declaration(node):
        yield holders, node
        return
    inner: list[tuple[str | None, ast.expr]] = []
    if isinstance(node, ast.Call):
        inner = [(each.arg, each.value) for each in node.keywords]
    elif isinstance(node, ast.Dict):
        inner = list(zip(map(string_value, node.keys), node.values, strict=True))
    for name, value in inner if len(holders) < _DEEPEST else ():
        if name and _KEY.fullmatch(name):
            yield from _held(value, (*holders, name))


def _is_declaration(call: ast.Call) -> bool:
    if not _DECLARER.fullmatch(last_name(call)):
        return False
    written = [item for each in call.args[:2] for item in getattr(each, "elts", [each])]
    return not any((string_value(each) or "").startswith("-") for each in written)


def _arguments(call: ast.Call, parameters: tuple[str, ...]) -> dict[str, ast.expr]:
    by_keyword = {each.arg: each.value for each in call.keywords if each.arg}
    if any(isinstance(each, ast.Starred) for each in call.args):
        return by_keyword
    return dict(zip(parameters, call.args, strict=False)) | by_keyword


def _names(holders: _Path, call: ast.Call, arguments: dict[str, ast.expr]) -> list[str]:
    """What a declaration calls itself, or else what holds it."""
    named = next((arguments[name] for name in _NAME_PARAMETERS if name in arguments), None)
    if named is None and holders:
        return list(dict.fromkeys(("_".join(holders), ".".join(holders))))
    named = named or next(iter(call.args), None)
    written = map(string_value, named.elts if isinstance(named, (ast.List, ast.Tuple)) else [named])
    return [name for name in written if name and _KEY.fullmatch(name)]


def _choices(source: Source, node: ast.expr | None) -> Any:
    choices = constant(node_text(source, node)) if node else None
    is_listed = isinstance(choices, (list, tuple)) and choices and all(isinstance(each, str) for each in choices)
    return {"enum": list(choices or ())} if is_listed else True


def _constants(source: Source, tree: ast.Module) -> dict[str, str]:
    """The literal of each name that the module's top level assigns, and that nothing else does."""
    names = (each for each in all_nodes(tree) if isinstance(each, ast.Name))
    stores = Counter(each.id for each in names if isinstance(each.ctx, ast.Store))
    found = {}
    for statement in tree.body:
        match statement:
            case ast.Assign([ast.Name(name)], ast.Constant() as value) if stores[name] == 1:
                found[name] = literal(node_text(source, value))
    return found


def _classes(source: Source, tree: ast.Module) -> Iterator[tuple[str, Key]]:
    """Each setting that is a class, paired with the name of its base."""
    for cls in tree.body:
        if not isinstance(cls, ast.ClassDef) or not cls.bases:
            continue
        base = (dotted_name(cls.bases[0]) or "").rpartition(".")[2]
        values = {dotted_name(each.targets[0]): each.value for each in cls.body if isinstance(each, ast.Assign)}
        name = string_value(values.get("name"))
        if base.endswith(_CLASS_ENDINGS) and name and _KEY.fullmatch(name):
            default = literal(node_text(source, values["default"])) if "default" in values else COMPUTED
            yield base, Key(name, node_location(source, values["name"]), (default,))


@stored_query
def _parameters(project: Project, callee: str) -> tuple[str, ...]:
    """The positional parameters of a declaring function or class. Empty unless all its definitions agree."""
    pattern = rf"{callee}(?:(?<=def {callee})|(?<=class {callee})| = [\w.]*namedtuple)"
    paths = islice(core_files_with(project, callee, pattern), _MOST_DEFINING_FILES)
    trees = filter(None, (syntax_tree(project, path) for path in paths if path.endswith(".py")))
    found = {parameters for tree in trees for node in all_nodes(tree) if (parameters := _defined(node, callee))}
    return found.pop() if len(found) == 1 else ()


def _defined(node: ast.AST, callee: str) -> tuple[str, ...]:
    """The positional parameters of `callee`, if this node defines it: as a function, a class or a named tuple."""
    match node:
        case ast.FunctionDef(name, arguments) if name == callee:
            return tuple(each.arg for each in (*arguments.posonlyargs, *arguments.args) if each.arg != "self")
        case ast.ClassDef(name=name, body=body, bases=bases) if name == callee:
            constructor = next(filter(None, (_defined(each, "__init__") for each in body)), None)
            # A base may bring fields that come first.
            is_whole = all((dotted_name(each) or "").endswith("NamedTuple") for each in bases)
            fields = (dotted_name(each.target) or "" for each in body if isinstance(each, ast.AnnAssign) and is_whole)
            return constructor or tuple(fields)
        case ast.Assign([ast.Name(name)], ast.Call(args=[_, listed])) if name == callee:
            if names := string_value(listed):
                return tuple(names.replace(",", " ").split())
            return tuple(string_value(each) or "" for each in getattr(listed, "elts", ()))
    return ()

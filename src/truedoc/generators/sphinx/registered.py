"""The roles that a site's own Python registers, read without running it."""

from __future__ import annotations

import ast
from typing import NamedTuple

from truedoc.queries.project import Project, stored_query
from truedoc.syntax.python.trees import all_nodes, dotted_name, string_value, syntax_tree
from truedoc.text.regex import regex

_ADDS_A_ROLE = frozenset(
    {"add_role", "add_generic_role", "register_local_role", "register_canonical_role", "register_generic_role"}
)
_ADDS_A_TYPE = frozenset({"add_crossref_type", "add_object_type", "add_description_unit"})
_ADDS_ANY = frozenset({"add_domain", "add_role_to_domain"})
_MAY_REGISTER = regex(r"role|add_domain|add_crossref_type|add_object_type|add_description_unit")
_FIELD = regex(r"\{\w*\}")
_TEXT_PARAMETER = 2
_MOST_STEPS = 8
_TEXT = "%s"


class Registered(NamedTuple):
    roles: frozenset[str] = frozenset()
    is_complete: bool = True
    """No role's name is computed."""
    urls: tuple[tuple[str, str], ...] = ()
    """The roles that make a link, each with its URL. `%s` stands for the role's text."""
    directives: tuple[tuple[str, str], ...] = ()
    """The roles that refer to what a directive's argument names, each with that directive."""


@stored_query
def registered_in(project: Project, path: str) -> Registered:
    source = project.source(path)
    if source is None or not _MAY_REGISTER.search(source.text):
        return Registered()
    tree = syntax_tree(project, path)
    if tree is None:
        return Registered(is_complete=False)
    names: list[str | None] = []
    urls: list[tuple[str, str]] = []
    directives: list[tuple[str, str]] = []
    for call in (node for node in all_nodes(tree) if isinstance(node, ast.Call)):
        method = (dotted_name(call.func) or "").rpartition(".")[2]
        if method in _ADDS_A_ROLE:
            names.append(role := _text_argument(call, 0, "name"))
            if role and (url := _url_of(tree, _argument(call, 1, "role"))):
                urls.append((role.lower(), url))
        elif method in _ADDS_A_TYPE:
            names.append(role := _text_argument(call, 1, "rolename"))
            # A function that parses the directive's argument may make any name of it.
            is_parsed = method != "add_crossref_type" and _argument(call, 3, "parse_node") is not None
            if role and not is_parsed and (directive := _text_argument(call, 0, "directivename")):
                directives.append((role.lower(), directive))
        elif method in _ADDS_ANY:
            names.append(None)
    roles = frozenset(name.lower() for name in names if name)
    return Registered(roles, None not in names, tuple(urls), tuple(directives))


def _argument(call: ast.Call, index: int, keyword: str) -> ast.expr | None:
    named = (each.value for each in call.keywords if each.arg == keyword)
    return call.args[index] if index < len(call.args) else next(named, None)


def _text_argument(call: ast.Call, index: int, keyword: str) -> str | None:
    value = _argument(call, index, keyword)
    return string_value(value) if value else None


def _url_of(tree: ast.Module, role: ast.expr | None) -> str | None:
    """The URL of the one link that a role's function makes, where that is put together from constants and its text."""
    name = dotted_name(role) if role else None
    functions = [each for each in tree.body if isinstance(each, ast.FunctionDef) and each.name == name]
    if len(functions) != 1 or len(functions[0].args.args) <= _TEXT_PARAMETER:
        return None
    inside = list(ast.walk(functions[0]))
    urls = [each.value for each in inside if isinstance(each, ast.keyword) and each.arg == "refuri"]
    if len(urls) != 1:
        return None
    parameters = [each.arg for each in functions[0].args.args]
    outside = [node for each in tree.body if not isinstance(each, ast.FunctionDef) for node in ast.walk(each)]
    values = _sole_values(outside) | dict.fromkeys(parameters)
    values[parameters[_TEXT_PARAMETER]] = ast.Constant(_TEXT)
    assigned = _sole_values(inside)
    # A parameter that is assigned to has had two values.
    values |= assigned | dict.fromkeys(assigned.keys() & parameters)
    url = _spelled(urls[0], values, _MOST_STEPS)
    return url if url and url.count(_TEXT) == 1 else None


def _sole_values(nodes: list[ast.AST]) -> dict[str, ast.expr | None]:
    """Each variable that the nodes bind, with its value if one plain assignment gives it."""
    counts: dict[str, int] = {}
    values: dict[str, ast.expr] = {}
    for node in nodes:
        match node:
            case ast.Name(name, ast.Store()):
                counts[name] = counts.get(name, 0) + 1
            case ast.Assign([ast.Name(name)], value):
                values[name] = value
            case ast.Assign([ast.Tuple([_, _, ast.Name(name)])], ast.Call(function, [text])) if (
                dotted_name(function) or ""
            ).endswith("split_explicit_title"):
                values[name] = text
    return {name: values.get(name) if count == 1 else None for name, count in counts.items()}


def _spelled(node: ast.expr | None, values: dict[str, ast.expr | None], steps: int) -> str | None:
    """The string that an expression gives, or None where it rests on anything but these values."""

    def part(each: ast.expr | None) -> str | None:
        return _spelled(each, values, steps - 1)

    def filled(template: ast.expr, value: ast.expr, *, field: str | None) -> list[str | None]:
        text = part(template) or ""
        pieces = text.split(field) if field else _FIELD.split(text)
        return [pieces[0], part(value), pieces[1]] if len(pieces) == 2 else [None]

    parts: list[str | None] = [None]
    match node if steps else None:
        case ast.Constant(str(text)):
            parts = [text]
        case ast.Name(name):
            parts = [part(values.get(name))]
        case ast.JoinedStr(pieces):
            parts = [part(each) for each in pieces]
        case ast.FormattedValue(value, -1, None):
            parts = [part(value)]
        case ast.BinOp(left, ast.Add(), right):
            parts = [part(left), part(right)]
        case ast.BinOp(left, ast.Mod(), ast.Tuple([right]) | right):
            parts = filled(left, right, field="%s")
        case ast.Call(ast.Attribute(template, "format"), [value], []):
            parts = filled(template, value, field=None)
        case ast.Call(function, [value], []) if (dotted_name(function) or "").endswith("unescape"):
            parts = [part(value)]
    return None if None in parts else "".join(filter(None, parts))

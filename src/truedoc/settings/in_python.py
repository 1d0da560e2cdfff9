"""The settings that a page writes in Python: dicts, assignments, and attributes or items of a settings object."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from truedoc.document.model import Document
from truedoc.queries.project import Project, query
from truedoc.settings.written import Group, Setting, mappings_in
from truedoc.snippets.data import evident_format, parse_data
from truedoc.snippets.pieces import pieces
from truedoc.snippets.python.find import python_snippets
from truedoc.snippets.python.snippet import PythonSnippet
from truedoc.syntax.python.trees import all_nodes, dotted_name, string_value
from truedoc.text.regex import regex

_NAMES_CONFIG = regex(r"(?:conf|config|cfg|settings)(?:_dict|_params)?$", re.IGNORECASE)
_CONFIG_DICT = regex(r"(?i:conf|config|cfg|settings|config_dict|config_params) ?= ?\{")
_SETTINGS_OBJECT = regex(r"(?:^|\.)(?:conf|config|cfg|settings)$")
_MAY_HOLD_SETTINGS = regex(r"[\"']\s?:|dict\(|\w = |\] = |\.update\(")
_DEEPEST = 12


@query
def config_dicts(project: Project, document: Document) -> tuple[Group, ...]:
    """Dict literals that are assigned or passed under a name such as `config`."""
    python = (each.code.text for each in pieces(project, document) if each.language == "python")
    if not any("{" in code and _CONFIG_DICT.search(code) for code in python):
        return ()
    snippets = (each for each in python_snippets(project, document) if _CONFIG_DICT.search(each.code.text))
    return tuple(
        group for snippet in snippets for node, group in _dicts(snippet) if _is_config_dict(node, group.holder)
    )


@query
def loose_python_groups(project: Project, document: Document) -> tuple[Group, ...]:
    """The other Python that has the form of settings. It may as well be any data or variables, so only its keys can
    tell.
    """
    groups: list[Group] = []
    for snippet in python_snippets(project, document):
        if snippet.tree and _MAY_HOLD_SETTINGS.search(snippet.code.text):
            groups += [group for node, group in _dicts(snippet) if not _is_config_dict(node, group.holder)]
            groups += _assignments(snippet, snippet.tree)
            groups += _stores(snippet)
            groups += _data_in_strings(snippet, snippet.tree)
    return tuple(groups)


def _is_config_dict(node: ast.AST, holder: str) -> bool:
    return isinstance(node, ast.Dict) and bool(_NAMES_CONFIG.search(holder))


def _dicts(snippet: PythonSnippet) -> Iterator[tuple[ast.AST, Group]]:
    """Each outermost `{...}` and `dict(...)`, held by the variable, attribute or keyword that it is given to."""
    may_have_one = "{" in snippet.code.text or "dict" in snippet.code.text
    stack: list[tuple[ast.AST, str]] = [(snippet.tree, "")] if snippet.tree and may_have_one else []
    while stack:
        node, holder = stack.pop()
        if settings := _dict_settings(snippet, node):
            yield node, Group(settings, "example", holder, form="dict")
        elif isinstance(node, ast.Assign):
            stack.append((node.value, _last_name(node.targets[0])))
        elif isinstance(node, ast.keyword):
            stack.append((node.value, node.arg or ""))
        else:
            stack += [(each, "") for each in reversed(list(ast.iter_child_nodes(node)))]


def _last_name(target: ast.expr) -> str:
    if isinstance(target, ast.Subscript):
        return string_value(target.slice) or ""
    return (dotted_name(target) or "").rpartition(".")[2]


def _dict_settings(snippet: PythonSnippet, node: ast.AST, depth: int = 0) -> list[Setting]:
    if isinstance(node, ast.Call) and dotted_name(node.func) == "dict":
        return _keyword_settings(snippet, node, depth)
    pairs = zip(node.keys, node.values, strict=True) if isinstance(node, ast.Dict) else ()
    return [
        _with_value(snippet, Setting(name, snippet.text_of(key).strip("\"'")), value, depth)
        for key, value in pairs
        if key and (name := string_value(key)) is not None
    ]


def _keyword_settings(snippet: PythonSnippet, call: ast.Call, depth: int = 0) -> list[Setting]:
    return [
        _with_value(snippet, Setting(each.arg, snippet.text_of(each)[: len(each.arg)]), each.value, depth)
        for each in call.keywords
        if each.arg
    ]


def _with_value(snippet: PythonSnippet, setting: Setting, value: ast.expr, depth: int = 0) -> Setting:
    if isinstance(value, ast.Constant) and isinstance(value.value, (str, int, float)):
        setting.value = snippet.text_of(value), value.value
    elif depth < _DEEPEST:
        items = value.elts if isinstance(value, (ast.List, ast.Tuple)) else [value]
        setting.holds_list = value not in items
        setting.children += filter(None, (_dict_settings(snippet, each, depth + 1) for each in items))
    return setting


def _assignments(snippet: PythonSnippet, tree: ast.Module) -> Iterator[Group]:
    """The names of a block that only assigns, as a settings module does. One that the block reads is a variable."""
    statements = [each for each in tree.body if not isinstance(each, (ast.Import, ast.ImportFrom))]
    assignments = [each for each in statements if isinstance(each, ast.Assign)]
    if snippet.is_session or len(assignments) < len(statements):
        return
    read = {each.id for each in snippet.nodes if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Load)}
    settings = [
        Setting(target.id, snippet.text_of(target))
        for each in assignments
        if isinstance(target := each.targets[0], ast.Name) and target.id not in read and _is_data(each.value)
    ]
    if settings:
        yield Group(settings, "example", form="assignments")


def _is_data(value: ast.expr) -> bool:
    return all(dotted_name(each.func) == "dict" for each in all_nodes(value) if isinstance(each, ast.Call))


def _stores(snippet: PythonSnippet) -> Iterator[Group]:
    """`app.conf.size = 1`, `app.config["SIZE"] = 1` and `app.conf.update(size=1)`, by the name of their object."""
    stored: dict[str, list[Setting]] = {}
    for node in snippet.nodes:
        match node:
            case ast.Assign([ast.Attribute(owner, name) as target]):
                settings = [Setting(name, snippet.text_of(target)[-len(name) :])]
            case ast.Assign([ast.Subscript(owner, ast.Constant(str() as name) as key)]):
                settings = [Setting(name, snippet.text_of(key).strip("\"'"))]
            case ast.Call(ast.Attribute(owner, "update")):
                settings = _keyword_settings(snippet, node, _DEEPEST)
            case _:
                continue
        if settings and _SETTINGS_OBJECT.search(holder := dotted_name(owner) or ""):
            stored.setdefault(holder, []).extend(settings)
    for holder, settings in stored.items():
        yield Group(settings, "example", holder.rpartition(".")[2], form="stores")


def _data_in_strings(snippet: PythonSnippet, tree: ast.Module) -> Iterator[Group]:
    """YAML, TOML or JSON that is assigned as a string of several lines."""
    for statement in tree.body:
        if isinstance(statement, ast.Assign) and "\n" in (string_value(statement.value) or ""):
            text = snippet.text_of(statement.value).strip("\"'")
            language = evident_format(text.text)
            parsed = parse_data(text, language) if language else None
            for root in parsed.roots if parsed and not parsed.flaws else ():
                yield from (Group(each, "example") for each in mappings_in(root))

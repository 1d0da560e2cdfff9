"""The mappings in a page's examples that may be the project's configuration."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from truedoc.document.model import Document
from truedoc.document.sections import outline
from truedoc.packaging.model import canonical_name
from truedoc.packaging.own import distributions
from truedoc.queries.project import Project, query
from truedoc.settings.shapes import shape_read_from
from truedoc.settings.written import Group, Setting
from truedoc.snippets.data import DataSnippet, data_snippets, unlabelled_data
from truedoc.snippets.pieces import pieces
from truedoc.snippets.python.find import python_snippets
from truedoc.snippets.python.snippet import PythonSnippet
from truedoc.syntax.data.tree import Mapping, Node, Scalar, Sequence
from truedoc.text.regex import regex

# Keys that give away another tool's file.
_FOREIGN_KEYS = frozenset(
    re.findall(
        r"\S+",
        """apiVersion AWSTemplateFormatVersion openapi swagger site_name markdown_extensions repos build-system
        dependency-groups devDependencies compilerOptions runs-on scrape_configs $defs properties""",
    )
)
_FOREIGN_PAIRS = (("services", "image"), ("jobs", "steps"), ("jobs", "runs-on"), ("project", "requires-python"))
_FOREIGN_FILE = regex(
    r"(?:docker-)?compose\.ya?ml|mkdocs\.ya?ml|\.pre-commit-|\.gitlab-ci|\.github/|\.readthedocs|package\.json|"
    r"tsconfig|Cargo\.toml|daemon\.json|\.vscode|launch\.json|values\.yaml|Chart\.yaml|environment\.ya?ml"
)
_NAMES_CONFIG = regex(r"(?:conf|config|cfg|settings)(?:_dict|_params)?$", re.IGNORECASE)
_CONFIG_DICT = regex(r"(?i:conf|config|cfg|settings|config_dict|config_params) ?= ?\{")
_OPTION_BEFORE = regex(r"--([\w-]+)(?:=|(?:\s|\\)+)[\"']?\s*$")
_MOST_KEYS = 5000


@query
def example_groups(project: Project, document: Document) -> tuple[Group, ...]:
    groups: list[Group] = []
    for snippet in (*data_snippets(project, document), *unlabelled_data(project, document)):
        found = list(_data_groups(project, snippet))
        if found and not _is_foreign(project, document, snippet):
            groups += found
    if any(piece.language == "python" and _CONFIG_DICT.search(piece.code.text) for piece in pieces(project, document)):
        for python in python_snippets(project, document):
            if _CONFIG_DICT.search(python.code.text):
                groups += _python_groups(python)
    return tuple(groups)


def _is_foreign(project: Project, document: Document, snippet: DataSnippet) -> bool:
    piece = snippet.piece
    lead = outline(project, document).lead_in(piece.block)
    context = (piece.file, piece.code.text.lstrip()[:100].partition("\n")[0], lead.text.text[-150:] if lead else "")
    return any(map(_FOREIGN_FILE.search, context))


def _data_groups(project: Project, snippet: DataSnippet) -> Iterator[Group]:
    code = snippet.piece.code
    option = _OPTION_BEFORE.search(code.source.text, max(0, code.start - 120), code.start)
    holder = option[1].replace("-", "_") if option and snippet.piece.origin == "argument" else ""
    for settings in (each for root in snippet.roots for each in _mappings(root, [_MOST_KEYS])):
        names = {setting.name for setting in settings}
        if names & _FOREIGN_KEYS or any(
            a in names and f"{b}:" in code.text.replace(" =", ":") for a, b in _FOREIGN_PAIRS
        ):
            continue
        if snippet.piece.language == "toml" and "tool" in names:
            yield from _own_tool_tables(project, settings)
        # An option that the project's code doesn't read under that name may be passed on to another program.
        elif not holder or shape_read_from(project, holder) or holder in ("config", "settings"):
            yield Group(settings, "example", holder, is_data_block=snippet.piece.origin != "argument")


def _own_tool_tables(project: Project, settings: list[Setting]) -> Iterator[Group]:
    own = {canonical_name(each.name) for each in distributions(project) if each.name}
    tools = (tool for each in settings if each.name == "tool" for table in each.children for tool in table)
    for tool in tools:
        if canonical_name(tool.name) in own:
            yield from (Group(table, "example", is_data_block=True, is_called_settings=True) for table in tool.children)


def _mappings(node: Node, budget: list[int]) -> list[list[Setting]]:
    if isinstance(node, Sequence):
        return [each for item in node.items for each in _mappings(item, budget)]
    if not isinstance(node, Mapping) or not node.entries or budget[0] <= 0:
        return []
    budget[0] -= len(node.entries)
    settings = []
    for name, key, value in node.entries:
        scalar = (value.text, value.value) if isinstance(value, Scalar) else None
        settings.append(Setting(name, key, scalar, _mappings(value, budget)))
    return [settings]


def _python_groups(snippet: PythonSnippet) -> Iterator[Group]:
    """Dict literals that are assigned or passed under a name such as `config`."""
    for node in ast.walk(snippet.tree) if snippet.tree else ():
        if isinstance(node, (ast.Assign, ast.keyword)) and isinstance(node.value, ast.Dict):
            name = node.arg if isinstance(node, ast.keyword) else getattr(node.targets[0], "id", None)
            if name and _NAMES_CONFIG.search(name) and (settings := _dict_settings(snippet, node.value)):
                yield Group(settings, "example", name)


def _dict_settings(snippet: PythonSnippet, node: ast.Dict) -> list[Setting]:
    settings = []
    for key, value in zip(node.keys, node.values, strict=True):
        if isinstance(key, ast.Constant) and isinstance(key.value, str):
            setting = Setting(key.value, snippet.text_of(key).strip("\"'"))
            if isinstance(value, ast.Constant) and isinstance(value.value, (str, int, float)):
                setting.value = snippet.text_of(value), value.value
            elif isinstance(value, ast.Dict) and (inner := _dict_settings(snippet, value)):
                setting.children.append(inner)
            settings.append(setting)
    return settings

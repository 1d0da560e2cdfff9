"""Reads `setup.py`, without running it."""

from __future__ import annotations

import ast
from typing import Any

from truedoc.evaluation.scripts.script import evaluate_script
from truedoc.packaging.declared.model import Declaration, Layout
from truedoc.queries.project import Project
from truedoc.syntax.python.trees import all_nodes, last_name
from truedoc.syntax.values import COMPUTED, mapping, strings

_FINDERS = ("find_packages", "find_namespace_packages")


def read_setup_py(project: Project, path: str) -> Declaration:
    script = evaluate_script(project, path)
    if script is None:
        return Declaration.unknown()
    calls = [node for node in all_nodes(script.tree) if isinstance(node, ast.Call)]
    keywords = script.setup_keywords
    return Declaration(_metadata(keywords, calls), _layout(keywords or {}, calls))


def _metadata(evaluated: dict[Any, Any] | None, calls: list[ast.Call]) -> dict[Any, Any]:
    if evaluated is None:
        return {COMPUTED: COMPUTED}
    keywords = dict(evaluated)
    if len([call for call in calls if last_name(call) == "setup" and call.keywords]) > 1:
        # Only one of the calls was followed, and another may state more.
        keywords["extras_require"] = mapping(keywords, "extras_require") | {COMPUTED: COMPUTED}
        keywords[COMPUTED] = COMPUTED
    if keywords.get("pbr"):
        keywords["install_requires"] = COMPUTED
    return keywords


def _layout(evaluated: dict[Any, Any], calls: list[ast.Call]) -> Layout:
    """Where `setup.py` says that the packages are.

    Literal arguments count wherever they stand, since which call runs often depends on the platform.
    """
    layout = Layout()
    _add_keywords(layout, evaluated)
    for call in calls:
        callee = last_name(call)
        keywords = {keyword.arg: _literal(keyword.value) for keyword in call.keywords}
        first = _literal(call.args[0]) if call.args else None
        if callee in _FINDERS:
            layout.roots += strings(first or keywords.get("where"))
            layout.add_names(keywords.get("include"))
        elif callee.endswith("Extension"):
            layout.compiled.update(strings(first or keywords.get("name") or keywords.get("target")))
        else:
            _add_keywords(layout, keywords)
    return layout


def _add_keywords(layout: Layout, keywords: dict[Any, Any]) -> None:
    layout.add_package_dir(mapping(keywords, "package_dir"))
    layout.add_names(keywords.get("packages"))
    layout.add_names(keywords.get("py_modules"))


def _literal(node: ast.expr) -> Any:
    try:
        return ast.literal_eval(node)
    except (ValueError, TypeError, RecursionError):
        return None

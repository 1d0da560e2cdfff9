"""Whether a Sphinx site's `autodoc-skip-member` hook may keep a member out of the reference."""

from __future__ import annotations

import ast

from truedoc.document.page import Site
from truedoc.queries.project import Project, stored_query
from truedoc.syntax.python.trees import dotted_name, string_value, syntax_tree, unparsed
from truedoc.text.regex import regex

_EVENT = "autodoc-skip-member"
_ANY_NAME = "<any>"
_MARK_OF_DEPRECATION = regex(r"_deprecat|deprecat\w*_")
_PLACE_OF_SKIP = 4
"""The hook's fifth parameter is what autodoc would do without it."""


def why_skipped(project: Project, site: Site | None, name: str) -> str | None:
    """Why the member with this dotted name may get no entry, though the options of its owner's entry ask for one."""
    if site is None or not {_ANY_NAME, name.rpartition(".")[2], name} & set(_hidden_names(project, site.config)):
        return None
    return f"a hook in `{site.config}` decides whether `{name}` gets an entry"


@stored_query
def _hidden_names(project: Project, config: str) -> tuple[str, ...]:
    """The names that a hook may hide. It may hide any if it can't be read, or looks for a mark of deprecation."""
    source = project.source(config)
    tree = syntax_tree(project, config) if source and _EVENT in source.text and config.endswith(".py") else None
    nodes = list(ast.walk(tree)) if tree else []
    functions = {each.name: each for each in nodes if isinstance(each, ast.FunctionDef)}
    for node in nodes:
        match node:
            case ast.Call(args=[event, callback, *_]) if string_value(event) == _EVENT:
                hook = functions.get(dotted_name(callback) or "")
                if hook is None or _MARK_OF_DEPRECATION.search(unparsed(hook)):
                    return (_ANY_NAME,)
                if not _only_shows_more(hook):
                    return tuple(filter(None, (string_value(each) for each in nodes if isinstance(each, ast.Constant))))
    return ()


def _only_shows_more(hook: ast.FunctionDef) -> bool:
    """Whether all that it returns is false, or autodoc's own choice."""
    nodes = list(ast.walk(hook))
    rebound = {each.id for each in nodes if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)}
    choice = {each.arg for each in hook.args.args[_PLACE_OF_SKIP : _PLACE_OF_SKIP + 1]} - rebound
    results = (each.value for each in nodes if isinstance(each, ast.Return) and each.value)
    return all(dotted_name(each) in choice or (isinstance(each, ast.Constant) and not each.value) for each in results)

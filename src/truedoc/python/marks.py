"""A definition's docstring, and whether it marks the definition as not meant for users."""

from __future__ import annotations

import inspect

from truedoc.python.facts.skeletons import module_skeleton
from truedoc.python.symbols import PyClass, PyFunction, PyModule, PyVariable, Symbol
from truedoc.queries.project import Project
from truedoc.syntax.python.trees import parse_expression, string_value


def docstring_of(project: Project, symbol: Symbol) -> str | None:
    """The symbol's own docstring, dedented. An inherited one doesn't count."""
    if isinstance(symbol, PyModule) and symbol.files:
        path, span = symbol.files[0], module_skeleton(project, symbol.files[0]).facts.docstring
    elif isinstance(symbol, (PyClass, PyFunction, PyVariable)):
        path, span = symbol.location.path, symbol.facts.docstring
    else:
        return None
    source = project.source(path)
    text = string_value(parse_expression(source.text[span[0] : span[1]])) if source and span else None
    return None if text is None else inspect.cleandoc(text)


def is_marked_private(project: Project, symbol: Symbol) -> bool:
    """Whether its docstring, or the `#:` comment of a variable, says `:meta private:`."""
    if ":meta private:" in (docstring_of(project, symbol) or ""):
        return True
    if not isinstance(symbol, PyVariable) or (source := project.source(symbol.location.path)) is None:
        return False
    line = symbol.location.line
    comments = [source.line_text(line)]
    while source.line_text(line := line - 1).lstrip().startswith("#:"):
        comments.append(source.line_text(line))
    return any(":meta private:" in comment for comment in comments)

"""The parameters of a `def`, which `ast` spreads over seven lists."""

from __future__ import annotations

import ast
from typing import Literal

ParameterKind = Literal["positional-only", "positional", "var-positional", "keyword-only", "var-keyword"]
"""A `positional` parameter can be passed by keyword too."""


def declared_parameters(arguments: ast.arguments) -> list[tuple[ast.arg, ParameterKind, ast.expr | None]]:
    """Each parameter with its kind and its default, in the order in which they are written."""
    by_position = [*arguments.posonlyargs, *arguments.args]
    # The defaults belong to the last of these.
    defaults = [*[None] * (len(by_position) - len(arguments.defaults)), *arguments.defaults]
    found: list[tuple[ast.arg, ParameterKind, ast.expr | None]] = [
        (node, "positional-only" if index < len(arguments.posonlyargs) else "positional", defaults[index])
        for index, node in enumerate(by_position)
    ]
    if arguments.vararg:
        found.append((arguments.vararg, "var-positional", None))
    for node, default in zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True):
        found.append((node, "keyword-only", default))
    if arguments.kwarg:
        found.append((arguments.kwarg, "var-keyword", None))
    return found

"""Works out the values that a settings script, such as `conf.py` or `setup.py`, gives its variables."""

from __future__ import annotations

import ast
from typing import Any, NamedTuple

from truedoc.queries.project import Project
from truedoc.syntax.python.trees import parse_text
from truedoc.text import Location


class Script(NamedTuple):
    """What a script leaves behind, as plain data. A list that may or may not have some item has it, and `COMPUTED`."""

    tree: ast.Module
    names: dict[str, Any]
    """Its variables, without its functions."""
    locations: dict[str, Location]
    """Where the value of each variable is written."""
    uncertain: set[str]
    """Names whose value in `names` is only one of those possible."""
    is_open: bool
    """It binds names out of sight, with `import *`, `exec` or `globals()`, or is too long to be followed."""
    setup_keywords: dict[Any, Any] | None
    """The keyword arguments of its last call of a function named `setup`. None where it makes none."""


def evaluate_script(project: Project, path: str) -> Script | None:
    """What a script such as `conf.py` or `setup.py` sets. None where the file is missing or doesn't parse."""
    # A run that finds its answers in the cache need not load the evaluator.
    from truedoc.evaluation.scripts.interpreter import ScriptInterpreter

    source = project.source(path)
    tree = parse_text(source.text) if source else None
    if source is None or tree is None:
        return None
    interpreter = ScriptInterpreter(project, source)
    interpreter.run(tree)
    names, locations = interpreter.variables()
    return Script(
        tree,
        names,
        locations,
        uncertain=interpreter.uncertain,
        is_open=interpreter.is_open,
        setup_keywords=interpreter.setup_keywords,
    )

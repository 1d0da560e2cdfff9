"""The command line of a Python program, from its source."""

from __future__ import annotations

from truedoc.commands.model import Opaque, Program
from truedoc.queries.project import Project, stored_query


@stored_query
def python_program(project: Project, path: str, module: str, function: str) -> Program | Opaque:
    """What a Python file parses when it runs.

    `module` is its dotted name, or empty for a script. `function` is the dotted name that a console script calls, or
    empty where the file runs as `__main__`.
    """
    # Most runs meet no program at all, and need not load the evaluator.
    from truedoc.commands.parsers.reading import read_program

    return read_program(project, path, module, function)

"""The command line of a Python program, from its source."""

from __future__ import annotations

from truedoc.commands.model import Opaque, Program
from truedoc.queries.project import Project, stored_query
from truedoc.syntax.python.invalid import blame_module


@stored_query
def python_program(project: Project, path: str, module: str, function: str) -> Program | Opaque:
    """What a Python file parses when it runs.

    `module` is its dotted name, or empty for a script. `function` is the dotted name that a console script calls, or
    empty where the file runs as `__main__`.
    """
    # Most runs meet no program at all, and need not load the evaluator.
    from truedoc.commands.parsers.interpreter import Interpreter, StartOver
    from truedoc.commands.parsers.union import unite
    from truedoc.evaluation.machine import OutOfSteps, PathEnds

    interpreter = Interpreter(project, path, is_scouting=True)
    try:
        try:
            interpreter.run(module, function)
        except StartOver:
            interpreter = Interpreter(project, path, is_scouting=False)
            interpreter.run(module, function)
    except PathEnds:
        pass
    except (OutOfSteps, RecursionError):
        if not interpreter.parses:
            return Opaque("its parser is too far from its start to be followed")
        interpreter.caveats.doubt = "part of it is too long to be followed"
    parses = interpreter.parses
    if not parses and interpreter.unparsed:
        return Opaque(blame_module(interpreter.unparsed[0]))
    if not parses:
        return Opaque("no parser was found in its source; `truedoc snapshot` can record it")
    if len({parse.style for parse in parses}) > 1:
        return Opaque("it uses parsers of several kinds")
    # Where one parser leaves words over for the next, the last decides, and the others' options may stand anywhere.
    is_strict = not parses[-1].is_tolerant
    roots = []
    for command, _, is_tolerant in parses:
        if is_tolerant and is_strict and not command.commands and not command.positionals:
            command = command._replace(options=tuple(each._replace(inherited=True) for each in command.options))
        elif is_tolerant:
            command = command.tolerating("it takes unknown arguments")
        roots.append(command)
    root = unite(roots)
    if interpreter.caveats.doubt:
        root = root.opened(interpreter.caveats.doubt)
    if interpreter.caveats.reads_argv:
        root = root._replace(
            options=tuple(option._replace(required=False) for option in root.options),
            open_positionals=root.open_positionals or (None if root.commands else "it also reads `sys.argv` itself"),
        )
    known = {name for each in root.commands for name in (each.name, *each.aliases)}
    return Program(root, parses[0].style, tuple(sorted(interpreter.caveats.intercepted - known)))

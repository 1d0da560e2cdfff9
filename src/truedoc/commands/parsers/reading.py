"""Evaluates a program, and joins the parsers that it runs into one `Program`."""

from __future__ import annotations

from truedoc.commands.model import HELP_NAMES, Command, Opaque, Program
from truedoc.commands.parsers.argv import Caveats
from truedoc.commands.parsers.budget import steps_for
from truedoc.commands.parsers.importer import StartOver
from truedoc.commands.parsers.interpreter import Interpreter
from truedoc.commands.parsers.machine import Parse
from truedoc.commands.parsers.obstacles import Rank
from truedoc.commands.parsers.union import unite
from truedoc.evaluation.machine import OutOfSteps, PathEnds
from truedoc.queries.project import Project
from truedoc.syntax.python.invalid import blame_module
from truedoc.text.obstacles import placed

_DASHES = ("-", "--")


def read_program(project: Project, path: str, module: str, function: str) -> Program | Opaque:
    """Does the work of `python_program`, which describes the arguments."""
    interpreter, cut_short = _evaluated(project, path, module, function)
    caveats = interpreter.caveats
    parses = [each for each in interpreter.parses if not each.is_aside] or interpreter.parses
    if not parses:
        return Opaque(cut_short) if cut_short else _without_parser(interpreter)
    if other := next((each for each in parses if each.style != parses[0].style), None):
        return Opaque(_at(other.command, f"it has parsers of two kinds, {parses[0].style} and {other.style}"))
    if cut_short:
        caveats.doubt = cut_short
    root = _with_caveats(_joined(parses), caveats)
    return Program(_with_places(root), parses[0].style, _intercepted(root, caveats))


def _intercepted(root: Command, caveats: Caveats) -> tuple[str, ...]:
    """The words that the program looks for by itself, so that a line with one of them isn't matched."""
    words = set(caveats.intercepted)
    if not caveats.diverts:
        words -= {name for each in root.commands for name in (each.name, *each.aliases)}
    # A test for a dash is then only the way to the option that is looked for.
    if any(word.startswith("-") and word not in (*_DASHES, *HELP_NAMES, "--version") for word in words):
        words -= set(_DASHES)
    return tuple(sorted(words))


def _evaluated(project: Project, path: str, module: str, function: str) -> tuple[Interpreter, str | None]:
    """The interpreter as the program left it, and why it didn't get to the end."""
    steps = steps_for(project, path)
    interpreter = Interpreter(project, path, steps, is_scouting=True)
    try:
        try:
            interpreter.run(module, function)
        except StartOver:
            interpreter = Interpreter(project, path, steps, is_scouting=False)
            interpreter.run(module, function)
    except PathEnds:
        pass
    except OutOfSteps as error:
        reason, statement = "it is too long to be followed to its end", error.args[0]
        return interpreter, placed(reason, statement[0].path, statement[1].lineno) if statement else reason
    except RecursionError:
        return interpreter, placed("it is nested too deeply to be followed", path, 1)
    return interpreter, None


def _without_parser(interpreter: Interpreter) -> Opaque:
    """The program, with the likeliest reason why no parser was found."""
    if interpreter.unparsed:
        return Opaque(blame_module(interpreter.unparsed[0]))
    rank, obstacle = interpreter.obstacle
    if rank <= Rank.READS_WORDS and interpreter.caveats.reads_argv:
        return Opaque(interpreter.caveats.reads_argv, picks_words=True)
    return Opaque(obstacle, has_parser=rank == Rank.PARSER_PASSED_ON)


def _joined(parses: list[Parse]) -> Command:
    # Where one parser leaves words over for the next, the last decides, and the others' options may stand anywhere.
    is_strict = not parses[-1].is_tolerant
    roots = []
    for parse in parses:
        command = parse.command
        if parse.is_tolerant and is_strict and not command.commands and not command.positionals:
            command = command._replace(options=tuple(each._replace(inherited=True) for each in command.options))
        elif parse.is_tolerant:
            command = command.tolerating("it takes unknown arguments", takes_unknown=True)
        roots.append(command)
    return unite(roots)


def _with_caveats(root: Command, caveats: Caveats) -> Command:
    """The command, opened as far as the program's own handling of `sys.argv` requires."""
    inserted = {word: doubt for word, doubt in caveats.inserted.items() if word not in HELP_NAMES}
    for word, doubt in inserted.items():
        if len(inserted) == 1 and root.subcommand(word):
            root = root._replace(default_command=word)
        else:
            caveats.doubt = doubt
    if caveats.doubt:
        root = root.opened(caveats.doubt)
    if caveats.reads_argv:
        root = root._replace(
            options=tuple(option._replace(required=False) for option in root.options),
            exclusions=tuple(each._replace(required=False) for each in root.exclusions),
            open_positionals=root.open_positionals or (None if root.commands else caveats.reads_argv),
        )
    return root


def _with_places(command: Command) -> Command:
    """The same tree, in which each reason that names no place is given that of its command."""
    return command._replace(
        open_options=command.open_options and _at(command, command.open_options),
        open_commands=command.open_commands and _at(command, command.open_commands),
        commands=tuple(map(_with_places, command.commands)),
    )


def _at(command: Command, reason: str) -> str:
    return placed(reason, command.location.path, command.location.line) if command.location else reason

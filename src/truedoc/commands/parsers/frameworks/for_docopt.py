"""docopt, whose parser is the program's usage text. Every option in that text is accepted, with any subcommand."""

from __future__ import annotations

import ast

from truedoc.commands.model import ANY_NUMBER, Command, Option, Positional
from truedoc.commands.parsers.frameworks.common import Library
from truedoc.commands.parsers.machine import ParserMachine
from truedoc.evaluation.certainties import truth
from truedoc.evaluation.values import UNKNOWN, Call, Value
from truedoc.syntax.python.trees import dotted_name, syntax_tree
from truedoc.text.regex import regex

_LONG = regex(r"(?<![\w-])--\w[\w-]*+(?:\.\w[\w-]*+)*+")
_LETTERS = regex(r"(?<![\w-])-([\w?]+)")


def _docopt(machine: ParserMachine, call: Call) -> Value:
    usage = _usage_text(machine, call)
    if usage is None:
        command = Command("").opened("its usage text is computed")
    else:
        letters = (f"-{letter}" for run in _LETTERS.findall(usage) for letter in run)
        names = dict.fromkeys((*_LONG.findall(usage), *letters, "-h", "--help", "--version"))
        takes_rest = truth(call.get("options_first", 4)) is not False
        command = Command(
            "",
            options=tuple(Option((name,), None, location=call.location) for name in names),
            positionals=(Positional("words", ANY_NUMBER, takes_rest=takes_rest),),
            open_positionals="its usage patterns aren't matched",
            abbreviates=True,
        )
    machine.parsed(command._replace(location=call.location), "argparse", call.get("argv", 1))
    return UNKNOWN


def _usage_text(machine: ParserMachine, call: Call) -> str | None:
    if isinstance(text := call.get("doc", 0), str):
        return text
    is_docstring = isinstance(call.node, ast.Call) and [*map(dotted_name, call.node.args[:1])] == ["__doc__"]
    tree = syntax_tree(machine.project, call.module.path) if is_docstring else None
    is_reassigned = any(each in call.module.text for each in ("__doc__ =", "__doc__ +=", "__doc__ %="))
    return ast.get_docstring(tree) if tree and not is_reassigned else None


LIBRARY = Library({"docopt.docopt": _docopt}, packages=("docopt",), mentions=("docopt",))

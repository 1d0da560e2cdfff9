"""The standard library's getopt, which takes its options as `"ho:"` and `["help", "output="]`."""

from __future__ import annotations

import re
from functools import partial

from truedoc.commands.model import ANY_NUMBER, FLAG, ONE, Command, Option, Positional
from truedoc.commands.parsers.argv import Argv
from truedoc.commands.parsers.frameworks.common import COMPUTED_NAMES, Library
from truedoc.commands.parsers.machine import ParserMachine
from truedoc.commands.parsers.union import distinct_options
from truedoc.evaluation.certainties import strings
from truedoc.evaluation.joining import alternatives
from truedoc.evaluation.values import UNKNOWN, Call, Value

# A value after `::` or `=?` may be left out.
_ARITIES = {"": FLAG, ":": ONE, "=": ONE}


def _getopt(machine: ParserMachine, call: Call, *, stops_at_a_word: bool) -> Value:
    words = call.get("args", 0)
    if not any(isinstance(each, Argv) for each in alternatives(words)):
        return UNKNOWN
    letters, listed = call.get("shortopts", 1), call.get("longopts", 2, machine.seq([]))
    names = (listed,) if isinstance(listed, str) else strings(listed)
    short = re.findall(r"([^:+-])(:*)", letters) if isinstance(letters, str) else []
    options = [Option((f"-{letter}",), _ARITIES.get(mark), location=call.location) for letter, mark in short]
    for written in names or ():
        name = written.partition("=")[0]
        arity = _ARITIES.get(written.removeprefix(name))
        options.append(Option((f"--{name}",), arity, location=machine.locate(written, call)))
    stops = stops_at_a_word or not isinstance(letters, str) or letters.startswith("+")
    command = Command(
        "",
        options=distinct_options(each._replace(takes_dashes=True) for each in options),
        positionals=(Positional("words", ANY_NUMBER, takes_rest=stops),),
        open_options=None if isinstance(letters, str) and names is not None else COMPUTED_NAMES,
        abbreviates=True,
        location=call.location,
    )
    machine.parsed(command, "argparse", words)
    return UNKNOWN


LIBRARY = Library(
    {
        "getopt.getopt": partial(_getopt, stops_at_a_word=True),
        "getopt.gnu_getopt": partial(_getopt, stops_at_a_word=False),
    },
    mentions=("getopt",),
)

"""draccus: `parse`, `wrap`, and the wrappers that projects write around them."""

from __future__ import annotations

from truedoc.commands.model import HELP, Command, Option
from truedoc.commands.parsers.argv import Word
from truedoc.commands.parsers.frameworks.common import Library, StandIn
from truedoc.commands.parsers.frameworks.draccus_sections import REGISTER, Reader
from truedoc.commands.parsers.frameworks.fields import FIELD, Trail, structure_of
from truedoc.commands.parsers.frameworks.hints import UNFOLLOWED_TYPE, Hint, why_unread
from truedoc.commands.parsers.machine import ParserMachine, Section, are_fixed_words
from truedoc.commands.parsers.union import distinct_options
from truedoc.evaluation.joining import alternatives, possible_items
from truedoc.evaluation.machine import PathEnds
from truedoc.evaluation.standard import record
from truedoc.evaluation.values import UNKNOWN, Builtin, Call, Class, Function, Instance, Seq, Value
from truedoc.packaging.packages import module_name
from truedoc.text.regex import regex

_BUILT_IN = (HELP, Option(("--config_path",)))
_WHOLE_OPTION = regex(r"--[\w.-]*[^\W_]=?")
_SCREENED = "the program's own code looks through the words first"


def _section(machine: ParserMachine, config: Value) -> Section:
    if not isinstance(config, Class):
        return Section((), why_unread(Hint(config)) or UNFOLLOWED_TYPE)
    home, beside = config.frame.module, []
    # What packages register is read once for all programs. A script has the modules of its own folder too.
    if module_name(machine.project, home.path) is None:
        beside = list(dict.fromkeys([home, *machine.modules_beside(home, REGISTER)]))
    for module in beside:
        machine.start_module(module)
    return Reader(machine, beside, machine.registries).fields(config, Trail().into("", config))


def _parse(machine: ParserMachine, call: Call) -> Value:
    return _parsed(machine, call, call.get("config_class", 0), call.get("args", 2))


def _parsed(machine: ParserMachine, call: Call, config: Value, words: Value, *, is_tolerant: bool = False) -> Value:
    if are_fixed_words(words):
        return UNKNOWN
    options, open_to = _section(machine, config)
    command = Command(
        "", options=distinct_options((*_BUILT_IN, *options)), open_options=open_to, location=call.location
    )
    if _are_filtered(words) or (words is None and machine.caveats.reads_argv):
        command, words = _screened(command, call, machine.caveats.intercepted), None
    machine.parsed(command, "argparse", words, is_tolerant=is_tolerant)
    return UNKNOWN


def _screened(command: Command, call: Call, looked_for: set[str]) -> Command:
    """The command for a program whose own code looks through the words before draccus does.

    The whole options in `looked_for` become the command's own, and those that it has anyway are dropped. Both are taken
    out of `looked_for`, so that they don't stop the reading of a line.
    """
    names = [name for option in command.options for name in option.names]
    # It tests each word for dashes, or looks at an option that the parser gets all the same.
    looked_for -= {word for word in looked_for if any(name.startswith(word.rstrip("=")) for name in names)}
    taken = {word for word in looked_for if _WHOLE_OPTION.fullmatch(word)}
    looked_for -= taken
    own = (Option((name,), None) for name in sorted({word.rstrip("=") for word in taken}))
    return command._replace(options=(*command.options, *own), screened_by=call.module.path, unseen_options=_SCREENED)


def _help_parser(machine: ParserMachine, call: Call) -> Value:
    """Ends the path of a program that looks for `--help` itself, and prints it with draccus's inner parser."""
    if "--help" in machine.caveats.intercepted:
        raise PathEnds
    return UNKNOWN


def _are_filtered(words: Value) -> bool:
    """Whether it is a list that the program has made of some of the command line's words."""
    lists = (each for each in alternatives(words) if isinstance(each, Seq))
    return any(isinstance(item, Word) for each in lists for item in possible_items(each))


def _wrap(machine: ParserMachine, call: Call) -> Value:
    def decorate(decoration: Call) -> Value:
        function = decoration.get("", 0)

        def run(later: Call) -> Value:
            # Given its config, the function parses nothing.
            if later.args:
                return machine.call(function, later)
            fields = structure_of(machine, function).fields if isinstance(function, Function) else []
            return _parsed(machine, call, fields[0].hint.base if fields else UNKNOWN, None)

        return Builtin(run)

    return Builtin(decorate)


def _parser(machine: ParserMachine, call: Call) -> Value:
    config = call.get("config_class", 0)

    def parse(later: Call) -> Value:
        return _parsed(machine, call, config, later.get("args", 0))

    def parse_known(later: Call) -> Value:
        _parsed(machine, call, config, later.get("args", 0), is_tolerant=True)
        return machine.values_and_leftovers()

    return Instance(None, machine.branch, {"parse_args": Builtin(parse), "parse_known_args": Builtin(parse_known)})


_STAND_INS: dict[str, StandIn] = {
    "draccus.parse": _parse,
    "draccus.wrap": _wrap,
    "draccus.ArgumentParser": _parser,
    "draccus.wrappers.suppressing_argparse.SuppressingArgumentParser": _help_parser,
    "draccus.field": record(FIELD),
}
LIBRARY = Library(
    _STAND_INS,
    other_names={"draccus.argparsing": "draccus", "draccus.fields": "draccus"},
    packages=("draccus",),
    mentions=("draccus.parse", "draccus.wrap", "from draccus import"),
    makers=("draccus.parse(", "draccus.wrap("),
)

"""argparse, and optparse, whose options are declared alike."""

from __future__ import annotations

from dataclasses import replace

from truedoc.commands.model import FLAG, HELP, Option
from truedoc.commands.parsers.frameworks import argparse_actions
from truedoc.commands.parsers.frameworks.argparse_actions import SUPPRESS, make_action
from truedoc.commands.parsers.frameworks.argparse_declared import Declared
from truedoc.commands.parsers.frameworks.argparse_parser import OPTPARSE_OPTION, Parser
from truedoc.commands.parsers.frameworks.common import (
    COMPUTED_NAMES,
    Initialiser,
    Library,
    StandIn,
    constructors,
    own_methods,
)
from truedoc.commands.parsers.machine import ParserMachine
from truedoc.evaluation import containers
from truedoc.evaluation.certainties import truth
from truedoc.evaluation.joining import possible_items
from truedoc.evaluation.standard import record
from truedoc.evaluation.values import UNKNOWN, Call, Instance, Seq, native_of

_UNFOLLOWED_PARENT = "one of its parents can't be followed"
_PARSING_METHODS = frozenset(
    {"parse_known_args", "_parse_known_args", "_parse_optional", "_get_option_tuples", "_check_value"}
    | {"_get_values", "_get_value"}
)


def initialise(machine: ParserMachine, instance: Instance, call: Call) -> Parser:
    abbreviates = truth(call.get("allow_abbrev", default=True)) is not False
    parser = Parser(machine, call.location, born=machine.branch, home=machine.importing, abbreviates=abbreviates)
    parser.argument_default = call.keywords.get("argument_default")
    instance.native = parser
    if truth(call.get("add_help", default=True)) is not False:
        action = make_action(machine, "help", call.given(machine.seq(["-h", "--help"]), "help"))
        parser.declared.append(Declared(HELP, action=action))
    _inherit(parser, containers.iterate(machine, call.get("parents") or machine.seq([])))
    if call.get("prefix_chars", default="-") != "-":
        parser.escape("its options may start with other characters than `-`")
    if isinstance(prefixes := call.get("fromfile_prefix_chars"), str):
        machine.caveats.intercepted.update(prefixes)
    if overridden := sorted(own_methods(instance) & _PARSING_METHODS):
        machine.caveats.doubt = f"its parser overrides `{overridden[0]}`"
    return parser


def _inherit(parser: Parser, parents: Seq) -> None:
    """Gives a parser the arguments, subcommands and defaults of its `parents`."""
    for parent in possible_items(parents):
        source = native_of(parent)
        if not isinstance(source, Parser):
            parser.escape(_UNFOLLOWED_PARENT)
            continue
        is_certain = parents.is_exact and parent in parents.items
        parser.declared += [each if is_certain else replace(each, is_certain=False) for each in source.declared]
        parser.subcommands += source.subcommands
        parser.defaults |= source.defaults
        parser.open_options = parser.open_options or source.open_options
        parser.open_commands = parser.open_commands or source.open_commands
        parser.open_positionals = parser.open_positionals or source.open_positionals
        if not is_certain:
            parser.open_positionals = parser.open_positionals or COMPUTED_NAMES
    if not parents.is_complete:
        parser.escape(_UNFOLLOWED_PARENT)


def _initialise_group(machine: ParserMachine, instance: Instance, call: Call) -> None:
    container = call.get("container", 0)
    if isinstance(container, Instance):
        instance.native = container.native
    else:
        machine.caveats.doubt = "a group of arguments belongs to something that can't be followed"


def _initialise_argparse(machine: ParserMachine, instance: Instance, call: Call) -> None:
    initialise(machine, instance, call)


def _initialise_optparse(machine: ParserMachine, instance: Instance, call: Call) -> None:
    parser = initialise(machine, instance, call)
    parser.is_optparse, parser.open_positionals = True, "optparse leaves them to the program"
    parser.declared.append(Declared(Option(("--version",), FLAG, exits=True)))
    listed = containers.iterate(machine, call.get("option_list", 1) or machine.seq([]))
    for option in listed.items if listed.is_complete else [UNKNOWN]:
        machine.call(parser.attribute(instance, "add_option"), call.given(option))


_CONSTANTS = {
    "argparse.SUPPRESS": SUPPRESS,
    "argparse.OPTIONAL": "?",
    "argparse.ZERO_OR_MORE": "*",
    "argparse.ONE_OR_MORE": "+",
    "argparse.REMAINDER": "...",
    "argparse.PARSER": "A...",
}
_INITIALISERS: dict[str, Initialiser] = {
    "argparse.ArgumentParser": _initialise_argparse,
    "argparse._ArgumentGroup": _initialise_group,
    "optparse.OptionParser": _initialise_optparse,
    **argparse_actions.INITIALISERS,
}
_STAND_INS: dict[str, StandIn] = {
    **constructors(_INITIALISERS),
    **dict.fromkeys(("optparse.Option", "optparse.make_option"), record(OPTPARSE_OPTION)),
    "optparse.OptionGroup": lambda machine, call: call.get("parser", 0),
}
LIBRARY = Library(
    _STAND_INS,
    _INITIALISERS,
    _CONSTANTS,
    mentions=("argparse", "ArgumentParser", "add_argument", "add_parser", "optparse"),
    makers=("ArgumentParser(",),
)

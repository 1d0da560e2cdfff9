"""argparse, and optparse, whose options are declared alike."""

from __future__ import annotations

import ast
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial

from truedoc.commands.model import ANY_NUMBER, AT_MOST_ONE, FLAG, ONE, Arity, Command, Option, Positional
from truedoc.commands.parsers.argv import Argv
from truedoc.commands.parsers.frameworks.common import (
    COMPUTED,
    MAX_NESTING,
    Initialiser,
    Library,
    StandIn,
    constructors,
    literal,
    own_methods,
    says_deprecated,
)
from truedoc.commands.parsers.machine import ParserMachine
from truedoc.commands.parsers.union import distinct_commands, distinct_options
from truedoc.evaluation import containers
from truedoc.evaluation.machine import PathEnds
from truedoc.evaluation.values import (
    ABSENT,
    UNKNOWN,
    Builtin,
    Call,
    Class,
    External,
    Function,
    Instance,
    Map,
    Module,
    Native,
    Seq,
    Value,
    alternatives,
    truth,
)
from truedoc.text import Location

_FLAG_ACTIONS = frozenset({"store_true", "store_false", "store_const", "append_const", "count", "help", "version"})
_ARITIES = {None: ONE, "?": AT_MOST_ONE, "*": ANY_NUMBER, "+": Arity(1, None), "...": ANY_NUMBER, "A...": ANY_NUMBER}
_INERT = ("print_", "format_", "get_default", "prog", "description", "usage", "epilog", "title", "set_usage")
_PARSING_METHODS = frozenset(
    {"parse_known_args", "_parse_known_args", "_parse_optional", "_get_option_tuples", "_check_value", "_get_values"}
)


@dataclass(eq=False)
class Declared:
    """One call of `add_argument`."""

    argument: Option | Positional
    destination: Value = None
    action: Instance | None = None
    """What the call returned, which the program may go on to change."""


@dataclass(eq=False)
class Parser(Native):
    machine: ParserMachine
    location: Location
    born: int
    home: Module | None
    abbreviates: bool = True
    declared: list[Declared] = field(default_factory=list)
    subcommands: list[tuple[Command, Value]] = field(default_factory=list)
    """Of each, the name, aliases and deprecation, and then its parser."""
    defaults: dict[str, Value] = field(default_factory=dict)
    open_options: str | None = None
    open_positionals: str | None = None
    open_commands: str | None = None
    is_optparse: bool = False

    def escape(self, reason: str) -> Iterable[Value]:
        self.open_options = self.open_positionals = self.open_commands = self.open_options or reason
        return ()

    def attribute(self, owner: Instance, name: str) -> Value:
        if name in ("add_argument", "add_option"):
            return Builtin(partial(self._add_argument))
        if name in ("add_argument_group", "add_mutually_exclusive_group", "add_option_group"):
            return Builtin(lambda call: Instance(None, self.machine.branch, native=self))
        if name in ("_optionals", "_positionals"):
            return Instance(None, self.machine.branch, native=self)
        if name == "add_subparsers":
            return Builtin(partial(self._add_subparsers, owner))
        if name == "set_defaults":
            return Builtin(
                lambda call: self.defaults.update(call.keywords | ({"": UNKNOWN} if call.is_partial else {}))
            )
        if name in ("parse_args", "parse_intermixed_args", "parse_known_args", "parse_known_intermixed_args"):
            return Builtin(lambda call: self.parse(call.get("args", 0), is_tolerant="known" in name))
        if name in ("error", "exit"):
            return Builtin(_leave)
        if not name.startswith(_INERT):
            self.escape(f"the program uses its `{name}`")
        return Builtin(lambda call: UNKNOWN) if name.startswith(("print_", "format_")) else UNKNOWN

    def parse(self, words: Value, *, is_tolerant: bool = False) -> Value:
        self.machine.load_extenders(self.home)
        self.machine.parsed(self.command(), "click" if self.is_optparse else "argparse", words, is_tolerant=is_tolerant)
        return (
            self.machine.seq([UNKNOWN, Argv(self.machine.caveats, start=1)], is_tuple=True) if is_tolerant else UNKNOWN
        )

    def _add_argument(self, call: Call) -> Value:
        names = call.args or [call.get("dest")]
        if not all(isinstance(name, str) and name for name in names):
            self.open_options = self.open_positionals = COMPUTED
            return UNKNOWN
        action, is_certain = Instance(None, self.machine.branch), self.machine.branch == self.born
        location = self.machine.locate(max(names, key=len), call)
        if names[0].startswith("-"):
            option = self._option(tuple(names), call)._replace(location=location)
            long = next((name for name in names if name.startswith("--")), names[0])
            destination = call.get("dest") or long.lstrip("-").replace("-", "_")
            self.declared.append(
                Declared(option._replace(required=option.required and is_certain), destination, action)
            )
            return action
        arity, nargs = _arity(call), call.get("nargs")
        if arity is None or not is_certain:
            self.open_positionals = "some of its arguments depend on something that isn't known"
        choices = _choices(call)
        positional = Positional(names[0], arity or ANY_NUMBER, choices, nargs in ("...", "A...", UNKNOWN), location)
        self.declared.append(Declared(positional, action=action))
        return action

    def _option(self, names: tuple[str, ...], call: Call) -> Option:
        action = call.get("action")
        if action == External("argparse.BooleanOptionalAction"):
            names += tuple(f"--no-{name[2:]}" for name in names if name.startswith("--"))
        elif not isinstance(action, (str, type(None))) and not call.is_partial and _may_add_names(action):
            self.open_options = "an action of its own may add options"
        implied = {"store_true": False, "store_false": True}.get(action) if isinstance(action, str) else None
        default = call.get("default", default=implied)
        return Option(
            names,
            _arity(call),
            _choices(call),
            required=call.get("required") is True,
            default=None if default == "==SUPPRESS==" else literal(default),
            deprecated=call.get("deprecated") is True or says_deprecated(call.get("help")),
            takes_rest=call.get("nargs") in ("...", "A..."),
            exits=action in ("help", "version") or not isinstance(action, (str, External, type(None))),
        )

    def _add_subparsers(self, owner: Instance, call: Call) -> Value:
        if "action" in call.keywords:
            self.open_commands = "an action of its own picks the subcommand"
        cls = call.keywords.get("parser_class") or owner.cls or External("argparse.ArgumentParser")
        return Instance(
            None, self.machine.branch, {"choices": Map({}, self.machine.branch)}, _Subparsers(self.machine, self, cls)
        )

    def command(self, depth: int = 0) -> Command:
        self.machine.spend(len(self.declared) + 1)
        options, positionals, open_options, open_positionals = [], [], self.open_options, self.open_positionals
        for each in self.declared:
            changed = each.action.attributes.keys() if each.action else set()
            if changed & {"required", "choices", "nargs", "option_strings"}:
                open_options = open_positionals = "the program changes an argument after it is added"
            if isinstance(each.argument, Positional):
                positionals.append(each.argument)
            elif each.destination in self.defaults or "" in self.defaults or "default" in changed:
                options.append(each.argument._replace(default=literal(self.defaults.get(each.destination, UNKNOWN))))
            else:
                options.append(each.argument)
        commands = []
        for heading, instance in self.subcommands if depth < MAX_NESTING else ():
            parser = instance.native if isinstance(instance, Instance) else None
            body = parser.command(depth + 1) if isinstance(parser, Parser) else heading.opened(COMPUTED)
            named = body._replace(name=heading.name, aliases=heading.aliases, deprecated=heading.deprecated)
            commands.append(named._replace(location=heading.location))
        return Command(
            "",
            options=distinct_options(each._replace(required=each.required and not open_options) for each in options),
            positionals=tuple(positionals),
            commands=distinct_commands(commands),
            open_options=open_options,
            open_positionals=open_positionals,
            open_commands=self.open_commands,
            abbreviates=self.abbreviates,
            location=self.location,
        )


@dataclass(eq=False)
class _Subparsers(Native):
    machine: ParserMachine
    parent: Parser
    cls: Value

    def escape(self, reason: str) -> Iterable[Value]:
        self.parent.open_commands = reason
        return ()

    def attribute(self, owner: Instance, name: str) -> Value:
        if name == "add_parser":
            return Builtin(partial(self._add_parser, owner))
        self.escape(f"the program uses `{name}` of its subparsers")
        return UNKNOWN

    def _add_parser(self, owner: Instance, call: Call) -> Value:
        name, listed = (
            call.get("name", 0),
            containers.iterate(self.machine, call.get("aliases", default=self.machine.seq([]))),
        )
        names = [option for each in (name, *listed.items) for option in alternatives(each)]
        if not listed.is_complete or not all(isinstance(each, str) for each in names):
            self.parent.open_commands = COMPUTED
        keywords = {key: value for key, value in call.keywords.items() if key not in ("name", "aliases", "help")}
        parser = self.machine.call(self.cls, call._replace(args=[], keywords=keywords))
        known = [each for each in names if isinstance(each, str)]
        for each in names:
            containers.set_item(self.machine, owner.attributes["choices"], each, parser)
        if known:
            is_deprecated = call.get("deprecated") is True or says_deprecated(call.get("help"))
            heading = Command(
                known[0], tuple(known[1:]), deprecated=is_deprecated, location=self.machine.locate(name, call)
            )
            self.parent.subcommands.append((heading, parser))
        return parser


def _leave(call: Call) -> Value:
    raise PathEnds


def _arity(call: Call) -> Arity | None:
    action, nargs = call.get("action"), call.get("nargs")
    if action in _FLAG_ACTIONS or action == External("argparse.BooleanOptionalAction"):
        return FLAG
    if action not in (None, "store", "append", "extend") and not _is_plain_action(action):
        return None
    return Arity(nargs, nargs) if isinstance(nargs, int) else _ARITIES.get(nargs)


def _is_plain_action(action: Value) -> bool:
    is_own = isinstance(action, Class) and action.foreign_bases() == ["argparse.Action"]
    return is_own and action.lookup("__init__") is ABSENT


def _may_add_names(action: Value) -> bool:
    if not isinstance(action, Class):
        return not (isinstance(action, External) and action.name.startswith("argparse."))
    if any(not base.startswith("argparse.") or "Boolean" in base for base in action.foreign_bases()):
        return True
    initialiser = action.lookup("__init__")
    nodes = ast.walk(initialiser.node) if isinstance(initialiser, Function) else ()
    return any(isinstance(node, ast.Constant) and str(node.value).startswith(("-", "no-", "no_")) for node in nodes)


def _choices(call: Call) -> tuple[str, ...] | None:
    choices, converter = call.get("choices"), call.get("type")
    if not isinstance(choices, (Seq, Map)) or not choices.is_complete:
        return None
    values = list(choices.entries) if isinstance(choices, Map) else choices.items
    kind = {None: str, External("builtins.str"): str, External("builtins.int"): int, "choice": str}.get(converter)
    values = [value for value in values if value is not None]
    return tuple(map(str, values)) if values and all(type(value) is kind for value in values) else None


def initialise(machine: ParserMachine, instance: Instance, call: Call) -> Parser:
    abbreviates = truth(call.get("allow_abbrev", default=True)) is not False
    parser = Parser(machine, call.location, born=machine.branch, home=machine.importing, abbreviates=abbreviates)
    instance.native = parser
    if truth(call.get("add_help", default=True)) is not False:
        parser.declared.append(Declared(Option(("-h", "--help"), FLAG, exits=True)))
    parents = containers.iterate(machine, call.get("parents", default=machine.seq([])) or machine.seq([]))
    for parent in (option for each in parents.items for option in alternatives(each)):
        if isinstance(parent, Instance) and isinstance(source := parent.native, Parser):
            is_certain = parents.is_exact and parent in parents.items
            parser.declared += [each if is_certain else _optional(each) for each in source.declared]
            parser.subcommands += source.subcommands
            parser.defaults |= source.defaults
            parser.open_options = parser.open_options or source.open_options
            parser.open_commands = parser.open_commands or source.open_commands
            parser.open_positionals = (
                parser.open_positionals or source.open_positionals or (None if is_certain else COMPUTED)
            )
        else:
            parser.escape("one of its parents can't be followed")
    if not parents.is_complete:
        parser.escape("one of its parents can't be followed")
    if call.get("prefix_chars", default="-") != "-":
        parser.escape("its options may start with other characters than `-`")
    if isinstance(prefixes := call.get("fromfile_prefix_chars"), str):
        machine.caveats.intercepted.update(prefixes)
    if overridden := sorted(own_methods(instance) & _PARSING_METHODS):
        machine.caveats.doubt = f"its parser overrides `{overridden[0]}`"
    return parser


def _optional(declared: Declared) -> Declared:
    argument = declared.argument
    return (
        Declared(argument._replace(required=False), declared.destination) if isinstance(argument, Option) else declared
    )


def _initialise_argparse(machine: ParserMachine, instance: Instance, call: Call) -> None:
    initialise(machine, instance, call)


def _initialise_optparse(machine: ParserMachine, instance: Instance, call: Call) -> None:
    parser = initialise(machine, instance, call)
    parser.is_optparse, parser.open_positionals = True, "optparse leaves them to the program"
    parser.declared.append(Declared(Option(("--version",), FLAG, exits=True)))
    if "option_list" in call.keywords or len(call.args) > 1:
        parser.escape(COMPUTED)


_CONSTANTS = {
    "argparse.SUPPRESS": "==SUPPRESS==",
    "argparse.OPTIONAL": "?",
    "argparse.ZERO_OR_MORE": "*",
    "argparse.ONE_OR_MORE": "+",
    "argparse.REMAINDER": "...",
    "argparse.PARSER": "A...",
}
_INITIALISERS: dict[str, Initialiser] = {
    "argparse.ArgumentParser": _initialise_argparse,
    "optparse.OptionParser": _initialise_optparse,
}
_STAND_INS: dict[str, StandIn] = {
    **constructors(_INITIALISERS),
    "optparse.OptionGroup": lambda machine, call: call.get("parser", 0),
}
LIBRARY = Library(
    _STAND_INS,
    _INITIALISERS,
    _CONSTANTS,
    mentions=("argparse", "ArgumentParser", "add_argument", "add_parser", "optparse"),
    makers=("ArgumentParser(",),
)

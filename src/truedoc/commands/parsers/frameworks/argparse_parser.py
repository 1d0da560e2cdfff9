"""What a parser of argparse or optparse does with the calls that declare its arguments and subcommands."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial

from truedoc.commands.model import Command, Option, Positional
from truedoc.commands.parsers.frameworks import argparse_actions
from truedoc.commands.parsers.frameworks.argparse_actions import arity_of, keyword, make_action, names_of
from truedoc.commands.parsers.frameworks.argparse_declared import (
    Declared,
    ExclusiveGroup,
    exclusions,
    with_shared_destinations,
)
from truedoc.commands.parsers.frameworks.common import COMPUTED_NAMES, MAX_NESTING, leave, literal, says_deprecated
from truedoc.commands.parsers.machine import ParserMachine
from truedoc.commands.parsers.union import distinct_commands, distinct_options
from truedoc.evaluation import containers
from truedoc.evaluation.binding import set_attribute
from truedoc.evaluation.joining import alternatives, either, possible_items
from truedoc.evaluation.values import (
    ABSENT,
    UNKNOWN,
    Builtin,
    Call,
    External,
    Instance,
    Map,
    Module,
    Native,
    Record,
    Value,
    native_of,
)
from truedoc.text import Location

_INERT = ("print_", "format_", "get_default", "prog", "description", "usage", "epilog", "title", "set_usage")
_OF_EVERY_ACTION = ("dest", "help", "metavar", "required", "option_strings", "default", "nargs", "type", "const")
_GROUPS = "__exclusive_groups__"
"""The attribute of a group that holds the exclusive groups to which its arguments belong."""
OPTPARSE_OPTION = "optparse.Option"


@dataclass(eq=False)
class Parser(Native):
    machine: ParserMachine
    location: Location
    born: int
    home: Module | None
    abbreviates: bool = True
    declared: list[Declared] = field(default_factory=list)
    subcommands: list[tuple[Command, Value]] = field(default_factory=list)
    """For each, a `Command` with only its name, aliases and deprecation, and the object that is its parser."""
    subparsers: list[Instance] = field(default_factory=list)
    defaults: dict[str, Value] = field(default_factory=dict)
    """What `set_defaults` was given, by destination. The key `""` says that any other may have been set too."""
    argument_default: Value = None
    registered_actions: dict[Value, Value] = field(default_factory=dict)
    open_options: str | None = None
    open_positionals: str | None = None
    open_commands: str | None = None
    is_optparse: bool = False

    def escape(self, reason: str) -> Iterable[Value]:
        reason = self.open_options or self.machine.here(reason)
        self.open_options = self.open_positionals = self.open_commands = reason
        return ()

    def attribute(self, owner: Instance, name: str) -> Value:
        if name in ("add_argument", "add_option"):
            return Builtin(partial(self._add_argument, owner))
        if name == "_add_action":
            return Builtin(lambda call: self._add_action(owner, call.get("action", 0), call))
        if name in ("add_argument_group", "add_option_group"):
            return Builtin(lambda call: self._group())
        if name == "add_mutually_exclusive_group":
            return Builtin(partial(self._add_exclusive_group, owner))
        if name in ("_optionals", "_positionals"):
            return self._group()
        if name == "_action_groups":
            return self.machine.seq([self._group(), self._group()])
        if name == "_actions" and all(each.action for each in self.declared):
            return self.machine.seq([*(each.action for each in self.declared), *self.subparsers])
        if name == "add_subparsers":
            return Builtin(partial(self._add_subparsers, owner))
        if name == "set_defaults":
            return Builtin(self._set_defaults)
        if name == "register":
            return Builtin(self._register)
        if name in ("parse_args", "parse_intermixed_args", "parse_known_args", "parse_known_intermixed_args"):
            return Builtin(lambda call: self.parse(call.get("args", 0), is_tolerant="known" in name))
        if name in ("error", "exit"):
            return Builtin(leave)
        if not name.startswith(_INERT):
            self.escape(f"the program uses its `{name}`")
        return Builtin(lambda call: UNKNOWN) if name.startswith(("print_", "format_")) else UNKNOWN

    def parse(self, words: Value, *, is_tolerant: bool = False) -> Value:
        self.machine.load_extenders(self.home)
        self.machine.parsed(self.command(), "click" if self.is_optparse else "argparse", words, is_tolerant=is_tolerant)
        return self.machine.values_and_leftovers() if is_tolerant else UNKNOWN

    def _group(self) -> Instance:
        return Instance(None, self.machine.branch, native=self)

    def _add_exclusive_group(self, owner: Instance, call: Call) -> Instance:
        made = self._group()
        is_required = call.get("required") is True and self.machine.branch == self.born
        made.attributes[_GROUPS] = (*owner.attributes.get(_GROUPS, ()), ExclusiveGroup(is_required))
        return made

    def _set_defaults(self, call: Call) -> None:
        self.defaults |= call.keywords | ({"": UNKNOWN} if call.is_partial else {})
        for each in self.declared:
            if each.action and each.destination in call.keywords:
                set_attribute(self.machine, each.action, "default", call.keywords[each.destination])

    def _register(self, call: Call) -> None:
        registry, name = call.get("registry_name", 0), call.get("value", 1)
        if registry == "action" and isinstance(name, (str, type(None))) and name != "parsers":
            self.registered_actions[name] = call.get("object", 2)
        elif registry != "type" or not isinstance(name, str):
            self.escape("the program replaces one of argparse's own parts")

    def _open(self, reason: str) -> None:
        self.open_options = self.open_options or self.machine.here(reason)

    def _add_argument(self, owner: Instance, call: Call) -> Value:
        if call.args and isinstance(made := call.args[0], Record) and made.kind == OPTPARSE_OPTION:
            call = made.call
        given = [option for each in call.args or [call.get("dest")] for option in alternatives(each)]
        names = [name for name in given if isinstance(name, str) and name]
        flags = [name for name in names if name.startswith("-")]
        if len(names) < len(given) or (len(names) > 1 and flags != names):
            self._open(COMPUTED_NAMES)
            self.open_positionals = self.open_positionals or self.open_options
            if not flags:
                return UNKNOWN
        actions = self._make_actions(flags or names, call)
        if owner.cls and owner.cls.lookup("_add_action") is not ABSENT:
            return self.machine.call(self.machine.attribute(owner, "_add_action"), call.given(actions))
        return self._add_action(owner, actions, call)

    def _make_actions(self, names: list[str], call: Call) -> Value:
        """The action, or one for each that the call may ask for."""
        is_option = names[0].startswith("-")
        long = next((name for name in names if name.startswith("--")), names[0])
        destination = call.keywords.get("dest") or (long.lstrip("-").replace("-", "_") if is_option else long)
        keywords = {name: value for name, value in call.keywords.items() if name != "action"} | {"dest": destination}
        default = self.defaults.get(destination, self.argument_default)
        if "default" not in keywords and (default is not None or destination in self.defaults):
            keywords["default"] = default
        actions = []
        for maker in alternatives(keyword(call, "action")):
            if maker is UNKNOWN and "action" in call.keywords:
                self._open("an action that can't be followed may add options")
            keywords["option_strings"] = self.machine.seq(names if is_option else [])
            maker = self.registered_actions.get(maker, "store" if maker is None else maker)
            action = make_action(self.machine, maker, call._replace(args=[], keywords=dict(keywords)))
            if names_of(action) is None:
                self._open("an action that can't be followed may add options")
                keywords["option_strings"] = self.machine.seq(names if is_option else [])
                action = make_action(self.machine, UNKNOWN, call._replace(args=[], keywords=keywords))
            actions.append(action)
        return either(actions)

    def _add_action(self, owner: Instance, actions: Value, call: Call) -> Value:
        options = alternatives(actions)
        is_certain = self.machine.branch == self.born and len(options) == 1
        for action in options:
            names = names_of(action)
            destination = action.attributes.get("dest") if names is not None else None
            argument: Option | Positional
            if names:
                location = self.machine.locate(max(names, key=len), call)
                argument = Option(tuple(dict.fromkeys(names)), location=location)
            elif isinstance(destination, str):
                argument = Positional(destination, location=self.machine.locate(destination, call))
            else:
                self.escape("it takes over arguments that can't be followed")
                continue
            self.declared.append(Declared(argument, destination, action, owner.attributes.get(_GROUPS, ()), is_certain))
        return actions

    def _add_subparsers(self, owner: Instance, call: Call) -> Value:
        if "action" in call.keywords:
            self.open_commands = self.machine.here("an action of its own picks the subcommand")
        cls = call.keywords.get("parser_class") or owner.cls or External("argparse.ArgumentParser")
        attributes = {"choices": Map({}, self.machine.branch)}
        self.subparsers.append(Instance(None, self.machine.branch, attributes, _Subparsers(self.machine, self, cls)))
        return self.subparsers[-1]

    def _argument(self, declared: Declared) -> Option | Positional:
        argument = declared.argument
        if declared.action:
            argument = argparse_actions.described(self.machine, argument, declared.action)
        if self.is_optparse:
            # It also reads `0x10` as a number.
            argument = argument._replace(number=None)
        if isinstance(argument, Option) and "" in self.defaults:
            return argument._replace(default=None)
        if isinstance(argument, Option) and not declared.action and declared.destination in self.defaults:
            return argument._replace(default=literal(self.defaults[declared.destination]))
        return argument

    def command(self, depth: int = 0) -> Command:
        self.machine.spend(len(self.declared) + 1)
        options, positionals, open_positionals = [], [], self.open_positionals
        for each in self.declared:
            argument = self._argument(each)
            if isinstance(argument, Option):
                is_required = argument.required and each.is_certain and not self.open_options
                options.append((argument._replace(required=is_required), each.destination))
                continue
            positionals.append(argument)
            if not each.is_certain or (each.action and (each.action.is_open or arity_of(each.action) is None)):
                open_positionals = open_positionals or "some of its arguments depend on something that isn't known"
        commands = []
        for heading, instance in self.subcommands if depth < MAX_NESTING else ():
            parser = native_of(instance)
            body = parser.command(depth + 1) if isinstance(parser, Parser) else heading.opened(COMPUTED_NAMES)
            named = body._replace(name=heading.name, aliases=heading.aliases, deprecated=heading.deprecated)
            commands.append(named._replace(location=heading.location))
        return Command(
            "",
            options=distinct_options(with_shared_destinations(options)),
            positionals=tuple(positionals),
            commands=distinct_commands(commands),
            open_options=self.open_options,
            open_positionals=open_positionals,
            open_commands=self.open_commands,
            abbreviates=self.abbreviates,
            location=self.location,
            exclusions=exclusions(self.declared, is_whole=not self.open_options),
        )


@dataclass(eq=False)
class _Subparsers(Native):
    machine: ParserMachine
    parent: Parser
    cls: Value

    def escape(self, reason: str) -> Iterable[Value]:
        self.parent.open_commands = self.machine.here(reason)
        return ()

    def attribute(self, owner: Instance, name: str) -> Value:
        if name == "add_parser":
            return Builtin(partial(self._add_parser, owner))
        if name not in _OF_EVERY_ACTION:
            self.escape(f"the program uses `{name}` of its subparsers")
        return UNKNOWN

    def _add_parser(self, owner: Instance, call: Call) -> Value:
        name = call.get("name", 0)
        aliases = containers.iterate(self.machine, call.get("aliases", default=self.machine.seq([])))
        names = [*alternatives(name), *possible_items(aliases)]
        if not aliases.is_complete or not all(isinstance(each, str) for each in names):
            self.parent.open_commands = self.machine.here(COMPUTED_NAMES)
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

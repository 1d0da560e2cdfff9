"""cleo's applications, which are given their commands one by one or by a loader."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial

from truedoc.commands.model import ANY_NUMBER, AT_MOST_ONE, FLAG, Command, Option, Positional
from truedoc.commands.parsers.frameworks.cleo_commands import (
    CleoCommand,
    Definition,
    definition_of,
    initialise_command,
    make_argument,
    make_option,
)
from truedoc.commands.parsers.frameworks.common import (
    COMPUTED_NAMES,
    Initialiser,
    Library,
    StandIn,
    constructors,
    own_methods,
)
from truedoc.commands.parsers.machine import ParserMachine
from truedoc.commands.parsers.union import distinct_commands, unite
from truedoc.evaluation.certainties import strings, truth
from truedoc.evaluation.joining import alternatives
from truedoc.evaluation.values import (
    UNKNOWN,
    Builtin,
    Call,
    Function,
    Instance,
    Map,
    Module,
    Native,
    Seq,
    Value,
    force,
    native_of,
)

_GLOBAL_OPTIONS = (
    Option(("--help", "-h"), FLAG, exits=True),
    Option(("--version", "-V"), FLAG, exits=True),
    Option(("--quiet", "-q"), FLAG),
    Option(("--verbose", "-v", "-vv", "-vvv"), FLAG),
    Option(("--ansi",), FLAG),
    Option(("--no-ansi",), FLAG),
    Option(("--no-interaction", "-n"), FLAG),
)
_BUILT_IN_COMMANDS = (
    Command("help", positionals=(Positional("command_name", ANY_NUMBER),)),
    Command("list", positionals=(Positional("namespace", AT_MOST_ONE),)),
    Command("completions", options=(Option(("--alias",)),), positionals=(Positional("shell", AT_MOST_ONE),)),
)
_FINDING_METHODS = ("find", "get", "has", "_get_command_name")


@dataclass(eq=False)
class _BuiltIn(Native):
    command: Command


@dataclass(eq=False)
class _Loader(Native):
    """A `FactoryCommandLoader`. Its table is the attribute `_factories`, to which a subclass may add."""

    reason: str | None = None

    def escape(self, reason: str) -> Iterable[Value]:
        self.reason = reason
        return ()


@dataclass(eq=False)
class _Dispatcher(Native):
    """An `EventDispatcher`. Its listeners run after the command is found, so they can't add any."""

    def attribute(self, owner: Instance, name: str) -> Value:
        return Builtin(lambda call: UNKNOWN)


@dataclass(eq=False)
class _Application(Native):
    machine: ParserMachine
    call: Call
    home: Module | None
    added: list[Value] = field(default_factory=list)
    definition: Value = None
    reason: str | None = None
    has_parsed: bool = False

    def escape(self, reason: str) -> Iterable[Value]:
        self.reason = self.reason or reason
        return ()

    def attribute(self, owner: Instance, name: str) -> Value:
        machine = self.machine
        if name == "add":
            return Builtin(lambda call: self.added.append(call.get("command", 0)))
        if name == "set_command_loader":
            return Builtin(lambda call: owner.attributes.update(_command_loader=call.get("command_loader", 0)))
        if name == "run":
            return Builtin(partial(self._start, owner))
        if name == "_run":
            return Builtin(partial(self._parse, owner))
        if name == "default_commands":
            return machine.seq(Instance(None, machine.branch, native=_BuiltIn(each)) for each in _BUILT_IN_COMMANDS)
        if name == "_default_definition":
            return Instance(None, machine.branch, native=Definition(list(_GLOBAL_OPTIONS)))
        if name == "definition":
            self.definition = self.definition or machine.attribute(owner, "_default_definition")
            return self.definition
        if name in ("_commands", "_definition", "all", *_FINDING_METHODS):
            self.escape(f"the program uses its `{name}`")
        return Builtin(lambda call: UNKNOWN) if name.startswith(("set_", "auto_exits", "catch_")) else UNKNOWN

    def _start(self, owner: Instance, call: Call) -> Value:
        """Runs the application by way of `_run`, in which a subclass may load its plugins."""
        if call.get("input", 0) is not None:
            self.machine.caveats.doubt = "the program prepares the words that its parser sees"
        self.machine.call(self.machine.attribute(owner, "_run"), call.given(UNKNOWN))
        if not self.has_parsed:
            self.machine.caveats.doubt = "its class overrides `_run`"
            self._parse(owner, call)
        return UNKNOWN

    def _parse(self, owner: Instance, call: Call) -> Value:
        self.has_parsed = True
        self.machine.load_extenders(self.home)
        shared = definition_of(self.machine.attribute(owner, "definition"))
        commands = [self._passing_on(owner, each) for each in self._commands(owner, call)]
        if overridden := sorted(own_methods(owner).intersection(_FINDING_METHODS)):
            self.escape(f"its class overrides `{overridden[0]}`")
        root = Command("", commands=_nested(commands, self.reason), open_commands=self.reason)
        if truth(owner.attributes.get("_single_command")) is not False:
            only = root.subcommand(str(owner.attributes.get("_default_command")))
            root = only._replace(name="") if only else root.opened("its only command can't be followed")
        options = tuple(each._replace(inherited=True) for each in shared.options)
        root = root._replace(options=root.options + options, location=self.call.location)
        self.machine.parsed(root.tolerating(shared.open_options) if shared.open_options else root, "cleo", None)
        return UNKNOWN

    def _commands(self, owner: Instance, call: Call) -> Iterator[Command]:
        """Every command under each of its names, which may have spaces."""
        defaults = self.machine.attribute(owner, "default_commands")
        if not (isinstance(defaults, Seq) and defaults.is_complete):
            self.escape(COMPUTED_NAMES)
        for value in (*(defaults.items if isinstance(defaults, Seq) else ()), *self.added):
            for each in alternatives(value):
                yield from self._named(each, None)
        for name, factory in self._factories(owner.attributes.get("_command_loader")):
            made: Value = UNKNOWN
            with self.machine.perhaps():
                made = self.machine.call(factory, call.given())
            for each in alternatives(made):
                yield from self._named(each, name)

    def _factories(self, loader: Value) -> list[tuple[str, Value]]:
        if loader is None:
            return []
        native = native_of(loader)
        table = loader.attributes.get("_factories") if isinstance(native, _Loader) else None
        if not isinstance(native, _Loader) or not isinstance(table, Map):
            self.escape("its command loader can't be followed")
            return []
        if native.reason or not table.is_complete or own_methods(loader) & {"get", "has"}:
            self.escape(native.reason or COMPUTED_NAMES)
        return [(name, force(factory)) for name, factory in table.entries.items() if isinstance(name, str)]

    def _named(self, value: Value, key: str | None) -> Iterator[Command]:
        """A command under its name and aliases. `key` is the name that a loader knows it by."""
        native = native_of(value)
        if isinstance(native, _BuiltIn):
            yield native.command
        elif isinstance(native, CleoCommand):
            name, aliases = key or self.machine.attribute(value, "name"), self.machine.attribute(value, "aliases")
            others = () if isinstance(aliases, Seq) and not aliases.items else strings(aliases)
            if not isinstance(name, str) or others is None:
                self.escape(COMPUTED_NAMES)
            command = native.as_command(value)
            yield from (command._replace(name=each) for each in (name, *(others or ())) if isinstance(each, str))
        elif key:
            yield Command(key).opened("it can't be followed")
        else:
            self.escape("one of its commands can't be followed")

    def _passing_on(self, owner: Instance, command: Command) -> Command:
        """The command, opened if the application names it in a method that replaces the input."""
        lineage = owner.cls.readable_lineage if owner.cls else []
        methods = [each for cls in lineage for each in cls.attributes.values()]
        if any(isinstance(each, Function) and command.name in _rewritten_commands(each) for each in methods):
            rest = Positional("args", ANY_NUMBER, takes_rest=True)
            return command._replace(positionals=(rest,))
        return command


def _rewritten_commands(method: Function) -> set[object]:
    """What a method that calls `set_input` compares anything with."""
    if "set_input" not in method.frame.module.text:
        return set()
    nodes = list(ast.walk(method.node))
    if not any(isinstance(each, ast.Attribute) and each.attr == "set_input" for each in nodes):
        return set()
    compared = [part for each in nodes if isinstance(each, ast.Compare) for part in ast.walk(each)]
    return {each.value for each in compared if isinstance(each, ast.Constant)}


def _nested(commands: list[Command], why_open: str | None) -> tuple[Command, ...]:
    """The tree that names with spaces make: `till open` is the subcommand `open` of `till`."""
    by_word: dict[str, list[Command]] = {}
    for command in commands:
        word, _, rest = command.name.partition(" ")
        by_word.setdefault(word, []).append(command._replace(name=rest))
    tree = []
    for word, members in by_word.items():
        own = unite([each for each in members if not each.name] or [Command("", location=members[0].location)])
        # Words that make no longer name are the arguments of a shorter one.
        reason = why_open or ("a shorter command takes arguments" if own.positionals else None)
        below = _nested([each for each in members if each.name], reason)
        tree.append(own._replace(name=word, commands=below, open_commands=why_open if below else own.open_commands))
    return distinct_commands(tree)


def _initialise_application(machine: ParserMachine, instance: Instance, call: Call) -> None:
    instance.native = _Application(machine, call, machine.importing)


def _initialise_loader(machine: ParserMachine, instance: Instance, call: Call) -> None:
    instance.native = _Loader()
    instance.attributes["_factories"] = call.get("factories", 0)


def _initialise_dispatcher(machine: ParserMachine, instance: Instance, call: Call) -> None:
    instance.native = _Dispatcher()


_INITIALISERS: dict[str, Initialiser] = {
    "cleo.application.Application": _initialise_application,
    "cleo.commands.command.Command": initialise_command,
    "cleo.commands.base_command.BaseCommand": initialise_command,
    "cleo.loaders.factory_command_loader.FactoryCommandLoader": _initialise_loader,
    "cleo.events.event_dispatcher.EventDispatcher": _initialise_dispatcher,
}
_STAND_INS: dict[str, StandIn] = {
    **constructors(_INITIALISERS),
    "cleo.helpers.option": partial(make_option, is_helper=True),
    "cleo.helpers.argument": partial(make_argument, is_helper=True),
    "cleo.io.inputs.option.Option": partial(make_option, is_helper=False),
    "cleo.io.inputs.argument.Argument": partial(make_argument, is_helper=False),
}
LIBRARY = Library(_STAND_INS, _INITIALISERS, packages=("cleo",), mentions=("cleo.",), makers=("cleo.application",))

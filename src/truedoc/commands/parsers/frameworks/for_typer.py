"""typer, which derives commands from the signatures of functions."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial

from truedoc.commands.model import Command, Option
from truedoc.commands.parsers.frameworks.click_objects import DEFAULT_COMMAND, OTHER_NAMES, is_click
from truedoc.commands.parsers.frameworks.click_reading import to_command
from truedoc.commands.parsers.frameworks.click_settings import Context, apply_settings, chained, names_other_sources
from truedoc.commands.parsers.frameworks.common import (
    COMPUTED_NAMES,
    MAX_NESTING,
    Initialiser,
    Library,
    StandIn,
    constructors,
    says_deprecated,
)
from truedoc.commands.parsers.frameworks.typer_parameters import signature
from truedoc.commands.parsers.machine import ParserMachine
from truedoc.commands.parsers.union import distinct_commands, distinct_options, unite
from truedoc.evaluation.certainties import truth
from truedoc.evaluation.joining import alternatives
from truedoc.evaluation.standard import harmless, record
from truedoc.evaluation.values import (
    UNKNOWN,
    Builtin,
    Call,
    External,
    Function,
    Instance,
    Map,
    Module,
    Native,
    Value,
    native_of,
)

_COMPLETION = (
    # They take the shell's name where typer can't detect it.
    Option(("--install-completion",), None, exits=True),
    Option(("--show-completion",), None, exits=True),
)
_AS_IT_IS = Context(help_names=())
"""For a command whose settings have been applied."""


@dataclass(eq=False)
class _App(Native):
    machine: ParserMachine
    call: Call
    home: Module | None
    commands: list[tuple[Call, Value]] = field(default_factory=list)
    callbacks: list[tuple[Call, Value]] = field(default_factory=list)
    groups: list[Call] = field(default_factory=list)
    reason: str | None = None

    def escape(self, reason: str) -> Iterable[Value]:
        self.reason = reason
        return ()

    def attribute(self, owner: Instance, name: str) -> Value:
        if name in ("command", "callback"):
            registered = self.commands if name == "command" else self.callbacks
            return Builtin(lambda call: Builtin(partial(_register, registered, call)))
        if name == "add_typer":
            return Builtin(self.groups.append)
        if name == "__call__":
            return Builtin(self.run)
        self.escape(f"the program uses its `{name}`")
        return UNKNOWN

    def run(self, call: Call) -> Value:
        context = Context(has_other_sources=names_other_sources(call.keywords))
        self.machine.parsed(self.root(context), "click", call.get("args", 0))
        return UNKNOWN

    def root(self, context: Context) -> Command:
        self.machine.load_extenders(self.home)
        if len(self.commands) == 1 and not (self.groups or self.callbacks or self.call.get("callback")):
            declaration, function = self.commands[0]
            keywords = {"context_settings": self.call.get("context_settings")} | declaration.keywords
            root = _leaf(self.machine, declaration._replace(keywords=keywords), function, context)
            root = root.opened(self.reason) if self.reason else root
        else:
            root = self.group(self.call.given(), context)
        if truth(self.call.get("add_completion", default=True)) is not False:
            root = root._replace(options=distinct_options(root.options + _COMPLETION))
        return root

    def group(self, added: Call, outer: Context, depth: int = 0) -> Command:
        """The app as a group.

        `added` is the call of `add_typer`, whose settings win over the callback's, and those over the app's.
        """
        self.machine.load_extenders(self.home)
        declaration, function = self.callbacks[-1] if self.callbacks else (added.given(), None)
        keywords = self.call.keywords | declaration.keywords | added.keywords
        call = self.call._replace(keywords=keywords, is_partial=self.call.is_partial or added.is_partial)
        function = added.keywords.get("callback") or function or keywords.get("callback")
        functions = [function, *(other for _, other in self.callbacks[:-1])]
        command = unite([signature(self.machine, each) if each else Command("") for each in functions])
        command, context = apply_settings(command, call.get("context_settings"), outer, call)
        commands, reason = [], self.reason or context.doubt
        for declaration, function in self.commands:
            name = declaration.get("name", 0) or _name_of(function)
            command_below = _leaf(self.machine, declaration, function, context)
            if isinstance(name, str):
                commands.append(command_below._replace(name=name))
            else:
                reason = reason or COMPUTED_NAMES
        for adding in self.groups:
            for each in alternatives(adding.get("typer_instance", 0)):
                found, is_complete = _subgroup(self.machine, each, adding, context, depth)
                commands += found
                reason = reason or (None if is_complete else COMPUTED_NAMES)
        command = command._replace(
            commands=distinct_commands(commands),
            open_commands=reason,
            open_options=command.open_options or self.reason,
            deprecated=call.get("deprecated") is True,
            location=self.call.location,
        )
        return chained(_with_class(self.machine, command, call), call)


def _subgroup(
    machine: ParserMachine, value: Value, adding: Call, context: Context, depth: int
) -> tuple[list[Command], bool]:
    """The commands that an `add_typer` adds, and whether they are all known."""
    app = native_of(value)
    name = adding.get("name")
    if not isinstance(app, _App) or depth > MAX_NESTING:
        return ([Command(name).opened("it can't be followed")], True) if isinstance(name, str) else ([], False)
    group = app.group(adding._replace(args=[]), context, depth + 1)
    name = name or (app.callbacks and app.callbacks[-1][0].get("name", 0)) or app.call.get("name")
    if name:
        return ([group._replace(name=name)], True) if isinstance(name, str) else ([], False)
    # Without a name, its commands join those of its parent. Before typer 0.14, it took its callback's name.
    older = [group._replace(name=old) for _, each in app.callbacks if isinstance(old := _name_of(each), str)]
    return [*group.commands, *older], not group.open_commands


def _register(registered: list[tuple[Call, Value]], declaration: Call, call: Call) -> Value:
    registered.append((declaration, call.get("", 0)))
    return call.get("", 0)


def _name_of(function: Value) -> Value:
    name = function.attributes["__name__"] if isinstance(function, Function) else None
    return name.lower().replace("_", "-") if isinstance(name, str) else UNKNOWN


def _leaf(machine: ParserMachine, declaration: Call, function: Value, outer: Context) -> Command:
    command = signature(machine, function)._replace(
        deprecated=declaration.get("deprecated") is True or says_deprecated(declaration.get("help"))
    )
    command, _ = apply_settings(command, declaration.get("context_settings"), outer, declaration)
    return _with_class(machine, command, declaration)


def _with_class(machine: ParserMachine, command: Command, call: Call) -> Command:
    """The command as the class that is given with `cls` changes it."""
    if (cls := call.get("cls")) is None:
        return command
    instance = _as_click(machine, command, cls, call)
    if is_click(instance):
        return to_command(machine, instance, _AS_IT_IS)
    reason = "its class can't be followed"
    return command._replace(open_options=reason, open_commands=reason) if command.commands else command.opened(reason)


def _as_click(machine: ParserMachine, command: Command, cls: Value, call: Call) -> Value:
    """The click object that typer builds for a command, as an instance of `cls`."""
    keywords: dict[str, Value] = {"name": command.name, "add_help_option": False}
    if command.commands:
        below = {each.name: _as_click(machine, each, _class_for(each), call) for each in command.commands}
        keywords["commands"] = Map(below, machine.branch)
    instance = machine.call(cls, call.given()._replace(keywords=keywords))
    if is_click(instance):
        instance.native.made = command
        instance.native.open_commands = instance.native.open_commands or command.open_commands
        instance.attributes |= {OTHER_NAMES: command.aliases, DEFAULT_COMMAND: command.default_command}
    return instance


def _class_for(command: Command) -> External:
    return External("click.Group" if command.commands or command.open_commands else "click.Command")


def _get_command(machine: ParserMachine, call: Call, *, is_group: bool) -> Value:
    """Stands in for `typer.main.get_command` and `get_group`, with which an app joins click's commands."""
    app = native_of(call.get("typer_instance", 0))
    if not isinstance(app, _App):
        return machine.call_unknown(call)
    command = app.group(call.given(), Context()) if is_group else app.root(Context())
    name = app.call.get("name")
    instance = _as_click(machine, command, _class_for(command), call)
    instance.attributes["name"] = name if isinstance(name, str) else UNKNOWN
    return instance


def _initialise(machine: ParserMachine, instance: Instance, call: Call) -> None:
    instance.native = _App(machine, call, machine.importing)


def _run(machine: ParserMachine, call: Call) -> Value:
    app = _App(machine, call.given()._replace(keywords={"add_completion": False}), home=None)
    app.commands.append((call.given(), call.get("function", 0)))
    return app.run(call.given())


_INITIALISERS: dict[str, Initialiser] = {"typer.Typer": _initialise}
_STAND_INS: dict[str, StandIn] = {
    **constructors(_INITIALISERS),
    **dict.fromkeys(("typer.echo", "typer.secho"), harmless),
    "typer.run": _run,
    "typer.get_command": partial(_get_command, is_group=False),
    "typer.get_group": partial(_get_command, is_group=True),
    "typer.Option": record("typer.Option"),
    "typer.Argument": record("typer.Argument"),
}
LIBRARY = Library(
    _STAND_INS,
    _INITIALISERS,
    other_names={
        "typer.main": "typer",
        "typer.core.TyperGroup": "click.Group",
        "typer.core.TyperCommand": "click.Command",
    },
    packages=("typer",),
    mentions=("typer",),
    makers=("Typer(",),
)

"""click's commands and groups."""

from __future__ import annotations

import ast
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from truedoc.commands.model import FLAG, Command, Option, Positional
from truedoc.commands.parsers.frameworks import click_parameters
from truedoc.commands.parsers.frameworks.common import (
    COMPUTED,
    MAX_NESTING,
    Initialiser,
    Library,
    StandIn,
    constructors,
    own_methods,
    says_deprecated,
)
from truedoc.commands.parsers.machine import ParserMachine
from truedoc.commands.parsers.union import distinct_commands, distinct_options
from truedoc.evaluation import containers
from truedoc.evaluation.standard import harmless, keeps_function, record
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
    Seq,
    Value,
    alternatives,
    strings,
    truth,
)
from truedoc.syntax.python.trees import unparsed
from truedoc.text.regex import regex

_KIND_SUFFIX = regex(r"-(?:command|cmd|group|grp)$")
_CHOOSING_METHODS = frozenset({"get_command", "resolve_command", "invoke"})
_PARSING_METHODS = frozenset({"parse_args", "make_context", "main", "__call__", "make_parser", "get_params"})


class Context(NamedTuple):
    """The context settings that a command hands down to its subcommands."""

    help_names: tuple[str, ...] | None = ("--help",)
    has_other_sources: bool = False
    """Values may come from the environment or a default map, so nothing is surely required."""
    doubt: str | None = None


def apply_settings(command: Command, settings: Value, outer: Context, call: Call) -> tuple[Command, Context]:
    """A command as its `context_settings` and other keywords change it, and the context below it."""
    if settings is not None and not (isinstance(settings, Map) and settings.is_complete):
        outer = outer._replace(doubt="its context settings are computed")
    entries = settings.entries if isinstance(settings, Map) else {}
    context = Context(
        strings(entries["help_option_names"]) if "help_option_names" in entries else outer.help_names,
        outer.has_other_sources or bool({"auto_envvar_prefix", "default_map"} & entries.keys()),
        outer.doubt or ("it normalises what it is given" if "token_normalize_func" in entries else None),
    )
    options, open_options = command.options, command.open_options
    if truth(call.get("add_help_option", default=True)) is not False:
        taken = {name for option in options for name in option.names}
        names = tuple(name for name in context.help_names or () if name not in taken)
        options += (Option(names, FLAG, exits=True),) if names else ()
        open_options = open_options or (COMPUTED if context.help_names is None else None)
    if context.has_other_sources:
        options = tuple(option._replace(required=False) for option in options)
    if truth(entries.get("ignore_unknown_options")) is not False:
        open_options = "it takes unknown options"
    positionals = command.positionals
    if truth(entries.get("allow_interspersed_args", True)) is not True and positionals:
        positionals = (*positionals[:-1], positionals[-1]._replace(takes_rest=True))
    is_loose = truth(entries.get("allow_extra_args")) is not False or "default_map" in entries
    command = command._replace(
        options=options,
        positionals=positionals,
        open_options=open_options,
        open_positionals=command.open_positionals or ("it takes extra arguments" if is_loose else None),
    )
    return command.opened(context.doubt) if context.doubt else command, context


def chained(command: Command, call: Call) -> Command:
    if truth(call.get("chain")) is False:
        return command
    reason = "further commands may follow it"
    return command._replace(commands=tuple(each.opened(reason) for each in command.commands))


@dataclass(eq=False)
class ClickCommand(Native):
    machine: ParserMachine
    call: Call
    home: Module | None
    is_group: bool
    reason: str | None = None
    """Why it is open."""

    def escape(self, reason: str) -> Iterable[Value]:
        self.reason = reason
        return ()

    def attribute(self, owner: Instance, name: str) -> Value:
        if name in ("main", "__call__"):
            return Builtin(partial(self._run, owner))
        if name in ("command", "group"):
            return Builtin(partial(self._subcommand, owner, name))
        if name == "add_command":
            return Builtin(partial(_add_command, self.machine, owner))
        return (
            Builtin(partial(keeps_function, self.machine)) if name in ("result_callback", "resultcallback") else UNKNOWN
        )

    def _run(self, owner: Instance, call: Call) -> Value:
        context = Context(has_other_sources=bool({"auto_envvar_prefix", "default_map"} & call.keywords.keys()))
        if "help_option_names" in call.keywords:
            context = context._replace(help_names=strings(call.keywords["help_option_names"]))
        if {"token_normalize_func", "ignore_unknown_options", "allow_extra_args"} & call.keywords.keys():
            context = context._replace(doubt="it is started with context settings of its own")
        self.machine.parsed(to_command(self.machine, owner, context), "click", call.get("args", 0))
        return UNKNOWN

    def _subcommand(self, owner: Instance, kind: str, call: Call) -> Value:
        preset = owner.attributes.get(f"{kind}_class") or (
            owner.cls.attributes.get(f"{kind}_class") if owner.cls else None
        )
        if preset and "cls" not in call.keywords:
            cls = owner.cls if preset == External("builtins.type") else preset
            call = call._replace(keywords=call.keywords | {"cls": cls})
        return _decorator(f"click.{kind.title()}", self.machine, call, owner)


def _add_command(machine: ParserMachine, group: Instance, call: Call) -> None:
    for command in alternatives(call.get("cmd", 0)):
        name = call.get("name", 1) or (command.attributes.get("name") if isinstance(command, Instance) else UNKNOWN)
        containers.set_item(machine, group.attributes.get("commands"), name or UNKNOWN, command)


def to_command(machine: ParserMachine, instance: Value, outer: Context, depth: int = 0) -> Command:
    native = instance.native if isinstance(instance, Instance) else None
    if not isinstance(native, ClickCommand) or depth > MAX_NESTING:
        return Command("").opened("it can't be followed")
    machine.spend(4)
    if native.is_group:
        machine.load_extenders(native.home)
    call, params = native.call, containers.iterate(machine, instance.attributes["params"])
    natives = [getattr(option, "native", None) for each in params.items for option in alternatives(each)]
    declared = [each.declared if isinstance(each, click_parameters.Param) else None for each in natives]
    reason = (
        native.reason or _parsing_override(instance) or (None if params.is_complete and all(declared) else COMPUTED)
    )
    options = [
        each._replace(required=each.required and params.is_exact) for each in declared if isinstance(each, Option)
    ]
    command = Command(
        "",
        options=distinct_options(options),
        positionals=tuple(each for each in declared if isinstance(each, Positional)),
        open_options=reason,
        open_positionals=reason or (None if params.is_exact else COMPUTED),
        deprecated=truth(call.get("deprecated")) is True or says_deprecated(call.get("help")),
        location=call.location,
    )
    command, context = apply_settings(command, instance.attributes["context_settings"], outer, call)
    if not native.is_group:
        return command
    table = instance.attributes["commands"]
    commands = []
    for name, value in list(table.entries.items()) if isinstance(table, Map) else ():
        for each in alternatives(value):
            aliases = getattr(each, "attributes", {}).get("other names", ())
            commands.append(to_command(machine, each, context, depth + 1)._replace(name=str(name), aliases=aliases))
    chooser = sorted(own_methods(instance) & _CHOOSING_METHODS)
    open_commands = native.reason or _parsing_override(instance) or context.doubt
    if chooser or not (isinstance(table, Map) and table.is_complete):
        open_commands = f"its class overrides `{chooser[0]}`" if chooser else COMPUTED
    return chained(command._replace(commands=distinct_commands(commands), open_commands=open_commands), call)


def _parsing_override(instance: Instance) -> str | None:
    overridden = own_methods(instance) & (_PARSING_METHODS | {"ignore_unknown_options", "allow_extra_args"})
    for name in sorted(overridden):
        method = instance.cls.lookup(name) if instance.cls else None
        if name in ("make_parser", "get_params") or not isinstance(method, Function) or _changes_words(method):
            return f"its class overrides `{name}`"
    return None


def _changes_words(method: Function) -> bool:
    """Whether an override does more than look at `args` and hand it to the method that it overrides."""
    nodes = list(ast.walk(method.node))
    for node in nodes:
        target = node.value if isinstance(node, (ast.Attribute, ast.Subscript)) else node
        is_written = isinstance(node, ast.Attribute) or not isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
        if isinstance(node, ast.Try) or (is_written and getattr(target, "id", "") == "args"):
            return True
    calls = [each for each in nodes if isinstance(each, ast.Call) and unparsed(each.func).startswith("super().")]
    given = [each.value if isinstance(each, ast.Starred) else each for call in calls for each in call.args]
    return not calls or not all(isinstance(each, ast.Name) for each in given) or "args" not in map(unparsed, given)


def _initialise(is_group: bool, machine: ParserMachine, instance: Instance, call: Call) -> None:
    instance.native = ClickCommand(machine, call, machine.importing, is_group)
    params = containers.iterate(machine, call.get("params") or machine.seq([]))
    instance.attributes |= {
        "name": call.get("name", 0),
        "params": machine.seq(params.items, params),
        "context_settings": call.get("context_settings"),
        "commands": Map({}, machine.branch),
    }
    given = call.get("commands", 1) if is_group else None
    if isinstance(given, Seq) and given.is_complete:
        for command in given.items:
            _add_command(machine, instance, call.given(command))
    elif given is not None:
        containers.update(machine, instance.attributes["commands"], given)


def _decorator(default_class: str, machine: ParserMachine, call: Call, group: Instance | None = None) -> Value:
    def decorate(inner: Call) -> Value:
        function, keywords = inner.get("", 0), dict(call.keywords)
        cls = keywords.pop("cls", None) or (call.args[1] if call.args[1:] else External(default_class))
        attributes = function.attributes if isinstance(function, Function) else {}
        listed = containers.iterate(machine, keywords.get("params") or machine.seq([]))
        attached = containers.iterate(machine, attributes.get("__click_params__", machine.seq([])))
        params = machine.seq([*listed.items, *reversed(attached.items)], listed, attached)
        name = call.get("name", 0)
        others: list[Value] = []
        if not name or name is function:
            name, *others = _default_names(attributes.get("__name__", UNKNOWN))
        keywords |= {"name": name, "callback": function, "params": params}
        command = machine.call(cls, call._replace(args=[], keywords=keywords))
        if not isinstance(command, Instance) or not command.native:
            command = Instance(None, machine.branch, {"name": name})
        elif not isinstance(function, Function) or function.unknown_decorator or call.is_partial:
            command.native.escape(getattr(function, "unknown_decorator", None) or COMPUTED)
        command.attributes["other names"] = (*others, *(strings(keywords.get("aliases")) or ()))
        if group:
            machine.call(machine.attribute(group, "add_command"), call.given(command))
        return command

    return decorate(call) if call.args and isinstance(call.args[0], Function) else Builtin(decorate)


def _default_names(function_name: Value) -> list[Value]:
    """The names that click may give a function's command: since version 8.2, it drops a suffix such as `_command`."""
    if not isinstance(function_name, str):
        return [UNKNOWN]
    name = function_name.lower().replace("_", "-")
    return list(dict.fromkeys([_KIND_SUFFIX.sub("", name), name]))


def _parameter(default_class: str, machine: ParserMachine, call: Call) -> Value:
    def attach(inner: Call) -> Value:
        parameter = click_parameters.make(machine, call, default_class)
        for target in alternatives(inner.get("", 0)):
            if isinstance(target, Function):
                listed = target.attributes.setdefault("__click_params__", machine.seq([]))
            else:
                listed = machine.attribute(target, "params")
            if isinstance(listed, Seq):
                containers.extend(machine, listed, machine.seq([parameter]))
        return inner.get("", 0)

    return Builtin(attach)


def _ready_made(kind: str, machine: ParserMachine, call: Call) -> Value:
    name, presets = click_parameters.READY_MADE[kind]
    names = call.args[1:] if kind == "click.version_option" else call.args
    return _parameter("click.Option", machine, call._replace(args=names or [name], keywords=presets | call.keywords))


_INITIALISERS: dict[str, Initialiser] = {
    "click.Command": partial(_initialise, False),
    "click.Group": partial(_initialise, True),
    "click.Option": click_parameters.initialise_option,
    "click.Argument": click_parameters.initialise_argument,
}
_STAND_INS: dict[str, StandIn] = {
    **constructors(_INITIALISERS),
    **{kind: partial(_ready_made, kind) for kind in click_parameters.READY_MADE},
    **dict.fromkeys(("click.pass_context", "click.pass_obj", "click.rich_config"), keeps_function),
    **dict.fromkeys(("click.echo", "click.secho"), harmless),
    "click.make_pass_decorator": lambda machine, call: Builtin(partial(keeps_function, machine)),
    "click.command": partial(_decorator, "click.Command"),
    "click.group": partial(_decorator, "click.Group"),
    "click.option": partial(_parameter, "click.Option"),
    "click.argument": partial(_parameter, "click.Argument"),
    "click.Choice": record("click.Choice"),
    "click.Tuple": record("click.Tuple"),
}
LIBRARY = Library(
    _STAND_INS,
    _INITIALISERS,
    other_names={
        "rich_click": "click",
        "asyncclick": "click",
        "click.core": "click",
        "click.decorators": "click",
        "click.types": "click",
        "click.RichGroup": "click.Group",
        "click.RichCommand": "click.Command",
    },
    packages=("click", "rich_click", "asyncclick"),
    mentions=(".command", "add_command"),
    makers=("click.command", "click.group"),
)

"""click's commands and groups, and those of the packages that extend it."""

from __future__ import annotations

from functools import partial

from truedoc.commands.parsers.frameworks import click_parameters, click_types
from truedoc.commands.parsers.frameworks.click_objects import (
    DEFAULT_COMMAND,
    IS_COLLECTION,
    METHODS,
    OTHER_NAMES,
    ClickObject,
    is_click,
)
from truedoc.commands.parsers.frameworks.click_reading import to_command
from truedoc.commands.parsers.frameworks.click_settings import Context, names_other_sources
from truedoc.commands.parsers.frameworks.common import COMPUTED_NAMES, Initialiser, Library, StandIn, constructors
from truedoc.commands.parsers.machine import GIVEN_TO_PLUGINS, ParserMachine
from truedoc.evaluation import containers
from truedoc.evaluation.certainties import strings, truth
from truedoc.evaluation.joining import alternatives
from truedoc.evaluation.standard import harmless, keeps_function
from truedoc.evaluation.values import UNKNOWN, Builtin, Call, External, Function, Instance, Map, Seq, Value
from truedoc.text.regex import regex

_KIND_SUFFIX = regex(r"-(?:command|cmd|group|grp)$")
_DEFAULT_GROUP = "click_default_group.DefaultGroup"
_FOREIGN_CLASS = "its class is outside the repository"


class ClickCommand(ClickObject):
    """Adds the methods that declare subcommands and start the program."""

    def attribute(self, owner: Instance, name: str) -> Value:
        if name in ("main", "__call__"):
            return Builtin(partial(self._run, owner))
        if name in ("command", "group"):
            return Builtin(partial(self._subcommand, owner, name))
        return None if name in ("command_class", "group_class") else super().attribute(owner, name)

    def _run(self, owner: Instance, call: Call) -> Value:
        context = Context(has_other_sources=names_other_sources(call.keywords))
        if "help_option_names" in call.keywords:
            context = context._replace(help_names=strings(call.keywords["help_option_names"]))
        if {"token_normalize_func", "ignore_unknown_options", "allow_extra_args"} & call.keywords.keys():
            context = context._replace(doubt="it is started with context settings of its own")
        self.machine.parsed(to_command(self.machine, owner, context), "click", call.get("args", 0))
        return UNKNOWN

    def _subcommand(self, owner: Instance, kind: str, call: Call) -> Value:
        preset = self.machine.attribute(owner, f"{kind}_class")
        if preset is not None and "cls" not in call.keywords:
            cls = owner.cls if preset == External("builtins.type") else preset
            call = call._replace(keywords=call.keywords | {"cls": cls})
        return _decorator(f"click.{kind.title()}", self.machine, call, owner)


def _initialise(is_group: bool, machine: ParserMachine, instance: Instance, call: Call) -> None:
    native = instance.native = ClickCommand(machine, call, machine.importing, is_group)
    params = containers.iterate(machine, call.get("params") or machine.seq([]))
    instance.attributes |= {
        "name": call.get("name", 0),
        "callback": call.get("callback"),
        "params": machine.seq(params.items, params),
        "context_settings": call.get("context_settings"),
        "commands": Map({}, machine.branch),
    }
    given = call.get("commands", 1) if is_group else None
    if isinstance(given, Seq) and given.is_complete:
        for command in given.items:
            native.add_command(instance, call.given(command))
    elif given is not None:
        containers.update(machine, instance.attributes["commands"], given)


def _initialise_collection(machine: ParserMachine, instance: Instance, call: Call) -> None:
    _initialise(True, machine, instance, call._replace(args=call.args[:1]))
    instance.attributes |= {"sources": call.get("sources", 1) or machine.seq([]), IS_COLLECTION: True}


def _initialise_default_group(machine: ParserMachine, instance: Instance, call: Call) -> None:
    _initialise(True, machine, instance, call)
    instance.attributes[DEFAULT_COMMAND] = call.get("default")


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
        command, native = _made(machine, cls, call._replace(args=[], keywords=keywords), default_class)
        if not isinstance(function, Function) or function.unknown_decorator or call.is_partial:
            native.escape(getattr(function, "unknown_decorator", None) or COMPUTED_NAMES)
        command.attributes[OTHER_NAMES] = tuple(others)
        native.add_aliases(command, keywords.get("aliases"), group)
        if group:
            native.ask(group, "add_command", command)
            if DEFAULT_COMMAND in group.attributes and truth(keywords.get("default")) and not native.is_group:
                group.attributes[DEFAULT_COMMAND] = name
        return command

    return decorate(call) if call.args and isinstance(call.args[0], Function) else Builtin(decorate)


def _made(machine: ParserMachine, cls: Value, call: Call, default_class: str) -> tuple[Instance, ClickObject]:
    """An instance of a command's class. One that can't be read stands in as click's own, open to more."""
    made = machine.call(cls, call)
    command = made if isinstance(made, Instance) else Instance(None, machine.branch)
    if is_foreign := not is_click(command):
        _initialise(default_class == "click.Group", machine, command, call)
    native = command.native
    assert isinstance(native, ClickObject)
    if is_foreign:
        native.escape(_FOREIGN_CLASS)
        native.is_foreign = True
    # It is declared at the decorator, wherever its class calls click's `__init__`.
    native.call = native.call._replace(module=call.module, node=call.node)
    return command, native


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


def _option_group(machine: ParserMachine, call: Call) -> Value:
    """Stands in for cloup's `option_group`, whose arguments are a title and the options' decorators."""

    def attach(inner: Call) -> Value:
        for decorator in reversed(call.args):
            if not isinstance(decorator, str) and machine.call(decorator, inner) is UNKNOWN:
                return UNKNOWN
        return inner.get("", 0)

    return Builtin(attach)


def _takes_plugins(machine: ParserMachine, call: Call) -> Value:
    """Stands in for `with_plugins` of click-plugins, a decorator of groups."""

    def extend(inner: Call) -> Value:
        if is_click(group := inner.get("", 0)):
            group.native.open_commands = GIVEN_TO_PLUGINS
        return group

    return Builtin(extend)


def _unbound(method: str, machine: ParserMachine, call: Call) -> Value:
    """Stands in for a method that is called on its class: `click.Group.get_command(self, ctx, name)`."""
    if not is_click(owner := call.get("", 0)):
        return machine.call_unknown(call)
    return machine.call(owner.native.attribute(owner, method), call._replace(args=call.args[1:]))


def _unbound_methods(cls: str) -> dict[str, StandIn]:
    return {f"{cls}.{method}": partial(_unbound, method) for method in (*METHODS, "command", "group", "main")}


def _leaves_function(machine: ParserMachine, call: Call) -> Value:
    return Builtin(lambda inner: inner.get("", 0))


_COMMAND_CLASSES: dict[str, Initialiser] = {
    "click.Command": partial(_initialise, False),
    "click.Group": partial(_initialise, True),
    "click.CommandCollection": _initialise_collection,
    _DEFAULT_GROUP: _initialise_default_group,
}
_INITIALISERS: dict[str, Initialiser] = {
    **_COMMAND_CLASSES,
    **click_types.INITIALISERS,
    "click.Option": click_parameters.initialise_option,
    "click.Argument": click_parameters.initialise_argument,
}
_ONLY_LAYING_OUT = (
    *("click.option_panel", "click.command_panel", "click.constraint"),
    *("click_option_group.optgroup", "click_option_group.optgroup.group"),
)
_STAND_INS: dict[str, StandIn] = {
    **constructors(_INITIALISERS),
    **{name: each for cls in _COMMAND_CLASSES for name, each in _unbound_methods(cls).items()},
    **{kind: partial(_ready_made, kind) for kind in click_parameters.READY_MADE},
    **dict.fromkeys(("click.pass_context", "click.pass_obj", "click.rich_config"), keeps_function),
    **dict.fromkeys(("click.echo", "click.secho"), harmless),
    **dict.fromkeys(_ONLY_LAYING_OUT, _leaves_function),
    "click.make_pass_decorator": lambda machine, call: Builtin(partial(keeps_function, machine)),
    "click.command": partial(_decorator, "click.Command"),
    "click.group": partial(_decorator, "click.Group"),
    "click.option": partial(_parameter, "click.Option"),
    "click.argument": partial(_parameter, "click.Argument"),
    "click.option_group": _option_group,
    "click.Context.settings": lambda machine, call: machine.call(External("builtins.dict"), call),
    "click_option_group.optgroup.option": partial(_parameter, "click.Option"),
    "click_plugins.with_plugins": _takes_plugins,
}
_SAME_AS = {
    "click": (
        *("click.core", "click.decorators", "click.types", "asyncclick", "cloup"),
        *("rich_click", "rich_click.rich_command", "rich_click.rich_group", "rich_click.decorators"),
    ),
    # These add aliases, which are read for any group, or change only what is printed.
    "click.Group": (
        *("click.MultiCommand", "click.RichGroup", "click_aliases.ClickAliasedGroup", "click_didyoumean.DYMGroup"),
        *("click_help_colors.HelpColorsGroup", "click_help_colors.HelpColorsMultiCommand"),
    ),
    "click.Command": ("click.RichCommand", "click_help_colors.HelpColorsCommand"),
    "click.CommandCollection": ("click.RichCommandCollection", "click_didyoumean.DYMCommandCollection"),
    "click.Option": ("click.RichOption",),
    "click.Argument": ("click.RichArgument",),
}
LIBRARY = Library(
    _STAND_INS,
    _INITIALISERS,
    other_names={other: name for name, others in _SAME_AS.items() for other in others},
    packages=("click", "rich_click", "asyncclick", "cloup"),
    mentions=(".command", "add_command"),
    makers=("click.command", "click.group"),
)

"""Turns click's objects, as they stand when the program starts them, into a `Command`."""

from __future__ import annotations

from functools import partial

from truedoc.commands.model import Command, Positional
from truedoc.commands.parsers.frameworks.click_choosing import chooses_commands, chosen_commands
from truedoc.commands.parsers.frameworks.click_objects import (
    DEFAULT_COMMAND,
    OTHER_NAMES,
    ClickObject,
    is_click,
    new_context,
)
from truedoc.commands.parsers.frameworks.click_overrides import (
    parsing_overrides,
    rewrites_on_invoking,
    survives_refusal,
)
from truedoc.commands.parsers.frameworks.click_parameters import Param, with_shared_destinations
from truedoc.commands.parsers.frameworks.click_settings import Context, apply_settings, chained
from truedoc.commands.parsers.frameworks.common import COMPUTED_NAMES, MAX_NESTING, own_methods, says_deprecated
from truedoc.commands.parsers.machine import ParserMachine
from truedoc.commands.parsers.union import distinct_commands, distinct_options
from truedoc.evaluation import containers
from truedoc.evaluation.certainties import strings, truth
from truedoc.evaluation.joining import alternatives, possible_items
from truedoc.evaluation.values import UNKNOWN, Instance, Map, Value, force, native_of


def to_command(machine: ParserMachine, instance: Value, outer: Context, depth: int = 0) -> Command:
    """The command that a click object stands for. `outer` has the settings of the groups above it."""
    if not is_click(instance) or depth > MAX_NESTING:
        return Command("").opened("it can't be followed")
    machine.spend(4)
    native: ClickObject = instance.native
    settings, outer = instance.attributes["context_settings"], _with_help_names(instance, native, outer)
    overrides = parsing_overrides(instance)
    command = Command("")
    if native.is_group:
        # The subcommands come first, as the methods that find them may also add parameters.
        _, context = apply_settings(command, settings, outer, native.call)
        command, overrides = _subcommands(instance, native, context, depth, overrides)
    reason = f"its class overrides `{overrides[0]}`" if overrides else None
    command = _with_parameters(command, instance, native, native.reason or reason)
    command, _ = apply_settings(command, settings, outer, native.call)
    return chained(command._replace(aliases=instance.attributes.get(OTHER_NAMES, ())), native.call)


def _with_help_names(instance: Instance, native: ClickObject, outer: Context) -> Context:
    """The context, with the further names that the object's class may give to `--help`."""
    more: tuple[str, ...] | None = ("-h",) if native.is_foreign else ()
    if "get_help_option_names" in own_methods(instance):
        more = strings(_answer(instance, native, "get_help_option_names"))
    is_known = more is not None and outer.help_names is not None
    return outer._replace(help_names=(*(outer.help_names or ()), *(more or ())) if is_known else None)


def _answer(instance: Instance, native: ClickObject, method: str) -> Value:
    """What a method of the object returns for a new context, or `UNKNOWN`."""
    with native.machine.perhaps():
        return native.ask(instance, method, new_context(native.machine))
    return UNKNOWN


def _with_parameters(command: Command, instance: Instance, native: ClickObject, reason: str | None) -> Command:
    is_computed = "get_params" in own_methods(instance)
    listed = _answer(instance, native, "get_params") if is_computed else instance.attributes["params"]
    given = containers.iterate(native.machine, listed)
    natives = [native_of(each) for each in possible_items(given)]
    params = [each for each in natives if isinstance(each, Param) and each.declared]
    if not given.is_complete or len(params) < len(natives):
        reason = reason or COMPUTED_NAMES
    options = [each._replace(required=each.required and given.is_exact) for each in with_shared_destinations(params)]
    call, made = native.call, native.made or Command("")
    return command._replace(
        options=distinct_options([*made.options, *options]),
        positionals=(*made.positionals, *(each.declared for each in params if isinstance(each.declared, Positional))),
        open_options=reason or made.open_options,
        open_positionals=reason or made.open_positionals or (None if given.is_exact else COMPUTED_NAMES),
        deprecated=made.deprecated or truth(call.get("deprecated")) is True or says_deprecated(call.get("help")),
        location=made.location or call.location,
    )


def _subcommands(
    group: Instance, native: ClickObject, context: Context, depth: int, overrides: list[str]
) -> tuple[Command, list[str]]:
    """A command with only the group's subcommands, and those of `overrides` that may still change its options."""
    machine = native.machine
    machine.load_extenders(native.home)
    read = partial(to_command, machine, outer=context, depth=depth + 1)
    default, reason = group.attributes.get(DEFAULT_COMMAND), None
    if chooses_commands(group):
        chosen = chosen_commands(group, native, read)
        commands, default = chosen.commands, chosen.default or default
        reason = None if chosen.is_whole else "its class may find commands that it doesn't list"
        machine.caveats.intercepted.update(set(chosen.own_options) - set(context.help_names or ()))
        if chosen.default:
            overrides = [name for name in overrides if name not in ("parse_args", "ignore_unknown_options")]
        elif chosen.is_whole and not survives_refusal(group, "parse_args") and not chosen.own_options:
            overrides = [name for name in overrides if name != "parse_args"]
    else:
        table = group.attributes["commands"]
        entries = [(name, force(value)) for name, value in table.entries.items()] if isinstance(table, Map) else []
        commands = [read(each)._replace(name=str(name)) for name, value in entries for each in alternatives(value)]
        reason = None if isinstance(table, Map) and table.is_complete else COMPUTED_NAMES
    if rewrites_on_invoking(group):
        reason = "its class overrides `invoke`"
    elif overrides:
        reason = f"its class overrides `{overrides[0]}`"
    command = Command("", commands=distinct_commands(commands), open_commands=native.open_commands or reason)
    if isinstance(default, str) and (named := command.subcommand(default)):
        return command._replace(default_command=named.name), overrides
    if default is not None:
        native.escape("its default command can't be followed")
    return command._replace(open_commands=native.open_commands or reason), overrides

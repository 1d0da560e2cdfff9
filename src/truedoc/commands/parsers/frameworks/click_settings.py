"""The settings of click's context, which typer shares."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from truedoc.commands.model import FLAG, Command, Option
from truedoc.commands.parsers.frameworks.common import COMPUTED_NAMES
from truedoc.evaluation.certainties import strings, truth
from truedoc.evaluation.values import Call, Map, Value


class Context(NamedTuple):
    """The context settings that a command hands down to its subcommands."""

    help_names: tuple[str, ...] | None = ("--help",)
    has_other_sources: bool = False
    """Values may come from the environment or a default map, so nothing is surely required."""
    doubt: str | None = None


def names_other_sources(settings: Mapping[str, Value]) -> bool:
    """Whether these context settings let values come from the environment or from a default map."""
    return "auto_envvar_prefix" in settings or "default_map" in settings


def apply_settings(command: Command, settings: Value, outer: Context, call: Call) -> tuple[Command, Context]:
    """A command as its `context_settings` and other keywords change it, and the context below it."""
    if settings is not None and not (isinstance(settings, Map) and settings.is_complete):
        outer = outer._replace(doubt="its context settings are computed")
    entries = settings.entries if isinstance(settings, Map) else {}
    context = Context(
        strings(entries["help_option_names"]) if "help_option_names" in entries else outer.help_names,
        outer.has_other_sources or names_other_sources(entries),
        outer.doubt or ("it normalises what it is given" if "token_normalize_func" in entries else None),
    )
    options, open_options = command.options, command.open_options
    if truth(call.get("add_help_option", default=True)) is not False:
        taken = {name for option in options for name in option.names}
        names = tuple(name for name in context.help_names or () if name not in taken)
        options += (Option(names, FLAG, exits=True),) if names else ()
        open_options = open_options or (COMPUTED_NAMES if context.help_names is None else None)
    if context.has_other_sources:
        options = tuple(option._replace(required=False) for option in options)
    # A group with a default command ignores them only to pass them on.
    takes_unknown = truth(entries.get("ignore_unknown_options")) is not False and not command.default_command
    if takes_unknown:
        open_options = "it takes unknown options"
    positionals = command.positionals
    if truth(entries.get("allow_interspersed_args", True)) is not True and positionals:
        positionals = (*positionals[:-1], positionals[-1]._replace(takes_rest=True))
    is_loose = truth(entries.get("allow_extra_args")) is not False or "default_map" in entries
    command = command._replace(
        options=options,
        positionals=positionals,
        open_options=open_options,
        takes_unknown=takes_unknown,
        open_positionals=command.open_positionals or ("it takes extra arguments" if is_loose else None),
    )
    return command.opened(context.doubt) if context.doubt else command, context


def chained(command: Command, call: Call) -> Command:
    """The group as its keyword `chain` changes it. Where that isn't known, its subcommands accept anything."""
    if (is_chain := truth(call.get("chain"))) is not None:
        return command._replace(is_chain=is_chain)
    reason = "further commands may follow it"
    return command._replace(commands=tuple(each.opened(reason) for each in command.commands))

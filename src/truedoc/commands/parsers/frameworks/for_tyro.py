"""tyro: `cli`, with a union as its subcommands, and the ways of `tyro.extras` to declare those."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial

from truedoc.commands.model import HELP, Command
from truedoc.commands.parsers.frameworks.common import COMPUTED_NAMES, MAX_NESTING, Library, StandIn
from truedoc.commands.parsers.frameworks.hints import Hint, hints_of
from truedoc.commands.parsers.frameworks.tyro_options import (
    ARGUMENT,
    CONFIGURED,
    SUBCOMMAND,
    Marker,
    Place,
    command_of,
    last_record,
    marker_names,
)
from truedoc.commands.parsers.machine import ParserMachine
from truedoc.commands.parsers.union import distinct_commands
from truedoc.evaluation import containers
from truedoc.evaluation.certainties import strings, truth
from truedoc.evaluation.standard import record
from truedoc.evaluation.values import (
    ABSENT,
    UNKNOWN,
    Builtin,
    Call,
    Class,
    Frame,
    Function,
    Instance,
    Map,
    Module,
    Native,
    Value,
    force,
    native_of,
)

_MARKERS = (
    *("AvoidSubcommands", "CascadeSubcommandArgs", "ConsolidateSubcommandArgs", "DisallowNone"),
    *("EnumChoicesFromValues", "Fixed", "FlagConversionOff", "FlagCreatePairsOff", "HelptextFromCommentsOff"),
    *("NewSubcommandForDefaults", "OmitArgPrefixes", "OmitSubcommandPrefixes", "Positional", "PositionalRequiredArgs"),
    *("PositionalMetavarFromFieldName", "ShowSourcePath", "Suppress", "SuppressFixed", "UseAppendAction"),
    "UseCounterAction",
)
_WORD_START = r"(?<=[a-z0-9])(?=[A-Z])|(?<!^)(?=[A-Z][a-z])"


def _group(commands: Iterable[Command], reason: str | None = None) -> Command:
    return Command("", options=(HELP,), commands=distinct_commands(commands), open_commands=reason, open_options=reason)


def _named(command: Command, name: str, aliases: tuple[str, ...] = ()) -> Command:
    return command._replace(name=name.replace("_", "-"), aliases=aliases)


def _run(machine: ParserMachine, call: Call, command: Command) -> Value:
    given = call.get("config") or machine.seq([])
    markers = containers.iterate(machine, given)
    if not markers.is_complete or not all(isinstance(each, Marker) for each in markers.items):
        command = command.opened("its markers can't all be followed")
    is_tolerant = truth(call.get("return_unknown_args")) is not False
    machine.parsed(command._replace(location=call.location), "tyro", call.get("args"), is_tolerant=is_tolerant)
    return machine.values_and_leftovers() if is_tolerant else UNKNOWN


def _place(machine: ParserMachine, call: Call) -> Place:
    markers = marker_names(containers.iterate(machine, call.get("config") or machine.seq([])).items)
    # A registry's rules may read any type in another way.
    return Place(markers=markers | {"Custom"} if "registry" in call.keywords else markers)


def _cli(machine: ParserMachine, call: Call) -> Value:
    hints = hints_of(machine, call.get("f", 0), Frame(call.module.names, call.module))
    place, default = _place(machine, call), call.get("default", default=ABSENT)
    if len(hints) == 1 and not hints[0].is_list:
        place = place._replace(markers=place.markers | marker_names(hints[0].extras), default=default)
        return _run(machine, call, command_of(machine, hints[0].base, place))
    commands = [_subcommand(machine, each, place) for each in hints]
    known = [each for each in commands if each]
    has_default = any(_settings(each).get("is_default") for each in hints) or default is not ABSENT
    if has_default or len(known) < len(commands):
        reason = "it has a default subcommand" if has_default else COMPUTED_NAMES
        return _run(machine, call, _group(known).opened(reason))
    return _run(machine, call, _group(known))


def _settings(hint: Hint) -> dict[str, Value]:
    """What `tyro.conf.subcommand` is given."""
    call = last_record(hint.extras, SUBCOMMAND)
    return {**call.keywords, "name": call.get("name", 0)} if call else {}


def _subcommand(machine: ParserMachine, hint: Hint, place: Place) -> Command | None:
    """The subcommand for one member of a union. None where its name isn't known."""
    settings = _settings(hint)
    name, aliases = settings.get("name"), settings.get("aliases")
    if name is None and isinstance(hint.base, Class) and hint.base.members is None and not hint.is_list:
        name = re.sub(_WORD_START, "-", hint.base.node.name).lower()
    aliases = () if aliases is None else strings(aliases)
    if not isinstance(name, str) or aliases is None or UNKNOWN in hint.extras:
        return None
    target = UNKNOWN if "constructor_factory" in settings else settings.get("constructor", hint.base)
    place = place._replace(markers=place.markers | marker_names(hint.extras), default=settings.get("default", ABSENT))
    return _named(command_of(machine, target, place), name, aliases)


def _from_table(machine: ParserMachine, call: Call, *, has_defaults: bool) -> Value:
    """Subcommands from a dict of functions, or with `has_defaults` of descriptions and configs."""
    table, place = call.get("configs" if has_defaults else "subcommands", 0), _place(machine, call)
    entries = table.entries if isinstance(table, Map) else {}
    commands = []
    for name, held in entries.items():
        target, default = force(held), ABSENT
        if has_defaults:
            pair = containers.iterate(machine, target)
            default = pair.items[-1] if pair.is_exact and pair.items else UNKNOWN
            target = default.cls if isinstance(default, Instance) else UNKNOWN
        commands.append(_named(command_of(machine, target, place._replace(default=default)), str(name)))
    is_whole = isinstance(table, Map) and table.is_complete and all(isinstance(name, str) for name in entries)
    return _run(machine, call, _group(commands, None if is_whole else COMPUTED_NAMES))


@dataclass(eq=False)
class _App(Native):
    """A `SubcommandApp`."""

    machine: ParserMachine
    home: Module | None
    declared: list[tuple[Value, Call]] = field(default_factory=list)
    """Each function or nested app, with the call of `command`."""
    reason: str | None = None

    def escape(self, reason: str) -> Iterable[Value]:
        self.reason = self.reason or reason
        return ()

    def attribute(self, owner: Instance, name: str) -> Value:
        if name == "cli":
            return Builtin(self._cli)
        return Builtin(self._command) if name == "command" else UNKNOWN

    def _cli(self, call: Call) -> Value:
        self.machine.load_extenders(self.home)
        return _run(self.machine, call, self.command(_place(self.machine, call)))

    def _command(self, call: Call) -> Value:
        def declare(decoration: Call) -> Value:
            self.declared.append((decoration.get("func", 0), call))
            return decoration.get("func", 0)

        return Builtin(declare) if call.get("func", 0) is None else declare(call)

    def command(self, place: Place, depth: int = 0) -> Command:
        commands, reason = [], self.reason
        for target, call in self.declared:
            name = call.get("name") or (target.attributes.get("__name__") if isinstance(target, Function) else None)
            aliases = strings(call.get("aliases") or self.machine.seq([]))
            inner = native_of(target)
            if not isinstance(name, str) or aliases is None or depth >= MAX_NESTING:
                reason = COMPUTED_NAMES
            elif isinstance(inner, _App):
                commands.append(_named(inner.command(place, depth + 1), name, aliases))
            else:
                commands.append(_named(command_of(self.machine, target, place), name, aliases))
            if truth(call.get("is_default")) is not False:
                reason = "it has a default subcommand"
        return _group(commands, reason)


def _app(machine: ParserMachine, call: Call) -> Value:
    return Instance(None, machine.branch, native=_App(machine, home=machine.importing))


def _configure(machine: ParserMachine, call: Call) -> Value:
    def decorate(decoration: Call) -> Value:
        target = decoration.get("", 0)
        if isinstance(target, (Class, Function)):
            target.attributes[CONFIGURED] = (*target.attributes.get(CONFIGURED, ()), *call.args)
        return target

    return Builtin(decorate)


_STAND_INS: dict[str, StandIn] = {
    "tyro.cli": _cli,
    "tyro.conf.configure": _configure,
    "tyro.conf.create_mutex_group": record("tyro.conf.create_mutex_group"),
    "tyro.extras.SubcommandApp": _app,
    "tyro.extras.subcommand_cli_from_dict": partial(_from_table, has_defaults=False),
    "tyro.extras.overridable_config_cli": partial(_from_table, has_defaults=True),
    ARGUMENT: record(ARGUMENT),
    SUBCOMMAND: record(SUBCOMMAND),
}
LIBRARY = Library(
    _STAND_INS,
    constants={f"tyro.conf.{name}": Marker(name) for name in _MARKERS},
    packages=("tyro",),
    mentions=("tyro",),
    makers=("tyro.cli", "tyro.extras"),
)

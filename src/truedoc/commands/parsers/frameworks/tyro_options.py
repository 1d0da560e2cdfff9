"""The options and subcommands that tyro makes of a type or a function."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from truedoc.commands.model import AT_MOST_ONE, FLAG, HELP, ONE, Command, Option, Positional
from truedoc.commands.parsers.frameworks.common import COMPUTED_NAMES
from truedoc.commands.parsers.frameworks.fields import Field, Trail, structure_of
from truedoc.commands.parsers.frameworks.hints import (
    UNFOLLOWED_TYPE,
    Hint,
    is_mapping,
    is_scalar,
    member_names,
    why_unread,
)
from truedoc.commands.parsers.machine import ParserMachine
from truedoc.commands.parsers.union import distinct_options
from truedoc.evaluation.certainties import strings
from truedoc.evaluation.emulated import Emulated
from truedoc.evaluation.values import ABSENT, UNKNOWN, Call, Class, Function, Instance, Record, Value, force

ARGUMENT, SUBCOMMAND = "tyro.conf.arg", "tyro.conf.subcommand"
CONFIGURED = "__tyro_markers__"
_STEPS_FOR_A_DEFAULT = 2_000
_COMPLETION = Option(("--tyro-write-completion", "--tyro-print-completion"), None, exits=True)


@dataclass(frozen=True, slots=True)
class Marker(Emulated):
    """One of `tyro.conf`, which is written as `Positional[int]` or `Annotated[int, Positional]`."""

    name: str

    def get_item(self, key: Value) -> Value:
        return Record("typing.Annotated", Call([key, self], {}, None, None))  # type: ignore[arg-type]


class Place(NamedTuple):
    """What a field inherits from those above it."""

    trail: Trail = Trail()
    markers: frozenset[str] = frozenset()
    default: Value = ABSENT
    """The object whose attributes are the fields' defaults."""
    is_certain: bool = True
    """The fields are there whichever subcommands the line chooses."""


def marker_names(values: tuple[Value, ...] | list[Value]) -> frozenset[str]:
    return frozenset(each.name for each in values if isinstance(each, Marker))


def last_record(extras: tuple[Value, ...], kind: str) -> Call | None:
    """The call of `tyro.conf.arg` or `tyro.conf.subcommand` among a type's annotations."""
    calls = [each.call for each in extras if isinstance(each, Record) and each.kind == kind]
    merged = {name: value for call in calls for name, value in call.keywords.items()}
    return calls[-1]._replace(keywords=merged) if calls else None


def _is_structure(hint: Hint) -> bool:
    return not hint.is_list and isinstance(hint.base, Class) and hint.base.members is None


def command_of(machine: ParserMachine, target: Value, place: Place) -> Command:
    builder = _Builder(machine)
    builder.add_fields(target, place)
    options = distinct_options((HELP, _COMPLETION, *builder.options))
    command = Command("", options=options, positionals=tuple(builder.positionals))
    command = command._replace(open_options=builder.open_options, open_positionals=builder.open_positionals)
    return command.opened(builder.open_options) if builder.open_options else command


@dataclass(eq=False)
class _Builder:
    machine: ParserMachine
    options: list[Option] = field(default_factory=list)
    positionals: list[Positional] = field(default_factory=list)
    open_options: str | None = None
    open_positionals: str | None = None

    def add_fields(self, target: Value, place: Place) -> None:
        # tyro takes the fields of the default's own class, which may be a subclass.
        if isinstance(place.default, Instance) and place.default.cls and isinstance(target, Class):
            target = place.default.cls
        elif place.default not in (ABSENT, None) and not isinstance(target, Function):
            self._open_section(place, "its default may be of a subclass")
        if not place.trail.may_enter(target):
            return self._open_section(place, "it holds itself")
        fields, open_to = structure_of(self.machine, target)
        if open_to:
            self._open_section(place, open_to)
        configured = target.attributes.get(CONFIGURED, ()) if isinstance(target, (Class, Function)) else ()
        place = place._replace(trail=place.trail.into("", target), markers=place.markers | marker_names(configured))
        for each in fields:
            self._add_field(_with_default(each, place.default), place)
        return None

    def _open_section(self, place: Place, reason: str) -> None:
        """Notes that there may be further fields here, which may be positional or choose subcommands."""
        self.open_positionals = self.open_positionals or reason
        if place.trail.prefix and "OmitArgPrefixes" not in place.markers:
            self.options.append(Option((f"--{place.trail.prefix[:-1]}",), None, open_fields=reason))
        else:
            self.open_options = self.open_options or reason

    def _add_field(self, field: Field, place: Place) -> None:
        extras = tuple(each for hint in field.hints for each in hint.extras)
        markers = place.markers | marker_names(extras)
        if "Suppress" in markers and all("Suppress" in place.markers | marker_names(h.extras) for h in field.hints):
            return
        settings = last_record(extras, ARGUMENT)
        keywords = settings.keywords if settings else {}
        name, aliases = keywords.get("name"), keywords.get("aliases")
        name = field.name if name is None else name
        aliases = () if aliases is None else strings(aliases)
        if not isinstance(name, str) or aliases is None or UNKNOWN in extras or (settings and settings.is_partial):
            self.open_options = COMPUTED_NAMES
            return
        trail = place.trail
        if keywords.get("prefix_name", "OmitArgPrefixes" not in markers) is False:
            trail = trail._replace(prefix="")
        inside = Place(trail._replace(prefix=f"{trail.prefix}{_dashed(name)}." if name else trail.prefix), markers)
        if {"constructor", "constructor_factory"} & keywords.keys():
            self._open_section(inside, "it has a constructor of its own")
            self.options.append(Option((f"--{trail.prefix}{_dashed(name)}", *aliases), None, location=field.location))
        elif any(map(_is_structure, field.hints)):
            self._add_nested(field, inside._replace(is_certain=place.is_certain))
        else:
            is_firm = place.is_certain and not {"default", "mutex_group"} & keywords.keys()
            self._add_value(field, trail.prefix, _dashed(name), aliases, inside._replace(is_certain=is_firm))

    def _add_nested(self, field: Field, place: Place) -> None:
        default = self._default_of(field)
        if len(field.hints) == 1 and not field.is_optional:
            return self.add_fields(field.hint.base, place._replace(default=default))
        # Each member is a subcommand. They are read as one, so a line may give the options of any.
        self.open_positionals = f"`{field.name}` chooses among subcommands"
        place = place._replace(is_certain=False)
        bare = place._replace(trail=place.trail._replace(prefix=""))
        for hint in field.hints:
            settings = last_record(hint.extras, SUBCOMMAND)
            for each in (place, bare) if "OmitSubcommandPrefixes" in place.markers else (place,):
                if not _is_structure(hint):
                    self._open_section(each, why_unread(hint) or "one of its subcommands is a plain value")
                    continue
                for own in (ABSENT, default, settings.get("default", default=ABSENT) if settings else ABSENT):
                    if own is ABSENT or isinstance(own, Instance):
                        self.add_fields(hint.base, each._replace(default=own))
                if settings and {"constructor", "constructor_factory"} & settings.keywords.keys():
                    self._open_section(each, "it has a constructor of its own")
        return None

    def _default_of(self, field: Field) -> Value:
        """The object that is a nested config's default."""
        if field.factory is None:
            return field.default
        if isinstance(field.factory, Class):
            return Instance(field.factory, self.machine.branch)
        if isinstance(field.factory, Function):
            call = Call([], {}, field.factory.frame.module, field.factory.node)
            with self.machine.perhaps():
                return self.machine.within(_STEPS_FOR_A_DEFAULT, lambda: self.machine.call(field.factory, call))
        return UNKNOWN

    def _add_value(self, field: Field, prefix: str, name: str, aliases: tuple[str, ...], place: Place) -> None:
        markers = place.markers
        is_required = field.default is ABSENT
        is_simple = field.is_scalar and len(field.hints) == 1 and not markers & {"UseCounterAction", "Custom"}
        choices = _choices(field, markers) if is_simple else None
        number = field.number if is_simple and not field.is_optional else None
        if reason := _why_it_may_have_fields(field):
            self._open_section(place, reason)
        if field.is_positional_only or "Positional" in markers or "PositionalRequiredArgs" in markers:
            is_sure = field.is_positional_only or "Positional" in markers or is_required
            if is_simple and is_sure and place.is_certain and field.default is not UNKNOWN:
                arity = ONE if is_required else AT_MOST_ONE
                self.positionals.append(Positional(name, arity, choices, location=field.location, number=number))
                return
            self.open_positionals = f"the words of `{name}` can't be counted"
            is_required = False
        option = Option((f"--{prefix}{name}", *aliases), ONE if is_simple else None, choices, number=number)
        option = option._replace(location=field.location, default=field.written_default)
        may_be_bool = any(each.name == "bool" or why_unread(each) for each in field.hints)
        if may_be_bool and not is_required and "FlagConversionOff" not in markers:
            is_switch = is_simple and not field.is_optional and isinstance(field.default, bool)
            opposites = (f"--{prefix}no-{name}", *(f"--no-{each[2:]}" for each in aliases if each.startswith("--")))
            option = option._replace(names=option.names + opposites, arity=FLAG if is_switch else None)
        self.options.append(option._replace(required=is_required and is_simple and place.is_certain))


def _dashed(name: str) -> str:
    return name.replace("_", "-")


def _with_default(field: Field, holder: Value) -> Field:
    """The field with the default that an object above it gives."""
    if holder is ABSENT or holder is None:
        return field
    if isinstance(holder, Instance) and not holder.attributes and field.default is not ABSENT:
        return field
    given = force(holder.attributes.get(field.name, UNKNOWN)) if isinstance(holder, Instance) else UNKNOWN
    return field._replace(default=given, factory=None)


def _why_it_may_have_fields(field: Field) -> str | None:
    """tyro gives each key of a dict's default an option, and each config in a list or tuple."""
    for hint in field.hints:
        if reason := why_unread(hint):
            return reason
        if not is_scalar(hint):
            is_plain_tuple = isinstance(hint.base, Record) and not is_mapping(hint)
            if not is_plain_tuple or not all(each is ... or is_scalar(Hint(each)) for each in hint.base.call.args):
                return UNFOLLOWED_TYPE if field.default is ABSENT else "its default may give it fields"
    return None


def _choices(field: Field, markers: frozenset[str]) -> tuple[str, ...] | None:
    names = None if "EnumChoicesFromValues" in markers else member_names(field.hint)
    listed = names or field.hint.choices
    return (*listed, "None") if listed and field.is_optional else listed

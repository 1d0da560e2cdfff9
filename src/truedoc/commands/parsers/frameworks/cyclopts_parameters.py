"""Makes a function's parameters into options and positional arguments, as cyclopts does."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial

from truedoc.commands.model import FLAG, Arity, Command, Exclusion, Number, Option, Positional
from truedoc.commands.parsers.frameworks.common import COMPUTED_NAMES, literal, says_deprecated
from truedoc.commands.parsers.frameworks.cyclopts_settings import (
    UNREAD,
    ParameterInfo,
    Settings,
    groups_in,
    names_in,
    settings_of_class,
    settings_of_groups,
    transformed,
)
from truedoc.commands.parsers.frameworks.cyclopts_types import Shape, shape_of
from truedoc.commands.parsers.frameworks.fields import BASES_WITH_FIELDS
from truedoc.commands.parsers.machine import ParserMachine
from truedoc.commands.parsers.union import distinct_options
from truedoc.evaluation import declarations
from truedoc.evaluation.certainties import truth
from truedoc.evaluation.declarations import Parameter
from truedoc.evaluation.values import ABSENT, Bound, Call, Class, External, Function, Instance, Record, Value
from truedoc.syntax.python.parameters import declared_parameters
from truedoc.syntax.python.trees import unparsed

DASHED_WORDS = "its arguments may look like options"

_MAX_FIELD_DEPTH = 4
_NOT_FOR_FIELDS = ("name", "alias", "converter", "validator", "accepts_keys", "choices")
_CHANGE_THE_COUNT = ("n_tokens", "consume_multiple", "converter", "json_list", "json_dict", "accepts_keys")
_EXCLUDING = ("cyclopts.validators.MutuallyExclusive", "cyclopts.validators.mutually_exclusive")


def command_of(machine: ParserMachine, target: Value, defaults: Settings, call: Call) -> Command:
    """The command that runs a function or method. `call` is where it is registered."""
    function = target.function if isinstance(target, Bound) else target
    if not isinstance(function, Function):
        return Command("").with_open_arguments("its function can't be followed")
    function, doubt = declarations.unwrapped(function)
    signature = _Signature(machine, call, Command("", location=function.frame.module.locate(function.node)))
    named = {each.name: each for each in declarations.parameters(machine, function)}
    for node, kind, _ in list(declared_parameters(function.node.args))[isinstance(target, Bound) :]:
        parameter = named.get(node.arg) or Parameter(
            node.arg, node.annotation, ABSENT, function.frame, function.frame.module.locate(node)
        )
        signature.add(parameter, kind, defaults)
    command = signature.command()
    return command.with_open_arguments(doubt) if doubt else command


@dataclass(eq=False)
class _Signature:
    machine: ParserMachine
    call: Call
    base: Command
    """Gathers the reasons for which its lists aren't whole."""
    options: list[Option] = field(default_factory=list)
    positionals: list[Positional] = field(default_factory=list)
    exclusive: dict[int, list[str]] = field(default_factory=dict)
    """The options of each mutually exclusive `Group`, by its identity."""

    def command(self) -> Command:
        return self.base._replace(
            options=distinct_options(self.options),
            positionals=tuple(self.positionals),
            exclusions=tuple(Exclusion(tuple(names)) for names in self.exclusive.values()),
        )

    def give_up(self, reason: str) -> None:
        self.base = self.base._replace(open_options=reason, open_positionals=reason)

    def add(
        self, parameter: Parameter, kind: str, outer: Settings, owners: tuple[str, ...] = (), depth: int = 0
    ) -> None:
        """Adds a parameter, or with `depth` a field of the class that the options `owners` stand for."""
        shape, settings = self._read(parameter, outer)
        parse = settings.get("parse")
        if parse is False:
            return
        if shape.kind == "unknown" or UNREAD in settings:
            self.give_up(f"the type of `{parameter.name}` can't be followed")
        if kind == "var-keyword":
            self.base = self.base._replace(open_options=f"it takes `**{parameter.name}`")
            return
        if kind != "keyword-only" and truth(settings.get("allow_leading_hyphen")) is not False:
            self.base = self.base._replace(open_options=self.base.open_options or DASHED_WORDS)
        names = self._names(parameter, settings, owners)
        is_plain = shape.kind in ("switch", "words") and not any(key in settings for key in _CHANGE_THE_COUNT)
        is_required = (
            parameter.default is ABSENT
            and not depth
            and parse is None
            and settings.get("env_var") is None
            and settings.get("required", True) is True
            and "config" not in settings
        )
        option = _option(parameter, shape, settings, names, is_plain=is_plain)
        if kind != "keyword-only" and is_plain and not depth and parse is None:
            self.positionals.append(_positional(parameter, shape, option, kind, is_required=is_required))
        elif kind != "keyword-only":
            self.base = self.base._replace(open_positionals=f"`{parameter.name}` may take any number of words")
        if kind == "var-positional" or (kind == "positional-only" and not settings.get("name")):
            return
        has_fields = shape.cls is not None and self._add_fields(shape.cls, settings, names, depth)
        if "" in names and not has_fields:
            self.give_up(f"the fields of `{parameter.name}` aren't known")
        if option.names:
            option = option._replace(required=is_required and is_plain and kind == "keyword-only")
            self._add_option(option._replace(open_fields=None) if has_fields else option, shape, settings)

    def _read(self, parameter: Parameter, outer: Settings) -> tuple[Shape, Settings]:
        if parameter.annotation:
            annotation = self.machine.evaluate(parameter.annotation, parameter.frame)
        elif parameter.default is ABSENT or parameter.default is None:
            annotation = External("builtins.str")
        else:
            annotation = External(f"builtins.{type(parameter.default).__name__}")
        shape, extras = shape_of(self.machine, annotation, parameter.frame)
        own = dict(settings_of_class(shape.cls))
        for extra in extras:
            if isinstance(extra, Instance) and isinstance(extra.native, ParameterInfo):
                own |= extra.native.settings
            elif not isinstance(extra, str):
                own[UNREAD] = True
        if shape.kind == "foreign":
            reason = f"the type of `{parameter.name}` is from another package, and may name the option"
            self.base = self.base._replace(unseen_options=reason)
        return shape, outer | settings_of_groups(own.get("group")) | own

    def _names(self, parameter: Parameter, settings: Settings, owners: tuple[str, ...]) -> tuple[str, ...]:
        """Its spellings. An empty one stands for `*`, which lifts a class's fields out of their prefix."""
        given, aliases = names_in(settings.get("name")), names_in(settings.get("alias"))
        derived = given or transformed(self.machine, settings.get("name_transform"), parameter.name, self.call)
        if given is None or aliases is None or derived is None:
            self.give_up(COMPUTED_NAMES)
            return ()
        names = []
        for name in (*derived, *aliases):
            for owner in owners or ("",):
                prefix = f"{owner}." if owner else "--"
                whole = name if name.startswith("-") else prefix + name
                names.append("" if whole == "--*" else whole.removesuffix(".*"))
        if truth(settings.get("short_alias")) is not False:
            # Which letter it gets depends on those that are taken.
            self.base = self.base._replace(open_options="it makes up short options")
        return tuple(dict.fromkeys(names))

    def _add_fields(self, cls: Class, settings: Settings, names: tuple[str, ...], depth: int) -> bool:
        """Adds the fields of a class as `--name.field`, and says whether they are all known."""
        bases = set(cls.foreign_bases())
        is_record = bases <= BASES_WITH_FIELDS and (cls.is_dataclass or bases) and cls.lookup("__init__") is ABSENT
        if not is_record or depth >= _MAX_FIELD_DEPTH or "accepts_keys" in settings:
            return False
        # pydantic's aliases rename fields.
        if "pydantic.BaseModel" in bases and any("alias" in unparsed(each.node) for each in cls.readable_lineage):
            return False
        inner = {key: value for key, value in settings.items() if key not in _NOT_FOR_FIELDS}
        for each in declarations.fields(cls):
            self.machine.spend()
            self.add(each, "keyword-only", inner, names, depth + 1)
        return True

    def _add_option(self, option: Option, shape: Shape, settings: Settings) -> None:
        negatives = _negatives(option.names, shape, settings)
        if negatives is None:
            self.give_up(COMPUTED_NAMES)
        elif negatives:
            option = option._replace(destination=option.name)
            self.options.append(Option(negatives, FLAG, location=option.location, destination=option.name))
        self.options.append(option)
        for group in groups_in(settings.get("group")):
            validator = group.get("validator")
            if (validator.kind if isinstance(validator, Record) else getattr(validator, "name", "")) in _EXCLUDING:
                self.exclusive.setdefault(id(group), []).append(option.name)


def _option(parameter: Parameter, shape: Shape, settings: Settings, names: Iterable[str], *, is_plain: bool) -> Option:
    arity: Arity | None = Arity(shape.width, shape.width) if is_plain else None
    if truth(settings.get("count")) or (is_plain and shape.kind == "switch"):
        arity = FLAG
    is_checked = is_plain and arity != FLAG and "choices" not in settings
    return Option(
        tuple(name for name in names if name),
        arity,
        shape.choices if is_checked else None,
        default=None if parameter.default is ABSENT else literal(parameter.default),
        deprecated=says_deprecated(settings.get("help")),
        location=parameter.location,
        # Where it needs an `int`, it rounds.
        number=Number("float") if is_checked and shape.is_number else None,
        open_fields=None if shape.kind in ("switch", "words") else f"`{parameter.name}` may have fields",
        ignores_case=shape.is_enum,
        takes_dashes=truth(settings.get("allow_leading_hyphen")) is not False,
    )


def _positional(parameter: Parameter, shape: Shape, option: Option, kind: str, *, is_required: bool) -> Positional:
    is_many = shape.is_collection or kind == "var-positional"
    # `--no-name` and `--empty-name` supply a value too.
    has_negative = shape.is_collection or shape.kind == "switch"
    return Positional(
        parameter.name.upper(),
        Arity(shape.width if is_required and not is_many and not has_negative else 0, None if is_many else shape.width),
        option.choices,
        location=parameter.location,
        number=option.number,
        ignores_case=option.ignores_case,
        option=option.name if option.names else None,
    )


def _negatives(names: tuple[str, ...], shape: Shape, settings: Settings) -> tuple[str, ...] | None:
    """The options that turn a switch off or empty a list. None where they aren't known."""
    prefixes_for = partial(_prefixes, settings)
    is_vague = shape.kind in ("other", "foreign", "unknown")
    parts = [
        prefixes_for("negative_bool", "no-") if is_vague or shape.kind == "switch" else (),
        prefixes_for("negative_iterable", "empty-") if is_vague or shape.is_collection else (),
        names_in(settings.get("negative_none")),
    ]
    given, aliases = names_in(settings.get("negative")), names_in(settings.get("negative_alias"))
    if given is None or aliases is None or None in parts:
        return None
    found = [each for each in given if each.startswith("-")]
    for name in names:
        owner, dot, last = name.removeprefix("--").rpartition(".")
        stems = [each for each in given if each and not each.startswith("-")]
        if settings.get("negative") is None:
            stems = [prefix + last for part in parts for prefix in part or () if prefix]
        found += [f"--{owner}{dot}{stem}" for stem in stems if name.startswith("--")]
    return (*found, *aliases)


def _prefixes(settings: Settings, keyword: str, usual: str) -> tuple[str, ...] | None:
    return (usual,) if settings.get(keyword) is None else names_in(settings[keyword])

"""Parsers that are generated from dataclasses: `HfArgumentParser`, `TrlParser` and `tyro.cli`."""

from __future__ import annotations

from functools import partial

from truedoc.commands.model import AT_MOST_ONE, FLAG, ONE, Arity, Command, Option
from truedoc.commands.parsers.frameworks import for_argparse
from truedoc.commands.parsers.frameworks.common import (
    Initialiser,
    Library,
    StandIn,
    constructors,
    hint_of,
    literal,
    says_deprecated,
)
from truedoc.commands.parsers.machine import ParserMachine
from truedoc.evaluation import containers, declarations
from truedoc.evaluation.machine import PathEnds
from truedoc.evaluation.values import (
    ABSENT,
    UNKNOWN,
    Builtin,
    Call,
    Class,
    Function,
    Instance,
    Map,
    Record,
    Value,
    strings,
    truth,
)

_MAX_NESTED_DATACLASSES = 6
_SIMPLE_TYPES = ("str", "int", "float", "bool", "Path", "Literal")


def _unpacked(field: declarations.Parameter) -> tuple[Value, dict[str, Value] | None]:
    """A field's default, and its metadata where that is known."""
    if not (isinstance(field.default, Record) and field.default.kind == "dataclasses.field"):
        return field.default, None if field.default is UNKNOWN else {}
    call = field.default.call
    default = UNKNOWN if "default_factory" in call.keywords else call.get("default", default=ABSENT)
    metadata = call.get("metadata", default=Map({}, 0))
    return default, metadata.entries if isinstance(metadata, Map) and metadata.is_complete else None


def _spellings(name: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys((f"--{name}", f"--{name.replace('_', '-')}")))


def _hugging_face_options(machine: ParserMachine, field: declarations.Parameter) -> list[Option] | None:
    default, metadata = _unpacked(field)
    if metadata is None:
        return None
    aliases = metadata.get("aliases", machine.seq([]))
    if (others := (aliases,) if isinstance(aliases, str) else strings(aliases)) is None:
        return None
    hint = hint_of(machine, field)
    arity: Arity | None
    if hint.base is UNKNOWN or {"nargs", "action"} & metadata.keys():
        arity = None
    elif hint.is_list:
        arity = Arity(1, None)
    else:
        arity = AT_MOST_ONE if hint.name == "bool" else ONE
    option = Option(
        _spellings(field.name) + others,
        arity,
        hint.choices or (strings(metadata.get("choices")) if hint.name == "str" else None),
        required=default is ABSENT and hint.name != "bool" and hint.base is not UNKNOWN,
        default=literal(default),
        deprecated=says_deprecated(metadata.get("help")),
        location=field.location,
    )
    if (hint.name == "bool" or hint.base is UNKNOWN) and truth(default) is not False:
        return [option, Option(_spellings(f"no_{field.name}"), FLAG, location=field.location)]
    return [option]


def _initialise(takes_config: bool, machine: ParserMachine, instance: Instance, call: Call) -> None:
    parser = for_argparse.initialise(machine, instance, call._replace(args=[]))
    given = call.get("dataclass_types", 0, machine.seq([]))
    classes = machine.seq([given]) if isinstance(given, Class) else containers.iterate(machine, given)
    is_complete = classes.is_complete
    for cls in classes.items:
        is_complete &= isinstance(cls, Class) and not cls.foreign_bases()
        for field in declarations.fields(cls) if isinstance(cls, Class) else ():
            options = _hugging_face_options(machine, field)
            is_complete &= options is not None
            is_firm = classes.is_exact and not takes_config
            parser.declared += [
                for_argparse.Declared(each._replace(required=each.required and is_firm), field.name)
                for each in options or ()
            ]
    if not is_complete:
        parser.open_options = "some of its options come from a dataclass outside the repository"
    if takes_config:
        parser.declared.append(for_argparse.Declared(Option(("--config",))))

    def parse(later: Call) -> Value:
        is_tolerant = truth(later.get("return_remaining_strings", 1)) is not False
        if {"args_filename", "args_file_flag"} & later.keywords.keys() or later.get("fail_with_unknown_args") is False:
            parser.escape("it also reads arguments from a file")
        parser.parse(later.get("args", 0), is_tolerant=is_tolerant)
        return UNKNOWN

    def read_file(later: Call) -> Value:
        raise PathEnds

    instance.attributes |= dict.fromkeys(("parse_args_into_dataclasses", "parse_args_and_config"), Builtin(parse))
    instance.attributes |= dict.fromkeys(("parse_json_file", "parse_yaml_file", "parse_dict"), Builtin(read_file))


def _tyro_options(machine: ParserMachine, target: Value, prefix: str) -> list[Option] | None:
    if isinstance(target, Function) and not target.unknown_decorator:
        fields = declarations.parameters(machine, target) if not target.node.args.posonlyargs else None
    else:
        is_plain = isinstance(target, Class) and target.is_dataclass and not target.foreign_bases()
        fields = declarations.fields(target) if is_plain and prefix.count(".") < _MAX_NESTED_DATACLASSES else None
    options = []
    for field in fields or ():
        hint, (default, _) = hint_of(machine, field), _unpacked(field)
        if isinstance(hint.base, Class) and not hint.base.members:
            inner = _tyro_options(machine, hint.base, f"{prefix}{field.name}.")
            if inner is None or hint.extras:
                return None
            options += [each._replace(default=None) for each in inner]
        elif hint.extras or not (hint.name in _SIMPLE_TYPES or isinstance(hint.base, Class)):
            return None
        else:
            names = _spellings(prefix + field.name)
            names += _spellings(f"{prefix}no_{field.name}") if hint.name == "bool" else ()
            options.append(Option(names, None, default=literal(default), location=field.location))
    return None if fields is None else options


def _tyro(machine: ParserMachine, call: Call) -> Value:
    options = None if "config" in call.keywords else _tyro_options(machine, call.get("f", 0), "")
    command = Command(
        "", options=(Option(("-h", "--help"), FLAG, exits=True), *(options or ())), location=call.location
    )
    if options is None:
        command = command.opened("its types can't all be followed")
    is_tolerant = truth(call.get("return_unknown_args")) is not False
    machine.parsed(command, "argparse", call.get("args"), is_tolerant=is_tolerant)
    return UNKNOWN


_INITIALISERS: dict[str, Initialiser] = {
    "transformers.HfArgumentParser": partial(_initialise, False),
    "trl.TrlParser": partial(_initialise, True),
}
_STAND_INS: dict[str, StandIn] = {**constructors(_INITIALISERS), "tyro.cli": _tyro}
LIBRARY = Library(
    _STAND_INS,
    _INITIALISERS,
    other_names={"transformers.hf_argparser": "transformers"},
    packages=("tyro",),
    mentions=("tyro",),
    makers=("tyro.cli",),
)

"""`HfArgumentParser` of transformers, and trl's `TrlParser`: argparse with an option for each field of a dataclass."""

from __future__ import annotations

from functools import partial

from truedoc.commands.model import AT_LEAST_ONE, AT_MOST_ONE, FLAG, ONE, Arity, Option
from truedoc.commands.parsers.frameworks import for_argparse
from truedoc.commands.parsers.frameworks.argparse_declared import Declared
from truedoc.commands.parsers.frameworks.argparse_parser import Parser
from truedoc.commands.parsers.frameworks.common import Initialiser, Library, StandIn, constructors, says_deprecated
from truedoc.commands.parsers.frameworks.fields import FIELD, Field, declared_structure
from truedoc.commands.parsers.frameworks.hints import Hint, why_unread
from truedoc.commands.parsers.machine import ParserMachine
from truedoc.evaluation import containers
from truedoc.evaluation.certainties import strings, truth
from truedoc.evaluation.joining import alternatives
from truedoc.evaluation.machine import PathEnds
from truedoc.evaluation.values import ABSENT, UNKNOWN, Builtin, Call, Class, External, Instance, Map, Record, Value


def _spellings(name: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys((f"--{name}", f"--{name.replace('_', '-')}")))


def _options(field: Field) -> list[Option] | None:
    """The options for one field. None where its metadata, which `add_argument` is given, can't be followed."""
    if (metadata := field.metadata) is None:
        return None
    aliases = metadata.get("aliases", ())
    if (others := (aliases,) if isinstance(aliases, str) else aliases and strings(aliases)) is None:
        return None
    hint = field.hint
    may_be_bool = hint.name == "bool" or why_unread(hint) is not None or len(field.hints) > 1
    is_plain = not may_be_bool and not {"nargs", "action"} & metadata.keys()
    arity: Arity | None = None
    if is_plain:
        arity = AT_LEAST_ONE if hint.is_list else ONE
    elif hint.name == "bool" and not hint.is_list and not {"nargs", "action"} & metadata.keys():
        arity = ONE if field.is_optional and field.default in (None, ABSENT) else AT_MOST_ONE
    option = Option(
        _spellings(field.name) + others,
        arity,
        _choices(field, metadata) if is_plain else None,
        required=field.default is ABSENT and is_plain,
        default=field.written_default,
        deprecated=says_deprecated(metadata.get("help")),
        location=field.location,
        number=field.number if is_plain else None,
    )
    if may_be_bool and field.default is not ABSENT and truth(field.default) is not False:
        return [option, Option(_spellings(f"no_{field.name}"), FLAG, location=field.location)]
    return [option]


def _choices(field: Field, metadata: dict[str, Value]) -> tuple[str, ...] | None:
    if field.hint.name == "str":
        return strings(metadata.get("choices"))
    return None if field.hint.is_list else field.hint.choices


def _declare(machine: ParserMachine, parser: Parser, given: Value, *, takes_config: bool) -> None:
    """Adds the fields of one dataclass or several to the parser. `takes_config` says that a file may give them."""
    is_single = all(isinstance(each, (Class, External)) for each in alternatives(given))
    classes = machine.seq([given]) if is_single else containers.iterate(machine, given)
    reasons = [None if classes.is_complete else "its dataclasses can't all be followed"]
    for item in classes.items:
        is_firm = classes.is_exact and not takes_config and isinstance(item, Class)
        for cls in alternatives(item):
            if not isinstance(cls, Class):
                reasons.append(why_unread(Hint(cls)))
                continue
            fields, open_to = declared_structure(machine, cls)
            reasons.append(open_to)
            for field in fields:
                options = _options(field)
                reasons.append(f"the field `{field.name}` can't be followed" if options is None else None)
                for each in options or ():
                    option = each._replace(required=each.required and is_firm)
                    parser.declared.append(Declared(option, field.name))
    # That another package brings options says the most, as no spelling in the source can then be expected.
    known = sorted(filter(None, reasons), key=lambda each: "outside the repository" not in each)
    parser.open_options = parser.open_options or next(iter(known), None)


def _initialise(takes_config: bool, machine: ParserMachine, instance: Instance, call: Call) -> None:
    parser = for_argparse.initialise(machine, instance, call._replace(args=[]))
    _declare(machine, parser, call.get("dataclass_types", 0) or machine.seq([]), takes_config=takes_config)
    if takes_config:
        parser.declared.append(Declared(Option(("--config",))))

    def parse(later: Call) -> Value:
        flag = later.get("args_file_flag")
        if isinstance(flag, str):
            parser.declared.append(Declared(Option((flag,))))
        elif flag is not None:
            parser.escape("the option that names a file of arguments can't be followed")
        # Such a file may give what is required.
        beside = f"{call.module.path.removesuffix('.py')}.args"
        if flag or later.get("args_filename") or machine.project.kind(beside) == "file":
            machine.caveats.note_reading()
        is_tolerant = truth(later.get("return_remaining_strings", 1)) is not False
        is_tolerant |= truth(later.get("fail_with_unknown_args", default=True)) is not True
        parser.parse(later.get("args", 0), is_tolerant=is_tolerant)
        return UNKNOWN

    def read_file(later: Call) -> Value:
        """A program that is given one file of settings reads no options."""
        if machine.caveats.reads_argv and not machine.parses:
            raise PathEnds
        return UNKNOWN

    instance.attributes |= dict.fromkeys(("parse_args_into_dataclasses", "parse_args_and_config"), Builtin(parse))
    instance.attributes |= dict.fromkeys(("parse_json_file", "parse_yaml_file", "parse_dict"), Builtin(read_file))


def _argument(machine: ParserMachine, call: Call) -> Value:
    """`HfArg` is `field`, with keywords for the metadata."""
    given = call.get("metadata") or Map({}, machine.branch)
    if not isinstance(given, Map):
        return UNKNOWN
    extra = {name: call.keywords[name] for name in ("aliases", "help") if call.keywords.get(name) is not None}
    metadata = Map(given.entries | extra, machine.branch, given.is_exact, given.is_complete)
    return Record(FIELD, call._replace(keywords=call.keywords | {"metadata": metadata}))


_INITIALISERS: dict[str, Initialiser] = {
    "transformers.HfArgumentParser": partial(_initialise, False),
    "trl.TrlParser": partial(_initialise, True),
}
_STAND_INS: dict[str, StandIn] = {**constructors(_INITIALISERS), "transformers.HfArg": _argument}
LIBRARY = Library(
    _STAND_INS,
    _INITIALISERS,
    other_names={"transformers.hf_argparser": "transformers", "trl.scripts.utils": "trl", "trl.scripts": "trl"},
    mentions=("TrlParser",),
    makers=("TrlParser(",),
)

"""click's options and arguments."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

from truedoc.commands.model import FLAG, Arity, Option, Positional
from truedoc.commands.parsers.frameworks.click_types import Accepted, accepted_by, words_for
from truedoc.commands.parsers.frameworks.common import literal, own_methods, says_deprecated
from truedoc.commands.parsers.machine import ParserMachine
from truedoc.evaluation.certainties import strings, truth
from truedoc.evaluation.values import UNKNOWN, Call, Class, External, Instance, Native, Seq, Value

_HARMLESS = frozenset({"__init__", "get_help_record", "get_error_hint", "make_metavar"})
_CONVERTING = frozenset({"add_to_parser", "consume_value", "full_process_value", "process_value", "type_cast_value"})


@dataclass(eq=False)
class Param(Native):
    declared: Option | Positional | None
    """None where its names aren't known."""
    has_fallback: bool = False
    """It has a value where the command line gives none."""


def split_names(declarations: list[str]) -> tuple[str, ...]:
    """The spellings in declarations such as `--shout/--no-shout`, without the name of the Python parameter."""
    parts = [part.strip() for each in declarations if not each.isidentifier() for part in each.split("/")]
    return tuple(part for part in parts if part)


def is_filled_otherwise(call: Call) -> bool:
    """Whether a value may come from somewhere other than the command line."""
    return any(truth(call.get(name)) is not False for name in ("envvar", "prompt", "default_factory"))


def _declarations(call: Call) -> list[str] | None:
    names = strings(call.get("param_decls", 0))
    return list(names) if names else None


def _destination(declarations: list[str]) -> str:
    """The name of the Python parameter: the one that is given, or else the first of the longest kind of option."""
    if named := [each for each in declarations if each.isidentifier()]:
        return named[0]
    names = [each.partition("/")[0].strip() for each in declarations]
    return max(names, key=lambda name: name.startswith("--")).lstrip("-").replace("-", "_").lower()


def _accepted(instance: Instance, call: Call) -> Accepted:
    if own_methods(instance) & _CONVERTING:
        return Accepted()
    return accepted_by(call.get("type"), call.get("default"))


def argument_arity(count: int | None, *, is_required: bool) -> Arity:
    """The arity of an argument that takes `count` words, or any number for None."""
    if not is_required:
        return Arity(0, count)
    return Arity(1 if count is None else count, count)


def _count(call: Call) -> int | None:
    """How many words one value takes."""
    nargs = call.get("nargs")
    if nargs is None:
        return words_for(call.get("type"))
    return nargs if isinstance(nargs, int) else None


def _option_arity(call: Call, declarations: list[str]) -> Arity | None:
    is_flag, has_flag_value = call.get("is_flag"), "flag_value" in call.keywords
    if is_flag is True or call.get("count") is True:
        return FLAG
    if is_flag is None and (has_flag_value or any("/" in each for each in declarations)):
        return FLAG
    if truth(is_flag) is None or truth(call.get("count")) is None or (count := _count(call)) is None:
        return None
    is_optional = has_flag_value or call.get("prompt_required", default=True) is not True
    return Arity(0, count) if is_optional else Arity(count, count)


def initialise_option(machine: ParserMachine, instance: Instance, call: Call) -> None:
    declarations = _declarations(call)
    names = split_names(declarations or [])
    if not declarations or not names or not all(name.startswith("-") for name in names):
        instance.native = Param(None)
        return
    is_custom = bool(own_methods(instance) - _HARMLESS)
    arity = None if "add_to_parser" in own_methods(instance) else _option_arity(call, declarations)
    implied = False if arity == FLAG and not {"flag_value", "count"} & call.keywords.keys() else None
    has_default = "default" in call.keywords
    has_fallback = has_default or is_custom or is_filled_otherwise(call)
    default = call.get("default", default=UNKNOWN if "count" in call.keywords else implied)
    option = Option(
        names,
        arity,
        required=call.get("required") is True and not has_fallback,
        default=None if "get_default" in own_methods(instance) and not has_default else literal(default),
        deprecated=truth(call.get("deprecated")) is True or says_deprecated(call.get("help")),
        exits=truth(call.get("is_eager")) is not False or (arity == FLAG and call.get("callback") is not None),
        location=machine.locate(max(declarations, key=len), call),
        destination=_destination(declarations),
    )
    if arity != FLAG:
        option = _accepted(instance, call).applied_to(option)
    instance.native = Param(option, has_fallback)


def with_shared_destinations(params: list[Param]) -> list[Option]:
    """The options among these. Only those that write to one parameter keep their `destination`."""
    options = [each.declared for each in params if isinstance(each.declared, Option)]
    writers = Counter(option.destination for option in options)
    filled = {getattr(each.declared, "destination", None) for each in params if each.has_fallback}
    return [
        option._replace(
            destination=option.destination if writers[option.destination] > 1 else None,
            required=option.required and option.destination not in filled,
        )
        for option in options
    ]


def initialise_argument(machine: ParserMachine, instance: Instance, call: Call) -> None:
    declarations, count = _declarations(call), _count(call)
    if not declarations or count is None:
        instance.native = Param(None)
        return
    is_required = call.get("required", default=count > 0) is True and "default" not in call.keywords
    is_required &= not is_filled_otherwise(call) and not own_methods(instance)
    arity = argument_arity(None if count < 0 else count, is_required=is_required)
    location = machine.locate(declarations[0], call)
    positional = Positional(declarations[0], arity, location=location)
    instance.native = Param(_accepted(instance, call).applied_to(positional))


def make(machine: ParserMachine, call: Call, default_class: str) -> Value:
    """The parameter that `click.option(...)` or `click.argument(...)` declares."""
    keywords = dict(call.keywords)
    cls = keywords.pop("cls", None) or External(default_class)
    is_foreign = default_class not in cls.foreign_bases() if isinstance(cls, Class) else cls != External(default_class)
    if is_foreign and default_class != "click.Option":
        return UNKNOWN
    if is_foreign:
        # Whatever such a class does with its values, the option has the names that it is given.
        cls, keywords = External(default_class), {"default": UNKNOWN, "is_flag": UNKNOWN, "is_eager": UNKNOWN}
    declarations = Seq(list(call.args), machine.branch, is_tuple=True)
    return machine.call(cls, call._replace(args=[declarations], keywords=keywords))


READY_MADE = {
    "click.version_option": ("--version", {"is_flag": True, "is_eager": True}),
    "click.help_option": ("--help", {"is_flag": True, "is_eager": True}),
    "click.confirmation_option": ("--yes", {"is_flag": True}),
    "click.password_option": ("--password", {"prompt": True}),
}
"""For each decorator, the name that its option has unless another is given, and what it presets."""

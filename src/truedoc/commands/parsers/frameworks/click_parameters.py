"""click's options and arguments."""

from __future__ import annotations

from dataclasses import dataclass

from truedoc.commands.model import FLAG, Arity, Option, Positional
from truedoc.commands.parsers.frameworks.common import literal, own_methods, says_deprecated
from truedoc.commands.parsers.machine import ParserMachine
from truedoc.evaluation.values import (
    UNKNOWN,
    Call,
    Class,
    External,
    Instance,
    Native,
    Record,
    Seq,
    Value,
    strings,
    truth,
)


@dataclass(eq=False)
class Param(Native):
    declared: Option | Positional | None
    """None where its names aren't known."""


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


def _choices(kind: Value) -> tuple[str, ...] | None:
    if not isinstance(kind, Record) or kind.kind != "click.Choice":
        return None
    is_case_sensitive = kind.call.get("case_sensitive", 1, True) is True
    return strings(kind.call.get("choices", 0)) if is_case_sensitive else None


def argument_arity(count: int | None, *, is_required: bool) -> Arity:
    """The arity of an argument that takes `count` words, or any number for None."""
    if not is_required:
        return Arity(0, count)
    return Arity(1 if count is None else count, count)


def _count(call: Call) -> int | None:
    """How many words one value takes."""
    kind, nargs = call.get("type"), call.get("nargs")
    if isinstance(kind, Record) and kind.kind == "click.Tuple":
        kind = kind.call.get("types", 0)
    if nargs is None and isinstance(kind, Seq):
        return len(kind.items) if kind.is_exact else None
    if nargs is None:
        return 1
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
    is_custom = bool(own_methods(instance) - {"__init__", "get_help_record"})
    arity = None if is_custom else _option_arity(call, declarations)
    implied = False if arity == FLAG and not {"flag_value", "count"} & call.keywords.keys() else None
    has_default = "default" in call.keywords
    option = Option(
        names,
        arity,
        _choices(call.get("type")),
        required=call.get("required") is True and not (has_default or is_custom or is_filled_otherwise(call)),
        default=literal(call.get("default", default=UNKNOWN if "count" in call.keywords else implied)),
        deprecated=truth(call.get("deprecated")) is True or says_deprecated(call.get("help")),
        exits=truth(call.get("is_eager")) is not False or (arity == FLAG and call.get("callback") is not None),
        location=machine.locate(max(declarations, key=len), call),
    )
    instance.native = Param(option)


def initialise_argument(machine: ParserMachine, instance: Instance, call: Call) -> None:
    declarations, count = _declarations(call), _count(call)
    if not declarations or count is None:
        instance.native = Param(None)
        return
    is_required = call.get("required", default=count > 0) is True and "default" not in call.keywords
    is_required &= not is_filled_otherwise(call) and not own_methods(instance)
    arity = argument_arity(None if count < 0 else count, is_required=is_required)
    location = machine.locate(declarations[0], call)
    instance.native = Param(Positional(declarations[0], arity, _choices(call.get("type")), location=location))


def make(machine: ParserMachine, call: Call, default_class: str) -> Value:
    """The parameter that `click.option(...)` or `click.argument(...)` declares."""
    keywords = dict(call.keywords)
    cls = keywords.pop("cls", None) or External(default_class)
    if not isinstance(cls, Class) and cls != External(default_class):
        return UNKNOWN
    declarations = Seq(list(call.args), machine.branch, is_tuple=True)
    return machine.call(cls, call._replace(args=[declarations], keywords=keywords))


READY_MADE = {
    "click.version_option": ("--version", {"is_flag": True, "is_eager": True}),
    "click.help_option": ("--help", {"is_flag": True, "is_eager": True}),
    "click.confirmation_option": ("--yes", {"is_flag": True}),
    "click.password_option": ("--password", {"prompt": True}),
}
"""For each decorator, the name that its option has unless another is given, and what it presets."""

"""The options and arguments that typer derives from a function's parameters."""

from __future__ import annotations

from typing import Literal

from truedoc.commands.model import FLAG, Arity, Command, Option, Positional
from truedoc.commands.parsers.frameworks.click_parameters import argument_arity, is_filled_otherwise, split_names
from truedoc.commands.parsers.frameworks.click_types import Accepted, number_between
from truedoc.commands.parsers.frameworks.common import COMPUTED_NAMES, literal, says_deprecated
from truedoc.commands.parsers.frameworks.hints import Hint, hint_of
from truedoc.commands.parsers.machine import ParserMachine
from truedoc.commands.parsers.union import distinct_options
from truedoc.evaluation import declarations
from truedoc.evaluation.joining import alternatives
from truedoc.evaluation.values import ABSENT, UNKNOWN, Call, Class, External, Function, Instance, Record, Value

_FAMILIAR = ("builtins.", "typing.", "pathlib.", "datetime.", "uuid.", "typer.", "click.")


def signature(machine: ParserMachine, function: Value) -> Command:
    """The command that typer makes of a function, without its name and its help option."""
    if not isinstance(function, Function):
        return Command("").opened("its function can't be followed")
    function, doubt = declarations.unwrapped(function)
    declared = []
    for parameter in declarations.parameters(machine, function):
        hint = hint_of(machine, parameter)
        if not _is_context(hint):
            declared.append(_parameter(parameter, hint))
    doubt = doubt or (None if all(declared) else COMPUTED_NAMES)
    command = Command(
        "",
        options=distinct_options(each for each in declared if isinstance(each, Option)),
        positionals=tuple(each for each in declared if isinstance(each, Positional)),
        location=function.frame.module.locate(function.node),
    )
    return command.with_open_arguments(doubt) if doubt else command


def _is_context(hint: Hint) -> bool:
    return hint.name == "Context" or (isinstance(hint.base, Class) and "typer.Context" in hint.base.foreign_bases())


def _is_info(value: Value) -> bool:
    """Whether it is what `typer.Option(...)` or `typer.Argument(...)` returns."""
    return isinstance(value, Record) and value.kind in ("typer.Option", "typer.Argument")


def _parameter(parameter: declarations.Parameter, hint: Hint) -> Option | Positional | None:
    """The option or argument for a parameter. None where it isn't known which it is, or what it is called."""
    default, info = parameter.default, next(filter(_is_info, hint.extras), None)
    declarations = info.call.args if info else []
    if _is_info(default):
        info = default
        default, declarations = info.call.get("default", 0, ...), info.call.args[1:]
    elif not info and (UNKNOWN in hint.extras or not _is_understood(hint, default)):
        return None
    call = info.call if info else None
    is_required = (default is ABSENT or default is ...) and not (call and is_filled_otherwise(call))
    count = len(hint.base.call.args) if hint.name.lower() == "tuple" and isinstance(hint.base, Record) else 1
    accepted = _accepted(hint, call)
    if info.kind == "typer.Argument" if info else default is ABSENT:
        arity = argument_arity(None if hint.is_list else count, is_required=is_required)
        return accepted.applied_to(Positional(parameter.name, arity, location=parameter.location))
    if not all(isinstance(each, str) for each in declarations):
        return None
    is_boolean = hint.name == "bool" or (hint.base is None and isinstance(default, bool))
    names = split_names(declarations)
    if not names:
        stems = dict.fromkeys(each.replace("_", "-") for each in (parameter.name.lower(), parameter.name))
        prefixes = ("--", "--no-") if is_boolean or hint.base is UNKNOWN else ("--",)
        names = tuple(prefix + stem for prefix in prefixes for stem in stems)
    is_flag = is_boolean or (call is not None and call.get("count") is True)
    values = None if hint.base is UNKNOWN or _has_optional_value(call) else Arity(count, count)
    option = Option(
        names,
        FLAG if is_flag else values,
        required=is_required and not is_boolean,
        default=None if call and "default_factory" in call.keywords else literal(_value_of(default)),
        deprecated=call is not None and says_deprecated(call.get("help")),
        exits=call is not None and (call.get("is_eager") is not None or call.get("callback") is not None),
        location=parameter.location,
    )
    return option if is_flag else accepted.applied_to(option)


def _accepted(hint: Hint, call: Call | None) -> Accepted:
    given = call.keywords if call else {}
    if {"parser", "click_type"} & given.keys() or (call and call.is_partial):
        return Accepted()
    if isinstance(hint.base, External) and hint.base.name in ("builtins.int", "builtins.float"):
        kind: Literal["int", "float"] = "int" if hint.name == "int" else "float"
        return Accepted(number=number_between(kind, given.get("min"), given.get("max"), given.get("clamp")))
    return Accepted(hint.choices, ignores_case=given.get("case_sensitive", True) is not True)


def _is_understood(hint: Hint, default: Value) -> bool:
    """Whether neither the annotation nor the default can be a `typer.Option` in disguise."""
    is_foreign = isinstance(hint.base, External) and not hint.base.name.startswith(_FAMILIAR)
    return hint.base is not UNKNOWN and not is_foreign and not any(map(_is_opaque, alternatives(default)))


def _is_opaque(value: Value) -> bool:
    return value is UNKNOWN or isinstance(value, External) or _is_info(value)


def _has_optional_value(call: Call | None) -> bool:
    return call is not None and bool(
        call.is_partial or {"flag_value", "prompt_required", "click_type"} & call.keywords.keys()
    )


def _value_of(default: Value) -> Value:
    return default.attributes.get("_value_", UNKNOWN) if isinstance(default, Instance) else default

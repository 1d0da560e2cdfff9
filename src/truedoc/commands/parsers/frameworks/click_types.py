"""The values that click's parameter types accept."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from typing import Literal, NamedTuple, TypeVar

from truedoc.commands.model import Number, Option, Positional
from truedoc.commands.parsers.frameworks.choices import choices_among
from truedoc.commands.parsers.frameworks.common import Initialiser, own_methods
from truedoc.commands.parsers.machine import ParserMachine
from truedoc.evaluation import containers
from truedoc.evaluation.certainties import truth
from truedoc.evaluation.joining import possible_items
from truedoc.evaluation.values import ABSENT, Call, External, Instance, Native, Seq, Value

_Argument = TypeVar("_Argument", Option, Positional)
_NUMBERS = {
    "builtins.int": Number("int"),
    "click.INT": Number("int"),
    "builtins.float": Number("float"),
    "click.FLOAT": Number("float"),
}
_CONVERTING = frozenset({"__call__", "convert", "normalize_choice"})


class Accepted(NamedTuple):
    """What is known of the values that a type accepts."""

    choices: tuple[str, ...] | None = None
    open_choices: str | None = None
    number: Number | None = None
    ignores_case: bool = False

    def applied_to(self, argument: _Argument) -> _Argument:
        return argument._replace(**self._asdict())


@dataclass(eq=False)
class _Type(Native):
    accepted: Accepted
    words: int | None = 1


def accepted_by(kind: Value, default: Value) -> Accepted:
    """What the `type` of a parameter accepts. Without one, click goes by the default."""
    if kind is None and type(default) in (int, float):
        kind = External(f"builtins.{type(default).__name__}")
    if isinstance(kind, External):
        return Accepted(number=_NUMBERS.get(kind.name))
    if isinstance(kind, Instance) and isinstance(kind.native, _Type) and not own_methods(kind) & _CONVERTING:
        return kind.native.accepted
    return Accepted()


def words_for(kind: Value) -> int | None:
    """How many words one value of a type takes. None where that isn't known."""
    if isinstance(kind, Seq):
        return len(kind.items) if kind.is_exact else None
    if isinstance(kind, Instance) and kind.cls and (arity := kind.cls.lookup("arity")) is not ABSENT:
        return arity if type(arity) is int else None
    return kind.native.words if isinstance(kind, Instance) and isinstance(kind.native, _Type) else 1


def number_between(kind: Literal["int", "float"], least: Value, most: Value, clamp: Value) -> Number:
    """The numbers of a range. One that clamps takes them all, and a bound that isn't known is none."""
    bounds = [each if type(each) in (int, float) and truth(clamp) is False else None for each in (least, most)]
    return Number(kind, *bounds)


def _range(kind: Literal["int", "float"], machine: ParserMachine, instance: Instance, call: Call) -> None:
    # Before click 8, `clamp` came third.
    clamp = call.get("clamp", 4) or call.get("", 2)
    number = number_between(kind, call.get("min", 0), call.get("max", 1), clamp)
    if kind == "int" and number.least is not None and call.get("min_open") is True:
        number = number._replace(least=number.least + 1)
    if kind == "int" and number.most is not None and call.get("max_open") is True:
        number = number._replace(most=number.most - 1)
    instance.native = _Type(Accepted(number=number))


def _choice(machine: ParserMachine, instance: Instance, call: Call) -> None:
    listed = containers.iterate(machine, call.get("choices", 0))
    names = [_name_of_choice(each) for each in possible_items(listed)]
    ignores_case = call.get("case_sensitive", 1, True) is not True
    instance.native = _Type(Accepted(*choices_among(machine, listed, names), ignores_case=ignores_case))


def _name_of_choice(value: Value) -> str | None:
    if isinstance(value, Instance) and "_value_" in value.attributes:
        value = value.attributes["name"]
    return str(value) if type(value) in (str, int) else None


def _tuple(machine: ParserMachine, instance: Instance, call: Call) -> None:
    types = call.get("types", 0)
    instance.native = _Type(Accepted(), words_for(types) if isinstance(types, Seq) else None)


INITIALISERS: dict[str, Initialiser] = {
    "click.Choice": _choice,
    "click.IntRange": partial(_range, "int"),
    "click.FloatRange": partial(_range, "float"),
    "click.Tuple": _tuple,
}

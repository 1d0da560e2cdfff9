"""What a type annotation says about a value on the command line."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from truedoc.commands.parsers.machine import ParserMachine
from truedoc.evaluation.declarations import Parameter, unquoted
from truedoc.evaluation.values import UNKNOWN, Class, External, Frame, Record, Value
from truedoc.syntax.python.standard_names import STANDARD_MODULES

UNFOLLOWED_TYPE = "its type can't be followed"
_DEEPEST_ANNOTATION = 40
_LISTS = ("list", "List", "Sequence", "set", "Set", "frozenset", "Iterable")
_MAPPINGS = ("dict", "Dict", "Mapping", "MutableMapping", "OrderedDict", "Any", "object")
_SCALARS = ("str", "int", "float", "bool", "Path", "PosixPath", "Literal")
_QUALIFIERS = ("Final", "Required", "NotRequired", "ReadOnly")


class Hint(NamedTuple):
    """What a type annotation says about a value on the command line."""

    base: Value
    """Without `Optional`, `Annotated` or a list around it."""
    is_list: bool = False
    extras: tuple[Value, ...] = ()
    """The metadata of `Annotated`."""

    @property
    def dotted_name(self) -> str:
        """Such as `builtins.bool`. Empty for a class of the program's own, and for what isn't known."""
        if isinstance(self.base, External):
            return self.base.name
        return self.base.kind if isinstance(self.base, Record) else ""

    @property
    def name(self) -> str:
        """The last part of `dotted_name`."""
        return self.dotted_name.rpartition(".")[2]

    @property
    def choices(self) -> tuple[str, ...] | None:
        if isinstance(self.base, Class) and self.base.members:
            values = [member.attributes["value"] for member in self.base.members]
        elif self.name == "Literal" and isinstance(self.base, Record):
            values = self.base.call.args
        else:
            return None
        return tuple(map(str, values)) if all(type(value) in (str, int) for value in values) else None


def hints_of(machine: ParserMachine, annotation: Value, frame: Frame) -> list[Hint]:
    """One hint for each member of a union, or for the type itself. The member `None` has the base None."""
    return list(_members(machine, annotation, frame, 0))


def hint_of(machine: ParserMachine, parameter: Parameter) -> Hint:
    """A parameter's one type, with any `Optional` taken off. Its base is None where it has no annotation."""
    if parameter.annotation is None:
        return Hint(None)
    members = hints_of(machine, machine.evaluate(parameter.annotation, parameter.frame), parameter.frame)
    others = [each for each in members if each.base is not None] or members
    if len(others) == 1:
        return others[0]
    return others[0]._replace(base=UNKNOWN, is_list=False)


def _members(machine: ParserMachine, value: Value, frame: Frame, depth: int) -> Iterator[Hint]:
    machine.spend()
    hint = Hint(value)
    args = value.call.args if isinstance(value, Record) else []

    def inner(each: Value) -> list[Hint]:
        return list(_members(machine, each, frame, depth + 1))

    if depth > _DEEPEST_ANNOTATION:
        yield Hint(UNKNOWN)
    elif isinstance(value, str):
        yield from inner(unquoted(machine, value, frame))
    elif hint.name in ("Optional", "Union") and args:
        yield from (member for each in args for member in inner(each))
        if hint.name == "Optional":
            yield Hint(None)
    elif hint.name in ("Annotated", *_QUALIFIERS) and args:
        yield from (each._replace(extras=(*each.extras, *args[1:])) for each in inner(args[0]))
    elif hint.name in _LISTS and is_standard(hint):
        items = inner(args[0]) if args else []
        is_plain = len(items) == 1 and not items[0].is_list and items[0].base is not None
        yield items[0]._replace(is_list=True) if is_plain else Hint(External("typing.Any"), is_list=True)
    else:
        yield hint


def is_enum(value: Value) -> bool:
    return isinstance(value, Class) and value.members is not None


def is_scalar(hint: Hint) -> bool:
    return is_enum(hint.base) or (hint.name in _SCALARS and is_standard(hint))


def is_mapping(hint: Hint) -> bool:
    """Whether a value of this type may have any keys."""
    return hint.name in _MAPPINGS


def is_standard(hint: Hint) -> bool:
    """Whether the type comes with Python."""
    return hint.dotted_name.partition(".")[0] in STANDARD_MODULES


def why_unread(hint: Hint) -> str | None:
    """Why a type may have fields that can't be listed."""
    if isinstance(hint.base, Class) or is_standard(hint):
        return None
    return f"`{hint.base.name}` is outside the repository" if isinstance(hint.base, External) else UNFOLLOWED_TYPE


def member_names(hint: Hint) -> tuple[str, ...] | None:
    """The names of an enum's members."""
    members = hint.base.members if is_enum(hint.base) else None
    return tuple(each.attributes["name"] for each in members) if members else None

"""What the stand-ins for several libraries share."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from truedoc.commands.parsers.machine import ParserMachine
from truedoc.evaluation.declarations import Parameter
from truedoc.evaluation.values import UNKNOWN, Call, Class, External, Frame, Instance, Record, Value, plain
from truedoc.syntax.python.trees import parse_expression
from truedoc.text.deprecation import description_labels

StandIn = Callable[[ParserMachine, Call], Value]
Initialiser = Callable[[ParserMachine, Instance, Call], None]


class Library(NamedTuple):
    """What truedoc knows of a command-line library. Each `for_` module of this package sets one as `LIBRARY`."""

    stand_ins: Mapping[str, StandIn]
    """By the dotted name of what is called. To use one is to have a parser in sight."""
    initialisers: Mapping[str, Initialiser] = {}
    """By the dotted name of a class that a program may extend."""
    constants: Mapping[str, Value] = {}
    other_names: Mapping[str, str] = {}
    """For what can be imported under several names, the one that the stand-ins know."""
    packages: tuple[str, ...] = ()
    """Never read from source, not even in their own repository."""
    mentions: tuple[str, ...] = ()
    """A module whose text has one of these may declare commands."""
    makers: tuple[str, ...] = ()
    """A module whose text has one of these makes a parser."""


MAX_NESTING = 12
"""How deep subcommands are followed. A group may hold itself."""
COMPUTED = "some of its names are computed"
_LISTS = ("list", "List", "Sequence", "set", "Set")


def constructors(initialisers: dict[str, Initialiser]) -> dict[str, StandIn]:
    """Stand-ins for calling each class, and for calling its `__init__` by name from a subclass."""

    def construct(initialiser: Initialiser, machine: ParserMachine, call: Call) -> Instance:
        instance = Instance(None, machine.branch)
        initialiser(machine, instance, call)
        return instance

    def initialise(initialiser: Initialiser, machine: ParserMachine, call: Call) -> None:
        if call.args and isinstance(call.args[0], Instance):
            initialiser(machine, call.args[0], call._replace(args=call.args[1:]))

    found: dict[str, StandIn] = {}
    for name, initialiser in initialisers.items():
        found |= {name: partial(construct, initialiser), f"{name}.__init__": partial(initialise, initialiser)}
    return found


def literal(value: Value) -> str | None:
    known = plain(value)
    return None if known is UNKNOWN or known is ... else repr(known)


def says_deprecated(help_text: Value) -> bool:
    return isinstance(help_text, str) and description_labels(help_text)


def own_methods(instance: Instance) -> set[str]:
    """What the program's own subclass of a library's class defines."""
    lineage = instance.cls.lineage if instance.cls else []
    return {name for each in lineage if isinstance(each, Class) for name in each.attributes}


class Hint(NamedTuple):
    """What a type annotation says about a value on the command line."""

    base: Value
    """Without `Optional`, `Annotated` or a list around it."""
    is_list: bool = False
    extras: tuple[Value, ...] = ()
    """The metadata of `Annotated`."""

    @property
    def name(self) -> str:
        """The type's name, such as `bool`. Empty for a class of the program's own, and for what isn't known."""
        dotted = self.base.name if isinstance(self.base, External) else getattr(self.base, "kind", "")
        return str(dotted).rpartition(".")[2]

    @property
    def choices(self) -> tuple[str, ...] | None:
        if isinstance(self.base, Class) and self.base.members:
            values = [member.attributes["value"] for member in self.base.members]
        elif self.name == "Literal" and isinstance(self.base, Record):
            values = self.base.call.args
        else:
            return None
        return tuple(map(str, values)) if all(type(value) in (str, int) for value in values) else None


def hint_of(machine: ParserMachine, parameter: Parameter) -> Hint:
    return _hint(
        machine,
        machine.evaluate(parameter.annotation, parameter.frame) if parameter.annotation else None,
        parameter.frame,
    )


def _hint(machine: ParserMachine, value: Value, frame: Frame) -> Hint:
    if isinstance(value, str):
        quoted = parse_expression(value)
        return _hint(machine, machine.evaluate(quoted, frame), frame) if quoted else Hint(UNKNOWN)
    hint = Hint(value)
    args = value.call.args if isinstance(value, Record) else []
    if hint.name in _LISTS:
        return _hint(machine, args[0] if args else None, frame)._replace(is_list=True)
    if hint.name == "Annotated" and args:
        inner = _hint(machine, args[0], frame)
        return inner._replace(extras=(*inner.extras, *args[1:]))
    if hint.name in ("Optional", "Union"):
        others = [each for each in args if each is not None]
        return _hint(machine, others[0], frame) if len(others) == 1 else Hint(UNKNOWN)
    return hint

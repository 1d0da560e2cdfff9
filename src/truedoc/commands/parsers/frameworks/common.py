"""What the stand-ins for several libraries share."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from truedoc.commands.parsers.machine import ParserMachine
from truedoc.evaluation.certainties import plain
from truedoc.evaluation.machine import PathEnds
from truedoc.evaluation.values import UNKNOWN, Call, Instance, Value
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
COMPUTED_NAMES = "some of its names are computed"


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


def leave(call: Call) -> Value:
    """Stands in for a method that ends the program, such as `parser.error`."""
    raise PathEnds


def literal(value: Value) -> str | None:
    """The value as a Python literal, for `Option.default`. None where it isn't known."""
    known = plain(value)
    return None if known is UNKNOWN or known is ... else repr(known)


def says_deprecated(help_text: Value) -> bool:
    return isinstance(help_text, str) and description_labels(help_text)


def own_methods(instance: Instance) -> set[str]:
    """The names that the program's own subclasses of a library's class define, other attributes included."""
    lineage = instance.cls.readable_lineage if instance.cls else []
    return {name for each in lineage for name in each.attributes}

"""The arguments of one parser, and how they bear on one another: exclusive groups and shared destinations."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from truedoc.commands.model import FLAG, Exclusion, Option, Positional
from truedoc.evaluation.values import Instance, Value


@dataclass(frozen=True, eq=False)
class ExclusiveGroup:
    is_required: bool


@dataclass(eq=False)
class Declared:
    """One call of `add_argument`."""

    argument: Option | Positional
    destination: Value = None
    action: Instance | None = None
    """The object that the call made, which the program may change later. All but the names is taken from it."""
    groups: tuple[ExclusiveGroup, ...] = ()
    is_certain: bool = True
    """It is added on every path on which the parser is made."""


def _names(argument: Option | Positional) -> tuple[str, ...]:
    return argument.names if isinstance(argument, Option) else (argument.name,)


def exclusions(declared: list[Declared], *, is_whole: bool) -> tuple[Exclusion, ...]:
    """The exclusive groups of a parser. `is_whole` says that all its arguments are known.

    A name that is declared twice may be outside its group on one path, so it is left out.
    """
    members: dict[ExclusiveGroup, list[Declared]] = {}
    for each in declared:
        for group in each.groups:
            members.setdefault(group, []).append(each)
    counts = Counter(name for each in declared for name in _names(each.argument)) if members else Counter()
    found = []
    for group, listed in members.items():
        kept = [each for each in listed if all(counts[name] == 1 for name in _names(each.argument))]
        is_firm = is_whole and len(kept) == len(listed) and all(each.is_certain for each in listed)
        is_required = group.is_required and is_firm
        if len(kept) > 1 or is_required:
            found.append(Exclusion(tuple(each.argument.name for each in kept), is_required))
    return tuple(found)


def with_shared_destinations(options: Iterable[tuple[Option, Value]]) -> list[Option]:
    """The options, each given with its destination, with their defaults settled.

    Of those that share a destination, the first gives the default for all. Unlike in click, a required one must still
    be given itself.
    """
    first: dict[str, Option] = {}
    found = []
    for option, destination in options:
        leader = first.setdefault(destination, option) if isinstance(destination, str) else option
        if leader.default != option.default:
            # What is called the default of a switch may be its own state, or the destination's.
            found.append(option._replace(default=None if option.arity == FLAG else leader.default))
        else:
            found.append(option)
    return found

"""What matching finds on a command line."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from truedoc.commands.model import Command, Option, Positional
from truedoc.text import Location

FaultKind = Literal[
    "command",
    "option",
    "ambiguous",
    "choice",
    "number",
    "range",
    "flag-value",
    "switch-value",
    "no-value",
    "conflict",
    "missing",
    "missing-one",
    "surplus",
    "section",
]
"""A switch is given a `flag-value` with `=`, and a `switch-value` as the next word. An exclusive group has a `conflict`
where two of it are given, and is `missing-one` where none is. A `section` is a nested config that is given one word."""


class CommandUse(NamedTuple):
    location: Location
    path: tuple[str, ...]
    """The subcommands' own names, whichever aliases the page uses; this one is the last."""
    command: Command


class OptionUse(NamedTuple):
    location: Location
    """Of the name, without any `=value`."""
    path: tuple[str, ...]
    option: Option
    written: str


class Fault(NamedTuple):
    kind: FaultKind
    location: Location
    written: str
    path: tuple[str, ...]
    command: Command
    arguments: tuple[Option | Positional, ...] = ()
    """The one that refuses its value, those that are missing or in conflict, or what an abbreviation could mean."""


@dataclass(eq=False)
class Match:
    commands: list[CommandUse] = field(default_factory=list)
    options: list[OptionUse] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    doubts: list[tuple[Literal["command", "option"], Location, str]] = field(default_factory=list)
    """Words that their command doesn't list but may have, each with the reason."""
    skipped: list[tuple[Location, str]] = field(default_factory=list)
    """Options that weren't looked up, as they may be for another command or program. Each has the reason."""
    good_values: list[Location] = field(default_factory=list)
    """The values that were found among their choices, or to be the right kind of number."""

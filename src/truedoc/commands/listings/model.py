"""A listing of options, and the command that it describes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple

from truedoc.commands.model import HELP_NAMES, Command, Opaque, Option, Program
from truedoc.commands.programs import Target
from truedoc.text import Fragment


class Entry(NamedTuple):
    """One row, item or paragraph."""

    names: tuple[Fragment, ...]
    """The options that it opens with."""
    text: Fragment
    choices: tuple[Fragment, ...] = ()


class Subject(NamedTuple):
    """A program or one of its subcommands."""

    target: Target
    program: Program | Opaque
    path: tuple[str, ...] = ()

    @property
    def key(self) -> tuple[Target, tuple[str, ...]]:
        """What identifies it, without the cost of hashing the whole program."""
        return self.target, self.path

    @property
    def lineage(self) -> list[Command]:
        """The commands from the program down to this one. Empty where the program can't be read."""
        if isinstance(self.program, Opaque):
            return []
        commands = [self.program.root]
        for name in self.path:
            commands += filter(None, [commands[-1].subcommand(name)])
        return commands

    def option(self, name: str) -> Option | None:
        """Its own option, or else that of its default command or a command above it: listings often mix those in."""
        commands = self.lineage[::-1]
        if commands and commands[0].default_command:
            commands += filter(None, [commands[0].subcommand(commands[0].default_command)])
        return next(filter(None, (command.option(name) for command in commands)), None)

    def count_held(self, entries: Sequence[Entry]) -> int:
        """How many of the telling entries are among its options."""
        return sum(any(self.option(name.text) for name in entry.names) for entry in telling_entries(entries))


Tie = Literal["help", "heading", "place", "overlap"]
"""What says whose a listing is.

- `help`: it is that command's help, by the line that prints it or by its usage line.
- `heading`: its heading is the command's name.
- `place`: the text or the example before it names the command, and no other command has more of its options.
- `overlap`: only that no other command has more of its options.
"""


class Listing(NamedTuple):
    entries: tuple[Entry, ...]
    subjects: tuple[Subject, ...]
    """At least one. There are several where nothing tells them apart."""
    tie: Tie
    held: int
    """How many of the telling entries are options of its subjects."""
    commands: tuple[Fragment, ...] = ()
    """The subcommands that it lists."""

    @property
    def telling(self) -> list[Entry]:
        return telling_entries(self.entries)


def telling_entries(entries: Sequence[Entry]) -> list[Entry]:
    """The entries other than `--help`, which every program has, so that it says nothing of this one."""
    return [entry for entry in entries if entry.names[0].text not in HELP_NAMES]

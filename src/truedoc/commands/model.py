"""What a program accepts on its command line."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple

from truedoc.text import Location

SNAPSHOT_FOLDER = ".truedoc/commands"
"""Holds one `NAME.json` for each program that `truedoc snapshot` has recorded."""

Style = Literal["argparse", "click", "fire", "cobra", "clap", "cyclopts", "cleo", "absl", "tyro"]
"""Whose rules split a command line into options and their values."""


class Arity(NamedTuple):
    """How many words something takes."""

    least: int
    most: int | None
    """None for any number."""


FLAG = Arity(0, 0)
ONE = Arity(1, 1)
AT_MOST_ONE = Arity(0, 1)
AT_LEAST_ONE = Arity(1, None)
ANY_NUMBER = Arity(0, None)


class Number(NamedTuple):
    """The numbers that an argument takes."""

    kind: Literal["int", "float"]
    least: float | None = None
    most: float | None = None
    """Both bounds are allowed themselves, and None is no bound."""


class Option(NamedTuple):
    names: tuple[str, ...]
    """Every spelling, with its dashes."""
    arity: Arity | None = ONE
    """None where it isn't known."""
    choices: tuple[str, ...] | None = None
    required: bool = False
    default: str | None = None
    """As a Python literal, such as `'fast'`, `8` or `None`. None where it isn't known."""
    deprecated: bool = False
    inherited: bool = False
    """Subcommands accept it too."""
    exits: bool = False
    """Like `--help`, it may end the program before required arguments are missed."""
    location: Location | None = None
    takes_rest: bool = False
    """It takes every word that is left, options too."""
    number: Number | None = None
    open_choices: str | None = None
    """Why it may have further choices, as where they come from a registry."""
    destination: str | None = None
    """Where its value is kept, if other options write there too. Any of them then satisfies `required`."""
    open_fields: str | None = None
    """Why `--name.field` may be an option too, for fields that aren't listed."""
    ignores_case: bool = False
    """Its choices may be written in any case."""
    takes_dashes: bool = False
    """Its values may look like options, in a style where they usually may not."""
    variants: tuple[str, ...] = ()
    """Where only some kinds of a section have it, the words that choose those: `--till.type=card`."""
    is_section: bool = False
    """It stands for a nested config, so its value is a mapping, never a bare word."""

    @property
    def name(self) -> str:
        return max(self.names, key=len)


HELP_NAMES = ("-h", "--help")
HELP = Option(HELP_NAMES, FLAG, exits=True)
"""The option that most libraries add by themselves."""


class Positional(NamedTuple):
    name: str
    arity: Arity = ONE
    choices: tuple[str, ...] | None = None
    takes_rest: bool = False
    """It takes every word that is left, options too."""
    location: Location | None = None
    number: Number | None = None
    open_choices: str | None = None
    ignores_case: bool = False
    option: str | None = None
    """The `name` of an option that may give its value instead."""


class Exclusion(NamedTuple):
    """Arguments of which a line may give only one."""

    names: tuple[str, ...]
    """Each option's or positional's `name`."""
    required: bool = False


class Command(NamedTuple):
    """A program or a subcommand. An `open_` field is None where its list is whole, or else says why it isn't."""

    name: str
    aliases: tuple[str, ...] = ()
    options: tuple[Option, ...] = ()
    positionals: tuple[Positional, ...] = ()
    commands: tuple[Command, ...] = ()
    open_options: str | None = None
    open_positionals: str | None = None
    open_commands: str | None = None
    abbreviates: bool = False
    """An unambiguous prefix stands for an option."""
    deprecated: bool = False
    location: Location | None = None
    exclusions: tuple[Exclusion, ...] = ()
    default_command: str | None = None
    """The subcommand that gets the line where it names none."""
    unseen_options: str | None = None
    """Why it could have further options, though that is unusual. A miss then needs a witness."""
    screened_by: str | None = None
    """The file whose code looks through the words before the parser does, and may take some out."""
    is_chain: bool = False
    """One of its subcommands may follow another."""
    takes_unknown: bool = False
    """Its options are open because its parser hands back those that it doesn't know."""

    def subcommand(self, name: str) -> Command | None:
        return next((each for each in self.commands if name == each.name or name in each.aliases), None)

    def option(self, name: str) -> Option | None:
        return next((each for each in self.options if name in each.names), None)

    def walk(self, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Command]]:
        """This command and all below it, each with the names of the subcommands that lead to it."""
        yield path, self
        for command in self.commands:
            yield from command.walk((*path, command.name))

    def tolerating(self, reason: str, *, takes_unknown: bool = False) -> Command:
        """The same tree, where options and surplus words are passed on rather than refused."""
        return self._replace(
            open_options=self.open_options or reason,
            takes_unknown=self.takes_unknown if self.open_options else takes_unknown,
            commands=tuple(command.tolerating(reason, takes_unknown=takes_unknown) for command in self.commands),
        )

    def opened(self, reason: str) -> Command:
        """The same tree, with nothing in it known to be whole."""
        return self._replace(
            options=tuple(option._replace(required=False, choices=None, number=None) for option in self.options),
            exclusions=(),
            open_options=self.open_options or reason,
            open_positionals=self.open_positionals or reason,
            open_commands=self.open_commands or reason,
            commands=tuple(command.opened(reason) for command in self.commands),
        )

    def with_open_arguments(self, reason: str) -> Command:
        """As `opened`, for a command that is known to have no subcommands."""
        return self.opened(reason)._replace(open_commands=None)


class Program(NamedTuple):
    root: Command
    style: Style
    intercepted: tuple[str, ...] = ()
    """Words, or their beginnings, that the program looks for in `sys.argv` before its parser does."""
    version: str | None = None
    is_snapshot: bool = False
    """It was read from `--help`, which leaves out whatever is hidden."""

    @property
    def files(self) -> set[str]:
        """The files that declare its commands."""
        return {command.location.path for _, command in self.root.walk() if command.location}

    @property
    def why_commands_are_hidden(self) -> str | None:
        """Why even a command whose list of subcommands is whole may have another."""
        return "its help leaves out hidden commands" if self.is_snapshot else None

    def why_options_are_hidden(self, command: Command) -> str | None:
        """Why even a command whose list of options is whole may have another."""
        return "its help leaves out hidden options" if self.is_snapshot else command.unseen_options


class Opaque(NamedTuple):
    """A program whose command line can't be known."""

    reason: str
    has_parser: bool = False
    """It builds a parser, which goes to code that isn't read."""
    picks_words: bool = False
    """It looks through `sys.argv` by hand."""

"""A command line while it is being read: the words that are left, and what is known of those before."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from truedoc.commands.model import Command, Option, Positional, Program
from truedoc.commands.reading.results import Fault, FaultKind, Match
from truedoc.commands.reading.spelling import named
from truedoc.commands.reading.styles import traits_of
from truedoc.commands.reading.values import judge
from truedoc.commands.tokens import Token
from truedoc.text import Location
from truedoc.text.regex import regex

_NEGATIVE_NUMBER = regex(r"-\.?\d.*|-inf")
PASSED_ON = "it may be passed on with the rest of the line"


@dataclass(eq=False)
class Part:
    """The stretch of a line that belongs to one command."""

    command: Command
    path: tuple[str, ...]
    named_at: Location
    inherited: tuple[Option, ...] = ()
    words: list[Token] = field(default_factory=list)
    """Its positional words."""
    is_counted: bool = True
    """`words` holds all its positional words and nothing else, so they can be counted."""
    awaits_values: bool = False
    """The next word may be a value of the last option."""
    why_astray: str | None = None
    """Why the line may have moved on to some other command. Nothing is refused then."""
    held: list[Token] = field(default_factory=list)
    """The options that a group leaves for its default command."""
    firm: list[Option] = field(default_factory=list)
    """The options that surely count against an exclusive group."""
    chain: Command | None = None
    """Its group, if another subcommand of that may follow."""

    @property
    def options(self) -> tuple[Option, ...]:
        return self.command.options + self.inherited

    @property
    def rest_at(self) -> int | None:
        """How many positional arguments come before one that takes the rest of the line."""
        return next((index for index, each in enumerate(self.command.positionals) if each.takes_rest), None)

    @property
    def default(self) -> Command | None:
        name = self.command.default_command
        return self.command.subcommand(name) if name else None


class Line:
    def __init__(self, program: Program, tokens: Sequence[Token], start: Location, *, is_complete: bool) -> None:
        self.found = Match()
        self.traits = traits_of(program)
        self.is_snapshot = program.is_snapshot
        self.part = Part(program.root, (), start)
        self.pending = list(reversed(tokens))
        """The tokens that are left, with the next one last."""
        self.is_complete = is_complete
        self.excused = _excused(tokens, self.traits.excusing_option)
        """The options that needn't exist, without their dashes."""
        self.is_stopped = False
        self.wanted: list[Fault] = []
        """Faults that count only if the line turns out whole, and right in every other way."""

    @property
    def upcoming(self) -> Token | None:
        return self.pending[-1] if self.pending else None

    def option(self, name: str) -> Option | None:
        return named(self.part.options, name, self.traits)

    def is_option(self, token: Token) -> bool:
        text = token.text
        name = text.partition("=")[0]
        if not text.startswith("-") or text == "-":
            return False
        if any(name in each.names for each in self.part.options):
            return True
        if _NEGATIVE_NUMBER.fullmatch(text):
            return self.traits.numbers_are_options and not self.part.command.open_options
        return " " not in (text if self.traits.phrases_are_words else name)

    def refuse(self, kind: FaultKind, location: Location, written: str, *arguments: Option | Positional) -> None:
        if not self.part.why_astray:
            self.found.faults.append(self.fault(kind, location, written, *arguments))

    def fault(self, kind: FaultKind, location: Location, written: str, *arguments: Option | Positional) -> Fault:
        return Fault(kind, location, written, self.part.path, self.part.command, arguments)

    def check_value(self, argument: Option | Positional, token: Token, start: int = 0) -> None:
        """Judges the token's text from `start` on, as a value of the argument."""
        value = token.text[start:]
        if value.lower() in self.traits.values_for_none:
            return
        verdict = judge(argument, value, is_snapshot=self.is_snapshot)
        if verdict == "good":
            self.found.good_values.append(token.location(start))
        elif verdict and start and (name := token.option_name) and self._has_lost_a_dash(name):
            self.refuse("option", token.location(0, len(name)), name)
        elif verdict:
            self.refuse(verdict, token.location(start), value, argument)

    def _has_lost_a_dash(self, name: str) -> bool:
        """Whether `-config` is meant as `--config`, though the parser takes it for `-c` with the value `onfig`."""
        return self.option(name) is None and self.option(f"-{name}") is not None

    def lose_count(self) -> None:
        """Notes that some words may or may not be positional arguments, so that none is missing or too many."""
        self.is_complete = self.part.is_counted = False

    def go_astray(self, reason: str) -> None:
        """Notes that the rest may be for another command. Its options are still recognised, but none is refused."""
        self.lose_count()
        self.part.why_astray = self.part.why_astray or reason

    def skip(self, token: Token, reason: str) -> None:
        if (name := token.option_name) and not _NEGATIVE_NUMBER.fullmatch(name):
            self.found.skipped.append((token.location(0, len(name)), reason))

    def stop(self, reason: str | None) -> None:
        """Reads no further. Each option that is left is skipped for this reason; with None, none of them matters."""
        if reason:
            for token in (*self.part.held, *reversed(self.pending)):
                self.skip(token, reason)
        self.pending, self.part.held, self.is_stopped = [], [], True


def _excused(tokens: Sequence[Token], excusing_option: str | None) -> set[str]:
    """The names that an option such as absl's `--undefok=a,b` allows, each also with `no` before it."""
    pieces = [piece for token in tokens for piece in token.text.split("=", 1)] if excusing_option else []
    lists = [value for name, value in pairwise(pieces) if name.lstrip("-") == excusing_option]
    return {prefix + name.strip() for each in lists for name in each.split(",") for prefix in ("", "no")}

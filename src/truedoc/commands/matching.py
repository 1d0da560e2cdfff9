"""Reads a command line as a program's parser would. In doubt it stops, so that it never refuses a good line."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from truedoc.commands.model import FLAG, Command, Option, Positional, Program
from truedoc.commands.tokens import Token
from truedoc.commands.values import judge
from truedoc.context.lexicon.commands import COMMAND_SLOTS
from truedoc.context.lexicon.values import TRUTH_VALUES
from truedoc.text import Location
from truedoc.text.regex import regex

_NUMBER = regex(r"-\.?\d.*")
_COMMAND_NAME = regex(r"[a-z][\w:-]*")

FaultKind = Literal[
    "command",
    "option",
    "ambiguous",
    "choice",
    "no-value",
    "flag-value",
    "missing",
    "surplus",
    "number",
    "range",
    "switch-value",
    "conflict",
    "missing-one",
]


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
    """The one that refuses its value, those that are missing, or those that an abbreviation could mean."""


@dataclass(eq=False)
class Match:
    commands: list[CommandUse] = field(default_factory=list)
    options: list[OptionUse] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    doubts: list[tuple[Literal["command", "option"], Location, str]] = field(default_factory=list)
    """Words that could be neither accepted nor refused, each with the reason."""
    good_values: int = 0
    """How many values were found among their choices."""


def match(program: Program, tokens: Sequence[Token], start: Location, *, is_complete: bool) -> Match:
    """Reads the tokens as the program's parser would, and gives what they use and what it would refuse.

    `start` is where the program is named. Only from a line that `is_complete` can an argument be missing.
    """
    reader = _Reader(program, tokens, start, is_complete)
    prefixes = program.intercepted
    if intercepted := next((each for each in tokens if prefixes and each.text.startswith(prefixes)), None):
        reader.found.doubts.append(("option", intercepted.location(), "the program reads `sys.argv` itself"))
    else:
        reader.read()
    # A parser prints its help before it complains of the other options.
    is_asking = any(token.text == "--help" for token in tokens)
    if is_asking or any(_prints_and_exits(use.option) for use in reader.found.options):
        reader.found.faults = [fault for fault in reader.found.faults if fault.kind == "command"]
    return reader.found


def _prints_and_exits(option: Option) -> bool:
    """Whether the option prints the help or the version.

    The help option that a library adds has no location, whatever it is called.
    """
    return option.exits and (option.location is None or option.name in ("--help", "--version"))


def _for_fire(options: Sequence[Option], name: str) -> Option | None:
    """The option that Fire takes a name for.

    It allows any number of dashes, `-` for `_`, `no` before a name, and a name's first letter.
    """
    key = name.lstrip("-").replace("-", "_")
    names = (f"--{key}", f"--{key.removeprefix('no')}")
    exact = (each for wanted in names for each in options if wanted in each.names)
    initials = (each for each in options if len(key) == 1 and each.name[2:].startswith(key))
    return next(exact, None) or next(initials, None)


class _Reader:
    """Reads a line token by token. Each method that reads a token returns whether reading can go on after it."""

    def __init__(self, program: Program, tokens: Sequence[Token], start: Location, is_complete: bool) -> None:
        self.found = Match()
        self.style = program.style
        self.is_snapshot = program.is_snapshot
        self.pending = list(reversed(tokens))
        self.is_complete = is_complete
        self.path: tuple[str, ...] = ()
        self.command = program.root
        self.named_at = start
        self.inherited: tuple[Option, ...] = ()
        self.words: list[Token] = []
        """The positional words of the current command."""
        self.is_counted = True
        """`words` are surely all of them, and nothing else."""
        self.wanted: list[Fault] = []
        self.held: list[Token] = []
        """Options that a group leaves for its default command."""
        self.firm: set[Location] = set()
        """The options that surely count against an exclusive group."""

    def read(self) -> None:
        while self.pending or (self.held and self._enter_default()):
            token = self.pending.pop()
            if token.text == "--" or (token.text == "-" and self.style == "fire"):
                goes_on = False
            elif token.kind == "anything":
                goes_on = self._anything(token)
            elif self._is_option(token):
                goes_on = self._option(token)
            else:
                goes_on = self._positional(token)
            if not goes_on:
                return
        self._leave()
        # A command that lacks its subcommand is named rather than run.
        is_settled = not self.found.faults and not self.command.commands
        if self.is_complete and is_settled and not any(use.option.exits for use in self.found.options):
            self.found.faults += self.wanted

    def _fault(self, kind: FaultKind, location: Location, written: str, *arguments: Option | Positional) -> None:
        self.found.faults.append(Fault(kind, location, written, self.path, self.command, arguments))

    def _anything(self, token: Token) -> bool:
        self.is_complete = self.is_counted = False
        following = self.pending[-1] if self.pending else None
        if self.command.commands:
            return following is not None and self.command.subcommand(following.text) is not None
        return not any(each.takes_rest for each in self.command.positionals)

    def _is_option(self, token: Token) -> bool:
        text = token.text
        if not text.startswith("-") or text == "-":
            return False
        if self._named(text.partition("=")[0]):
            return True
        # To click a negative number is an option, unless the command passes on those that it doesn't know.
        refuses_numbers = self.style == "click" and not self.command.open_options and not self.is_snapshot
        return (
            (refuses_numbers or not _NUMBER.fullmatch(text))
            and " " not in text.partition("=")[0]
            and (self.style != "argparse" or " " not in text)
        )

    @property
    def _options(self) -> tuple[Option, ...]:
        return self.command.options + self.inherited

    def _named(self, name: str) -> Option | None:
        return next((each for each in self._options if name in each.names), None)

    def _option(self, token: Token) -> bool:
        name, equals, _ = token.text.partition("=")
        value_at = len(name) + 1 if equals else None
        if option := self._named(name) or (_for_fire(self._options, name) if self.style == "fire" else None):
            return self._use(token, option, name, value_at)
        if owner := next((e for e in self._options if e.open_fields and name.startswith(f"{e.name}.")), None):
            self.found.doubts.append(("option", token.location(0, len(name)), owner.open_fields or ""))
            self.is_complete = self.is_counted = False
            return not self.command.commands
        may_abbreviate = self.command.abbreviates and self.style != "fire"
        longer = [each for each in self._options if may_abbreviate and any(n.startswith(name) for n in each.names)]
        if not name.startswith("--") and self.style != "fire" and self._named(name[:2]) and not longer:
            return self._cluster(token)
        if len(longer) == 1:
            return self._use(token, longer[0], name, value_at)
        if longer and not self.command.open_options and name.startswith("--"):
            self._fault("ambiguous", token.location(0, len(name)), name, *longer)
            return False
        return self._unknown(token, name) if not longer else False

    def _cluster(self, token: Token) -> bool:
        """Reads short flags that share a dash, such as `-abc`, of which the last may have its value attached."""
        text = token.text
        for index in range(1, len(text)):
            option = self._named(f"-{text[index]}")
            if option is None:
                return text[index] == "=" or self._unknown(token, text.partition("=")[0])
            if option.arity != FLAG or index == len(text) - 1:
                value_at = index + 2 if text.startswith("=", index + 1) else index + 1
                return self._use(token, option, text[: index + 1], value_at if value_at < len(text) else None)
            self.found.options.append(OptionUse(token.location(index, index + 1), self.path, option, f"-{text[index]}"))
        return True

    def _unknown(self, token: Token, name: str) -> bool:
        command, location = self.command, token.location(0, len(name))
        if command.subcommand(command.default_command or ""):
            self.held.append(token)
            return True
        rest = next((index for index, each in enumerate(command.positionals) if each.takes_rest), None)
        if token.option_name is None or (rest is not None and (rest == 0 or not self.is_counted)):
            return False
        # cobra and Fire find the subcommand first, and then read the options wherever they stand.
        is_for_later = self.style in ("cobra", "fire") and any(
            _for_fire(each.options, name) if self.style == "fire" else each.option(name) for _, each in command.walk()
        )
        opposite = name.replace("--no-", "--") if name.startswith("--no-") else name.replace("--", "--no-")
        if command.open_options or is_for_later:
            self.found.doubts.append(("option", location, command.open_options or "a subcommand may take it"))
        elif self.style == "clap" and self._named(opposite):
            self.found.doubts.append(("option", location, "its help may hide the opposite of a flag"))
        else:
            self._fault("option", location, name)
        self.is_complete = self.is_counted = False
        return not command.commands or bool(self.pending and command.subcommand(self.pending[-1].text))

    def _use(self, token: Token, option: Option, written: str, value_at: int | None) -> bool:
        location = token.location(0, len(written))
        self.found.options.append(OptionUse(location, self.path, option, written))
        value = token.text[value_at:] if value_at else self.pending[-1].text if self.pending else ""
        # Older versions of argparse overlook an option that is given its default.
        if not token.word.is_optional and (option.arity == FLAG or option.default not in (value, repr(value))):
            self.firm.add(location)
        if option.takes_rest or _prints_and_exits(option):
            return False
        if value_at is not None:
            if option.arity == FLAG and self.style in ("argparse", "click") and written.startswith("--"):
                self._fault("flag-value", token.location(), written, option)
            elif token.kind == "literal":
                self._check_choice(option, token, value_at)
            if option.arity is None or option.arity.least > 1:
                self.is_counted = False
            return self.is_counted or not self.command.commands
        if option.arity is None:
            self.is_complete = self.is_counted = False
            return not self.command.commands or bool(self.pending and self.command.subcommand(self.pending[-1].text))
        if option.arity == FLAG and self.pending:
            self._check_switch(option)
        return self._values(option, location, written)

    def _values(self, option: Option, location: Location, written: str) -> bool:
        assert option.arity
        least, most = option.arity
        taken = 0
        while self.pending and (most is None or taken < most):
            token = self.pending[-1]
            takes_any = self.style in ("click", "cobra") and taken < least
            if not takes_any and (token.text == "--" or self._is_option(token)):
                break
            if taken >= least and self.command.commands:
                return False
            self.pending.pop()
            taken += 1
            if token.kind == "anything":
                self.is_complete &= token.text.startswith("$")
                self.is_counted &= least == most == 1 and token.text.startswith("$")
                return True
            if token.word.is_literal and not token.word.is_optional:
                self._check_choice(option, token)
            if token.kind != "literal" and most != 1:
                self.is_counted = False
                return not self.command.commands
        if taken < least and self.is_complete:
            self.wanted.insert(0, Fault("no-value", location, written, self.path, self.command, (option,)))
        return True

    def _check_choice(self, argument: Option | Positional, token: Token, start: int = 0) -> None:
        value = token.text[start:]
        verdict = judge(argument, value, is_snapshot=self.is_snapshot)
        if verdict == "good":
            self.found.good_values += 1
        elif verdict:
            self._fault(verdict, token.location(start), value, argument)

    def _check_switch(self, option: Option) -> None:
        """Refuses the word after a switch, where no positional argument or subcommand could take it."""
        command, token = self.command, self.pending[-1]
        takes_words = command.positionals or command.commands or command.open_positionals or command.open_commands
        if takes_words or command.open_options or self.style not in ("argparse", "click"):
            return
        if token.kind == "literal" and token.text.lower() in TRUTH_VALUES:
            self.pending.pop()
            self._fault("switch-value", token.location(), token.text, option)

    def _enter_default(self) -> bool:
        """Hands the rest of the line to the default command, with the options that its group didn't know."""
        default = self.command.subcommand(self.command.default_command or "")
        if default:
            self.pending += reversed(self.held)
            self.held = []
            self._enter(default, None)
        return default is not None

    def _judge_exclusions(self) -> None:
        command = self.command
        for exclusion in command.exclusions:
            members = [each for each in (*command.options, *command.positionals) if each.name in exclusion.names]
            uses = [use for use in self.found.options if use.option in members]
            firm = [use for use in uses if use.location in self.firm]
            if second := next((use for use in firm if use.option != firm[0].option), None):
                self._fault("conflict", second.location, second.written, second.option, firm[0].option)
            may_be_given = (
                uses or not self.is_counted or (self.words and any(isinstance(e, Positional) for e in members))
            )
            if exclusion.required and members and not may_be_given:
                self.wanted.append(
                    Fault("missing-one", self.named_at, members[0].name, self.path, command, tuple(members))
                )

    def _positional(self, token: Token) -> bool:
        command = self.command
        if not command.commands:
            self.words.append(token)
            rest = next((index for index, each in enumerate(command.positionals) if each.takes_rest), None)
            if rest is not None and len(self.words) >= rest:
                return False
            # Beyond its parameters, a Fire function's result takes over; and a group may gain commands at run time.
            return not command.open_commands or (self.style == "fire" and len(self.words) <= len(command.options))
        subcommand = command.subcommand(token.text) if token.kind == "literal" else None
        if command.subcommand(command.default_command or "") and (self.held or not subcommand):
            may_be_added = command.open_commands and _COMMAND_NAME.fullmatch(token.text)
            default = command.subcommand(command.default_command or "")
            takes_words = default and (default.positionals or default.open_positionals or default.commands)
            is_a_word = token.text.strip("<>[]{}").lower() not in COMMAND_SLOTS
            if self.held or (is_a_word and takes_words and not may_be_added):
                self.pending.append(token)
                return self._enter_default()
        leading = [each.arity for each in command.positionals]
        is_fixed = all(least == most for least, most in leading)
        if is_fixed and len(self.words) < sum(least for least, _ in leading) and self.is_counted:
            self.words.append(token)
            return True
        if subcommand and is_fixed:
            self._enter(subcommand, token)
            return True
        reason = command.open_commands or command.open_positionals
        if token.kind != "literal" or not is_fixed or not self.is_counted or token.text in COMMAND_SLOTS:
            return False
        if reason:
            self.found.doubts.append(("command", token.location(), reason))
        elif _COMMAND_NAME.fullmatch(token.text) or (self.is_complete and not token.text[0].isdigit()):
            self._fault("command", token.location(), token.text)
        return False

    def _enter(self, subcommand: Command, token: Token | None) -> None:
        self._leave()
        self.inherited += tuple(each for each in self.command.options if each.inherited)
        self.path, self.command = (*self.path, subcommand.name), subcommand
        self.words, self.is_counted = [], True
        if token:
            self.named_at = token.location()
            self.found.commands.append(CommandUse(self.named_at, self.path, subcommand))

    def _leave(self) -> None:
        """Judge the positional words of the current command, and note what it lacks."""
        command = self.command
        self._judge_exclusions()
        used = {use.option.destination or use.option for use in self.found.options}
        lacking: list[Option | Positional] = [
            each
            for each in command.options
            if each.required and not each.inherited and (each.destination or each) not in used
        ]
        if self.style == "fire":
            lacking = lacking[len(self.words) :]
        elif self.is_counted and not command.open_positionals:
            lacking += self._share_words()
        # A placeholder in brackets, or one too many, may stand for what is lacking.
        is_vague = any(each.word.is_optional for each in self.words if each.kind != "literal")
        if lacking and self.is_counted and not is_vague:
            self.wanted.append(Fault("missing", self.named_at, lacking[0].name, self.path, command, tuple(lacking)))

    def _share_words(self) -> list[Positional]:
        positionals, words = self.command.positionals, self.words
        spare = len(words) - sum(each.arity.least for each in positionals)
        is_certain = sum(each.arity.least != each.arity.most for each in positionals) <= 1
        is_literal = all(word.kind == "literal" for word in words)
        lacking, position = [], 0
        for positional in positionals:
            least, most = positional.arity
            extra = max(spare, 0) if most is None else min(max(spare, 0), most - least)
            spare -= extra
            own = words[position : position + least + extra]
            position += least + extra
            if len(own) < least:
                lacking.append(positional)
            for word in own if is_certain and spare >= 0 else ():
                if word.kind == "literal":
                    self._check_choice(positional, word)
        is_strict = not self.command.open_options and self.style in ("argparse", "click")
        if spare > 0 and is_literal and is_strict:
            word = words[position]
            self.wanted.append(Fault("surplus", word.location(), word.text, self.path, self.command))
        return lacking if is_literal or not any(word.text.rstrip(">}").endswith("s") for word in words) else []

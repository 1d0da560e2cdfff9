"""Matches a command line with a program. What is in doubt is skipped, so that a good line is never refused."""

from __future__ import annotations

from collections.abc import Sequence

from truedoc.commands.model import Program
from truedoc.commands.reading.line import Line
from truedoc.commands.reading.needs import settle
from truedoc.commands.reading.options import prints_and_exits, read_option
from truedoc.commands.reading.results import Match
from truedoc.commands.reading.words import enter_default, read_anything, read_word
from truedoc.commands.tokens import Token
from truedoc.text import Location

_READS_ARGV = "the program reads `sys.argv` itself"


def match(program: Program, tokens: Sequence[Token], start: Location, *, is_complete: bool) -> Match:
    """Reads the tokens as the program's parser would, and gives what they use and what it would refuse.

    `start` is where the program is named. Only from a line that `is_complete` can an argument be missing.
    """
    line = Line(program, tokens, start, is_complete=is_complete)
    found = line.found
    if intercepted := next((each for each in tokens if each.text.startswith(program.intercepted)), None):
        found.doubts.append(("option", intercepted.location(), _READS_ARGV))
        line.pending.remove(intercepted)
        line.stop(_READS_ARGV)
    while line.pending or line.part.held:
        if line.pending:
            _read_token(line, line.pending.pop())
        else:
            enter_default(line)
    if not line.is_stopped:
        _finish(line)
    # A parser prints its help before it complains of the other options.
    if any(token.text == "--help" for token in tokens) or any(prints_and_exits(use.option) for use in found.options):
        found.faults = [fault for fault in found.faults if fault.kind == "command"]
    return found


def _read_token(line: Line, token: Token) -> None:
    if token.text == "--" or (token.text == "-" and line.traits.words_fill_options):
        line.stop(f"it comes after `{token.text}`")
    elif token.kind == "anything":
        read_anything(line)
    elif line.is_option(token):
        read_option(line, token)
    else:
        read_word(line, token)


def _finish(line: Line) -> None:
    settle(line)
    # A command that lacks its subcommand is named rather than run.
    is_settled = not line.found.faults and not line.part.command.commands
    if line.is_complete and is_settled and not any(use.option.exits for use in line.found.options):
        line.found.faults += line.wanted

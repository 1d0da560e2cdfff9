"""Reads the words that are no options: subcommands, positional arguments, and what may stand for anything."""

from __future__ import annotations

from truedoc.commands.model import Command
from truedoc.commands.reading.line import PASSED_ON, Line, Part
from truedoc.commands.reading.needs import settle
from truedoc.commands.reading.results import CommandUse
from truedoc.commands.reading.spelling import subcommand_named
from truedoc.commands.tokens import Token
from truedoc.context.lexicon.commands import COMMAND_SLOTS
from truedoc.text.regex import regex

_COMMAND_NAME = regex(r"[a-z][\w:-]*")
_COMMAND_UNKNOWN = "it isn't known which subcommand it is for"


def read_anything(line: Line) -> None:
    """Goes on after `...`, `[OPTIONS]` or `$@`."""
    line.lose_count()
    if line.part.command.commands or line.part.chain:
        line.part.awaits_values = False
        line.go_astray(_COMMAND_UNKNOWN)
    elif line.part.rest_at is not None:
        line.go_astray(PASSED_ON)


def read_word(line: Line, token: Token) -> None:
    part = line.part
    if part.chain and not part.command.commands:
        return _read_in_chain(line, part.chain, token)
    if not part.command.commands:
        return _read_argument(line, token)
    subcommand = subcommand_named(part.command, token.text, line.traits) if token.kind == "literal" else None
    if part.default and (part.held or (not subcommand and _is_for(part.default, part, token))):
        line.pending.append(token)
        return enter_default(line)
    if line.traits.groups_run_alone:
        if not subcommand and _is_for(part.command._replace(commands=()), part, token):
            part.command = part.command._replace(commands=(), open_commands=None)
            return _read_argument(line, token)
    elif any(each.arity.least != each.arity.most for each in part.command.positionals):
        return line.stop(_COMMAND_UNKNOWN)
    elif part.is_counted and len(part.words) < sum(each.arity.least for each in part.command.positionals):
        return part.words.append(token)
    return _enter(line, subcommand, token) if subcommand else _read_stranger(line, token)


def enter_default(line: Line) -> None:
    """Hands the rest of the line to the default command, with the options that its group didn't know."""
    assert line.part.default
    line.pending += reversed(line.part.held)
    _enter(line, line.part.default, None)


def _is_for(taker: Command, group: Part, token: Token) -> bool:
    """Whether a word that names none of the group's subcommands is meant for the command that takes such lines."""
    takes_words = taker.positionals or taker.open_positionals or taker.commands
    may_be_added = group.command.open_commands and _COMMAND_NAME.fullmatch(token.text)
    is_slot = token.text.strip("<>[]{}").lower() in COMMAND_SLOTS
    return bool(takes_words) and not (may_be_added or is_slot or group.why_astray or group.awaits_values)


def _read_in_chain(line: Line, group: Command, token: Token) -> None:
    """A word goes to the current subcommand until that has all its arguments, and then names the next."""
    part, positionals = line.part, line.part.command.positionals
    is_settled = part.is_counted and not (part.awaits_values or part.why_astray or part.command.open_positionals)
    if not is_settled or any(each.arity.least != each.arity.most for each in positionals):
        return line.stop(_COMMAND_UNKNOWN)
    if len(part.words) < sum(each.arity.least for each in positionals):
        return part.words.append(token)
    settle(line)
    bare = group._replace(options=(), positionals=(), exclusions=(), default_command=None)
    line.part = Part(bare, part.path[:-1], part.named_at, part.inherited)
    return read_word(line, token)


def _read_argument(line: Line, token: Token) -> None:
    part, command = line.part, line.part.command
    part.words.append(token)
    if part.rest_at is not None and len(part.words) >= part.rest_at:
        return line.go_astray(PASSED_ON) if part.awaits_values else line.stop(PASSED_ON)
    # Beyond its parameters, a Fire function's result takes over; and a group may gain commands at run time.
    is_parameter = line.traits.words_fill_options and len(part.words) <= len(command.options)
    if command.open_commands and not is_parameter:
        if command.open_options:
            # Whichever command the other options are for, it isn't known to lack them.
            line.go_astray(_COMMAND_UNKNOWN)
        else:
            line.stop(f"it may be for a command that isn't known, as {command.open_commands}")
    return None


def _read_stranger(line: Line, token: Token) -> None:
    """Reads a word that stands where a subcommand could, but is none."""
    part = line.part
    reason = part.command.open_commands or part.command.open_positionals
    looks_like_command = token.kind != "literal" or _COMMAND_NAME.fullmatch(token.text)
    if part.awaits_values and not (reason and looks_like_command):
        return line.go_astray(_COMMAND_UNKNOWN) if looks_like_command else None
    if token.kind == "literal" and part.is_counted and token.text not in COMMAND_SLOTS:
        if reason:
            line.found.doubts.append(("command", token.location(), reason))
        elif looks_like_command or (line.is_complete and not token.text[:1].isdigit()):
            line.refuse("command", token.location(), token.text)
    return line.stop(_COMMAND_UNKNOWN)


def _enter(line: Line, subcommand: Command, token: Token | None) -> None:
    """Moves on to a subcommand, which `token` names unless it is the default."""
    outer = line.part
    if not line.traits.groups_run_alone:
        settle(line)
    inherited = outer.inherited + tuple(each for each in outer.command.options if each.inherited)
    line.part = Part(
        subcommand, (*outer.path, subcommand.name), token.location() if token else outer.named_at, inherited
    )
    line.part.chain = outer.command if outer.command.is_chain else None
    if token:
        line.found.commands.append(CommandUse(token.location(), line.part.path, subcommand))
    else:
        line.part.why_astray, line.part.is_counted = outer.why_astray, outer.is_counted

"""Reads an option and its values."""

from __future__ import annotations

from truedoc.commands.model import AT_MOST_ONE, FLAG, Arity, Option
from truedoc.commands.reading.line import PASSED_ON, Line
from truedoc.commands.reading.results import OptionUse
from truedoc.commands.reading.spelling import holding_field, named, starting_with
from truedoc.commands.tokens import Token
from truedoc.context.lexicon.values import TRUTH_VALUES


def read_option(line: Line, token: Token) -> None:
    part = line.part
    part.awaits_values = False
    name, equals, _ = token.text.partition("=")
    value_at = len(name) + 1 if equals else None
    if option := line.option(name):
        return _use(line, token, option, name, value_at)
    if holder := holding_field(part.options, name, line.traits):
        return _pass_over(line, token, doubt=holder.open_fields)
    may_abbreviate = part.command.abbreviates and line.traits.spelling != "fire"
    longer = starting_with(part.options, name) if may_abbreviate else []
    if len(longer) == 1:
        return _use(line, token, longer[0], name, value_at)
    if longer:
        return _read_ambiguous(line, token, name, longer)
    if line.traits.joins_letters and not name.startswith("--") and line.option(name[:2]):
        return _read_joined_letters(line, token)
    return _read_unknown(line, token, name)


def prints_and_exits(option: Option) -> bool:
    """Whether the option prints the help or the version.

    The help option that a library adds has no location, whatever it is called.
    """
    return option.exits and (option.location is None or option.name in ("--help", "--version"))


def _read_ambiguous(line: Line, token: Token, name: str, meanings: list[Option]) -> None:
    if line.part.command.open_options:
        return _pass_over(line, token, doubt=line.part.command.open_options)
    if name.startswith("--") and not line.part.why_astray:
        line.refuse("ambiguous", token.location(0, len(name)), name, *meanings)
    else:
        line.skip(token, "it may be short for several options")
    return _pass_over(line, token)


def _read_joined_letters(line: Line, token: Token) -> None:
    """Reads short flags that share a dash, such as `-abc`, of which the last may have its value attached."""
    text = token.text
    for index in range(1, len(text)):
        letter = f"-{text[index]}"
        option = line.option(letter)
        if option is None:
            return None if text[index] == "=" else _read_unknown(line, token, text.partition("=")[0])
        if option.arity != FLAG or index == len(text) - 1:
            value_at = index + 2 if text.startswith("=", index + 1) else index + 1
            return _use(line, token, option, text[: index + 1], value_at if value_at < len(text) else None)
        _record(line, OptionUse(token.location(index, index + 1), line.part.path, option, letter), is_firm=False)
    return None


def _read_unknown(line: Line, token: Token, name: str) -> None:
    part = line.part
    if part.default:
        return part.held.append(token)
    may_begin_rest = part.rest_at == 0 and (part.command.open_options or not line.traits.rest_begins_with_a_word)
    if may_begin_rest or (part.rest_at is not None and not part.is_counted):
        line.go_astray(PASSED_ON)
    if token.option_name is None or name.lstrip("-") in line.excused:
        return _pass_over(line, token)
    # An open leaf has the same doubt for the options of any command below it.
    is_open_leaf = part.command.open_options and not part.command.commands and part.rest_at is None
    if part.why_astray and not is_open_leaf:
        line.skip(token, part.why_astray)
    elif doubt := _why_it_may_exist(line, name):
        return _pass_over(line, token, doubt=doubt)
    else:
        line.refuse("option", token.location(0, len(name)), name)
    return _pass_over(line, token)


def _why_it_may_exist(line: Line, name: str) -> str | None:
    command, traits = line.part.command, line.traits
    if command.open_options:
        return command.open_options
    if traits.finds_command_first and any(named(each.options, name, traits) for _, each in command.walk()):
        return "a subcommand may take it"
    if traits.finds_command_first and command.commands and command.open_commands:
        words = [each.text for each in reversed(line.pending) if not line.is_option(each)]
        if words and not command.subcommand(words[0]):
            return "a subcommand that isn't known may take it"
    opposite = name.replace("--no-", "--") if name.startswith("--no-") else name.replace("--", "--no-")
    return "its help may hide the opposite of a flag" if traits.hides_opposites and line.option(opposite) else None


def _pass_over(line: Line, token: Token, *, doubt: str | None = None) -> None:
    """Goes on after an option that may take any number of values."""
    if doubt:
        line.found.doubts.append(("option", token.location(0, len(token.text.partition("=")[0])), doubt))
    line.lose_count()
    line.part.awaits_values = True


def _use(line: Line, token: Token, option: Option, written: str, value_at: int | None) -> None:
    use = OptionUse(token.location(0, len(written)), line.part.path, option, written)
    _record(line, use, is_firm=not token.word.is_optional and not _is_given_its_default(line, token, option, value_at))
    if prints_and_exits(option):
        line.stop(None)
    elif option.takes_rest:
        line.stop(PASSED_ON)
    elif value_at is not None:
        _read_attached_value(line, token, use, value_at)
    elif option.arity is None:
        _pass_over(line, token)
    elif option.arity == FLAG:
        _check_switch(line, option)
    else:
        _read_values(line, use, option.arity)


def _is_given_its_default(line: Line, token: Token, option: Option, value_at: int | None) -> bool:
    """Whether the line gives the option its own default.

    Older versions of argparse then overlook that it conflicts with another of its exclusive group.
    """
    following = line.upcoming.text if line.upcoming else ""
    value = following if value_at is None else token.text[value_at:]
    if option.arity == AT_MOST_ONE and value_at is None and following[:1] in ("", "-"):
        return True
    return option.arity != FLAG and option.default in (value, repr(value))


def _record(line: Line, use: OptionUse, *, is_firm: bool) -> None:
    """Notes the use of an option. One that `is_firm` is refused where an earlier option excludes it."""
    line.found.options.append(use)
    part, option = line.part, use.option
    if not is_firm or option in part.firm:
        return
    rivals = {name for each in part.command.exclusions if option.name in each.names for name in each.names}
    if earlier := next((each for each in part.firm if each.name in rivals), None):
        line.refuse("conflict", use.location, use.written, option, earlier)
    part.firm.append(option)


def _read_attached_value(line: Line, token: Token, use: OptionUse, value_at: int) -> None:
    arity = use.option.arity
    if arity == FLAG and line.traits.refuses_flag_values and use.written.startswith("--"):
        line.refuse("flag-value", token.location(), use.written, use.option)
    elif token.kind == "literal":
        line.check_value(use.option, token, value_at)
    if arity is None or arity.least > 1 or (arity.most is None and line.traits.values_go_on_after_equals):
        line.part.is_counted, line.part.awaits_values = False, True


def _check_switch(line: Line, option: Option) -> None:
    """Refuses what reads as the value of a switch, where no positional argument or subcommand could take it."""
    command, token = line.part.command, line.upcoming
    takes_words = command.positionals or command.commands or command.open_positionals or command.open_commands
    if takes_words or command.open_options or not line.traits.refuses_surplus:
        return
    if token is None or token.kind != "literal" or token.text.startswith("-"):
        return
    # Any other word at the end of a line may be a remark.
    is_between_options = len(line.pending) > 1 and line.pending[-2].option_name is not None
    if token.text.lower() in TRUTH_VALUES or token.text.isdigit() or (is_between_options and line.is_complete):
        line.pending.pop()
        line.refuse("switch-value", token.location(), token.text, option)


def _read_values(line: Line, use: OptionUse, arity: Arity) -> None:
    part, option = line.part, use.option
    taken = 0
    while (token := line.upcoming) and (arity.most is None or taken < arity.most):
        takes_any = option.takes_dashes or (line.traits.values_may_be_dashed and taken < arity.least)
        if not takes_any and (token.text == "--" or line.is_option(token)):
            break
        if taken >= arity.least and part.command.subcommand(token.text):
            return line.stop("the word before may be a subcommand, or another value")
        line.pending.pop()
        taken += 1
        if token.kind == "anything":
            is_variable = token.text.startswith("$")
            line.is_complete &= is_variable
            part.is_counted &= is_variable and arity.least == arity.most == 1
            return None
        if token.word.is_literal and not token.word.is_optional:
            line.check_value(option, token)
        if token.kind != "literal" and arity.most != 1:
            part.is_counted, part.awaits_values = False, True
            return None
    if taken < arity.least and line.is_complete:
        line.wanted.insert(0, line.fault("no-value", use.location, use.written, option))
    return None

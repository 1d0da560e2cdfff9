"""Which option or subcommand a command line meant by one that its program lacks."""

from __future__ import annotations

from functools import partial

from truedoc.commands.invocations import Invocation
from truedoc.commands.model import Command, Option
from truedoc.commands.reading.results import Fault
from truedoc.context.stand_ins import has_stand_in
from truedoc.syntax.shell.model import Word
from truedoc.text.kinship import Kinship, kinship
from truedoc.text.suggest import Fit, Suggestion, suggest, weigh

_SHORT_OPTION = len("-x")


def meant_option(invocation: Invocation, fault: Fault) -> Suggestion | None:
    """The option that was likely meant: one with a like name, that the line lacks and that suits the value."""
    options = {name: each for each in fault.command.options for name in each.names if len(name) > _SHORT_OPTION}
    if len(fault.written) <= _SHORT_OPTION:
        return None
    return suggest(fault.written, options, fit=lambda name: _fit_of_option(invocation, fault, name, options[name]))


def meant_command(invocation: Invocation, fault: Fault) -> Suggestion | None:
    """The subcommand that was likely meant.

    It has a like name and the options that follow, or else is the only one that shares its start with the word.
    """
    fit = partial(_fit_of_command, invocation, fault)
    names = [each.name for each in fault.command.commands]
    longer = [name for name in names if fault.written.startswith(name) or name.startswith(fault.written)]
    meant = suggest(fault.written, names, fit=fit)
    if meant is None and len(longer) == 1:
        return weigh(fault.written, longer[0], fit=fit(longer[0]))
    return meant


def _fit_of_option(invocation: Invocation, fault: Fault, name: str, option: Option) -> Fit:
    is_given = any(each.option == option for each in invocation.match.options)
    if is_given or not _suits_value(fault.command, option, _words_from(invocation, fault)):
        return Fit.POOR if kinship(fault.written, name) >= Kinship.SLIP else Fit.WRONG
    return Fit.POOR if option.deprecated else Fit.GOOD


def _suits_value(command: Command, option: Option, words: list[Word]) -> bool:
    """Whether the option could stand in place of the first word, given the value that follows or doesn't."""
    if option.arity is None or not words:
        return True
    is_switch = option.arity.most == 0
    if "=" in words[0].value:
        return not is_switch and _may_choose(option, words[0], words[0].value.partition("=")[2])
    if len(words) == 1:
        return True
    if words[1].value.startswith("--"):
        return option.arity.least == 0
    if is_switch:
        takes_words = command.positionals or command.commands or command.open_positionals
        return bool(takes_words) or words[1].value.startswith("-")
    return _may_choose(option, words[1], words[1].value)


def _may_choose(option: Option, word: Word, value: str) -> bool:
    if option.choices is None or option.open_choices or not word.is_literal or value.isupper() or has_stand_in(value):
        return True
    return value.lower() in (each.lower() for each in option.choices)


def _fit_of_command(invocation: Invocation, fault: Fault, name: str) -> Fit:
    command = fault.command.subcommand(name)
    if command is None or command.deprecated:
        return Fit.POOR
    known = [each for _, each in command.walk()] + [fault.command]
    if kinship(fault.written, name) >= Kinship.SLIP or any(each.open_options for each in known):
        return Fit.GOOD
    given = [each.value.partition("=")[0] for each in _words_from(invocation, fault) if each.value.startswith("--")]
    return Fit.GOOD if all(any(each.option(option) for each in known) for option in given) else Fit.POOR


def _words_from(invocation: Invocation, fault: Fault) -> list[Word]:
    """The word at fault, and those after it."""
    words = list(invocation.step.launch.arguments)
    start = next((at for at, word in enumerate(words) if word.text.location().overlaps(fault.location)), len(words))
    return words[start:]

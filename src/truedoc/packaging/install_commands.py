"""Picks the commands that may install something out of a build's shell script, and reads their options."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator, Sequence

from truedoc.syntax.shell.lexer import split_commands
from truedoc.syntax.shell.model import Command
from truedoc.text import Fragment, Source
from truedoc.text.regex import regex

Options = dict[str, list[str]]
"""The values given to each option. One that takes no value has an empty string."""

_INSTALLS_NOTHING = regex(
    r"(?:asdf|git|mkdir|cp|mv|rm|ls|echo|cat|true|export|source|\.|ln|touch|doxygen|sphinx-\w+|sphinx|mkdocs|venv"
    r"|virtualenv|towncrier|uv (?:venv|python|tool)|pip (?:list|freeze|check)|poetry (?:config|self))(?: |$)"
)
_INSTALL_VERB = regex(r"\b(?:install|sync)\b")
_PYTHON = regex(r"python[\d.]*")
_MODULE_OPTION = regex(r"-\w?m(?P<module>.*)")
_REQUIREMENTS_OPTION = regex(r"(?:-r|--requirements?)=?(?P<file>.*)")
_TAKES_VALUE = regex(
    r"-[cfipEG]|--(?:python|constraints?|(?:extra-)?index(?:-url)?|find-links|upgrade-strategy|exists-action|no-binary"
    r"|only-binary|group|only-group|no-group|extra|extras|with|only|without|torch-backend|index-strategy)"
)


def steps_of(script: str) -> Iterator[list[str]]:
    """The words of each command that does the script's work.

    One that filters a pipe or fills a `$(...)`, as `sed` or `date` would, counts only if it speaks of installing.
    """
    outer: Command | None = None
    for command in split_commands(Fragment.of(Source("", script))):
        is_substituted = outer is not None and command.text.start < outer.text.end
        is_piped = outer is not None and outer.operator in ("|", "|&")
        if not is_substituted:
            outer = command
        if (is_substituted or is_piped) and not speaks_of_installing(command.text.text):
            continue
        yield [word.value for word in command.words]


def speaks_of_installing(command: str) -> bool:
    return _INSTALL_VERB.search(command) is not None


def installs_nothing(words: Sequence[str]) -> bool:
    return not words or _INSTALLS_NOTHING.match(" ".join(words)) is not None


def by_program_name(words: Sequence[str]) -> list[str]:
    """`pip install x` for both `.venv/bin/pip install x` and `python -Im pip install x`."""
    if not words:
        return []
    program, arguments = posixpath.basename(words[0]), words[1:]
    if _PYTHON.fullmatch(program) and arguments and (option := _MODULE_OPTION.fullmatch(arguments[0])):
        return [option["module"], *arguments[1:]] if option["module"] else list(arguments[1:])
    return [program, *arguments]


def split_options(words: Sequence[str], *, stop_at_operand: bool = False) -> tuple[Options, list[str]]:
    """An installer's options, and its operands. `-r FILE` is one operand, as it is one line of a requirements file."""
    options: Options = {}
    operands: list[str] = []
    rest = iter(words)
    for word in rest:
        if included := _REQUIREMENTS_OPTION.fullmatch(word):
            operands.append(f"-r {included['file'] or next(rest, '')}")
        elif word.startswith("-"):
            flag, _, value = word.partition("=")
            if not value and _TAKES_VALUE.fullmatch(flag):
                value = next(rest, "")
            options.setdefault(flag, []).append(value)
        elif stop_at_operand:
            return options, [word, *rest]
        elif word:
            operands.append(word)
    return options, operands

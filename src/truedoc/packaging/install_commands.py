"""Picks the commands that may install something out of a build's shell script, and reads their options."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from truedoc.syntax.shell.lexer import split_commands
from truedoc.syntax.shell.model import Command, Word
from truedoc.syntax.shell.programs import PYTHON, copy_destinations
from truedoc.text import Fragment, Source
from truedoc.text.regex import regex

Options = dict[str, list[str]]
"""The values given to each option. One that takes no value has an empty string."""

_INSTALLS_NOTHING = regex(
    r"(?:asdf|git(?! clone)|mkdir|cp|mv|rm|ls|echo|cat|true|export|ln|touch|doxygen|sphinx-\w+|sphinx|mkdocs|venv"
    r"|virtualenv|towncrier|pwd|which|uv (?:venv|python|tool|lock|tree|pip (?:list|freeze|check|tree))|pipx install"
    r"|pip (?:list|freeze|check)|poetry (?:config|self|env|lock|show|check)|pdm (?:config|use|info|list)"
    r"|\[\[?|test|exit|false|set|printf|printenv|grep|head|tail"
    r"|(?:source|\.) \S*(?:activate|/env))(?: |$)"
)
_INSTALL_VERB = regex(r"\b(?:install|sync)\b")
_MODULE_OPTION = regex(r"-\w?m(?P<module>.*)")
_REQUIREMENTS_OPTION = regex(r"(?:-r|--requirements?)=?(?P<file>.*)")
_EDITABLE_OPTION = regex(r"(?:-e|--editable)=?(?P<path>.*)")
_ASSIGNMENT = regex(r"(\w+)=(.*)")
_LETTERS_WITH_VALUE = {"pip": "cfitC", "uv": "bcfioptwCP", "poetry": "foCEP", "pdm": "cfkopCGL"}
_TAKES_VALUE = regex(
    r"--(?:python(?:-version|-platform)?|(?:build-)?constraints?|overrides?|(?:extra-|default-)?index(?:-url)?"
    r"|find-links|(?:upgrade|index|fork)-strategy|exists-action|only-binary|(?:only-|no-)?group|(?:no-)?extras?"
    r"|with(?:out|-editable|-requirements)?|only|torch-backend|(?:[\w-]+-)?package|project|directory|from|script"
    r"|config-settings?|resolution|prerelease|exclude-newer|link-mode|cache-dir|trusted-host|timeout|retries|target"
    r"|prefix|env-file|config-file|lockfile|venv|progress-bar|root-user-action|use-feature|no-binary"
    r"|output(?:-file)?|format|prune)"
)


class Unfollowable(Exception):
    """A step of the recipe may install anything. The message says which."""


class Step(NamedTuple):
    """One command of a build's script."""

    words: list[str]
    variables: dict[str, str]
    """The environment variables that the script sets for it, as written."""
    outputs: list[str]
    """The files to which it, or the rest of its pipeline, sends what it prints."""
    is_whole: bool
    """The outputs hold exactly what it prints. That isn't so with `>>`, or where a filter follows."""


def steps_of(script: str) -> list[Step]:
    """Each command that does the script's work.

    One that filters a pipe or fills a `$(...)`, as `sed` or `date` would, counts only if it speaks of installing.
    """
    steps: list[Step] = []
    outer: Command | None = None
    exported: dict[str, str] = {}
    for command in split_commands(Fragment.of(Source("", script))):
        is_substituted = outer is not None and command.text.start < outer.text.end
        is_piped = outer is not None and outer.operator in ("|", "|&")
        if not is_substituted:
            outer = command
        outputs = [each.value for each in command.written_files]
        if (is_substituted or is_piped) and not speaks_of_installing(command.text.text):
            steps[-1].outputs.extend(outputs)
            continue
        if command.name == "export":
            exported |= _assigned(command.words)
        is_whole = command.operator not in ("|", "|&") and all(each.operator != ">>" for each in command.redirections)
        words = [word.value for word in command.words]
        steps.append(Step(words, exported | _assigned(command.assignments), outputs, is_whole))
    return steps


def _assigned(words: Sequence[Word]) -> dict[str, str]:
    return {match[1]: match[2] for word in words if (match := _ASSIGNMENT.fullmatch(word.value))}


def speaks_of_installing(command: str) -> bool:
    return _INSTALL_VERB.search(command) is not None


def installs_nothing(words: Sequence[str]) -> bool:
    return not words or _INSTALLS_NOTHING.match(" ".join(words)) is not None


def replaces_files(words: Sequence[str]) -> list[str]:
    """The paths that a command may write, if it is `cp`, `mv` or `ln`."""
    return copy_destinations(words[1:]) if words and words[0] in ("cp", "mv", "ln") else []


def by_program_name(words: Sequence[str]) -> list[str]:
    """`pip install x` for both `.venv/bin/pip install x` and `python -Im pip install x`."""
    if not words:
        return []
    program, arguments = posixpath.basename(words[0]), words[1:]
    if PYTHON.fullmatch(program) and arguments and (option := _MODULE_OPTION.fullmatch(arguments[0])):
        return [option["module"], *arguments[1:]] if option["module"] else list(arguments[1:])
    return [program, *arguments]


def split_options(tool: str, words: Sequence[str], *, stop_at_operand: bool = False) -> tuple[Options, list[str]]:
    """An installer's options, and its operands. `-r FILE` is one operand, as it is one line of a requirements file."""
    options: Options = {}
    operands: list[str] = []
    rest = iter(words)
    for word in rest:
        if included := _REQUIREMENTS_OPTION.fullmatch(word):
            operands.append(f"-r {included['file'] or next(rest, '')}")
        elif editable := _EDITABLE_OPTION.fullmatch(word):
            operands.append(editable["path"] or next(rest, ""))
        elif word.startswith("--"):
            flag, _, value = word.partition("=")
            if not value and _TAKES_VALUE.fullmatch(flag):
                value = next(rest, "")
            options.setdefault(flag, []).append(value)
        elif word.startswith("-"):
            for flag, value in _short_options(tool, word[1:], rest):
                if flag == "-r":
                    operands.append(f"-r {value}")
                else:
                    options.setdefault(flag, []).append(value)
        elif stop_at_operand:
            return options, [word, *rest]
        elif word:
            operands.append(word)
    return options, operands


def _short_options(tool: str, letters: str, rest: Iterator[str]) -> Iterator[tuple[str, str]]:
    """The options of a word such as `-dG`, each with its value. That is the rest of the word, or the next word."""
    for index, letter in enumerate(letters):
        if letter == "r" or letter in _LETTERS_WITH_VALUE[tool]:
            yield f"-{letter}", letters[index + 1 :].removeprefix("=") or next(rest, "")
            return
        yield f"-{letter}", ""

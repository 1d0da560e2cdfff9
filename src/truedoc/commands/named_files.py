"""The files that commands are given to read: requirements, Dockerfiles, tests and configs."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Literal, NamedTuple

from truedoc.commands.arguments import part_of, values_of, with_options
from truedoc.commands.launchers import TRAINING_LAUNCHERS, Launch
from truedoc.commands.runners.targets import is_runner
from truedoc.commands.steps import Step
from truedoc.syntax.shell.model import Word
from truedoc.text.path_kinds import YAML_SUFFIXES, is_in_tests, is_test_file
from truedoc.text.regex import regex

Kind = Literal["requirements file", "Dockerfile", "Compose file", "test", "config file", "config"]
"""A `config` is given by a name that the project registers."""

_PIP = regex(r"pip[\d.]*")
_REQUIREMENTS_OPTIONS = ("-r", "-Ur", "-qr", "--requirement", "--requirements", "--constraint", "--with-requirements")
_PYTEST_FLAGS = regex(
    r"-[vqxsl]+|--(?:lf|ff|nf|sw|co|pdb|forked|verbose|quiet|exitfirst|collect-only|doctest-modules|no-\w+|run-?\w+)"
)
_PYTEST_PATTERNS = regex(r"-[kmpcoW]|--(?:ignore|cov|config|rootdir|override)[\w-]*")
_CONFIG_OPTION = regex(
    r"-c|-cfg|--(?:\w[\w-]*[-_])?(?:config|cfg|conf|recipe|deepspeed|yaml|hparams|settings)(?:[-_](?:file|path))?"
)
_OUTPUT_OPTION = regex(r"-o$|--(?:\w[\w-]*[-_])?(?:out|save|dump|export|write|dest|generate|create|print|to\b)")
_CONFIG_SUFFIXES = (".yaml", ".yml", ".json", ".jsonnet", ".toml", ".ini", ".cfg", ".conf", ".gin", ".py")
_CONFIG_NAME = regex(r"[A-Za-z][\w.-]*(?:/[\w.-]+)*")
_SUFFIX = regex(r"\.[A-Za-z]{1,8}$")


class NamedFile(NamedTuple):
    kind: Kind
    word: Word
    test_id: Word | None = None
    """What follows the `::` after a test's file."""
    option: str | None = None
    """The option that a config follows. None for an operand."""


def named_files(step: Step, *, is_own_program: bool) -> Iterator[NamedFile]:
    """What a command reads. Only a program of the project's, or a launcher of its scripts, is given configs."""
    launch = step.launch
    if launch.program in ("pytest", "py.test"):
        yield from _tests(launch.arguments)
    elif is_runner(step):
        passed_on = (word for word in launch.arguments if _is_test_path(word.value.partition("::")[0]))
        yield from map(_test, passed_on)
    elif launch.program in ("docker", "podman", "docker-compose"):
        yield from _docker_files(launch)
    elif _PIP.fullmatch(launch.program) or launch.program in ("uv", "uvx", "conda", "mamba", "micromamba"):
        yield from (NamedFile("requirements file", word) for word in _requirements(launch))
    elif is_own_program:
        yield from _configs(launch.arguments)
    elif launch.program in TRAINING_LAUNCHERS:
        own = list(takewhile(lambda word: not word.value.endswith(".py"), launch.arguments))
        yield from (each for each in _configs(own) if each.kind == "config file" and each.option)


def _requirements(launch: Launch) -> list[Word]:
    verbs = [word.value for word in launch.arguments[:2]]
    if "conda" in launch.program or "mamba" in launch.program:
        is_reading = not {"create", "update", "install"}.isdisjoint(verbs)
        return [word for word in values_of(launch.arguments, ("-f", "--file")) if is_reading and "." in word.value]
    is_installing = not {"install", "download", "wheel"}.isdisjoint(verbs)
    options = (*_REQUIREMENTS_OPTIONS, "-c") if is_installing else ("--with-requirements",)
    return values_of(launch.arguments, options)


def _docker_files(launch: Launch) -> Iterator[NamedFile]:
    values = [word.value for word in launch.arguments]
    if launch.program == "docker-compose" or values[:1] == ["compose"]:
        # After the verb, `-f` means "follow" or "force".
        words = with_options(launch.arguments[1:] if values[:1] == ["compose"] else launch.arguments)
        for option, word in takewhile(lambda each: each[0] is not None, words):
            if option in ("-f", "--file"):
                yield NamedFile("Compose file", word)
    elif "build" in values[:2]:
        operands = [word.value for option, word in with_options(launch.arguments) if option is None]
        if not any("://" in each or each.startswith("git@") for each in operands):
            yield from (NamedFile("Dockerfile", word) for word in values_of(launch.arguments, ("-f", "--file")))


def _tests(arguments: Sequence[Word]) -> Iterator[NamedFile]:
    """The files and folders of tests among pytest's arguments."""
    if any(word.value == "--pyargs" for word in arguments):
        return
    for option, word in with_options(arguments):
        path = word.value.partition("::")[0]
        is_operand = option is None or _PYTEST_FLAGS.fullmatch(option)
        if is_operand and (path.endswith(".py") or "/" in path or is_in_tests(f"{path}/")):
            yield _test(word)
        elif option and not _PYTEST_PATTERNS.fullmatch(option) and _is_test_path(path):
            yield _test(word)  # a plugin's flag stands before it


def _is_test_path(path: str) -> bool:
    return "/" in path and "=" not in path and path.endswith(".py") and is_test_file(path)


def _test(word: Word) -> NamedFile:
    path, separator, _ = word.value.partition("::")
    if not separator:
        return NamedFile("test", word)
    return NamedFile("test", part_of(word, 0, len(path)), test_id=part_of(word, len(path) + len(separator)))


def _configs(arguments: Sequence[Word]) -> Iterator[NamedFile]:
    """The configs among a program's arguments: after an option such as `--config`, or as its first path."""
    is_first_path = True
    for option, word in with_options(arguments):
        value = word.value
        if option and _CONFIG_OPTION.fullmatch(option) and not _OUTPUT_OPTION.match(option):
            if value.endswith(_CONFIG_SUFFIXES):
                yield NamedFile("config file", word, option=option)
            elif option == "--config" and _CONFIG_NAME.fullmatch(value) and not _SUFFIX.search(value):
                yield NamedFile("config", word, option=option)
        elif option is None and "/" in value and "=" not in value:
            # A later path may be where the command writes to.
            if is_first_path and posixpath.splitext(value)[1] in YAML_SUFFIXES:
                yield NamedFile("config file", word)
            is_first_path = False

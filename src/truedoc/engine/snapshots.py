"""Records a program by walking `--help` through its subcommands."""

from __future__ import annotations

import shlex
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

from truedoc.commands.help.commands import UNLISTED, command_in, has_unnamed_commands, names_in_refusal
from truedoc.commands.help.sections import HelpText, split_help
from truedoc.commands.model import Command, Program
from truedoc.config.errors import UsageError
from truedoc.workspace.programs import Printed, ProgramFailed, run_program

MAX_COMMANDS = 2_000
_AT_ONCE = 4
_LONGEST_QUOTE = 200
_NEARLY_ALL = 0.9
_NO_SUCH_COMMAND = "truedoc-no-such-command"

_Path = tuple[str, ...]
"""The names of a subcommand and of those above it."""


class Walk(NamedTuple):
    """How to go through the help of a program."""

    words: Sequence[str]
    """What starts the program."""
    hidden: Sequence[str] = ()
    """Subcommands, such as `admin reset`, to visit although the help leaves them out."""
    time_limit: float = 30
    depth: int = 6


class _Visit(NamedTuple):
    command: Command
    page: HelpText | None = None
    warning: str | None = None
    for_stranger: HelpText | None = None
    """The help that it prints after a word that is none of its subcommands."""


def record(name: str, walk: Walk, warn: Callable[[str], None]) -> Program:
    """The program as its help describes it. Raises `UsageError` where it can't be run or prints no help.

    A subcommand whose help can't be read is recorded as open, with a warning.
    """
    visits: dict[_Path, _Visit] = {}
    level: list[_Path] = [()]
    pool = ThreadPoolExecutor(_AT_ONCE)
    try:
        while level:
            if len(visits) + len(level) > MAX_COMMANDS:
                raise UsageError(f"`{name}` has more than {MAX_COMMANDS:,} commands; lower --depth")
            parents = [visits.get(path[:-1]) for path in level]
            visits.update(zip(level, pool.map(partial(_visit, walk), level, parents), strict=True))
            level = [(*path, each.name) for path in level for each in visits[path].command.commands]
    except ProgramFailed as error:
        raise UsageError(str(error)) from None
    finally:
        pool.shutdown(cancel_futures=True)
    root = visits[()]
    if root.page is None:
        raise UsageError(root.warning or f"`{name}` printed no help")
    for hidden in walk.hidden:
        if (visit := visits.get(tuple(hidden.split()))) is None or visit.page is None:
            raise UsageError(f"`{name} {hidden}` was asked for with --hidden, but it prints no help of its own")
    for visit in visits.values():
        if visit.warning:
            warn(f"{visit.warning}; anything will be accepted after it")
    return Program(_hoisted(_assemble(visits, (), Command(name))), root.page.style, is_snapshot=True)


def _visit(walk: Walk, path: _Path, parent: _Visit | None) -> _Visit:
    unread = Command("").opened(UNLISTED)
    if path[-1:] == ("help",) or len(path) > walk.depth:
        return _Visit(unread)
    words = [*walk.words, *path, "--help"]
    printed = run_program(words, walk.time_limit)
    page = split_help(printed.text)
    command = command_in(page) if page else unread
    if page is None or not any(section.rows for section in page.sections) or _is_refusal(printed):
        return _Visit(unread, warning=f"`{shlex.join(words)}` {_what_happened(printed)}")
    if parent and parent.page and parent.page.text == page.text:
        # Its parent answered, and may want arguments of its own first.
        return _Visit(unread)
    names = [each.split()[-1] for each in walk.hidden if each.split() and tuple(each.split()[:-1]) == path]
    for_stranger = None
    if command.commands and not command.default_command and page.style in ("argparse", "click"):
        answer = run_program([*walk.words, *path, _NO_SUCH_COMMAND, "--help"], walk.time_limit)
        for_stranger = None if answer.status else split_help(answer.text)
        if has_unnamed_commands(page):
            offered = names_in_refusal(answer.text)
            names += offered
            command = command if offered else command._replace(open_commands=UNLISTED)
    further = tuple(Command(name) for name in dict.fromkeys(names) if not command.subcommand(name))
    return _Visit(command._replace(commands=command.commands + further), page, for_stranger=for_stranger)


def _is_refusal(printed: Printed) -> bool:
    """Whether the program printed an error. Some end their help with a status other than 0, so that isn't enough."""
    lowered = printed.text.lower()
    return printed.status != 0 and ("error" in lowered or "unknown command" in lowered)


def _what_happened(printed: Printed) -> str:
    lines = printed.text.strip().split("\n")
    if printed.status:
        return f"failed with status {printed.status}" + (f": {lines[-1][:_LONGEST_QUOTE]}" if lines[-1] else "")
    if not lines[0]:
        return "printed nothing"
    return f"printed no help in a known layout; it starts with: {lines[0][:_LONGEST_QUOTE]}"


def _assemble(visits: dict[_Path, _Visit], path: _Path, listed: Command) -> Command:
    command = visits[path].command
    aliases = {*listed.aliases, *command.aliases} - {listed.name} if path else ()
    commands = [
        _assemble(visits, (*path, each.name), each) for each in sorted(command.commands, key=lambda each: each.name)
    ]
    return command._replace(
        name=listed.name,
        aliases=tuple(sorted(aliases)),
        deprecated=listed.deprecated,
        commands=tuple(commands),
        default_command=command.default_command or _default_command(visits, path),
    )


def _default_command(visits: dict[_Path, _Visit], path: _Path) -> str | None:
    """The subcommand whose help a group prints after a word that names none."""
    group = visits[path]
    if group.for_stranger is None:
        return None
    for command in group.command.commands:
        page = visits[(*path, command.name)].page
        # The usage line may call the command by the word that was given.
        if page and page.text.split() == group.for_stranger.text.replace(_NO_SUCH_COMMAND, command.name).split():
            return command.name
    return None


def _hoisted(command: Command) -> Command:
    """The tree, with each option that nearly every command below repeats recorded once, as inherited."""
    below = [each for path, each in command.walk() if path and (each.options or not each.open_options)]
    counts = Counter(option for each in below for option in each.options)
    optional = (option for option in command.options if not option.required)
    shared = {option for option in optional if counts[option] > _NEARLY_ALL * len(below)}

    def without(each: Command) -> Command:
        options = tuple(option for option in each.options if option not in shared)
        return each._replace(options=options, commands=tuple(map(without, each.commands)))

    return command._replace(
        options=tuple(option._replace(inherited=option in shared) for option in command.options),
        commands=tuple(_hoisted(without(each)) for each in command.commands),
    )

"""Finds the command options that a page's entry may describe."""

from __future__ import annotations

import posixpath

from truedoc.commands.invocations import invocations
from truedoc.commands.model import FLAG, Command, Option, Program
from truedoc.commands.programs import Target, program_of, providers
from truedoc.document.model import Document
from truedoc.queries.project import Project, query
from truedoc.settings.model import Key
from truedoc.settings.uses import Use
from truedoc.syntax.python.literals import COMPUTED

_SHARE_IN_COMMON = 2 / 3


def option_keys(project: Project, document: Document, use: Use) -> list[Key]:
    """The option in each program of the page that has most of the options listed beside it."""
    listed = [each.name for each in use.siblings if each.name.startswith("-")]
    keys = []
    for root in _programs(project, document):
        commands = [command for _, command in root.walk()]
        known = sum(any(command.option(name) for command in commands) for name in listed)
        options = filter(None, (command.option(use.setting.name) for command in commands))
        if known >= _SHARE_IN_COMMON * len(listed):
            keys += [Key(each.name, each.location, _defaults(each)) for each in options if each.location]
    return keys


def _defaults(option: Option) -> tuple[str, ...]:
    """The defaults that a page may state for an option. For `--no-cache`, that is the flag's own or the cache's."""
    is_negating = any(name.startswith(("--no-", "--no_", "--disable", "--without")) for name in option.names)
    if option.arity == FLAG and option.default in {"True", "False"} and is_negating:
        return ("True", "False")
    return (option.default or COMPUTED,)


@query
def _programs(project: Project, document: Document) -> tuple[Command, ...]:
    """The programs that the page runs, or else the project's commands and the neighbouring scripts that it names."""
    programs: dict[Target, object] = {each.target: each.program for each in invocations(project, document)}
    if not programs:
        text, folder = document.text.text, posixpath.dirname(document.path)
        commands = [name for name, each in providers(project).items() if not each.is_installed and name in text.lower()]
        scripts = [
            posixpath.join(folder, name) for name in project.listing(folder) if name.endswith(".py") and name in text
        ]
        targets = [*(Target("program", name) for name in commands), *(Target("script", path) for path in scripts)]
        programs = {target: program_of(project, target) for target in targets}
    # A program that can't be read may be the one that the entries describe.
    known = [each.root for each in programs.values() if isinstance(each, Program)]
    return tuple(known) if len(known) == len(programs) else ()

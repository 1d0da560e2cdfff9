"""Matches each command of a page against its program."""

from __future__ import annotations

import posixpath
from collections import Counter
from typing import NamedTuple

from truedoc.commands.matching import match
from truedoc.commands.model import Command, Opaque, Program
from truedoc.commands.pins import other_version, pins_of
from truedoc.commands.places import locate
from truedoc.commands.programs import Target, program_in_source, program_of, providers, snapshot_names
from truedoc.commands.reading.results import Match
from truedoc.commands.sections import review_sections
from truedoc.commands.steps import Step, steps
from truedoc.commands.tokens import tokens_of
from truedoc.context.lexicon.commands import SENTENCE_WORDS
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found
from truedoc.queries.project import Project, query
from truedoc.text.regex import regex

_VERSION_SUFFIX = regex(r"(?:@|==).*")


class Invocation(NamedTuple):
    """A command of a page, with its program and what that makes of its words."""

    step: Step
    target: Target
    program: Program | Opaque
    match: Match
    """Empty where the program is `Opaque`."""
    is_another_version: bool = False
    """The page installs a version of the program whose source we don't have."""

    @property
    def path(self) -> tuple[str, ...]:
        """The subcommands that the line is known to name."""
        return self.match.commands[-1].path if self.match.commands else ()

    @property
    def command(self) -> Command | None:
        """The last command that the line is known to reach. None where the program is `Opaque`."""
        if not isinstance(self.program, Program):
            return None
        return self.match.commands[-1].command if self.match.commands else self.program.root

    def title(self, path: tuple[str, ...] = ()) -> str:
        return self.target.title(path)


@query
def invocations(project: Project, document: Document) -> tuple[Invocation, ...]:
    """The commands whose program the project knows of. A parser is only read once a page runs its program."""
    found = []
    for step in steps(project, document):
        target = _target(project, step)
        arguments = step.launch.arguments
        # Without prompts, a block may hold the program's output, which often starts with its name.
        is_prose = not step.script.has_prompts and arguments and arguments[0].value in SENTENCE_WORDS
        if target is None or is_prose or (not arguments and step.script.origin == "inline"):
            continue
        program = program_of(project, target)
        if program and (reason := other_version(project, target, program, pins_of(project, document))):
            found.append(Invocation(step, target, Opaque(reason), Match(), is_another_version=True))
        elif isinstance(program, Program):
            found.append(_matched(project, step, target, program))
        elif program:
            found.append(Invocation(step, target, program, Match()))
    return tuple(_without_menus(found))


def _without_menus(found: list[Invocation]) -> list[Invocation]:
    """Clears the faults of subcommands without arguments, where a block has several of one program.

    Such a block lists the subcommands, and doesn't run them.
    """
    bare = [each for each in found if 0 < len(each.match.commands) == len(each.step.launch.arguments)]
    counts = Counter((each.step.script, each.target) for each in bare)
    for each in bare:
        if counts[each.step.script, each.target] > 1:
            each.match.faults.clear()
    return found


def _target(project: Project, step: Step) -> Target | None:
    kind, word = step.launch.kind, step.launch.word
    if kind == "program":
        name = _VERSION_SUFFIX.sub("", posixpath.basename(word.value))
        return Target("program", name) if name in snapshot_names(project) or name in providers(project) else None
    if kind == "module":
        return Target("module", word.value)
    found = None if step.launch.is_elsewhere else locate(project, step.place, word.value)
    if isinstance(found, Found):
        return Target("script", found.value)
    # A program that the repository builds, and that is known from a snapshot.
    name = posixpath.basename(word.value)
    return Target("program", name) if kind == "file" and name in snapshot_names(project) else None


def _matched(project: Project, step: Step, target: Target, program: Program) -> Invocation:
    script, launch = step.script, step.launch
    is_launcher = bool(launch.arguments) and launch.arguments[-1] is not step.command.words[-1]
    is_complete = script.is_surely_shell and not is_launcher
    is_complete &= not any(slip.command is step.command for slip in script.slips)
    # In `--mode fast|slow`, the bar is no pipe.
    is_complete &= script.code.text[step.command.words[-1].end :][:1] != "|"
    tokens, start = tokens_of(launch.arguments), launch.word.text.location()
    found = match(program, tokens, start, is_complete=is_complete)
    review_sections(project, program.root, tokens, found)
    if found.faults and program.is_snapshot and isinstance(source := program_in_source(project, target), Program):
        # The source also shows what the help hides.
        second = match(source, tokens, start, is_complete=is_complete)
        if not second.faults and not second.doubts:
            return Invocation(step, target, source, second)
    return Invocation(step, target, program, found)

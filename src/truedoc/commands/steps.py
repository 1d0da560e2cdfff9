"""Every program that a page starts, in reading order, with where its reader stands at that point."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from truedoc.commands.launchers import Launch, launches
from truedoc.commands.places import Place, after, starting_place
from truedoc.document.model import Document
from truedoc.document.sections import outline
from truedoc.queries.project import Project, query
from truedoc.snippets.shell import parse_shell, shell_in_code, shell_scripts
from truedoc.syntax.shell.model import Command, Script
from truedoc.text.regex import regex

_INLINE_COMMAND = regex(r"(?:\$ )?(?:[A-Z_]+=\S* +)*+(?:[a-z][\w.-]*+\s+[^\s=(]|\./\w)")
_QUOTED_IN_COMMENT = regex(r"`([^`\n]{3,200})`")
_GARBLING_SLIPS = ("unclosed-quote", "unclosed-substitution", "parenthesis")


class Step(NamedTuple):
    launch: Launch
    command: Command
    script: Script
    place: Place


@query
def steps(project: Project, document: Document) -> tuple[Step, ...]:
    found: list[Step] = []
    place, section = starting_place(document), None
    for script in sorted(_scripts(project, document), key=lambda each: each.code.start):
        garbled = {slip.command for slip in script.slips if slip.kind in _GARBLING_SLIPS}
        # The reader may start each block afresh, except just after they have entered a new clone.
        section, previous = outline(project, document).section_at(script.code.start), section
        if place.is_certain and not (place.clones and place.folders[:1] == ("",) and section is previous):
            place = place._replace(is_certain=False)
        for command in script.commands:
            if command.is_plausible and command not in garbled:
                found += [Step(launch, command, script, place) for launch in launches(command.words)]
                place = after(project, place, command)
    return tuple(found)


def _scripts(project: Project, document: Document) -> Iterator[Script]:
    for script in shell_scripts(project, document):
        yield script
        for comment in script.comments:
            for quoted in _QUOTED_IN_COMMENT.finditer(comment.text):
                if _INLINE_COMMAND.match(quoted[1]):
                    yield parse_shell(comment.group(quoted, 1), "inline")
    for code in document.inline_code:
        if _INLINE_COMMAND.match(code.text.text):
            yield shell_in_code(project, code)

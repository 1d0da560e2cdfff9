"""Every program that a page starts, in reading order, with where its reader stands at that point."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from truedoc.commands.launchers import Launch, launches
from truedoc.commands.moves import after
from truedoc.commands.places import Place, starting_place
from truedoc.document.model import Document
from truedoc.document.sections import Section, outline
from truedoc.queries.project import Project, query
from truedoc.snippets.expansion import expanded_scripts
from truedoc.snippets.shell import parse_shell, shell_in_code
from truedoc.snippets.usage import usage_commands, usage_texts
from truedoc.syntax.shell.intent import meant_to_work
from truedoc.syntax.shell.model import Command, Script
from truedoc.text import Fragment
from truedoc.text.regex import regex

_INLINE_COMMAND = regex(r"(?:\$ )?(?:[A-Z_]+=\S* +)*+(?:[a-z][\w.-]*+\s+[^\s=(]|\./\w)")
_QUOTED_IN_COMMENT = regex(r"`([^`\n]{3,200})`")
_GARBLING_SLIPS = ("unclosed-quote", "unclosed-substitution", "parenthesis")


class Step(NamedTuple):
    """One program that a command starts. A command with a launcher has a step for each program."""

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
        is_in_new_clone = place.clones and place.folders[:1] == ("",) and section is previous
        if not is_in_new_clone:
            place = place._replace(is_certain=False)
        for command in meant_to_work(script) if document.page.kind == "script" else script.commands:
            if command.is_plausible and command not in garbled:
                if _enters_own_folder(document, command):
                    place = place._replace(folders=("",))
                found += [Step(launch, command, script, place) for launch in launches(command.words)]
                if not any(arm.kind == "substitution" for arm in command.arms):
                    place = after(project, place, command)
    return tuple(found)


def section_of(project: Project, document: Document, step: Step) -> Section | None:
    return outline(project, document).section_at(step.script.code.start)


def lead_in_of(project: Project, document: Document, step: Step) -> str:
    """The paragraph that introduces the command's block. Empty where there is none."""
    lead = outline(project, document).lead_in(step.script.block) if step.script.block else None
    return lead.text.text if lead else ""


def _enters_own_folder(document: Document, command: Command) -> bool:
    """Whether a script changes to a folder that it derives from its own path: `cd "$(dirname "$0")"`.

    By now that path has been written out from the repository's root.
    """
    is_move = document.page.kind == "script" and command.name in ("cd", "pushd") and len(command.words) > 1
    return is_move and "$" in command.text.text and command.words[1].value.partition("/")[0] == "."


def _quoted_in(comment: Fragment) -> Iterator[Script]:
    for quoted in _QUOTED_IN_COMMENT.finditer(comment.text):
        if _INLINE_COMMAND.match(quoted[1]):
            yield parse_shell(comment.group(quoted, 1), "inline")


def _scripts(project: Project, document: Document) -> Iterator[Script]:
    is_script = document.page.kind == "script"
    for text in usage_texts(document.code_blocks[0]) if is_script else ():
        yield from usage_commands(document.code_blocks[0], text)
        yield from _quoted_in(text)
    for script in expanded_scripts(project, document):
        yield script
        for comment in () if is_script else script.comments:
            yield from _quoted_in(comment)
    for code in document.inline_code:
        if _INLINE_COMMAND.match(code.text.text):
            yield shell_in_code(project, code)

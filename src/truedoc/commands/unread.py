"""Finds the words of commands that no parser gets to see, so that they are counted as unchecked."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from truedoc.commands.gaps import gap_of, snapshot_cure
from truedoc.commands.invocations import Invocation, invocations
from truedoc.commands.launchers import is_launcher, starts_scripts
from truedoc.commands.model import Opaque
from truedoc.commands.places import locate
from truedoc.commands.programs import Target, providers
from truedoc.commands.runners.targets import is_runner
from truedoc.commands.steps import Step, steps
from truedoc.commands.tokens import tokens_of
from truedoc.context.lexicon.tools import GENERAL_TOOLS, LINKING_WORDS, RUNNING_ELSEWHERE
from truedoc.context.stand_ins import has_stand_in
from truedoc.document.languages import language_of
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found
from truedoc.findings.coverage import Gap
from truedoc.python.modules import readable_module
from truedoc.queries.project import Project
from truedoc.snippets.shell import shell_scripts
from truedoc.syntax.python.standard_names import STANDARD_MODULES
from truedoc.syntax.shell.model import Word
from truedoc.text import Location
from truedoc.text.obstacles import outside_package
from truedoc.text.regex import regex

_OVERRIDE = regex(r"[+~]{0,2}[A-Za-z_][\w./@-]*=")
_OPTION = regex(r"--?[A-Za-z]")
_LONG_OPTION = regex(r"--[A-Za-z]")
_OPERAND = regex(r"[A-Za-z./$<-]")
_PLAIN_NAME = regex(r"[a-z][a-z\d-]{2,}")
"""Not that of a file, with which a line of a listing starts."""
_PROGRAM_NAME = regex(r"[a-z][\w.-]*")
_OTHER_SHELLS = ("powershell", "pwsh", "ps1", "bat", "batch", "cmd", "doscon", "fish")
_STRAY_LINE = regex(
    r"(?m)^[ \t]*+(?:"
    r"(?P<argument>--[a-z][\w.-]*+(?=[= \n]|$)|[+~]{0,2}[a-z_]\w*+(?:\.\w++)++(?==))"
    r"|(?:(?:PS)?[$>%]++ )?(?P<program>[a-z][\w.-]*+)(?= [^\n]{0,200}?(?:(?<= )-{1,2}[a-z]|\.py\b|\.sh\b)))"
)
"""`--lr 3`, `model.size=7`, or a word that an option or a script follows."""

_LONGEST_QUOTE = 80
_LOOSE = Gap("the block gives options or overrides apart from any command line")
_NO_COMMAND = Gap("the line wasn't read as a command, because of its block's label, its prompt or its syntax")


class Unread(NamedTuple):
    """Words of one command, and why they aren't looked up."""

    places: list[Location]
    gap: Gap


def unread_words(project: Project, document: Document) -> Iterator[Unread]:
    """The options and overrides that weren't looked up, without those of launchers."""
    known = {id(each.step): each for each in invocations(project, document)}
    innermost = {id(step.command): step for step in steps(project, document)}
    for step in innermost.values():
        invocation = known.get(id(step))
        unread = _of_known(project, invocation) if invocation else _of_unknown(project, step)
        if unread:
            yield unread
    if document.page.kind != "script":
        yield from _in_stray_lines(project, document)


def commands_of_unread_programs(project: Project, document: Document) -> Iterator[Location]:
    """Each command whose program or module isn't known, but would be if the environment had it."""
    known = {id(each.step) for each in invocations(project, document)}
    for step in steps(project, document):
        if id(step) not in known and step.launch.kind in ("program", "module") and _of_unknown(project, step):
            yield step.command.text.location()


def _in_stray_lines(project: Project, document: Document) -> Iterator[Unread]:
    """The lines of blocks that were read as no command, and yet start as options, overrides or a command do."""
    sound = (script for script in shell_scripts(project, document) if not script.slips)
    commands = [command for script in sound for command in script.commands if command.is_plausible]
    read: set[int] = set()
    for command in (*commands, *(step.command for step in steps(project, document))):
        place = command.text.location()
        read.update(range(place.line, place.end_line + 1))
    for block in document.code_blocks:
        if language_of(block) not in ("shell", "text") and block.language not in _OTHER_SHELLS:
            continue
        for line in _STRAY_LINE.finditer(block.code.text):
            program = line["program"]
            if program and not starts_scripts(program) and program not in providers(project):
                continue
            place = block.code.group(line, "program" if program else "argument").location()
            if place.line not in read:
                yield Unread([place], _NO_COMMAND if program else _LOOSE)


def _of_known(project: Project, invocation: Invocation) -> Unread | None:
    """The `key=value` words of a known program. Its parser accounts for the options, but not for these."""
    places = _overrides(invocation.step.launch.arguments)
    if not places:
        return None
    if isinstance(invocation.program, Opaque):
        return Unread(places, gap_of(project, invocation, invocation.program.reason)._replace(cure=None))
    return Unread(places, Gap(f"nothing declares the keys that `{invocation.title()}` takes as `key=value`"))


def _of_unknown(project: Project, step: Step) -> Unread | None:
    launch = step.launch
    name = launch.word.value
    if not launch.arguments or is_runner(step):
        return None
    if launch.kind == "program" and launch.program in RUNNING_ELSEWHERE:
        return _run_elsewhere(project, step)
    if launch.kind == "module":
        return _of_module(project, step)
    if launch.kind == "program":
        return _of_program(project, step, launch.program)
    given = _given(launch.arguments)
    if launch.kind == "python" or launch.is_elsewhere:
        return Unread(given, Gap(f"the script `{name[:_LONGEST_QUOTE]}` wasn't found, so its arguments aren't known"))
    if isinstance(locate(project, step.place, name), Found) or name.endswith(".sh"):
        places = given or [launch.arguments[0].text.location()]
        return Unread(places, Gap("the arguments of a script that isn't Python aren't looked up"))
    return _of_program(project, step, name)


def _of_module(project: Project, step: Step) -> Unread | None:
    word, package = step.launch.word, step.launch.word.value.partition(".")[0]
    if package in STANDARD_MODULES or package in GENERAL_TOOLS:
        return None
    is_foreign = package.isidentifier() and readable_module(project, package) is None
    reason = outside_package(package) if is_foreign else f"the module `{word.value[:_LONGEST_QUOTE]}` wasn't found"
    return Unread([word.text.location(), *_given(step.launch.arguments)], Gap(reason))


def _of_program(project: Project, step: Step, written: str) -> Unread | None:
    launch, name = step.launch, step.launch.program
    if name in GENERAL_TOOLS or not _PROGRAM_NAME.fullmatch(name) or name in providers(project):
        return None
    if not _reads_as_a_command(step):
        return None
    places = [launch.word.text.location(), *_given(launch.arguments)]
    if is_launcher(launch):
        return Unread(places, Gap(f"it isn't evident what `{name}` starts"))
    cure = None if has_stand_in(name) else snapshot_cure(project, Target("program", written))
    return Unread(places, Gap(f"`{name}` is no program that the project declares", cure))


def _reads_as_a_command(step: Step) -> bool:
    """Whether the line of an unknown program is a command, rather than output or prose in a shell block."""
    words = [word.value for word in step.launch.arguments]
    if any(map(_LONG_OPTION.match, words)):
        return True
    if not step.script.is_surely_shell or not _PLAIN_NAME.fullmatch(step.launch.program):
        return False
    if step.script.has_prompts or step.launch.word is not step.command.words[0]:
        return True
    is_sentence = not set(words).isdisjoint(LINKING_WORDS) or words[-1].endswith((".", ":", "!", ","))
    tells_of_progress = step.launch.program.endswith(("ed", "ing")) or not _OPERAND.match(words[0])
    return not is_sentence and not tells_of_progress


def _run_elsewhere(project: Project, step: Step) -> Unread | None:
    """Python or one of the project's programs, with its arguments, at the end of `docker run` or `ssh`."""
    words = step.launch.arguments
    for index, word in enumerate(words[1:-1], start=1):
        is_value = words[index - 1].value in ("--name", "-t", "--tag", "-n")
        if not is_value and (starts_scripts(word.value) or word.value in providers(project)):
            places = [word.text.location(), *_given(words[index + 1 :])]
            return Unread(places, Gap(f"the command that `{step.launch.program}` starts isn't followed"))
    return None


def _given(words: Sequence[Word]) -> list[Location]:
    """The places of the options' names, and of the overrides' keys."""
    dashed = [word for word in words if _OPTION.match(word.value)]
    named = ((token, token.option_name) for token in tokens_of(dashed))
    options = [token.location(0, len(name)) for token, name in named if name and _OPTION.match(name)]
    return options + _overrides(words)


def _overrides(words: Sequence[Word]) -> list[Location]:
    """The places of the keys in `key=value`, where that is no option's value."""
    places = []
    follows_option = False
    for word in words:
        key = _OVERRIDE.match(word.value)
        if key and not follows_option:
            places.append(word.content.location(0, key.end() - 1))
        follows_option = _OPTION.match(word.value) is not None and "=" not in word.value
    return places

"""The doubts and witnesses for saying that a program refuses a command line."""

from __future__ import annotations

import posixpath
import re

from truedoc.commands.invocations import Invocation
from truedoc.commands.model import Program
from truedoc.commands.newcomers import why_brought_along
from truedoc.commands.other_checkouts import why_in_another_checkout
from truedoc.commands.places import repository_names
from truedoc.commands.programs import Target
from truedoc.commands.reading.results import Fault
from truedoc.commands.scripts import is_shown_on_page
from truedoc.commands.sketches import why_a_template, why_an_excerpt, why_an_overview
from truedoc.context.lexicon.commands import ARGUMENT_SLOTS
from truedoc.document.model import Document
from truedoc.evidence.lookup import Namespace
from truedoc.findings.grounds import CERTAIN, Grounds
from truedoc.history.removals import removal
from truedoc.packaging.model import canonical_name
from truedoc.queries.project import Project, stored_query
from truedoc.text.regex import regex
from truedoc.vocabulary.lookups import matches_in_core, occurs, quoted_at
from truedoc.vocabulary.words import bare_code

_FEWEST_TELLING_OPTIONS = 2
"""So many options of a line must be a script's, before they show that the line is for that script."""
_WORD_OF_A_PHRASE = regex(r"[^\W\d_]++[:,!]?|v?\d++(?:\.\d++)++|\d\d++")
"""A plain word, a version, or a number such as a port's."""


def commands_of(invocation: Invocation) -> str:
    """The cause that the subcommands of one program share."""
    return f"commands of `{invocation.target.name}`"


def options_of(invocation: Invocation) -> str:
    """The cause that the options of one program share."""
    return f"options of `{invocation.target.name}`"


def fault_grounds(project: Project, document: Document, invocation: Invocation, fault: Fault) -> Grounds:
    assert isinstance(invocation.program, Program)
    if fault.kind == "command":
        grounds = _command_grounds(project, invocation, invocation.program, fault)
    elif fault.kind == "option":
        grounds = _option_grounds(project, invocation, invocation.program, fault)
    else:
        grounds = _argument_grounds(project, invocation, invocation.program, fault)
    if fault.kind in ("command", "option") or (fault.kind == "choice" and fault.arguments[0].open_choices):
        grounds = grounds.doubted("context", why_brought_along(project, document, fault.command, fault.written))
    if invocation.target.kind == "script":
        grounds = grounds.doubted("context", why_in_another_checkout(project, document, invocation.step))
    if reason := why_script_may_be_another(document, invocation):
        grounds = grounds.doubted("referent", reason)
        if len(invocation.match.options) >= _FEWEST_TELLING_OPTIONS:
            grounds = grounds.witnessed("source", "the line's other options are this script's")
    return grounds


def why_script_may_be_another(document: Document, invocation: Invocation) -> str | None:
    """Why `python train.py` may not run the repository's file of that name."""
    step, target = invocation.step, invocation.target
    if target.kind != "script" or step.place.is_certain:
        return None
    if is_shown_on_page(document, step, posixpath.basename(target.name)) and document.page.site:
        return "the page shows a script of this name"
    is_beside = posixpath.dirname(target.name) == posixpath.dirname(document.path)
    return "a script of this name may be the reader's own" if step.launch.is_bare and not is_beside else None


def _command_grounds(project: Project, invocation: Invocation, program: Program, fault: Fault) -> Grounds:
    commands = Namespace(open_to=program.why_commands_are_hidden)
    names = tuple(each.name for each in fault.command.commands)
    grounds = commands.lacks(fault.written, "the program has no such command", names).grounds()
    if program.is_snapshot and not quoted_at(project, fault.written):
        grounds = grounds.witnessed("source", "no string in the source spells it")
    if _may_be_a_phrase(project, invocation) and not fault.path:
        grounds = grounds.doubted("referent", "plain words after the project's name may be a phrase or output")
        known = {command.name for path, command in program.root.walk() if path}
        if any(word.value in known for word in invocation.step.launch.arguments):
            grounds = grounds.witnessed("source", "the line names one of the program's commands")
        # That the program's other commands hold says nothing of what it prints.
        if invocation.step.script.origin == "guessed":
            return grounds
    return grounds.among(commands_of(invocation))


def _may_be_a_phrase(project: Project, invocation: Invocation) -> bool:
    """Whether nothing marks a line such as `shop settings` as a command: no shell label, prompt, launcher or option."""
    step = invocation.step
    is_marked = step.script.is_surely_shell or step.script.has_prompts
    is_plain = step.launch.word is step.command.words[0] and all(
        _WORD_OF_A_PHRASE.fullmatch(word.value) for word in step.launch.arguments
    )
    return not is_marked and is_plain and canonical_name(invocation.target.name) in repository_names(project)


def _option_grounds(project: Project, invocation: Invocation, program: Program, fault: Fault) -> Grounds:
    name = fault.written
    owners = [path for path, command in program.root.walk() if command.option(name)]
    names = tuple(each for option in fault.command.options for each in option.names)
    is_unexplained = not owners and _is_spelled_near_parser(project, invocation.target, program, name)
    open_to = program.why_options_are_hidden(fault.command)
    if is_unexplained:
        open_to = "the source spells it, so code that wasn't followed may add it"
    grounds = Namespace(open_to=open_to).lacks(name, "the program has no such option", names).grounds()
    if is_unexplained:
        return grounds
    if name.lstrip("-").rstrip("123") in ARGUMENT_SLOTS and not owners and not grounds.witnesses:
        return grounds.doubted("context", "it may stand for whichever option")
    if program.is_snapshot:
        grounds = grounds.witnessed("source", "the source doesn't declare it for this command")
    elif open_to and len(invocation.match.options) >= _FEWEST_TELLING_OPTIONS and not occurs(project, name.lstrip("-")):
        grounds = grounds.witnessed("source", "the source has the line's other options, and spells this one nowhere")
    if grounds.doubts:
        grounds = with_removal(project, grounds, name)
    return grounds.among(options_of(invocation))


def with_removal(project: Project, grounds: Grounds, name: str) -> Grounds:
    """These grounds, with git as a witness if it shows the commit that took an option or setting out of the source."""
    removed = None if occurs(project, name.lstrip("-")) else removal(project, name)
    return grounds.witnessed("history", f"it was removed {removed.when}" if removed else None)


def _is_spelled_near_parser(project: Project, target: Target, program: Program, option: str) -> bool:
    """Whether the option is a string in a file that builds the program's parser.

    A string in any other file is taken to be for another program.
    """
    if program.is_snapshot:
        return False
    paths = files_that_spell(project, target, option)
    return bool(paths) if target.kind == "script" else not program.files.isdisjoint(paths)


def files_that_spell(project: Project, target: Target, option: str) -> tuple[str, ...]:
    """The files that have a long option as a string of its own: the script itself, or else any of the core source."""
    if not option.startswith("--"):
        return ()
    if target.kind != "script":
        return core_files_that_spell(project, option.removeprefix("--"))
    code = bare_code(project, target.name)
    return (target.name,) if f'"{option}"' in code or f"'{option}'" in code else ()


@stored_query
def core_files_that_spell(project: Project, name: str) -> tuple[str, ...]:
    word = re.escape(name)
    matches = matches_in_core(project, name, rf"{word}(?<=[\"']--{word})[\"'/=]")
    return tuple(dict.fromkeys(place.path for place, _ in matches))


def _is_spelled_in_parts(project: Project, value: str) -> bool:
    """Whether a registry may have made the value of a name in the source, as `gift-card` of `GIFT_CARD`."""
    parts = re.split(r"[\W_]+", value)
    forms = ("_".join(parts), "_".join(parts).upper(), "".join(map(str.capitalize, parts)))
    return any(occurs(project, form) for form in forms)


def _argument_grounds(project: Project, invocation: Invocation, program: Program, fault: Fault) -> Grounds:
    grounds = CERTAIN
    if fault.kind == "choice":
        argument = fault.arguments[0]
        choices = Namespace(open_to=argument.open_choices)
        grounds = choices.lacks(fault.written, "the argument has no such choice", argument.choices or ()).grounds()
        if argument.open_choices and not occurs(project, fault.written):
            grounds = with_removal(project, grounds, fault.written)
            is_spelled = _is_spelled_in_parts(project, fault.written)
            grounds = grounds.witnessed("source", None if is_spelled else "the source spells it nowhere")
    if program.is_snapshot:
        grounds = grounds.doubted("namespace", "its help may not show all that it accepts")
        grounds = grounds.witnessed("source", "the project keeps that help as the record of the program")
    grounds = grounds.doubted("context", why_an_excerpt(invocation, fault))
    return grounds.doubted("context", why_an_overview(invocation, fault) or why_a_template(invocation, fault))

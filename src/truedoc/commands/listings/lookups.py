"""Looks up what a listing names, and gives the doubts and witnesses for calling an entry stale."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from truedoc.commands.grounds import files_that_spell, with_removal
from truedoc.commands.invocations import invocations
from truedoc.commands.listings.model import Entry, Listing, Subject
from truedoc.commands.listings.pasted import pasted_help
from truedoc.commands.listings.subjects import programs_of_page, title_of
from truedoc.commands.listings.written import option_lists
from truedoc.commands.matching import match
from truedoc.commands.model import HELP_NAMES, Opaque, Option, Program
from truedoc.commands.option_sources import declaring_files, unspelled_part
from truedoc.commands.own_code import is_own
from truedoc.commands.pins import pins_of
from truedoc.commands.steps import steps
from truedoc.commands.tokens import tokens_of
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found, Lookup, Missing, Namespace, Unknown
from truedoc.examples.additions import why_declared
from truedoc.findings.grounds import CERTAIN, Grounds
from truedoc.queries.project import Project
from truedoc.syntax.shell.model import Word
from truedoc.text import Fragment
from truedoc.text.deprecation import has_the_word

_FEWEST_HELD = {"help": 2, "heading": 2, "place": 3, "overlap": 4}
"""For each tie, how many entries must hold to show that the listing is that command's."""
_SHARE_HELD = {"help": 0.5, "heading": 0.5, "place": 2 / 3, "overlap": 0.75}
_FEWEST_OF_ANOTHER_PROGRAM = 3
"""So many options of a help must fail, and more than hold, before it may be some namesake's."""
_MOST_UNSPELLED = 0.1
"""The share of an unread program's options that may be stale. With more, something else supplies them."""
_FEWEST_SPELLED = 4
_SHARE_DECLARED = 0.75
_UNREAD = "the program's parser can't be read in full"


class Answer(NamedTuple):
    name: Fragment
    entry: Entry
    lookup: Lookup[None]


def listings(project: Project, document: Document) -> tuple[Listing, ...]:
    return (*pasted_help(project, document), *option_lists(project, document))


def is_settled(listing: Listing) -> bool:
    """Whether enough of its entries hold to show which command it describes."""
    held = listing.held
    return held >= _FEWEST_HELD[listing.tie] and held >= _SHARE_HELD[listing.tie] * len(listing.telling)


def is_surely_its_help(listing: Listing) -> bool:
    return is_settled(listing) or not with_whose(listing, CERTAIN).doubts


def listed_options(project: Project, document: Document, listing: Listing) -> list[Answer]:
    """Looks up each option of a listing. A miss that may be meant for another command is left out."""
    answers = []
    for entry in listing.entries:
        for name in entry.names:
            if name.text in HELP_NAMES:
                continue
            lookups = [_option(subject, name) for subject in listing.subjects]
            lookup = min(lookups, key=lambda each: (Found, Unknown, Missing).index(type(each)))
            if isinstance(lookup, Found) or not _may_be_anothers(project, document, listing, entry, name.text):
                answers.append(Answer(name, entry, lookup))
    return _once_each(_by_spelling(project, document, listing, answers))


def _once_each(answers: list[Answer]) -> list[Answer]:
    """Keeps one answer for an entry whose names are all missing: that of its first long name."""
    kept = []
    for _, group in groupby(answers, lambda each: each.entry):
        names = list(group)
        is_gone = all(isinstance(each.lookup, Missing) for each in names)
        kept += [max(names, key=lambda each: each.name.text.startswith("--"))] if is_gone else names
    return kept


def _option(subject: Subject, name: Fragment) -> Lookup[None]:
    """Gives the option to the command, so that abbreviations and other forms count as its parser takes them."""
    program = subject.program
    if isinstance(program, Opaque):
        return Unknown(f"the command line of `{title_of(subject)}` isn't known: {program.reason}")
    if subject.option(name.text):
        return Found(None)
    command = subject.lineage[-1]
    options = tuple(option for each in reversed(subject.lineage) for option in each.options)
    alone = program._replace(root=command._replace(options=options, positionals=()))
    word = Word(name, 0, len(name), name.text, ((0, len(name)),))
    found = match(alone, tokens_of([word]), name.location(), is_complete=False)
    if not any(fault.kind == "option" for fault in found.faults):
        reason = found.doubts[0][2] if found.doubts else "its parser may take it"
        return Found(None) if found.options else Unknown(f"`{title_of(subject)}` may have further options: {reason}")
    open_to = program.why_options_are_hidden(command)
    known = tuple(each for option in options for each in option.names)
    return Namespace(open_to=open_to, where=command.location).lacks(name.text, "the program has no such option", known)


def owners_of(subject: Subject, name: str) -> list[Subject]:
    """The commands of the same program that have an option."""
    walk = subject.program.root.walk() if isinstance(subject.program, Program) else ()
    return [subject._replace(path=path) for path, command in walk if command.option(name)]


def _may_be_anothers(project: Project, document: Document, listing: Listing, entry: Entry, name: str) -> bool:
    """Whether a list may mix in this option of a launcher, of another script or of another subcommand."""
    if listing.tie == "help":
        return False
    subject = listing.subjects[0]
    for root in programs_of_page(project, document):
        for owner in owners_of(root, name):
            is_sibling = owner.target == subject.target and owner.path[: len(subject.path)] != subject.path
            if listing.tie != "heading" or not is_sibling or not owner.path or owner.path[-1] in entry.text.text:
                return True
    own = {
        word
        for each in invocations(project, document)
        if each.target == subject.target
        for word in each.step.launch.arguments
    }
    words = (word for step in steps(project, document) for word in step.command.words if word not in own)
    return any(word.value.partition("=")[0] == name for word in words)


def _by_spelling(project: Project, document: Document, listing: Listing, answers: list[Answer]) -> list[Answer]:
    """Turns an unknown answer into a miss where the source spells that option nowhere, but declares the rest."""
    target = listing.subjects[0].target
    unknown = [each for each in answers if isinstance(each.lookup, Unknown) and each.name.text.startswith("--")]
    if not unknown or listing.tie not in ("help", "heading") or pins_of(project, document):
        return answers
    absent = [each.name for each in unknown if unspelled_part(project, target, each.name.text)]
    if not absent or len(absent) > max(1, _MOST_UNSPELLED * len(answers)) or not is_own(project, target):
        return answers
    spelled = sum(bool(declaring_files(project, target, each.name.text)) for each in unknown)
    held = spelled + sum(isinstance(each.lookup, Found) for each in answers)
    if held < max(_FEWEST_SPELLED, _SHARE_DECLARED * len(answers)):
        return answers
    options = Namespace(open_to=_UNREAD)
    return [
        each._replace(lookup=options.lacks(each.name.text, f"the source spells `{each.name.text}` nowhere"))
        if each.name in absent
        else each
        for each in answers
    ]


def option_grounds(project: Project, document: Document, listing: Listing, answer: Answer, missing: Missing) -> Grounds:
    subject, name = listing.subjects[0], missing.name
    grounds = missing.grounds().doubted("context", why_declared(project, document, name))
    if listing.tie != "help" and has_the_word(answer.entry.text.text):
        grounds = grounds.doubted("context", "its entry speaks of deprecation")
    if missing.open_to == _UNREAD:
        return grounds.witnessed("source", "the source spells the other options of the list, and this one nowhere")
    if not owners_of(subject, name) and _is_spelled_as_an_option(project, listing, name):
        return grounds.doubted("namespace", "the source spells it, so code that wasn't followed may add it")
    is_the_only_one = listing.tie == "place" and listing.held == len(listing.telling) - 1 >= _FEWEST_HELD["heading"]
    if (missing.open_to or is_the_only_one) and unspelled_part(project, subject.target, name):
        grounds = grounds.witnessed("source", "the source spells it nowhere")
    grounds = with_whose(listing, grounds)
    return with_removal(project, grounds, name) if grounds.doubts else grounds


def with_whose(listing: Listing, grounds: Grounds) -> Grounds:
    """Adds the doubt about which command the listing describes, and the witness that enough entries hold."""
    subject, held = listing.subjects[0], listing.held
    failed = len(listing.telling) - held
    if listing.tie != "help":
        grounds = grounds.doubted("referent", "the list is matched to its command by its place and its options")
    elif subject.target.kind == "script":
        grounds = grounds.doubted("referent", "a script of this name may be the reader's own")
    elif failed >= _FEWEST_OF_ANOTHER_PROGRAM and failed > held:
        grounds = grounds.doubted("referent", "so little of the help fits that it may be another program's")
    if is_settled(listing):
        return grounds.witnessed("peers", f"`{title_of(subject)}` has {held} of the options that are listed with it")
    return grounds


def _is_spelled_as_an_option(project: Project, listing: Listing, name: str) -> bool:
    """Whether it is a string where the parser is built.

    For a list whose command is only guessed, anywhere in the source counts.
    """
    subject = listing.subjects[0]
    paths = files_that_spell(project, subject.target, name)
    if isinstance(subject.program, Opaque) or subject.target.kind == "script" or listing.tie in ("place", "overlap"):
        return bool(paths)
    return not subject.program.files.isdisjoint(paths)


def listed_commands(listing: Listing) -> Iterator[tuple[Fragment, Lookup[None]]]:
    subject = listing.subjects[0]
    for name in listing.commands:
        assert isinstance(subject.program, Program)
        command = subject.lineage[-1]
        names = tuple(each.name for each in command.commands)
        if command.subcommand(name.text) or name.text.startswith(subject.program.intercepted):
            yield name, Found(None)
        elif command.open_commands:
            yield name, Unknown(f"`{title_of(subject)}` may have further commands: {command.open_commands}")
        else:
            commands = Namespace(open_to=subject.program.why_commands_are_hidden, where=command.location)
            yield name, commands.lacks(name.text, "the program has no such command", names)


def listed_choices(listing: Listing) -> Iterator[tuple[Fragment, Option, Lookup[None]]]:
    """Whether each choice that an entry shows is one of its option's. Those that it leaves out don't matter."""
    for entry in listing.entries:
        options = [each.option(entry.names[0].text) for each in listing.subjects] if entry.choices else []
        if not options or not all(option and option.choices for option in options):
            continue
        option = options[0]
        assert option
        known = tuple(choice for each in options if each for choice in each.choices or ())
        lookups = [(choice, _choice(option, known, choice.text)) for choice in entry.choices]
        # Where none holds, the words describe the values: `[path|url]`.
        if any(isinstance(lookup, Found) for _, lookup in lookups):
            yield from ((choice, option, lookup) for choice, lookup in lookups)


def _choice(option: Option, known: tuple[str, ...], choice: str) -> Lookup[None]:
    if choice.lower() in map(str.lower, known):
        return Found(None)
    if option.open_choices or not re.fullmatch(r"[a-z\d][\w+.-]*", choice):
        reason = option.open_choices or "this one may be a placeholder"
        return Unknown(f"`{option.name}` may have further choices: {reason}")
    return Namespace(open_to=None, where=option.location).lacks(choice, "the option has no such choice", known)

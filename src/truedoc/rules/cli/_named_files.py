"""Checks the requirements, Dockerfiles, tests and configs that commands are given."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from itertools import takewhile

from truedoc.commands.audience import is_about_repository, is_readme, why_in_checkout
from truedoc.commands.config_names import registered_config
from truedoc.commands.named_files import NamedFile
from truedoc.commands.neighbours import files_run, why_folder_is_meant
from truedoc.commands.places import starting_place
from truedoc.commands.programs import providers
from truedoc.commands.scripts import left_behind, path_grounds, script_path
from truedoc.commands.steps import Step, steps
from truedoc.context.stand_ins import has_stand_in, may_illustrate
from truedoc.discovery.file_names import first_missing
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found, Missing, Unknown
from truedoc.findings import Outcome, Unverified, Verified
from truedoc.findings.grounds import Grounds
from truedoc.history.moves import departure, why_departures_are_unknown
from truedoc.queries.project import Project
from truedoc.rules.cli._absent import absent, absent_file
from truedoc.text.excerpts import quoted_at_length
from truedoc.text.kinship import Kinship
from truedoc.text.path_kinds import is_test_file
from truedoc.text.regex import regex
from truedoc.text.spelling import are_same_but_for_typos
from truedoc.text.suggest import suggest

_NAME_WORD = regex(r"[A-Za-z]{3,}")


def file_outcomes(document: Document, project: Project, step: Step, named: NamedFile) -> Iterator[Outcome]:
    if named.kind == "config":
        yield _config_name(project, step, named)
        return
    word = named.word
    found = script_path(project, document, step, word, is_input=named.kind != "config file")
    if isinstance(found, Found):
        yield Verified.at(word.text.location(), _cause(step, named))
    elif isinstance(found, Unknown):
        yield Unverified(word.text.location(), f"{quoted_at_length(word.value)} wasn't looked for: {found.reason}")
    elif _is_a_stale_path(project, step, found):
        return
    elif step.script.origin == "inline" and (gap := why_departures_are_unknown(project)):
        # With history it may be a finding of `stale-path`, or none, so a finding here would be a new one.
        yield Unverified(word.text.location(), f"{quoted_at_length(word.value)} isn't there, and {gap}")
    else:
        noun = None if named.kind == "test" else named.kind
        is_placed = step.place.is_certain or step.place.folders == starting_place(document).folders
        yield absent_file(
            project,
            word,
            noun,
            found,
            _grounds(document, project, step, named, found),
            is_placed=is_placed,
            test_id=named.test_id,
        )


def _cause(step: Step, named: NamedFile) -> str | None:
    if named.kind not in ("config", "config file"):
        return None
    if named.option:
        return f"{named.kind}s after `{step.launch.program} {named.option}`"
    verbs = takewhile(lambda word: word.value.isalpha(), step.launch.arguments)
    return f"config files after `{' '.join((step.launch.program, *(word.value for word in verbs)))}`"


def _is_a_stale_path(project: Project, step: Step, missing: Missing) -> bool:
    """Whether `stale-path` tells of it, as it does of any path in running text that went, moved or is misspelt."""
    if step.script.origin != "inline":
        return False
    has_moved = missing.name.endswith(".py") and _has_moved(missing)
    return bool(has_moved or _slip(missing) or departure(project, missing.name))


def _grounds(document: Document, project: Project, step: Step, named: NamedFile, missing: Missing) -> Grounds:
    general = path_grounds(project, document, step, named.word, missing)
    gone = left_behind(project, document, named.word.value, missing.name)
    grounds = Grounds(general.doubts, cause=_cause(step, named), is_lookup=True, lack=missing.lack)
    grounds = grounds.witnessed("history", gone.story if gone else None).witnessed("slip", _slip(missing))
    is_file_of_choice = named.kind == "config file" or (named.kind == "test" and missing.name.endswith(".py"))
    if is_file_of_choice:
        grounds = grounds.doubted("referent", "the name may only be an example")
    may_be_made = named.kind != "test" and "/" not in named.word.value
    if may_be_made and (maker := _earlier_own_command(project, document, step)):
        grounds = grounds.doubted("namespace", f"`{maker}` may have made it")
    if named.kind == "config file" and not named.option:
        grounds = grounds.doubted("namespace", "the command may write it")
    lacking = posixpath.splitext(posixpath.basename(first_missing(project, missing.name)))[0]
    if is_file_of_choice and may_illustrate(lacking) and not _has_moved(missing):
        return grounds.among(None)
    if named.kind == "config file" and not _is_named_like_its_neighbours(project, missing.name):
        grounds = grounds.among(None)
    return grounds.witnessed("source", _why_meant(document, project, step, named, missing, general))


def _why_meant(
    document: Document, project: Project, step: Step, named: NamedFile, missing: Missing, general: Grounds
) -> str | None:
    """What in the repository or on the page shows that a path is meant as it is written."""
    # That a bare name lies in some folder is our reading, and no evidence.
    tie = general.witness("source") if "/" in named.word.value.removeprefix("./") else None
    if _has_moved(missing) and (tie or not general.doubts or is_about_repository(project, document)):
        return f"the repository has `{missing.candidates[0]}`"
    if named.kind == "test" and missing.name.endswith(".py"):
        others = (path for path in files_run(project, document, step) if is_test_file(path))
        return next((f"the page runs real tests, such as `{path}`" for path in others), None)
    if named.kind == "config file":
        is_deep = posixpath.dirname(first_missing(project, missing.name)).count("/") > 0
        return tie.reason if tie and is_deep else why_folder_is_meant(project, document, step, missing.name)
    if reason := tie.reason if tie else why_in_checkout(project, document, step):
        return reason
    return why_folder_is_meant(project, document, step, missing.name) if is_readme(document) else None


def _is_named_like_its_neighbours(project: Project, path: str) -> bool:
    """Whether the part that is missing shares a word with a file beside it, as one that was renamed would."""
    folder, name = posixpath.split(first_missing(project, path))
    words = set(_NAME_WORD.findall(posixpath.splitext(name)[0]))
    return any(words.intersection(_NAME_WORD.findall(posixpath.splitext(each)[0])) for each in project.listing(folder))


def _has_moved(missing: Missing) -> bool:
    """Whether the only file of its name is elsewhere, and that name is peculiar enough to mean this one."""
    name = posixpath.basename(missing.name)
    is_peculiar = "." in name and not may_illustrate(posixpath.splitext(name)[0])
    return is_peculiar and any(posixpath.basename(each) == name for each in missing.candidates)


def _slip(missing: Missing) -> str | None:
    written = re.split(r"[/.]", missing.name)
    for path in missing.candidates:
        if are_same_but_for_typos(written, re.split(r"[/.]", path)):
            return f"it is one slip from `{path}`"
    return None


def _earlier_own_command(project: Project, document: Document, step: Step) -> str | None:
    """A command of the project's that the page has run by now. It may have set up a project for the reader."""
    earlier = takewhile(lambda each: each.command is not step.command, steps(project, document))
    return next((each.launch.program for each in earlier if each.launch.program in providers(project)), None)


def _config_name(project: Project, step: Step, named: NamedFile) -> Outcome:
    word, cause = named.word, _cause(step, named)
    if not word.is_literal or has_stand_in(word.value) or posixpath.basename(word.value) in step.place.foreign:
        return Unverified(word.text.location(), f"the config {quoted_at_length(word.value)} may be the reader's own")
    found = registered_config(project, word.value)
    if not isinstance(found, Missing):
        return Verified.at(word.text.location(), cause)
    if may_illustrate(posixpath.basename(word.value)):
        return Unverified(word.text.location(), f"the config {quoted_at_length(word.value)} may only be an example")
    grounds = found.grounds().doubted("referent", "the config may be the reader's own").among(cause)
    if found.candidates:
        grounds = grounds.witnessed("source", f"the repository keeps configs under `{posixpath.dirname(word.value)}`")
    return absent(word.content, found.evidence, suggest(word.value, found.candidates, least=Kinship.PARTIAL), grounds)

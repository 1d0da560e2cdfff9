"""The programs that a page may be describing."""

from __future__ import annotations

import posixpath
import re

from truedoc.commands.invocations import invocations
from truedoc.commands.listings.model import Subject
from truedoc.commands.model import Opaque, Program
from truedoc.commands.pins import other_version, pins_of
from truedoc.commands.programs import Target, program_of, providers, snapshot_names
from truedoc.document.model import Document
from truedoc.queries.project import Project, query

_MOST_UNRUN_SCRIPTS = 8


def subject_for(project: Project, document: Document, target: Target) -> Subject | None:
    """The program as a whole. It counts as unread where the page installs another version."""
    program = program_of(project, target)
    if isinstance(program, Program) and (reason := other_version(project, target, program, pins_of(project, document))):
        program = Opaque(reason)
    return Subject(target, program) if program else None


@query
def programs_of_page(project: Project, document: Document) -> tuple[Subject, ...]:
    """The programs that a page runs, and the project's commands and neighbouring scripts that it names."""
    found = {each.target: Subject(each.target, each.program) for each in invocations(project, document)}
    text, folder = document.text.text, posixpath.dirname(document.path)
    own = {name for name, each in providers(project).items() if not each.is_installed} | snapshot_names(project)
    lowered = text.lower()
    named = [name for name in sorted(own) if name in lowered and re.search(rf"\b{re.escape(name)}(?![\w-])", lowered)]
    scripts = [name for name in project.listing(folder) if name.endswith(".py") and name in text]
    targets = [Target("program", name) for name in named]
    targets += [Target("script", posixpath.join(folder, name)) for name in scripts[:_MOST_UNRUN_SCRIPTS]]
    for target in targets:
        if target not in found and (subject := subject_for(project, document, target)):
            found[target] = subject
    return tuple(found.values())


@query
def commands_of_page(project: Project, document: Document) -> tuple[Subject, ...]:
    """Those of the page's programs that can be read, and all their subcommands."""
    return tuple(
        root._replace(path=path)
        for root in programs_of_page(project, document)
        if isinstance(root.program, Program)
        for path, _ in root.program.root.walk()
    )


def title_of(subject: Subject) -> str:
    """What a message calls it: `shop order`."""
    return subject.target.title(subject.path)

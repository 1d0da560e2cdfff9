"""Whether a config key or a command's option is deprecated: by its declaration, or by its entry in the reference."""

from __future__ import annotations

import re

from truedoc.commands.invocations import invocations
from truedoc.commands.model import Option, Program
from truedoc.commands.programs import Target, program_of, providers
from truedoc.context.role_signs.marks import is_marked_past
from truedoc.discovery.checked import checked_files
from truedoc.discovery.pages import page_at
from truedoc.document.model import Document
from truedoc.python.facts.model import Deprecation
from truedoc.queries.project import Project, ask_each, query, stored_query
from truedoc.settings.status import reference_entries
from truedoc.settings.uses import Use
from truedoc.text import Location
from truedoc.text.deprecation import has_the_word

_MOST_NAMED_PROGRAMS = 4


def declared_key_mark(use: Use) -> Deprecation | None:
    """The mark in the key's schema or model, if each of its declarations has one."""
    key = use.deprecated_by
    return Deprecation(key.deprecation or "", key.location) if key else None


def declared_option_mark(project: Project, document: Document, name: str) -> Deprecation | None:
    """The mark in the parsers of the page's programs, if every command that has the option deprecates it."""
    options = _options_by_name(project, document).get(name, [])
    place = options[0].location if options and all(each.deprecated for each in options) else None
    return Deprecation("", place) if place else None


def entry_mark(project: Project, name: str) -> Deprecation | None:
    """The label in the reference entry of an option, or of a key with this last part."""
    place = deprecated_entries(project).get(name)
    return Deprecation("", place) if place else None


@stored_query
def deprecated_entries(project: Project) -> dict[str, Location]:
    """The names that the reference marks as deprecated, unless the same page has a current entry of that name too."""
    marked: dict[str, Location] = {}
    current: set[tuple[str, str]] = set()
    pages = [path for path in checked_files(project) if _speaks_of_deprecation(project, path)]
    for path, entries in ask_each(project, reference_entries, pages).items():
        for entry in entries:
            if entry.is_deprecated:
                marked.setdefault(entry.name, entry.location)
            else:
                current.add((path, entry.name))
    return {name: place for name, place in marked.items() if (place.path, name) not in current}


@stored_query
def _speaks_of_deprecation(project: Project, path: str) -> bool:
    page = page_at(project, path)
    source = project.source(path) if page and page.kind == "text" and not is_marked_past(project, path) else None
    return source is not None and has_the_word(source.text)


@query
def _options_by_name(project: Project, document: Document) -> dict[str, list[Option]]:
    """The options of the programs that the page runs, or else of those that it names."""
    run = [each.program for each in invocations(project, document) if isinstance(each.program, Program)]
    text = "" if run else document.text.text
    named = [each for each in providers(project) if each in text and re.search(rf"(?<![\w-]){re.escape(each)}\b", text)]
    programs = (*run, *(program_of(project, Target("program", each)) for each in named[:_MOST_NAMED_PROGRAMS]))
    # A page runs one program many times, and its tree may hold hundreds of commands.
    distinct = {id(each): each for each in programs if isinstance(each, Program)}.values()
    options: dict[str, list[Option]] = {}
    for option in (option for each in distinct for _, command in each.root.walk() for option in command.options):
        for name in option.names:
            options.setdefault(name, []).append(option)
    return options

"""Every mapping of keys that a page writes, at any depth, and the mappings like it in the rest of the docs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from truedoc.discovery.checked import checked_files
from truedoc.discovery.pages import page_at
from truedoc.discovery.scripts import scripts_by_place
from truedoc.document.model import Document
from truedoc.markup.documents import readable_documents
from truedoc.queries.project import Project, query, stored_query
from truedoc.settings.entries import reference_groups
from truedoc.settings.examples import example_groups
from truedoc.settings.in_commands import command_groups
from truedoc.settings.in_python import loose_python_groups
from truedoc.settings.written import Group, Setting
from truedoc.text import Source
from truedoc.text.regex import regex

_DOTTED = regex(r"[A-Za-z][\w-]*(?:\.[\w-]+){1,8}")
_MOST_PAGES = 40
_NO_PLURAL = ("ss", "us", "is", "settings")


class MappingOutline(NamedTuple):
    """A mapping without its values and places."""

    owner: str
    """As `Group.owner`; empty where no name makes it the project's."""
    form: str
    path: tuple[str, ...]
    """The keys around it, after the name that holds the outermost."""
    names: tuple[str, ...]
    may_hold_names: bool
    """It stands under a plural such as `tills` or `extra_args`, so its keys may be the reader's or another tool's."""


@dataclass(frozen=True, eq=False, slots=True)
class WrittenMapping:
    """One mapping of a group: its keys, and the keys that it stands under."""

    group: Group
    settings: Sequence[Setting]
    parents: tuple[Setting, ...]
    outline: MappingOutline


@query
def written_mappings(project: Project, document: Document) -> tuple[WrittenMapping, ...]:
    """Every mapping of keys that a page writes, nested ones too. A dotted key counts as nested keys.

    Docstrings have none. Nor has a Python example file: it is source, and spells its own keys.
    """
    if document.owner or (document.page.kind == "script" and document.path.endswith(".py")):
        return ()
    entries = (each for each in reference_groups(project, document) if each.origin == "reference")
    groups = (
        *example_groups(project, document),
        *loose_python_groups(project, document),
        *command_groups(project, document),
        *(each for each in entries if each.is_called_settings),
    )
    return tuple(each for group in groups for each in _walk(group, group.settings, ()))


def mappings_in_block(project: Project, document: Document, written: WrittenMapping) -> list[WrittenMapping]:
    """The mappings that have the same outermost one, at every depth."""
    return _by_group(project, document)[written.group]


@query
def _by_group(project: Project, document: Document) -> dict[Group, list[WrittenMapping]]:
    found: dict[Group, list[WrittenMapping]] = {}
    for written in written_mappings(project, document):
        found.setdefault(written.group, []).append(written)
    return found


def _walk(group: Group, settings: Sequence[Setting], parents: tuple[Setting, ...]) -> Iterator[WrittenMapping]:
    settings = _undotted(settings)
    path = (group.holder, *(each.name for each in parents))
    names = tuple(dict.fromkeys(each.name for each in settings))
    form = group.form if group.origin == "example" else group.origin
    may_hold_names = is_plural(path[-1]) and not (parents and parents[-1].holds_list)
    yield WrittenMapping(group, settings, parents, MappingOutline(group.owner or "", form, path, names, may_hold_names))
    for setting in settings:
        for children in setting.children:
            yield from _walk(group, children, (*parents, setting))


def is_plural(key: str) -> bool:
    return key.lower().endswith("s") and not key.lower().endswith(_NO_PLURAL)


def _undotted(settings: Sequence[Setting]) -> list[Setting]:
    """The settings with `a.b` and `a.c` as one `a` that holds `b` and `c`."""
    found: list[Setting] = []
    holders: dict[str, Setting] = {}
    for setting in settings:
        if "." not in setting.name or setting.text.text != setting.name or not _DOTTED.fullmatch(setting.name):
            found.append(setting)
            continue
        first, _, rest = setting.name.partition(".")
        if first not in holders:
            holders[first] = Setting(first, setting.text[: len(first)], children=[[]])
            found.append(holders[first])
        holders[first].children[0].append(replace(setting, name=rest, text=setting.text[len(first) + 1 :]))
    return found


def outlines_near(project: Project, document: Document, word: str) -> list[MappingOutline]:
    """The mappings of this page, and of the current pages and example files that have the word."""
    others = (path for path in _pages_with(project, word) if path != document.path) if word else ()
    found = [each.outline for each in written_mappings(project, document)]
    return [*found, *(outline for path in others for outline in _outlines(project, path))]


def keep_outlines(project: Project, document: Document) -> None:
    """Take a page's outlines while it is at hand, so that it isn't parsed again when a later page asks for them."""
    if written_mappings(project, document):
        _outlines(project, document.path)


@stored_query
def _pages_with(project: Project, word: str) -> tuple[str, ...]:
    paths = (source.path for source in _sources_of_pages(project) if word in source.text)
    return tuple(islice(paths, _MOST_PAGES))


@query
def _sources_of_pages(project: Project) -> list[Source]:
    return list(filter(None, map(project.source, _pages(project))))


@stored_query
def _pages(project: Project) -> tuple[str, ...]:
    pages = filter(None, (page_at(project, path) for path in checked_files(project)))
    current = [page.path for page in pages if page.kind == "text" and not page.is_history]
    return (*current, *(path for path in scripts_by_place(project) if not path.endswith(".py")))


@stored_query
def _outlines(project: Project, path: str) -> tuple[MappingOutline, ...]:
    read = readable_documents(project, path)
    return tuple(dict.fromkeys(each.outline for document in read for each in written_mappings(project, document)))

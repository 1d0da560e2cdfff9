"""What shows that a page is for a program to read, or for nobody."""

from __future__ import annotations

import posixpath
import re

from truedoc.config.patterns import matches
from truedoc.context.lexicon.roles import (
    DOCS_PATH,
    EXAMPLES_DATA_PATH,
    KNOWN_NAME,
    OTHERS_NOTICES_PATH,
    PROMPT_PATH,
    SAMPLE_PATH,
)
from truedoc.context.model import Sign
from truedoc.context.role_signs.copies import copied_folder_sign
from truedoc.context.role_signs.marks import is_for_agents, is_marked_past
from truedoc.discovery.checked import text_pages
from truedoc.document.model import Document
from truedoc.queries.project import Project, ask_each, query, stored_query
from truedoc.text.path_kinds import recipe_folder
from truedoc.text.regex import regex
from truedoc.vocabulary.lookups import core_files_with

_PAGE_NAME = regex(r"(?<![\w.-])[\w.-]{1,200}\.(?:mdx?|rst|markdown|qmd)\b")
_LAST_WORD = regex(r"(?<!\w)(\w+)\.\w+$")


@query
def reader_sign(project: Project, document: Document) -> Sign | None:
    """None for a page that people read as docs: a site builds it, it lies where they look, or a page leads to it."""
    path = document.path
    if document.page.site or document.page.kind != "text":
        return None
    if is_for_agents(path) or _is_part_of_a_skill(project, path):
        return Sign("raw", "an agent reads the file as plain text")
    folder, name = posixpath.split(path)
    if matches(project.config.include, path):
        return None
    if OTHERS_NOTICES_PATH.search(path):
        return Sign("unread", "going by its name, the page quotes other projects as they are")
    if SAMPLE_PATH.search(path) and not KNOWN_NAME.search(name):
        return Sign("unread", "going by its path, the page is a sample of what a program reads or writes")
    if not folder:
        return None
    if copied := copied_folder_sign(project, path):
        return copied
    if KNOWN_NAME.search(name) or (DOCS_PATH.search(path) and not _is_among_examples_data(path)):
        return None
    if PROMPT_PATH.search(path):
        return Sign("unread", "the file is a prompt")
    if loader := _loader(project, name):
        return Sign("unread", f"`{loader}` reads the file as data")
    if any(each.endswith(".py") for each in project.listing(folder)):
        return None  # those who open the code beside it find it
    # Front matter is written for a site, if for one that we don't know, and release notes are gathered by a tool.
    if document.front_matter or is_marked_past(project, path) or _is_named_by_a_page(project, path):
        return None
    return Sign("unread", "no site builds the page and no other leads to it, so it may be a working note or data")


def _is_among_examples_data(path: str) -> bool:
    examples = recipe_folder(path)
    return examples is not None and EXAMPLES_DATA_PATH.search(path, len(examples)) is not None


def _is_part_of_a_skill(project: Project, path: str) -> bool:
    """Whether it is one of the files that a `SKILL.md` beside it, or one folder up, has an agent read."""
    folder, name = posixpath.split(path)
    homes = [each for each in (folder, posixpath.dirname(folder)) if each]
    return not KNOWN_NAME.match(name) and any(project.kind(f"{home}/SKILL.md") for home in homes)


@stored_query
def _loader(project: Project, name: str) -> str | None:
    """A source file with a string that is this file's name, or a path that ends in it."""
    word = _LAST_WORD.search(name)
    string = rf"[\"'](?:[\w./-]{{0,200}}/)?{re.escape(name)}[\"']"
    return next(core_files_with(project, word[1], string), None) if word else None


def _is_named_by_a_page(project: Project, path: str) -> bool:
    name = posixpath.basename(path)
    if not _PAGE_NAME.fullmatch(name):
        return True  # A name with spaces is spelled in too many ways to say that no page has it.
    return any(name in names for page, names in _names_by_page(project).items() if page != path)


@query
def _names_by_page(project: Project) -> dict[str, frozenset[str]]:
    pages = text_pages(project)
    return ask_each(project, _pages_named_in, pages)


@stored_query
def _pages_named_in(project: Project, path: str) -> frozenset[str]:
    source = project.source(path)
    return frozenset(_PAGE_NAME.findall(source.text) if source else ())

"""What a page's other commands show: where its reader stands, and that it names real files."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from itertools import islice, takewhile
from typing import NamedTuple

from truedoc.commands.arguments import with_options
from truedoc.commands.audience import is_in_contributors_section, why_in_checkout
from truedoc.commands.places import READERS_OWN, locate
from truedoc.commands.steps import Step, lead_in_of, section_of, steps
from truedoc.discovery.file_names import paths_ending
from truedoc.document.model import Document
from truedoc.document.sections import outline
from truedoc.evidence.lookup import Found
from truedoc.packaging.declared.folder import PACKAGING_FILES
from truedoc.queries.project import Project, query
from truedoc.syntax.shell.model import Word
from truedoc.text.regex import regex

_FILE_PATH = regex(r"[\w./-]*(?:/[\w.-]+|\w\.[A-Za-z]\w*)(?=::|$)")
_THIS_FOLDER = regex(r"\./?(?:\[[\w, -]*\])?")
_SPEAKS_OF_A_FOLDER = regex(r"(?i)\b(?:cd|(?:sub)?(?:folder|directory))\b")
_MOST_PATHS = 1000


class _Mention(NamedTuple):
    step: Step
    written: str
    path: str
    """The repository's file that it names."""
    is_in_reach: bool
    """It leads there from where the reader may be. Otherwise that is the only file whose path ends so."""


@query
def _mentions(project: Project, document: Document) -> tuple[_Mention, ...]:
    found = []
    for step, written in islice(_written_paths(project, document), _MOST_PATHS):
        answer = locate(project, step.place, written)
        written = posixpath.normpath(written)
        if isinstance(answer, Found) and project.kind(answer.value) == "file":
            found.append(_Mention(step, written, answer.value, is_in_reach=True))
        elif answer == READERS_OWN and "/" in written and len(paths := paths_ending(project, written)) == 1:
            found.append(_Mention(step, written, paths[0], is_in_reach=False))
    return tuple(found)


def _written_paths(project: Project, document: Document) -> Iterator[tuple[Step, str]]:
    for step in steps(project, document):
        for _, word in with_options((step.launch.word, *step.launch.arguments)):
            if word.is_literal and not step.launch.is_elsewhere and (path := _FILE_PATH.match(word.head)):
                yield step, path[0]


def files_run(project: Project, document: Document, step: Step) -> list[str]:
    """The repository's files that the page's commands name.

    For a command that is shown to users, the sections that a README has for contributors are left out.
    """
    if why_in_checkout(project, document, step):
        return [each.path for each in _mentions(project, document)]
    return _files_run_by_users(project, document)


@query
def _files_run_by_users(project: Project, document: Document) -> list[str]:
    return [
        each.path
        for each in _mentions(project, document)
        if not is_in_contributors_section(project, document, each.step)
    ]


def why_folder_is_meant(project: Project, document: Document, step: Step, missing: str) -> str | None:
    """A witness for a missing path: the page's commands name another file of its folder."""
    folder = posixpath.dirname(missing)
    beside = (path for path in files_run(project, document, step) if posixpath.dirname(path) == folder)
    return next((f"the page's commands name `{path}` too" for path in beside), None)


def implied_folder(project: Project, document: Document, step: Step) -> str | None:
    """The folder that the paths of the command's section start from, if that isn't the page's own.

    None unless they all agree on one.
    """
    section_at = outline(project, document).section_at
    section = section_at(step.script.code.start)
    folders = {
        each.path.removesuffix(f"/{each.written}")
        for each in _mentions(project, document)
        if not each.is_in_reach and section_at(each.step.script.code.start) is section
    }
    return folders.pop() if len(folders) == 1 else None


def runs_own_script(project: Project, step: Step, argument: Word) -> bool:
    """Whether the command gives this argument to one of the repository's scripts, which only a checkout has."""
    script = step.launch.word
    if argument is script or step.launch.kind not in ("python", "file") or step.launch.is_bare:
        return False
    return isinstance(locate(project, step.place, script.value), Found)


def may_start_from(project: Project, document: Document, step: Step, folder: str) -> bool:
    """Whether the page may mean a command to run in this folder, though no `cd` has led there."""
    earlier = takewhile(lambda each: each is not step, steps(project, document))
    in_block = [each for each in earlier if each.script is step.script]
    if step.place.is_certain and any(each.launch.word.value in ("cd", "pushd") for each in in_block):
        return False
    section = section_of(project, document, step)
    text = document.text.source.text[section.heading.text.start if section else 0 : step.script.code.end]
    name = re.escape(posixpath.basename(folder))
    if re.search(rf"(?:`|\bcd )[\w./-]{{0,200}}\b{name}\b|\b{name}(?:/(?!\w)|\W{{1,3}}(?:folder|directory))", text):
        return True
    if step.place.is_certain:
        return bool(_SPEAKS_OF_A_FOLDER.search(lead_in_of(project, document, step)))
    # `pip install .` shows where its block runs.
    installs = any(each.place.folders == step.place.folders and _installs_this_folder(each) for each in in_block)
    return not installs or not set(project.listing(folder)).isdisjoint(PACKAGING_FILES)


def _installs_this_folder(step: Step) -> bool:
    values = [word.value for word in step.launch.arguments]
    return "install" in values and any(map(_THIS_FOLDER.fullmatch, values))

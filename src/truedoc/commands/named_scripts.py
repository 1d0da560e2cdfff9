"""The scripts outside the example folders that the docs have their reader use."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator

from truedoc.commands.places import locate
from truedoc.commands.steps import steps
from truedoc.config.patterns import matches, verdict
from truedoc.context.doubts import why_not_asserted
from truedoc.context.showings import files_shown_on
from truedoc.discovery.checked import checked_files
from truedoc.discovery.pages import page_at
from truedoc.discovery.scripts import is_bulk, is_example_script, is_no_example
from truedoc.document.languages import script_language
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found
from truedoc.markup.documents import documents
from truedoc.queries.project import Project, ask_each, stored_query
from truedoc.sites.includes import included_file
from truedoc.syntax.shell.model import Word
from truedoc.text import Unreadable
from truedoc.text.path_kinds import PYTHON_SUFFIXES
from truedoc.text.regex import regex

_SUFFIX = regex(r"\.(?:py|sh|bash|slurm|sbatch|ya?ml)\b")
_PATH_BEFORE = regex(r"[\w./-]*\Z")
_LONGEST_PATH = 200
# These only move, show or format a file.
_HANDLING = frozenset(
    {"cp", "mv", "rm", "ln", "ls", "cat", "less", "chmod", "touch", "git", "grep", "sed", "vi", "vim", "nano", "code"}
)


@stored_query
def named_scripts(project: Project) -> tuple[str, ...]:
    """The Python, shell and YAML files that a current page runs, includes or passes to a command."""
    pages = [path for path in checked_files(project) if not path.endswith(PYTHON_SUFFIXES)]
    found = {path for named in ask_each(project, _named_on, pages).values() for path in named}
    return tuple(path for path in sorted(found) if not is_bulk(project, path))


@stored_query
def _named_on(project: Project, path: str) -> tuple[str, ...]:
    """The scripts that one page runs, includes or shows, among those that aren't checked anyway."""
    page, source = page_at(project, path), project.source(path)
    if page is None or page.is_history or page.kind == "script" or source is None:
        return ()
    # Most pages are not parsed for this.
    if not any(_may_be_candidate(project, written) for written in _paths_in(source.text)):
        return ()
    named = {each for each, _ in files_shown_on(project, path)}
    try:
        for document in documents(project, path):
            named.update(_used_in(project, document))
    except (Unreadable, RecursionError):
        return ()  # `unreadable-file` reports it
    return tuple(sorted(each for each in named if each in _candidates(project).get(posixpath.basename(each), ())))


def _paths_in(text: str) -> set[str]:
    found = set()
    for suffix in _SUFFIX.finditer(text):
        stem = _PATH_BEFORE.search(text[max(0, suffix.start() - _LONGEST_PATH) : suffix.start()].rpartition(" ")[2])
        found.add((stem[0] if stem else "") + suffix[0])
    return found


def _may_be_candidate(project: Project, written: str) -> bool:
    """Whether a path, as a page writes it, has the same last parts as one of `_candidates`."""
    ending = "/" + "/".join([part for part in written.split("/") if part.strip(".")][-2:])
    return any(f"/{each}".endswith(ending) for each in _candidates(project).get(posixpath.basename(written), ()))


@stored_query
def _candidates(project: Project) -> dict[str, tuple[str, ...]]:
    """The paths of the scripts that are checked only if a page names them, by their file names."""
    config = project.config
    found: dict[str, list[str]] = {}
    for path in filter(script_language, project.files()):
        if page_at(project, path) or is_example_script(project, path) or is_no_example(project, path):
            continue
        if not matches(config.exclude, path) and verdict(config.example_scripts, path) is None:
            found.setdefault(posixpath.basename(path), []).append(path)
    return {name: tuple(paths) for name, paths in found.items()}


def _used_in(project: Project, document: Document) -> Iterator[str]:
    for include in document.includes:
        if include.form != "toctree" and isinstance(found := included_file(project, document, include), Found):
            yield found.value
    for step in steps(project, document):
        launch = step.launch
        if launch.is_elsewhere or launch.word.value in _HANDLING:
            continue
        for word in filter(_names_a_script, (launch.word, *launch.arguments)):
            found = locate(project, step.place, word.value.rpartition("=")[2])
            if isinstance(found, Found) and not why_not_asserted(project, document, word.text, "code"):
                yield found.value


def _names_a_script(word: Word) -> bool:
    return word.is_literal and script_language(word.value) is not None

"""Pages that are maps of the repository: the files that they name are meant to be there."""

from __future__ import annotations

import posixpath

from truedoc.commands.audience import is_about_repository, is_readme
from truedoc.context.role_signs.marks import is_for_agents
from truedoc.context.stand_ins import may_illustrate
from truedoc.discovery.file_names import paths_ending
from truedoc.document.model import Document
from truedoc.queries.project import Project, query
from truedoc.references.path_mentions import PathMention, path_mentions
from truedoc.rules.link._path_places import COMMON_NAME, SOURCE_SUFFIXES, places_of
from truedoc.text.spelling import words_of

_REAL_FILES_FOR_EACH_MISS = 4


def real_neighbour(project: Project, document: Document, mention: PathMention, path: str) -> str | None:
    """A file in the folder of a missing `path` that the page names too, if the page is a map of the repository.

    Such a page is an agent's instructions, or a folder's README that describes the scripts beside it.
    """
    folder, name = posixpath.split(path)
    stem, suffix = posixpath.splitext(name)
    written = mention.text.text.removeprefix("./")
    is_a_map = is_for_agents(document.path) if "/" in written else _describes_its_folder(project, document, name)
    if not is_a_map or mention.block or suffix not in SOURCE_SUFFIXES:
        return None
    if may_illustrate(stem) or not is_about_repository(project, document):
        return None
    beside = (each for each in _files_named(project, document) if posixpath.dirname(each) == folder)
    return next(beside, None)


def _describes_its_folder(project: Project, document: Document, script: str) -> bool:
    """Whether a folder's README names a script as it does those beside it: most are there, or are alike in name."""
    folder, suffix = posixpath.dirname(document.path), posixpath.splitext(script)[1]
    if not folder or not is_readme(document) or suffix not in (".py", ".sh") or COMMON_NAME.fullmatch(script):
        return False
    if any(script in block.text.text for block in document.code_blocks):
        return False  # The reader may write it, and if not, running it is for `missing-script` to judge.
    named = [each for each in _paths_named(project, document) if "/" not in each and each.endswith(suffix)]
    beside = [each for each in named if project.kind(f"{folder}/{each}")]
    nowhere = [each for each in named if not paths_ending(project, each)]
    is_alike = any(words_of(each)[0] == words_of(script)[0] for each in beside if words_of(each))
    return len(beside) >= _REAL_FILES_FOR_EACH_MISS * len(nowhere) or (is_alike and len(beside) >= len(nowhere))


@query
def _paths_named(project: Project, document: Document) -> tuple[str, ...]:
    return tuple(dict.fromkeys(each.text.text.removeprefix("./") for each in path_mentions(document)))


@query
def _files_named(project: Project, document: Document) -> tuple[str, ...]:
    written = (each for each in _paths_named(project, document) if "/" in each or is_readme(document))
    places = (place for each in written for place in places_of(project, document, each))
    return tuple(place for place in places if project.kind(place) == "file")

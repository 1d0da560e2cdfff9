"""The problems of `missing-script`, with the fix that each suggests."""

from __future__ import annotations

import posixpath
from functools import partial

from truedoc.evidence.lookup import Missing
from truedoc.findings import Fix, Problem
from truedoc.findings.grounds import Grounds
from truedoc.history.hindsight import meant_path
from truedoc.history.moves import departure
from truedoc.history.successors import is_the_same, spells
from truedoc.queries.project import Project
from truedoc.syntax.shell.model import Word
from truedoc.text import Fragment
from truedoc.text.suggest import Suggestion, did_you_mean


def absent(name: Fragment, message: str, meant: Suggestion | None, grounds: Grounds) -> Problem:
    location = name.location()
    fix = Fix.suggested(location, meant)
    return Problem(location, message, subject=name.text, help=did_you_mean(meant), fix=fix, grounds=grounds)


def absent_file(
    project: Project,
    word: Word,
    noun: str | None,
    missing: Missing,
    grounds: Grounds,
    *,
    is_placed: bool = True,
    test_id: Word | None = None,
) -> Problem:
    """The problem of a missing file or folder, with the one that was probably meant.

    Unless it `is_placed` in a known folder, the message gives the path as it is written. A file that lacks the class or
    test of `test_id` is not suggested.
    """
    path = missing.name if is_placed else word.value
    message = f"the repository has no {noun} `{path}`" if noun else f"the repository has no `{path}`"
    meant = _meant_file(project, missing, is_folder=noun == "folder" if noun else None)
    tests = test_id.value.partition("[")[0].split("::") if test_id else []
    if meant and not all(spells(project, meant.name, name) for name in tests):
        meant = None
    return absent(word.content, message, meant and meant.spelled(partial(_rewritten, word, missing)), grounds)


def _meant_file(project: Project, missing: Missing, *, is_folder: bool | None) -> Suggestion | None:
    """Where git shows that the file went, or else the lookup's candidate. `is_folder` is None if either will do."""
    candidate = next(iter(missing.candidates), None)
    gone = departure(project, missing.name) if candidate else None
    meant = meant_path(project, missing.name, candidate)
    if gone and gone.now and not (meant and meant.name == gone.now and meant.is_sure):
        meant = Suggestion(gone.now, is_the_same(project, gone))
    return meant if meant and is_folder in (None, project.kind(meant.name) == "folder") else None


def _rewritten(word: Word, missing: Missing, meant: str) -> str:
    """The word with the path that was likely meant, from the same starting point."""
    written = word.value.rstrip("/")
    shared = posixpath.commonpath([missing.name, meant])
    tail = missing.name[len(shared) :].lstrip("/")
    if not written.endswith(tail):
        return posixpath.relpath(meant, missing.name[: -len(posixpath.normpath(written))] or ".")
    return written.removesuffix(tail) + meant[len(shared) :].lstrip("/") + word.value[len(written) :]

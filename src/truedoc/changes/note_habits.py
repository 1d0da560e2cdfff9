"""Whether a project writes its release notes change by change, and where a change is then to leave its note."""

from __future__ import annotations

import posixpath

from truedoc.changes.note_homes import (
    RELEASE_HEADING,
    Notes,
    configured_folders,
    holds_fragments,
    note_homes,
    open_section,
)
from truedoc.history.releases import may_be_release_work
from truedoc.queries.project import Project, query
from truedoc.text.paths import is_within
from truedoc.text.regex import regex

_MAY_BE_A_TOPIC = regex(r"(?i)/(?:releases|history|changes)\.\w+$")
"""Such a page may be about how releases are made, or about a feature of that name."""
_VERSIONED = regex(r"\d+[._-](?:\d|x)")
_VERSIONED_PAGE = regex(r"/(?:[a-z]+[-_]?)?\d+\.\d[^/]*$")
_TITLED_VERSION = regex(r"(?m)^(?:#+ +|(?=.*\n[-=~]{3}))\[?(?:[\w-]+ )?v?(\d{1,4})\.(\d{1,4})")
_DOCS_FOLDER = regex(r"(?:^|/)(?:docs?|documentation|\.github)(?:/.*)?$")
_CODE_FILE = regex(r"\.(?:py|go|rs|c|cc|cpp|tsx?|js)$")
_HOLDS_THE_VERSION = regex(r"version|__about__|setup\.py")
_COMMITS_READ = "20"
_MOST_COMMITS_WITHOUT_A_NOTE = 50
_COMMITS_PER_CHANGE = 3
"""Notes are kept change by change if at least one in so many of their commits also changed the code."""
_MOST_FILES_OF_A_RELEASE = 2
"""How many files of code a release touches, to set the version."""


def notes_for(base: Project, changed: str) -> Notes | None:
    """Where a change to this file is expected to leave its note. None where the project writes none until a release."""
    homes = [each for each in note_homes(base) if is_within(changed, _scope(base, each))]
    homes.sort(key=lambda each: (-len(_scope(base, each)), not each.is_folder, each.path.count("/"), each.path))
    # A deeper file of the same name is a copy, or the notes of an older version.
    originals = {(_scope(base, each), posixpath.basename(each.path).lower()): each for each in reversed(homes)}
    homes = [each for each in homes if each.is_folder or each in originals.values()]
    current = (each for each in homes if not _is_abandoned(base, each, homes))
    return next((each for each in current if _is_kept_by_change(base, each)), None)


def _is_abandoned(base: Project, notes: Notes, homes: list[Notes]) -> bool:
    """Whether nobody has written to them for long, or other notes about the same folder are a minor release ahead."""
    if not holds_fragments(base, notes) and _commits_since_written(base, notes.path) > _MOST_COMMITS_WITHOUT_A_NOTE:
        return True
    own = _newest_release(base, notes)
    rivals = (_newest_release(base, each) for each in homes if _scope(base, each) == _scope(base, notes))
    return own is not None and any(other is not None and other > own for other in rivals)


def _commits_since_written(project: Project, path: str) -> int:
    """0 where there is no history to tell."""
    last = (project.git("log", "-n", "1", "--format=%H", "HEAD", "--", f":(literal){path}") or "").strip()
    return int(project.git("rev-list", "--count", "--first-parent", "HEAD", f"^{last}") or 0) if last else 0


def _newest_release(project: Project, notes: Notes) -> tuple[int, int] | None:
    """None where the notes name no release, or have a section for the coming one."""
    source = None if notes.is_folder else project.source(notes.path)
    if source is None or open_section(source.text):
        return None
    return max(((int(major), int(minor)) for major, minor in _TITLED_VERSION.findall(source.text)), default=None)


def _scope(project: Project, notes: Notes) -> str:
    """The folder whose changes the notes are about: in a monorepo, one distribution's."""
    return "" if notes.path in configured_folders(project) else _DOCS_FOLDER.sub("", posixpath.dirname(notes.path))


@query
def _is_kept_by_change(project: Project, notes: Notes) -> bool:
    """Whether the project writes these notes change by change, rather than all at once for a release."""
    if notes.is_folder:
        if holds_fragments(project, notes):
            return True
    elif (source := project.source(notes.path)) is None:
        return False
    elif open_section(source.text):
        return True
    elif _MAY_BE_A_TOPIC.search(notes.path) and not RELEASE_HEADING.search(source.text):
        return False
    if verdicts := _came_with_code(project, notes.path):
        return verdicts.count(True) * _COMMITS_PER_CHANGE >= len(verdicts)
    # With no history to go by, pages that are named after versions are taken for a release's work.
    return not notes.is_folder or not any(map(_VERSIONED.search, project.listing(notes.path)))


def _came_with_code(project: Project, path: str) -> list[bool]:
    """Whether each of the latest commits that wrote these notes was a change to the code, rather than a release."""
    walk = ("-n", _COMMITS_READ, "--first-parent", "--diff-merges=first-parent")
    shown = ("--full-diff", "--name-status", "--no-renames", "--format=%x00%P%n%s")
    log = project.git("log", *walk, *shown, "HEAD", "--", f":(literal){path}") or ""
    verdicts = []
    for commit in log.split("\0")[1:]:
        parents, subject, *edits = commit.split("\n")
        files = [each.partition("\t")[2] for each in edits]
        opens_a_version = any(each.startswith(f"A\t{path}/") and _VERSIONED_PAGE.search(each) for each in edits)
        code = [each for each in files if _CODE_FILE.search(each)]
        # The first commit, or the oldest of a shallow clone, adds every file.
        if parents:
            is_release = opens_a_version or (may_be_release_work(subject) and len(code) <= _MOST_FILES_OF_A_RELEASE)
            verdicts.append(not is_release and not all(map(_HOLDS_THE_VERSION.search, code)))
    return verdicts

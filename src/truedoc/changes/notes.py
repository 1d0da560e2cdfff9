"""Where a project keeps its release notes, whether it writes them change by change, and what a change adds to them."""

from __future__ import annotations

import posixpath
import re
from typing import NamedTuple

from truedoc.context.lexicon.audiences import ANNOUNCES_AN_ADDITION
from truedoc.context.lexicon.roles import MIGRATION_PATH
from truedoc.history.line_diff import added_lines
from truedoc.queries.project import Project, query
from truedoc.syntax.settings_files import toml_file
from truedoc.syntax.values import mapping
from truedoc.text.deprecation import has_the_word, release_note_retires
from truedoc.text.paths import is_within
from truedoc.text.regex import regex
from truedoc.text.spelling import is_compound, style_of, words_of

_WORDS = r"change[-_]?log|changes|history|news|release[-_]?notes?|releases|what'?s[-_]?new|relnotes"
_CHANGELOG = regex(rf"(?i)(?:^|/)(?:{_WORDS})(?:\.(?:md|mdx|rst|txt))?$")
_FOLDER = regex(rf"(?i)(?:^|/)(?:(?:{_WORDS})(?:\.d|s)?|newsfragments|upcoming_changes|unreleased|\.changeset)(?=/)")
_ALWAYS_FRAGMENTS = regex(r"(?i)(?:\.d|newsfragments|upcoming_changes|unreleased|\.changeset)$")
_MAY_BE_A_TOPIC = regex(r"(?i)/(?:releases|history|changes)\.\w+$")
"""Such a page may be about how releases are made, or about a feature of that name."""
_NOT_A_NOTE = regex(r"\.(?:pyi?|jsx?|tsx?|go|html|css|png|jpe?g|svg|gif|sh|po)$")
_VERSIONED = regex(r"\d+[._-](?:\d|x)")
_VERSIONED_PAGE = regex(r"/(?:[a-z]+[-_]?)?\d+\.\d[^/]*$")
_OPEN_SECTION = regex(r"(?im)^\W*(?:v\S*\s+|[\d.]+\W+)*\W*(?:unreleased|upcoming|in development|next release)\b")
_RELEASE_HEADING = regex(r"(?im)^[#\[ ]*(?:(?:version|release) |v)?\d+\.\d")
_TITLED_VERSION = regex(r"(?m)^(?:#+ +|(?=.*\n[-=~]{3}))\[?(?:[\w-]+ )?v?(\d{1,4})\.(\d{1,4})")
_WORD = regex(r"-*\w[\w-]*")
_RELEASE = regex(r"(?i)\b(?:releas\w+|bump\w*|version|change ?log)\b|^\W*v?\d+\.\d+")
_DOCS_FOLDER = regex(r"(?:^|/)(?:docs?|documentation|\.github)(?:/.*)?$")
_COMMITS_READ = "20"
_OPENING = 3000
_MOST_COMMITS_WITHOUT_A_NOTE = 50
_COMMITS_PER_CHANGE = 3
"""Notes are kept change by change if at least one in so many of their commits also changed the code."""
_MOST_FILES_OF_A_RELEASE = 2
"""How many files of code a release touches, to set the version."""


class Notes(NamedTuple):
    path: str
    is_folder: bool


def notes_for(base: Project, changed: str) -> Notes | None:
    """Where a change to this file is expected to leave its note. None where the project writes none until a release."""
    homes = [each for each in _homes(base) if is_within(changed, _scope(base, each))]
    homes.sort(key=lambda each: (-len(_scope(base, each)), not each.is_folder, each.path.count("/"), each.path))
    # A deeper file of the same name is a copy, or the notes of an older version.
    originals = {(_scope(base, each), posixpath.basename(each.path).lower()): each for each in reversed(homes)}
    homes = [each for each in homes if each.is_folder or each in originals.values()]
    current = (each for each in homes if not _is_abandoned(base, each, homes))
    return next((each for each in current if _is_kept_by_change(base, each)), None)


def _is_abandoned(base: Project, notes: Notes, homes: list[Notes]) -> bool:
    """Whether nobody has written to them for long, or other notes about the same folder are a minor release ahead."""
    if not _holds_fragments(base, notes) and _commits_since_written(base, notes.path) > _MOST_COMMITS_WITHOUT_A_NOTE:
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
    if source is None or _OPEN_SECTION.search(source.text, 0, _OPENING):
        return None
    return max(((int(major), int(minor)) for major, minor in _TITLED_VERSION.findall(source.text)), default=None)


@query
def added_notes(project: Project) -> str:
    """All the text that the change adds to changelogs, fragments and migration guides."""
    homes = [each.path for each in _homes(project)]

    def is_a_note(path: str) -> bool:
        is_a_guide = MIGRATION_PATH.search(path) and not _NOT_A_NOTE.search(path)
        return bool(is_a_guide) or any(path == home or is_within(path, home) for home in homes)

    paths = filter(is_a_note, project.changed_files())
    return "\n".join(line for path in paths for line in added_lines(project, path)).replace("\\_", "_")


def was_noted(base: Project, name: str) -> bool:
    """Whether the old notes say of a name, written as code, that it is deprecated."""
    return any(release_note_retires(text, name) for text in _deprecating_notes(base))


@query
def _deprecating_notes(project: Project) -> tuple[str, ...]:
    homes = [each.path for each in _homes(project)]
    paths = (path for path in project.files() if path.startswith(tuple(homes)) and not _NOT_A_NOTE.search(path))
    return tuple(source.text for source in filter(None, map(project.source, paths)) if has_the_word(source.text))


def is_unreleased(base: Project, name: str) -> bool:
    """Whether the old notes announce a name as new in the coming release, so that no user can rely on it yet."""
    return any(name in _WORD.findall(each.partition("(")[0])[-1:] for each in _coming_additions(base))


@query
def _coming_additions(project: Project) -> tuple[str, ...]:
    """The code that the open section of a changelog, or a fragment, says is added."""
    texts = []
    for home in _homes(project):
        if _holds_fragments(project, home):
            fragments = (project.source(f"{home.path}/{name}") for name in project.listing(home.path))
            texts += [each.text for each in fragments if each]
            continue
        source = None if home.is_folder else project.source(home.path)
        if source and (opening := _OPEN_SECTION.search(source.text, 0, _OPENING)):
            rest = source.text[opening.end() :].partition("\n")[2]
            texts.append(_RELEASE_HEADING.split(rest, maxsplit=1)[0])
    return tuple(match[1] for text in texts for match in ANNOUNCES_AN_ADDITION.finditer(text))


def names(text: str, word: str) -> bool:
    """Whether the text has the word. A plain word may open a sentence, so its letter case doesn't count.

    A class may be named in words: "the gift card" names `GiftCard`.
    """
    if style_of(word) == "class" and is_compound(word) and re.search(rf"(?i)\b{' '.join(words_of(word))}\b", text):
        return True
    flags = re.IGNORECASE if word.isalpha() and word.islower() else 0
    edge = r"[\w-]" if word.startswith("-") else r"\w"
    return bool(re.search(rf"(?<!{edge}){re.escape(word)}(?!{edge})", text, flags))


@query
def _homes(project: Project) -> tuple[Notes, ...]:
    found = {Notes(folder, True) for folder in _configured_folders(project)}
    for path in project.files():
        if _NOT_A_NOTE.search(path):
            continue
        if folder := _FOLDER.search(path):
            found.add(Notes(path[: folder.end()], True))
        elif _CHANGELOG.search(path):
            found.add(Notes(path, False))
    return tuple(sorted(found))


@query
def _configured_folders(project: Project) -> tuple[str, ...]:
    """The fragment folders in the settings of towncrier and scriv. Git lacks one that a release has just emptied."""
    folders = []
    for path in ("towncrier.toml", "pyproject.toml"):
        tools = mapping(toml_file(project, path) if project.kind(path) else None, "tool")
        if "towncrier" in tools:
            given = mapping(tools, "towncrier")
            package = (str(given.get("package_dir", "")), str(given.get("package", "")).replace(".", "/"))
            folders.append(str(given.get("directory") or posixpath.join(*package, "newsfragments")))
        if "scriv" in tools:
            folders.append(str(mapping(tools, "scriv").get("fragment_directory", "changelog.d")))
    return tuple(posixpath.normpath(folder) for folder in folders)


def _holds_fragments(project: Project, notes: Notes) -> bool:
    """Whether it is a folder in which each change leaves a file until the release."""
    return notes.is_folder and (
        notes.path in _configured_folders(project) or bool(_ALWAYS_FRAGMENTS.search(notes.path))
    )


def _scope(project: Project, notes: Notes) -> str:
    """The folder whose changes the notes are about: in a monorepo, one distribution's."""
    return "" if notes.path in _configured_folders(project) else _DOCS_FOLDER.sub("", posixpath.dirname(notes.path))


@query
def _is_kept_by_change(project: Project, notes: Notes) -> bool:
    """Whether the project writes these notes change by change, rather than all at once for a release."""
    if notes.is_folder:
        if _holds_fragments(project, notes):
            return True
    elif (source := project.source(notes.path)) is None:
        return False
    elif _OPEN_SECTION.search(source.text, 0, _OPENING):
        return True
    elif _MAY_BE_A_TOPIC.search(notes.path) and not _RELEASE_HEADING.search(source.text):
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
        code = [each for each in files if re.search(r"\.(?:py|go|rs|c|cc|cpp|tsx?|js)$", each)]
        # The first commit, or the oldest of a shallow clone, adds every file.
        if parents:
            is_release = opens_a_version or (_RELEASE.search(subject) and len(code) <= _MOST_FILES_OF_A_RELEASE)
            verdicts.append(not is_release and any(not re.search(r"version|__about__|setup\.py", e) for e in code))
    return verdicts

"""What shows that a release tool makes a changelog from commit messages, so that nobody proofreads it."""

from __future__ import annotations

import posixpath

from truedoc.context.model import Sign
from truedoc.context.role_signs.marks import is_marked_past
from truedoc.document.model import Document
from truedoc.queries.project import Project, query, stored_query, text_of
from truedoc.text.regex import regex

_SETTINGS = regex(
    r"\.releaserc(?:\.\w+)?|release\.config\.\w+|\.?release-please-config\.json|\.versionrc(?:\.\w+)?"
    r"|\.?cz\.(?:toml|json|ya?ml)|\.?cliff\.toml|\.release-it\.\w+|pyproject\.toml|setup\.cfg|package\.json"
)
_NAMES_CHANGELOG = regex(r"\b(?:changelog(?:File|_file|-path)|infile)[\"']? ?[:=] ?[\"']?([\w./-]+)")
_WRITES_THE_DEFAULT = regex(
    r"(?m)@semantic-release/changelog|^update_changelog_on_bump ?= ?true|^\[tool\.semantic_release\.changelog"
    r'|"release-type":'
)
_DEFAULT = "CHANGELOG.md"
_ENTRY = regex(r"(?m)^[-*] .*(?:\n  +[^-*\s].*)*")
_COMMIT = regex(r"/commit/[\da-f]{7,40}\)|[(\[`](?=[a-f]*\d)[\da-f]{7,40}[)\]`]")
_FEWEST_ENTRIES = 10
_SHARE_WITH_A_COMMIT = 0.8


@query
def commit_log_sign(project: Project, document: Document) -> Sign | None:
    """An entry that only credits an author or a pull request is no sign: people paste those, and then mend them."""
    if not is_marked_past(project, document.path):
        return None
    if settings := _changelogs(project).get(document.path):
        return Sign("generated", f"`{settings}` has a release tool write it from commit messages")
    entries = _ENTRY.findall(document.text.text)
    with_a_commit = sum(1 for entry in entries if _COMMIT.search(entry))
    if with_a_commit >= max(_FEWEST_ENTRIES, _SHARE_WITH_A_COMMIT * len(entries)):
        return Sign("generated", "nearly all its entries name a commit, so a tool makes them from commit messages")
    return None


@stored_query
def _changelogs(project: Project) -> dict[str, str]:
    """Each changelog that a release tool writes, with the path of that tool's settings."""
    changelogs = {}
    for settings in filter(_SETTINGS.fullmatch, project.listing("")):
        text = text_of(project, settings)
        named = _NAMES_CHANGELOG.findall(text)
        if not named and _WRITES_THE_DEFAULT.search(text):
            named = [_DEFAULT]
        changelogs.update(dict.fromkeys(map(posixpath.normpath, named), settings))
    return changelogs

"""Reads commits from git: what they removed and renamed, their patches, and files as they were."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import NamedTuple

from truedoc.queries.project import Project, query, stored_query
from truedoc.text.regex import regex
from truedoc.text.source import Unreadable, decode

PLAIN_OUTPUT = ("--relative", "--no-color", "--no-notes")
"""The project may be a folder of its repository, and the user's git settings must not change the output."""
COMMIT_MARKS = "--format=/%H"
"""Opens each commit of a log with `/`, as no path and no line of a patch does."""
REMOVED_LINE = regex(r"\n-(?!-- )([^\n]*)")
"""In a patch. The header that names the old file is none."""

_PLAIN = ("-z", *PLAIN_OUTPUT)
_RENAME_LIMIT = "-l400"


class Deletions(NamedTuple):
    paths: dict[str, tuple[str, ...]]
    """By commit, newest first: the paths that it was the last to remove or move away."""
    gap: str | None = None
    """Why there may have been others."""


class Commit(NamedTuple):
    short_id: str
    date: str
    renames: dict[str, str]


@stored_query
def deletions(project: Project) -> Deletions:
    """Every path that a commit removed or moved away.

    This is the one reading of the whole history. It compares trees only, so a clone may lack its blobs.
    """
    listed = project.git("log", *_PLAIN, "--no-renames", "--diff-filter=D", "--name-only", COMMIT_MARKS, "HEAD", "--")
    if listed is None:
        return Deletions({}, "there is no git history to tell whether it existed")
    paths: dict[str, list[str]] = {}
    seen = {""}
    commit = ""
    for field in listed.split("\0"):
        entry = field.removeprefix("\n")
        if entry.startswith("/"):
            commit = entry[1:]
        elif entry not in seen:
            seen.add(entry)
            paths.setdefault(commit, []).append(entry)
    is_shallow = (project.git("rev-parse", "--is-shallow-repository") or "").strip() == "true"
    gap = "the clone is too shallow to tell whether it existed" if is_shallow else None
    return Deletions({commit: tuple(removed) for commit, removed in paths.items()}, gap)


@stored_query
def commit_details(project: Project, commit: str) -> Commit:
    """A commit's short id, date and renames. Where blobs are lacking, only unchanged files count as renamed."""
    options = (*_PLAIN, "-r", "--always", "--diff-filter=R", "--name-status", "--format=%cs", _RENAME_LIMIT, commit)
    listed = project.git("diff-tree", "-M", *options) or project.git("diff-tree", "-M100%", *options) or ""
    date, *fields = listed.split("\0")
    return Commit(commit[:8], date.strip(), dict(zip(fields[1::3], fields[2::3], strict=False)))


def when(project: Project, commit: str) -> str:
    """A phrase such as "in commit 1a2b3c4d (2024-05-01)". An empty commit stands for the uncommitted edits."""
    if not commit:
        return "since the last commit"
    details = commit_details(project, commit)
    return f"in commit {details.short_id} ({details.date})".removesuffix(" ()")


def revision_before(commit: str) -> str:
    """The revision that a commit changed. An empty commit stands for the uncommitted edits, which change `HEAD`."""
    return f"{commit}^" if commit else "HEAD"


def patches_by_commit(log: str | None) -> Iterator[tuple[str, str]]:
    """Each commit of a log that was asked for with `COMMIT_MARKS`, and its patches, which start with a line break."""
    for entry in f"\n{log or ''}".split("\n/")[1:]:
        commit = entry.partition("\n")[0]
        yield commit, entry[len(commit) :]


@query
def committed_files(project: Project) -> tuple[str, ...]:
    """The files at `HEAD`, sorted."""
    return tuple(sorted((project.git("ls-tree", "-r", "-z", "--name-only", "HEAD") or "").split("\0")[:-1]))


@query
def text_at(project: Project, revision: str, path: str) -> str | None:
    """A file as it was, or None where it wasn't there or git lacks it."""
    text = project.git("cat-file", "blob", f"{revision}:./{path}")
    try:
        return text and decode(path, os.fsencode(text)).text
    except Unreadable:
        return text

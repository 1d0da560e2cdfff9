"""Reads removals and renames from git."""

from __future__ import annotations

import os
from typing import NamedTuple

from truedoc.queries.project import Project, query, stored_query
from truedoc.text.source import Unreadable, decode

# The project may be a folder of its repository, and the user's git settings must not change the output.
_PLAIN = ("-z", "--relative", "--no-color", "--no-notes")
_RENAME_LIMIT = "-l400"


@stored_query
def deletions(project: Project) -> Deletions:
    """Every path that a commit removed or moved away.

    This is the one reading of the whole history. It compares trees only, so a clone may lack its blobs.
    """
    # Each commit opens with `/`, as no path does.
    listed = project.git("log", *_PLAIN, "--no-renames", "--diff-filter=D", "--name-only", "--format=/%H", "HEAD", "--")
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


class Deletions(NamedTuple):
    paths: dict[str, tuple[str, ...]]
    """By commit, newest first: the paths that it was the last to remove or move away."""
    gap: str | None = None
    """Why there may have been others."""


class Commit(NamedTuple):
    short_id: str
    date: str
    renames: dict[str, str]

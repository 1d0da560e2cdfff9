"""What git remembers of files that are gone. These facts rest on the commit at `HEAD` alone."""

from __future__ import annotations

from typing import NamedTuple

from truedoc.model.project import Project, declared_fact, declared_query


class Deletions(NamedTuple):
    paths: dict[str, tuple[str, ...]]
    """By commit, newest first: the paths that it was the last to remove or move away."""
    gap: str | None = None
    """Why there may have been others."""


class Commit(NamedTuple):
    short_id: str
    date: str
    renames: dict[str, str]


@declared_fact
def deletions(project: Project) -> Deletions:
    """The one reading of the whole history. It compares trees only, so a clone may lack its blobs."""
    raise NotImplementedError


@declared_fact
def commit_details(project: Project, commit: str) -> Commit:
    """Where blobs are lacking, only files that moved unchanged count as renamed."""
    raise NotImplementedError


@declared_query
def committed_files(project: Project) -> tuple[str, ...]:
    """The files at `HEAD`, sorted."""
    raise NotImplementedError


@declared_query
def text_at(project: Project, revision: str, path: str) -> str | None:
    """A file as it was, or None where it wasn't there or git lacks it."""
    raise NotImplementedError

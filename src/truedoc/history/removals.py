"""What became of a name that the Python code defined until lately: the commit that took it away, and its new name."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from truedoc.history.commits import committed_files, revision_before, text_at, when
from truedoc.history.losses import recent_losses, uncommitted_modules
from truedoc.history.offered import Defined, defined_at
from truedoc.packaging.packages import is_in_a_package
from truedoc.queries.project import Project, query, stored_query
from truedoc.vocabulary.lookups import occurs
from truedoc.vocabulary.shards import source_shards

# Each of these costs a git process.
_MOST_UNCOMMITTED = 100
_MOST_TRIED = 40


class Removal(NamedTuple):
    defined: Defined
    path: str
    last_revision: str
    """The last revision that had the name."""
    when: str
    """A phrase such as "in commit 1a2b3c4d (2024-05-01)"."""
    successor: str | None
    """The new name that took its place among its siblings."""


@stored_query
def removal(project: Project, name: str) -> Removal | None:
    """When a name that no source has any more was removed.

    None where it was no definition of ours, or may work without one.
    """
    return _removal_among(project, name, edited_losers(project, name)) or _committed_removal(project, name)


def edited_losers(project: Project, name: str) -> list[tuple[str, str]]:
    """The modules that may have lost a word since the last commit, in the form of `committed_losers`."""
    return [("", path) for path, text in _before_edits(project).items() if name in text]


def committed_losers(project: Project, name: str) -> list[tuple[str, str]]:
    """The commit and path of each module that lost a word lately, newest first."""
    return _committed_losses(project).get(name, [])


# Stored by itself, so that an edit doesn't repeat the search of history.
@stored_query
def _committed_removal(project: Project, name: str) -> Removal | None:
    return _removal_among(project, name, committed_losers(project, name))


def _removal_among(project: Project, name: str, losers: Iterable[tuple[str, str]]) -> Removal | None:
    """The first removal of the name's definition in `losers`.

    These are the commit and path of each file that lost the word, newest first. An uncommitted edit has "" for a
    commit.
    """
    for commit, path in islice(losers, _MOST_TRIED):
        revision = revision_before(commit)
        before = defined_at(project, revision, path)
        for defined in (each for each in before if each.name == name):
            after = defined_at(project, commit, path)
            successor = _successor(defined, before, after)
            if successor or not _may_live_on(defined, after):
                is_current = successor and occurs(project, successor.lstrip("-"))
                return Removal(defined, path, revision, when(project, commit), successor if is_current else None)
    return None


@query
def _before_edits(project: Project) -> dict[str, str]:
    """The text at `HEAD` of each of the packages' modules that has been edited or deleted since."""
    shards = [shard.name for shard in source_shards(project) if shard.is_core]
    edited = [path for shard in shards for path in uncommitted_modules(project, shard)]
    ours = [path for path in (*edited, *_deleted_modules(project)) if is_in_a_package(project, path)]
    return {path: text_at(project, "HEAD", path) or "" for path in ours[:_MOST_UNCOMMITTED]}


@stored_query
def _deleted_modules(project: Project) -> list[str]:
    return sorted({path for path in committed_files(project) if path.endswith(".py")}.difference(project.files()))


@query
def _committed_losses(project: Project) -> dict[str, list[tuple[str, str]]]:
    """For each word, the commit and path of each of the packages' modules that lost it lately."""
    places: dict[str, list[tuple[str, str]]] = {}
    for place, words in recent_losses(project).items():
        commit, _, path = place.partition(":")
        for word in words.split() if is_in_a_package(project, path) else ():
            places.setdefault(word, []).append((commit, path))
    return places


def _successor(lost: Defined, before: tuple[Defined, ...], after: tuple[Defined, ...]) -> str | None:
    """The new name that stands in the lost one's place, where nothing else among its siblings has changed."""
    old, new = _siblings(lost, before), _siblings(lost, after)
    if len(old) != len(new):
        return None
    changes = [(was, now) for was, now in zip(old, new, strict=True) if was != now]
    if len(changes) != 1:
        return None
    was, now = changes[0]
    return now if was == lost.name and now not in old else None


def _siblings(lost: Defined, defined: tuple[Defined, ...]) -> list[str]:
    return [each.name for each in defined if (each.kind, each.owner) == (lost.kind, lost.owner)]


def _may_live_on(lost: Defined, after: tuple[Defined, ...]) -> bool:
    """Whether the name may still work though its definition is gone.

    A parameter that went with its function, or gave way to `**kwargs`, may have been another package's all along.
    """
    if lost.kind != "parameter":
        return lost.is_open
    siblings = [each for each in after if each.kind == "parameter" and each.owner == lost.owner]
    return not siblings or siblings[0].is_open

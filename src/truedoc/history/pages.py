"""What a page used to say, also under its former names."""

from __future__ import annotations

import posixpath
import string
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from truedoc.generators.base.slugs import skeleton
from truedoc.history.commits import (
    COMMIT_MARKS,
    PLAIN_OUTPUT,
    REMOVED_LINE,
    patches_by_commit,
    revision_before,
    text_at,
)
from truedoc.queries.project import Project, query, stored_query
from truedoc.text.regex import regex

_MOST_EDITS = 200
"""How many of a page's commits are read. Each costs a diff."""
_EDITS = (f"-n{_MOST_EDITS}", "--follow", *PLAIN_OUTPUT)
_PATCHES = ("-p", "-U0", "--diff-algorithm=myers", COMMIT_MARKS)
_MARKED_HEADING = regex(r" {0,3}#{1,6} +(.{1,300})")
_BARE_LINE = regex(r"[\w`].{0,200}")
_STATED_ID = regex(r"""\{:? ?#([\w.-]+)|\b(?:id|name)=["']([^"'\s]+)|^\.\. _([^:]+):$|^\(([^()]+)\)=""")
_NOT_SHOWN = regex(r"\]\([^()]*\)|<[^<>]*>|\{[^{}]*\}")


class LostAnchor(NamedTuple):
    when: str
    """A phrase such as "in commit 1a2b3c4d"."""
    last_revision: str
    """The last revision that had it."""


def page_text_at(project: Project, revision: str, path: str) -> str | None:
    """A page as it was, wherever it lay then. None where it wasn't there yet, or git lacks it."""
    if (text := text_at(project, revision, path)) is not None:
        return text
    return next(filter(None, (text_at(project, revision, name) for name in _former_names(project, path))), None)


@stored_query
def _former_names(project: Project, path: str) -> tuple[str, ...]:
    listed = project.git("log", *_EDITS, "-z", "--name-only", "--format=", "HEAD", "--", path) or ""
    return tuple(name for name in dict.fromkeys(listed.split("\0")) if name not in {"", path})


@stored_query
def lost_anchor(project: Project, path: str, fragment: str) -> LostAnchor | None:
    """When a page last lost a heading or an id that some generator would turn into this fragment.

    A page that was cut out of another counts as having had what that one lost then.
    """
    gist = _gist(fragment)
    if not gist:
        return None
    return _lost_anchors(project, path).get(gist) or _lost_in_a_split(project, path).get(gist)


@query
def _lost_anchors(project: Project, path: str) -> dict[str, LostAnchor]:
    log = project.git("log", *_EDITS, *_PATCHES, "HEAD", "--", path)
    if log is None:
        return {}
    source = project.source(path)
    committed = set((text_at(project, "HEAD", path) or "").splitlines())
    uncommitted = committed.difference(source.text.splitlines()) if source else set()
    lost = dict.fromkeys(_anchors_on(uncommitted, path), LostAnchor("since the last commit", "HEAD"))
    return _lost_in(log, path) | lost


@query
def _lost_in_a_split(project: Project, path: str) -> dict[str, LostAnchor]:
    """What the pages around this one lost in the commit that added it."""
    added = project.git("log", "-n1", "--no-renames", "--diff-filter=A", "--format=%H", "HEAD", "--", path)
    if not added:
        return {}
    around = posixpath.dirname(posixpath.dirname(path))
    pages = posixpath.join(around, f"*{posixpath.splitext(path)[1]}")
    patch = project.git("diff-tree", "-r", "--no-renames", *PLAIN_OUTPUT, *_PATCHES, added.strip(), "--", pages)
    return _lost_in(patch or "", path)


def _lost_in(log: str, path: str) -> dict[str, LostAnchor]:
    """The anchors on the removed lines of some patches, each with the first commit that is listed for it."""
    lost: dict[str, LostAnchor] = {}
    for commit, patches in patches_by_commit(log):
        for gist in _anchors_on(REMOVED_LINE.findall(patches), path):
            lost.setdefault(gist, LostAnchor(f"in commit {commit[:8]}", revision_before(commit)))
    return lost


def _anchors_on(lines: Iterable[str], path: str) -> Iterator[str]:
    """The gist of each heading and id. A patch need not show a reST title's underline, so any bare line may be one."""
    is_markdown = path.endswith((".md", ".mdx", ".qmd"))
    for line in lines:
        yield from (_gist("".join(groups)) for groups in _STATED_ID.findall(line))
        if heading := _MARKED_HEADING.match(line):
            yield _gist(_NOT_SHOWN.sub("", heading[1]))
        elif not is_markdown and _BARE_LINE.fullmatch(line):
            yield _gist(line)


def _gist(title_or_slug: str) -> str:
    """What a heading shares with all its slugs, some of which drop its number."""
    return skeleton(title_or_slug).lstrip(string.digits)

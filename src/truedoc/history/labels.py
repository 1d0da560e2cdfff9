"""The lines that a site's pages have lost, and that may have defined a label."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator
from itertools import islice
from typing import Literal, NamedTuple

from truedoc.document.defined import normal_name
from truedoc.history.commits import (
    COMMIT_MARKS,
    PLAIN_OUTPUT,
    REMOVED_LINE,
    committed_files,
    patches_by_commit,
    revision_before,
    text_at,
)
from truedoc.history.losses import is_edited
from truedoc.queries.project import Project, stored_query
from truedoc.text.paths import is_within
from truedoc.text.regex import regex

_MOST_COMMITS = 500
"""How many commits to the pages are read. Each costs a diff."""
_MOST_UNCOMMITTED = 100
_MOST_LOSSES = 3
"""How many losses of one name are kept. Each costs the reading of an old page."""
_PATCHES = ("-p", "-U0", "--diff-filter=MD", "--no-renames", "--src-prefix=a/", COMMIT_MARKS, *PLAIN_OUTPUT)
_SUFFIXES = (".rst", ".md", ".txt")
_OLD_PATH = regex(r"\n--- a/([^\n\t]+)")
_LABEL = regex(r"\.\. _`?([^`]{1,200}?)`?:|\(([^()]{1,200})\)=|:name: +(.{1,200})|\{#([\w.:-]{1,200})\}")
_TITLE = regex(r"(?:#{1,6} +)?([\w`].{0,80}[^.,:;])")

_Wanted = Literal["labels", "titles too"]


class Loss(NamedTuple):
    commit: str
    """Empty for an uncommitted edit."""
    path: str

    @property
    def last_revision(self) -> str:
        return revision_before(self.commit)


def label_losses(project: Project, root: str, label: str, *, with_titles: bool) -> list[Loss]:
    """Where a page in `root` last lost a line that looks like a label's definition, newest first.

    The label is spelled as by `normal_name`. Only the whole of the old page tells whether the line was a definition.
    """
    wanted: _Wanted = "titles too" if with_titles else "labels"
    uncommitted, committed = _before_edits(project, root, wanted), _in_commits(project, root, wanted)
    return [*uncommitted.get(label, ()), *committed.get(label, ())]


@stored_query
def _before_edits(project: Project, root: str, wanted: _Wanted) -> dict[str, list[Loss]]:
    """The labels at `HEAD` of the pages that were edited or deleted since."""
    pages = (path for path in committed_files(project) if path.endswith(_SUFFIXES) and is_within(path, root))
    losses: dict[str, list[Loss]] = {}
    for path in islice((path for path in pages if is_edited(project, path)), _MOST_UNCOMMITTED):
        lines = (text_at(project, "HEAD", path) or "").split("\n")
        _note(losses, Loss("", path), _names_on(lines, wanted))
    return losses


@stored_query
def _in_commits(project: Project, root: str, wanted: _Wanted) -> dict[str, list[Loss]]:
    pages = [posixpath.join(root, f"*{suffix}") for suffix in _SUFFIXES]
    log = project.git("log", f"-n{_MOST_COMMITS}", *_PATCHES, "HEAD", "--", *pages)
    losses: dict[str, list[Loss]] = {}
    for commit, patches in patches_by_commit(log):
        for patch in patches.split("\ndiff ")[1:]:
            if path := _OLD_PATH.search(patch):
                _note(losses, Loss(commit, path[1]), _names_on(REMOVED_LINE.findall(patch), wanted))
    return losses


def _note(losses: dict[str, list[Loss]], loss: Loss, names: Iterator[str]) -> None:
    for name in dict.fromkeys(names):
        if len(losses.setdefault(name, [])) < _MOST_LOSSES:
            losses[name].append(loss)


def _names_on(lines: list[str], wanted: _Wanted) -> Iterator[str]:
    """The labels on some lines. A patch need not show a reST underline, so any short line may be a title."""
    for line in lines:
        if label := _LABEL.fullmatch(line.strip()):
            yield normal_name("".join(label.groups("")))
        elif wanted == "titles too" and (title := _TITLE.fullmatch(line.rstrip())):
            yield normal_name(title[1])

"""The labels that a site's pages used to define."""

from __future__ import annotations

import posixpath
from itertools import islice

from truedoc.document.defined import normal_name
from truedoc.history.commits import committed_files, text_at
from truedoc.history.losses import is_edited
from truedoc.queries.project import Project, stored_query
from truedoc.text.paths import is_within
from truedoc.text.regex import regex

_MOST_COMMITS = 500
"""How many commits to the pages are read. Each costs a diff."""
_MOST_UNCOMMITTED = 100
# The project may be a folder of its repository, and the user's git settings must not change the output.
_PATCHES = ("-p", "-U0", "--relative", "--no-color", "--no-notes", "--no-renames", "--diff-filter=MD", "--format=/%H")
_SUFFIXES = (".rst", ".md", ".txt")
_REMOVED_LABEL = regex(r"\n-(?:[ \t]*\.\. _`?([^\n`]{1,200}?)`?:|\(([^()\n]{1,200})\)=)[ \t\r]*(?=\n|\Z)")


def label_remover(project: Project, root: str, label: str) -> str | None:
    """The last commit to take a label, as `normal_name` spells it, off a page in `root`. Empty for an uncommitted edit.

    Ask only about a label that no page defines now.
    """
    return "" if label in _before_edits(project, root) else _removed_labels(project, root).get(label)


@stored_query
def _before_edits(project: Project, root: str) -> frozenset[str]:
    """The labels at `HEAD` of the pages that were edited or deleted since."""
    pages = (path for path in committed_files(project) if path.endswith(_SUFFIXES) and is_within(path, root))
    edited = islice((path for path in pages if is_edited(project, path)), _MOST_UNCOMMITTED)
    texts = (text_at(project, "HEAD", path) or "" for path in edited)
    return frozenset(label for text in texts for label in _labels_on("\n-".join(["", *text.split("\n")])))


@stored_query
def _removed_labels(project: Project, root: str) -> dict[str, str]:
    pages = [posixpath.join(root, f"*{suffix}") for suffix in _SUFFIXES]
    log = project.git("log", f"-n{_MOST_COMMITS}", *_PATCHES, "HEAD", "--", *pages) or ""
    removed: dict[str, str] = {}
    # Each commit opens with `/`, as no line of a patch does.
    for entry in f"\n{log}".split("\n/")[1:]:
        for label in _labels_on(entry):
            removed.setdefault(label, entry.partition("\n")[0])
    return removed


def _labels_on(patch: str) -> list[str]:
    """The labels on a patch's removed lines."""
    return [normal_name(in_rst or in_myst) for in_rst, in_myst in _REMOVED_LABEL.findall(patch)]

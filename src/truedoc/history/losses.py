"""Finds the Python files that lost words lately."""

from __future__ import annotations

import hashlib
import re

from truedoc.history.commits import COMMIT_MARKS, PLAIN_OUTPUT, patches_by_commit
from truedoc.queries.project import Project, query, stored_query
from truedoc.text.words import ascii_words
from truedoc.vocabulary.shards import shard_files

_RECENT_COMMITS = 100
"""How many commits to Python code are read. Each costs a diff, so the whole history would take minutes."""
_PATCHES = ("-p", "-U0", "--no-prefix", "--diff-algorithm=myers", *PLAIN_OUTPUT)
_CODE = ("*.py", ":(exclude,glob)**/tests/**", ":(exclude,glob)**/examples/**")
_OLD_PATH = re.compile(r"\n--- ([^\t\n]+)")
_REMOVED_LINE = re.compile(r"\n-([^\n]*)")
_ADDED_LINE = re.compile(r"\n\+([^\n]*)")


@stored_query
def recent_losses(project: Project) -> dict[str, str]:
    """The words that each recent commit took from each Python file, keyed by `COMMIT:PATH`, newest first.

    A word is lost if it is on a removed line and on no added one. Each has a space on both sides.
    """
    recent = (f"-n{_RECENT_COMMITS}", "--first-parent", "--no-renames", "--diff-filter=MD", COMMIT_MARKS)
    losses = {}
    for commit, patches in patches_by_commit(project.git("log", *_PATCHES, *recent, "HEAD", "--", *_CODE)):
        for patch in patches.split("\ndiff --git ")[1:]:
            header, _, hunks = patch.partition("\n@@")
            lost = _words(_REMOVED_LINE.findall(hunks)) - _words(_ADDED_LINE.findall(hunks))
            if lost and (path := _OLD_PATH.search(header)):
                losses[f"{commit}:{path[1]}"] = f" {b' '.join(sorted(lost)).decode()} "
    return losses


def _words(lines: list[str]) -> set[bytes]:
    return set(ascii_words(" ".join(lines)))


@stored_query
def uncommitted_modules(project: Project, shard: str) -> tuple[str, ...]:
    """The Python files of a shard of the vocabulary that differ from `HEAD`."""
    modules = (path for path in shard_files(project, shard) if path.endswith(".py"))
    return tuple(path for path in modules if project.source(path) and is_edited(project, path))


def is_edited(project: Project, path: str) -> bool:
    """Whether a text file of `HEAD` is gone or different."""
    # Content is compared with the id of the blob, because `git diff` would run the repository's filter drivers.
    blob = _committed_blobs(project).get(path)
    source = project.source(path) if blob else None
    return blob is not None and (source is None or not _is_blob(source.text, blob))


@query
def _committed_blobs(project: Project) -> dict[str, str]:
    entries = (entry.partition("\t") for entry in (project.git("ls-tree", "-r", "-z", "HEAD") or "").split("\0"))
    return {path: about.split()[2] for about, _, path in entries if about.startswith("100")}


def _is_blob(text: str, blob: str) -> bool:
    def has_id(content: str) -> bool:
        data = content.encode(errors="replace")
        algorithm = "sha1" if len(blob) == 40 else "sha256"
        return hashlib.new(algorithm, b"blob %d\0%b" % (len(data), data), usedforsecurity=False).hexdigest() == blob

    return has_id(text) or has_id(text.replace("\r\n", "\n"))

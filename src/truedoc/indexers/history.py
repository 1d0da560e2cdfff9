"""Reads removals and renames from git."""

from __future__ import annotations

from truedoc.model.history import Commit, Deletions
from truedoc.model.project import Project

# The project may be a folder of its repository, and the user's git settings must not change the output.
_PLAIN = ("-z", "--relative", "--no-color", "--no-notes")
_RENAME_LIMIT = "-l400"


def deletions(project: Project) -> Deletions:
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


def commit_details(project: Project, commit: str) -> Commit:
    options = (*_PLAIN, "-r", "--always", "--diff-filter=R", "--name-status", "--format=%cs", _RENAME_LIMIT, commit)
    listed = project.git("diff-tree", "-M", *options) or project.git("diff-tree", "-M100%", *options) or ""
    date, *fields = listed.split("\0")
    return Commit(commit[:8], date.strip(), dict(zip(fields[1::3], fields[2::3], strict=False)))


def committed_files(project: Project) -> tuple[str, ...]:
    return tuple(sorted((project.git("ls-tree", "-r", "-z", "--name-only", "HEAD") or "").split("\0")[:-1]))


def text_at(project: Project, revision: str, path: str) -> str | None:
    return project.git("cat-file", "blob", f"{revision}:./{path}")

"""Which branch names stand for the state of the project that is checked."""

from __future__ import annotations

from truedoc.queries.project import Project, stored_query

_CUSTOMARY = frozenset({"main", "master"})
# Beside one of these, `main` often holds only the last release.
_FOR_DEVELOPMENT = frozenset({"dev", "devel", "develop", "development", "next", "trunk"})


@stored_query
def default_branches(project: Project) -> frozenset[str]:
    """The names under which the repository's host shows this line of work.

    Only `origin/HEAD` states it. Without that, a name is taken on trust unless the other branches speak against it.
    """
    published = _published(project)
    stated = _branch_of(project, "origin/HEAD")
    here = _branch_of(project, "HEAD")
    names = {stated} if stated else _guessed(published, here)
    # GitHub forwards the old name of a renamed branch.
    if "main" in names and "master" not in published and _knows_every_branch(project):
        names.add("master")
    return frozenset({"HEAD", *names, *_CUSTOMARY.intersection([here])})


@stored_query
def is_evidently_default(project: Project, branch: str) -> bool:
    """Whether the remote calls it the default, or it is checked out."""
    return branch in (_branch_of(project, "origin/HEAD"), _branch_of(project, "HEAD"))


def may_be_default_elsewhere(project: Project, branch: str) -> bool:
    """Whether a full clone might count a branch among the `default_branches`, although this checkout doesn't."""
    if project.git("rev-parse", "--git-dir") is None:
        return True
    if not project.remotes():
        return False
    may_be_forwarded = branch == "master" and not _knows_every_branch(project)
    return may_be_forwarded or _branch_of(project, "origin/HEAD") is None


def _guessed(published: set[str], here: str | None) -> set[str]:
    if not _FOR_DEVELOPMENT.isdisjoint({*published, here}):
        return set()
    if not published:
        return set(_CUSTOMARY)
    candidates = published & _CUSTOMARY
    return candidates if len(candidates) == 1 else set()


def _branch_of(project: Project, reference: str) -> str | None:
    name = (project.git("rev-parse", "--abbrev-ref", reference) or "").strip().removeprefix("origin/")
    return None if name in ("", "HEAD") else name


def _published(project: Project) -> set[str]:
    listed = project.git("rev-parse", "--symbolic", "--remotes=origin") or ""
    return {name.removeprefix("origin/") for name in listed.split()} - {"HEAD"}


def _knows_every_branch(project: Project) -> bool:
    """Whether a branch that this clone lacks is one that its remote lacks. A shallow clone mostly has only one."""
    fetched = project.git("config", "--local", "--no-includes", "--get-all", "remote.origin.fetch") or ""
    return "refs/heads/*" in fetched and project.git("rev-parse", "--is-shallow-repository") == "false\n"

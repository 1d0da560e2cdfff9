"""What installing a folder of the repository requires from elsewhere, through any other folders that it requires."""

from __future__ import annotations

import posixpath
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from truedoc.packaging.declared.folder import declarations
from truedoc.packaging.declared.pyproject import pyproject_table
from truedoc.packaging.install_commands import Unfollowable
from truedoc.packaging.model import Distribution, Requirement, canonical_name
from truedoc.packaging.own import distribution_in, distributions
from truedoc.packaging.requirements import local_target, may_apply, parse_requirement
from truedoc.packaging.selection import Selection
from truedoc.queries.project import Project, query
from truedoc.syntax.values import mapping, repository_path, strings
from truedoc.text.paths import folders_above, glob_pattern, is_within, relative_to


def declared_in(project: Project, folder: str) -> Distribution:
    """What a folder that is to be installed declares. The root of a workspace need declare nothing."""
    if own := distribution_in(project, folder):
        return own
    if _workspace_table(project, folder):
        return Distribution(folder)
    raise Unfollowable(f"it installs `{posixpath.join('.', folder)}`, which declares no requirements")


def selected_requirements(project: Project, own: Distribution, selection: Selection) -> list[Requirement]:
    parts: list[str | None] = [None] if selection.has_main else []
    wanted = [each for part in (*parts, *sorted(selection.extras)) for each in _requirements_of(own, part)]
    for group in sorted(selection.groups):
        wanted += own.groups.get(group, ())
        wanted += _required_by_path(project, own, group)
    return wanted


def from_elsewhere(
    project: Project, wanted: Iterable[Requirement], folder: str, platform: Mapping[str, str]
) -> tuple[set[Requirement], bool]:
    """The requirements that come from outside the repository, and whether any of those wanted is its own.

    Each of the repository's own distributions is replaced by what it requires. An installer that takes such a
    distribution from an index gets a release of it, which requires much the same.
    """
    folders = _folders_by_name(project) | _stated_folders(project, folder)
    foreign: set[Requirement] = set()
    taken: set[tuple[str, str | None]] = set()
    pending = list(wanted)
    for requirement in pending:
        if requirement.marker and not may_apply(requirement, platform):
            continue
        if requirement.name not in folders:
            foreign.add(requirement)
            continue
        own = declared_in(project, folders[requirement.name])
        for part in (None, *requirement.extras):
            if (own.folder, part) not in taken:
                taken.add((own.folder, part))
                folders |= _stated_folders(project, own.folder)
                pending += _requirements_of(own, part)
    return foreign, bool(taken)


def workspace_root(project: Project, folder: str) -> str:
    """The root of the uv workspace that a folder is a member of; else the folder itself."""
    return next((each for each in folders_above(folder) if folder in workspace_members(project, each)), folder)


@query
def workspace_members(project: Project, root: str) -> tuple[str, ...]:
    """The folders of the uv workspace at `root`, that one first. Empty where there is no workspace."""
    table = _workspace_table(project, root)
    if not table:
        return ()
    files = (path for path in project.files() if path.endswith("/pyproject.toml") and is_within(path, root))
    folders = [folder for folder in map(posixpath.dirname, files) if folder != root]
    listed = [folder for folder in folders if _matches(table.get("members"), relative_to(folder, root))]
    return (root, *(folder for folder in listed if not _matches(table.get("exclude"), relative_to(folder, root))))


def _matches(patterns: Any, folder: str) -> bool:
    return any(glob_pattern(posixpath.normpath(pattern)).match(folder) for pattern in strings(patterns))


def _workspace_table(project: Project, folder: str) -> dict[str, Any]:
    return pyproject_table(project, folder, "tool", "uv", "workspace")


def _requirements_of(own: Distribution, extra: str | None) -> tuple[Requirement, ...]:
    """What an extra requires; with no extra, what the distribution itself does."""
    if extra is None:
        listed, is_computed = own.dependencies, "dependencies" in own.dynamic
    else:
        listed = own.extras.get(extra, ())
        is_computed = extra in own.open_extras or (extra not in own.extras and "extras" in own.dynamic)
    if is_computed:
        raise Unfollowable("it installs the project, whose requirements are computed")
    return listed


def _required_by_path(project: Project, own: Distribution, group: str) -> Iterator[Requirement]:
    """The members of a group that state no name, as PDM's `-e ./till` does."""
    for line in _group_lines(project, own.folder).get(group, ()):
        if parse_requirement(line) is None:
            target = local_target(own.folder, line)
            name = declared_in(project, target.folder).name if target else None
            if target is None or name is None:
                raise Unfollowable(f"`{line}` can't be followed")
            yield Requirement(canonical_name(name), target.extras)


def _group_lines(project: Project, folder: str) -> dict[str, list[str]]:
    declaration = declarations(project, folder).get("pyproject.toml")
    return declaration.groups if declaration else {}


@query
def _folders_by_name(project: Project) -> dict[str, str]:
    return {canonical_name(own.name): own.folder for own in reversed(distributions(project)) if own.name}


@query
def _stated_folders(project: Project, folder: str) -> dict[str, str]:
    """The folders of a distribution and of those that its `pyproject.toml` points to, by their names.

    Unlike `_folders_by_name`, this has vendored ones too.
    """
    paths = [folder, *workspace_members(project, workspace_root(project, folder)), *_paths_in(project, folder)]
    found = (distribution_in(project, path) for path in paths)
    return {canonical_name(own.name): own.folder for own in found if own and own.name}


def _paths_in(project: Project, folder: str) -> Iterator[str]:
    """The folders that a folder's `pyproject.toml` requires by their paths."""
    data = pyproject_table(project, folder)
    poetry, declared = mapping(data, "tool", "poetry"), mapping(data, "project")
    tables = [mapping(data, "tool", "uv", "sources"), mapping(poetry, "dependencies")]
    tables += [mapping(group, "dependencies") for group in mapping(poetry, "group").values()]
    for stated in (each for table in tables for each in table.values()):
        for source in stated if isinstance(stated, list) else [stated]:
            yield from filter(None, (repository_path(folder, path) for path in strings(mapping(source).get("path"))))
    lists = [declared.get("dependencies"), *mapping(declared, "optional-dependencies").values()]
    lines = [line for listed in (*lists, *_group_lines(project, folder).values()) for line in strings(listed)]
    yield from (target.folder for line in lines if (target := local_target(folder, line)))

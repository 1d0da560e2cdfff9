"""Which requirements, extras and dependency groups of a project uv, Poetry and PDM install for their options."""

from __future__ import annotations

import posixpath
import re
from typing import NamedTuple

from truedoc.packaging.declared.pyproject import pyproject_table
from truedoc.packaging.install_commands import Options
from truedoc.packaging.model import Distribution, canonical_name
from truedoc.queries.project import Project
from truedoc.syntax.settings_files import toml_file
from truedoc.syntax.values import mapping, strings


class Selection(NamedTuple):
    """A part of what a distribution declares. The names are canonical, and some may not be declared."""

    has_main: bool = True
    """It includes the distribution's own dependencies, and not only extras or groups."""
    extras: frozenset[str] = frozenset()
    groups: frozenset[str] = frozenset()


def selected_by_uv(project: Project, own: Distribution, options: Options) -> Selection:
    """What `uv sync` selects."""
    only = named(options, "--only-group") | _dev_if(options, "--only-dev")
    dropped = named(options, "--no-group") | _dev_if(options, "--no-dev")
    if only:
        return Selection(has_main=False, groups=only - dropped)
    default = pyproject_table(project, own.folder, "tool", "uv").get("default-groups", ["dev"])
    groups = named(options, "--group") | _dev_if(options, "--dev")
    has_defaults = "--no-default-groups" not in options
    if "--all-groups" in options or (has_defaults and default == "all"):
        groups = frozenset(own.groups)
    elif has_defaults:
        groups |= _canonical(strings(default))
    extras = frozenset(own.extras) if "--all-extras" in options else named(options, "--extra")
    return Selection(extras=extras - named(options, "--no-extra"), groups=groups - dropped)


def selected_by_poetry(project: Project, own: Distribution, options: Options) -> Selection:
    """What `poetry install` selects. It calls the project's requirements and extras the group `main`."""
    if "--only-root" in options:
        return Selection(has_main=False)
    groups = named(options, "--only")
    if not groups:
        stated = pyproject_table(project, own.folder, "tool", "poetry", "group")
        optional = _canonical([name for name in stated if mapping(stated, name).get("optional")])
        usual = frozenset(own.groups) if "--all-groups" in options else frozenset(own.groups) - optional
        dropped = named(options, "--without") | _dev_if(options, "--no-dev")
        groups = (usual | {"main"} | named(options, "--with")) - dropped
    if "main" not in groups:
        return Selection(has_main=False, groups=groups)
    extras = frozenset(own.extras) if "--all-extras" in options else named(options, "--extras", "-E")
    return Selection(extras=extras, groups=groups)


def as_install(tool: str, options: Options) -> Options:
    """The options of `install` that select what `export` does with these.

    Only Poetry's differ, since it exports no group unless it is asked to.
    """
    if tool != "poetry" or not options.keys().isdisjoint({"--only", "--all-groups"}):
        return options
    groups = ({"main"} | named(options, "--with") | _dev_if(options, "--dev")) - named(options, "--without")
    return options | {"--only": sorted(groups)}


def selected_by_pdm(project: Project, own: Distribution, options: Options) -> Selection:
    """What `pdm install` selects. It takes an extra for a group, and calls the requirements `default`."""
    wanted = named(options, "--group", "--with", "-G")
    dropped = named(options, "--without")
    is_production = not options.keys().isdisjoint({"--prod", "--production"})
    is_kind_stated = is_production or not options.keys().isdisjoint({"--dev", "-d"})
    if dropped and not wanted and not is_kind_stated:
        wanted = frozenset({":all"})
    if not wanted and not is_kind_stated and "--no-default" not in options:
        lock = toml_file(project, posixpath.join(own.folder, "pdm.lock"))
        if locked := _canonical(strings(mapping(lock, "metadata").get("groups"))):
            return Selection("default" in locked, locked & own.extras.keys(), locked)
    if not is_production and wanted.isdisjoint(own.groups):
        wanted |= frozenset(own.groups)
    if ":all" in wanted:
        wanted |= frozenset(own.extras)
    wanted -= dropped | {":all"}
    has_main = "--no-default" not in options and "default" not in dropped
    return Selection(has_main, wanted.difference(own.groups.keys() - own.extras.keys()), wanted)


def named(options: Options, *flags: str) -> frozenset[str]:
    """The canonical names that these options list, each in one word or in several."""
    values = (value for flag in flags for value in options.get(flag, ()))
    return _canonical([name for value in values for name in re.findall(r"[^,\s]+", value)])


def _canonical(names: list[str]) -> frozenset[str]:
    return frozenset(map(canonical_name, names))


def _dev_if(options: Options, flag: str) -> frozenset[str]:
    return frozenset({"dev"} if flag in options else ())

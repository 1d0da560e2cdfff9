"""Works out where a command line has Hydra look for configs, and which one it starts from."""

from __future__ import annotations

import posixpath
from collections.abc import Sequence
from typing import NamedTuple

from truedoc.commands.places import Place, locate
from truedoc.commands.steps import Step
from truedoc.discovery.file_names import paths_ending
from truedoc.evidence.lookup import Found, Unknown
from truedoc.queries.project import Project
from truedoc.settings.hydra.apps import App, config_folder, has_old_hydra, package_folder
from truedoc.settings.hydra.nodes import at
from truedoc.settings.hydra.overrides import Given, Line, Override, split_items, unquoted
from truedoc.settings.hydra.sources import SearchPath, load

_FEWEST_TELLING_PARTS = 2
"""A path with an unknown start is the repository's if so many of its last parts are."""
_MOST_PARTS = 20


class Primary(NamedTuple):
    search: SearchPath
    names: tuple[str | None, ...]
    """Several where a script picks one on each of its branches."""
    guess: str | None = None
    """Why the line may mean another folder, or be composed by other rules."""


def primary_of(project: Project, app: App, line: Line, step: Step) -> Primary | Unknown:
    """Where a line has Hydra look for configs, and which one it starts from."""
    if has_old_hydra(project):
        return Unknown("the project requires Hydra 1.0, which composes by other rules")
    if any(each.word.is_optional for each in line.options.values()):
        return Unknown("only some runs of the line say where its config is")
    given, place = line.options.get("name"), step.place
    names = _names_given(given, step) if given else (app.config_name,)
    if not names or (not given and "config_name" in app.computed):
        return Unknown("the name of its config is computed")
    folders, guess = [], None
    for role in ("path", "dir"):
        written = line.options.get(role)
        folder = _named_folder(project, app, place, written, role) if written else None
        if written and folder is None:
            folder = _likely_folder(project, written, given.text if given else None)
            if folder is None:
                return Unknown(f"its configs are in `{written.text}`, which is no folder of the repository")
            guess = f"`{written.text}` is taken for `{folder}`"
        elif role == "path" and not written and (app.config_path is not None or "config_path" in app.computed):
            folder = None if app.config_path is None else config_folder(project, app, app.config_path)
            if folder is None:
                return Unknown("the folder of its configs is computed, or isn't in the repository")
        folders += [] if folder is None else [folder]
    search = SearchPath(app.location.path, tuple(folders))
    for name in names:
        search = with_stated_paths(project, search, name, line.overrides, place)
    return Primary(search, names, guess or _why_older(project, app, search, names[0]))


def _why_older(project: Project, app: App, search: SearchPath, name: str | None) -> str | None:
    """Why the config may be written for Hydra 1.0, which put a group's keys at the root.

    `version_base` or `_self_` rules that out, since 1.0 had neither.
    """
    config = None if app.states_version or name is None else load(project, search, name)
    defaults = config.value.defaults if isinstance(config, Found) else None
    if defaults is None or any(each.value == "_self_" for each in defaults.children.values()):
        return None
    return "nothing shows that it is written for Hydra 1.1 or later"


def _names_given(given: Given, step: Step) -> tuple[str | None, ...]:
    """The name as it is written, or the names that the script assigns to the variable in its place."""
    if given.word.is_literal:
        return (given.text,)
    variable = f"{given.text.strip('${}')}="
    assigned = [word for each in step.script.commands for word in each.assignments if word.value.startswith(variable)]
    is_known = all(word.is_literal for word in assigned)
    return tuple(dict.fromkeys(word.value.removeprefix(variable) for word in assigned)) if is_known else ()


def _named_folder(project: Project, app: App, place: Place, given: Given, role: str) -> str | None:
    """`--config-path` starts at the program's file, and `--config-dir` where the reader stands."""
    if not given.word.is_literal:
        return None
    return config_folder(project, app, given.text) if role == "path" else _from_reader(project, place, given.text)


def _from_reader(project: Project, place: Place, path: str) -> str | None:
    found = locate(project, place, path)
    return found.value if isinstance(found, Found) and project.kind(found.value) == "folder" else None


def _likely_folder(project: Project, given: Given, name: str | None) -> str | None:
    """The folder that `$ROOT/examples/conf` ends in, or else the only one that has the config which the line names."""
    if given.word.is_literal and not given.text.startswith(("/", "~")):
        return None
    parts = given.text.rstrip("/").split("/")[-_MOST_PARTS:]
    for start in range(len(parts) - _FEWEST_TELLING_PARTS + 1):
        ending = "/".join(parts[start:])
        if parts[start] not in ("", ".", "..") and project.kind(ending) == "folder":
            return ending
    files = paths_ending(project, f"{name.removesuffix('.yaml')}.yaml") if name and "/" not in name else ()
    return posixpath.dirname(files[0]) if len(files) == 1 and given.word.has_expansion else None


def with_stated_paths(
    project: Project, search: SearchPath, name: str | None, overrides: Sequence[Override], place: Place
) -> SearchPath:
    """The search path with the folders that `hydra.searchpath` adds, on the line or else in the primary config."""
    primary = load(project, search, name) if name else None
    stated = at(primary.value.content, ("hydra", "searchpath")) if isinstance(primary, Found) else None
    paths = [str(each.value) for each in stated.children.values()] if stated else []
    if override := next((each for each in overrides if each.key == "hydra.searchpath"), None):
        paths = [unquoted(each) for each in split_items((override.value or "").strip("[]")) if each]
    for path in paths:
        if path.startswith("pkg://"):
            folder = package_folder(project, path.removeprefix("pkg://"))
        else:
            starts = (*place.folders, "", *search.folders, posixpath.dirname(search.app))
            folder = _from_reader(project, Place(starts), path.removeprefix("file://"))
        if folder is None:
            search = search._replace(open_to=f"the search path has `{path}`, which isn't in the repository")
        else:
            search = search._replace(folders=(*search.folders, folder))
    return search

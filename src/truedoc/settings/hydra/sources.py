"""Hydra's search path: the groups and configs that a program can name."""

from __future__ import annotations

import posixpath
from typing import NamedTuple

from truedoc.evidence.lookup import Found, Unknown
from truedoc.queries.project import Project, query
from truedoc.settings.hydra.nodes import Node, merged, node_of
from truedoc.settings.hydra.structured import store_of
from truedoc.syntax.settings_files import settings_file
from truedoc.text import Location
from truedoc.text.path_kinds import YAML_SUFFIXES
from truedoc.text.regex import regex

_LARGEST_CONFIG = 1_000_000
# Only blank lines and other directives may stand before it.
_PACKAGE_HEADER = regex(r"(?:\s*+#[ \t]*+@(?!package\b)[^\n]*+)*+\s*+#[ \t]*+@package +(\S+)")


class SearchPath(NamedTuple):
    app: str
    """The program's file, which decides what the `ConfigStore` holds."""
    folders: tuple[str, ...]
    open_to: str | None = None
    """Why there may be configs elsewhere too."""


class Config(NamedTuple):
    content: Node
    """Without its defaults list."""
    defaults: Node | None
    package: str | None
    """What its `# @package` header says."""


def why_open(project: Project, search: SearchPath) -> str | None:
    return search.open_to or store_of(project, search.app).open_to


def is_group(project: Project, search: SearchPath, group: str) -> bool:
    in_store = any(path.startswith(f"{group}/") for path in store_of(project, search.app).configs)
    return in_store or any(project.kind(posixpath.join(folder, group)) == "folder" for folder in search.folders)


@query
def options_of(project: Project, search: SearchPath, group: str) -> tuple[str, ...]:
    """The names of a group's configs; of the primary ones for the group `""`."""
    stored = store_of(project, search.app).configs
    names = {posixpath.basename(path) for path in stored if posixpath.dirname(path) == group}
    for folder in search.folders:
        listed = project.listing(posixpath.join(folder, group).rstrip("/"))
        names.update(name.rpartition(".")[0] for name in listed if name.endswith(YAML_SUFFIXES))
    return tuple(sorted(names))


@query
def load(project: Project, search: SearchPath, path: str) -> Found[Config] | Unknown | None:
    """The config of a path such as `db/mysql`. None where no known source has it."""
    stem = path.removesuffix(".yaml")
    stored = store_of(project, search.app).configs.get(stem)
    for folder in search.folders:
        file = posixpath.normpath(posixpath.join(folder, path if path.endswith(YAML_SUFFIXES) else f"{path}.yaml"))
        if project.kind(file) == "file":
            found = config_file(project, file)
            if stored and isinstance(found, Found):
                # Hydra takes a stored config of the same name for the file's schema.
                return Found(found.value._replace(content=merged(stored.node, found.value.content)))
            return found
    if stored and stored.node.kind == "unknown":
        return Unknown(f"the stored config `{stem}` can't be read: {stored.node.value}")
    return Found(_config(stored.node, stored.package)) if stored else None


@query
def config_file(project: Project, path: str) -> Found[Config] | Unknown:
    source = project.source(path)
    if source is None:
        return Unknown(f"`{path}` can't be read")
    if len(source.text) > _LARGEST_CONFIG:
        return Unknown(f"`{path}` is too large for a config")
    value, refusal = settings_file(project, path, "yaml")
    if refusal:
        return Unknown(f"`{path}` can't be read: {refusal}")
    if value is not None and not isinstance(value, (dict, list)):
        return Unknown(f"`{path}` is neither a mapping nor a list")
    header = _PACKAGE_HEADER.match(source.text)
    return Found(
        _config(node_of({} if value is None else value, Location.of_line(path)), header[1] if header else None)
    )


def _config(node: Node, package: str | None) -> Config:
    content = {name: child for name, child in node.children.items() if name != "defaults"}
    return Config(node._replace(children=content), node.children.get("defaults"), package)

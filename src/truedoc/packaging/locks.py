"""The lock files of uv, Poetry and PDM."""

from __future__ import annotations

from typing import Any

from truedoc.packaging.model import canonical_name
from truedoc.packaging.requirements import parse_requirements
from truedoc.queries.project import Project, stored_query
from truedoc.syntax.settings_files import toml_file
from truedoc.syntax.values import mapping, strings


def locked_closure(project: Project, path: str, names: set[str], own_name: str) -> set[str] | None:
    """The distributions with all that they require, or None where the lock file is missing or lacks one."""
    requires = _requirement_graph(project, path)
    if not requires or not names <= requires.keys():
        return None
    reached, pending = set(names), list(names)
    while pending:
        new = set(requires.get(pending.pop(), ())) - reached - {own_name}
        reached |= new
        pending += new
    return reached


@stored_query
def _requirement_graph(project: Project, path: str) -> dict[str, tuple[str, ...]]:
    packages = mapping(toml_file(project, path)).get("package")
    graph: dict[str, tuple[str, ...]] = {}
    for package in map(mapping, packages if isinstance(packages, list) else ()):
        name = canonical_name(str(package.get("name")))
        for listed in (package.get("dependencies", []), *mapping(package, "optional-dependencies").values()):
            graph[name] = graph.get(name, ()) + _names(listed)
    return graph


def _names(listed: Any) -> tuple[str, ...]:
    """The names of a locked package's dependencies, which uv lists as tables, PDM as requirements and Poetry as
    keys.
    """
    items = list(listed) if isinstance(listed, (list, dict)) else []
    texts = strings([item.get("name") if isinstance(item, dict) else item for item in items])
    return tuple(requirement.name for requirement in parse_requirements(texts))

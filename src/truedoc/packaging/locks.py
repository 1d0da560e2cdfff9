"""The lock files of uv, Poetry and PDM."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from truedoc.packaging.model import Requirement, canonical_name
from truedoc.packaging.requirements import parse_requirements
from truedoc.queries.project import Project, stored_query
from truedoc.syntax.settings_files import toml_file
from truedoc.syntax.values import mapping, strings


def locked_closure(project: Project, path: str, wanted: set[Requirement]) -> set[str] | None:
    """The wanted distributions with all that they require. None where the lock file is missing or lacks one."""
    requires = _requirement_graph(project, path)
    if not requires or any(each.name not in requires for each in wanted):
        return None
    reached = set(_nodes(wanted))
    pending = list(reached)
    while pending:
        new = set(requires.get(pending.pop(), ())) - reached
        reached |= new
        pending += new
    return {node for node in reached if "[" not in node}


@stored_query
def _requirement_graph(project: Project, path: str) -> dict[str, tuple[str, ...]]:
    """What each distribution requires, and under `name[extra]` what each of its extras adds."""
    packages = mapping(toml_file(project, path)).get("package")
    graph: dict[str, tuple[str, ...]] = {}
    for package in map(mapping, packages if isinstance(packages, list) else ()):
        name = canonical_name(str(package.get("name")))
        by_node = {name: package.get("dependencies")}
        for extra, listed in mapping(package, "optional-dependencies").items():
            by_node[f"{name}[{canonical_name(extra)}]"] = listed
        for node, listed in by_node.items():
            graph[node] = (*graph.get(node, ()), *_nodes(_requirements(listed)))
    return graph


def _nodes(requirements: Iterable[Requirement]) -> Iterator[str]:
    for requirement in requirements:
        yield requirement.name
        yield from (f"{requirement.name}[{extra}]" for extra in requirement.extras)


def _requirements(listed: Any) -> tuple[Requirement, ...]:
    """A locked package's dependencies, which uv lists as tables, PDM as requirements and Poetry as keys."""
    items = list(listed) if isinstance(listed, (list, dict)) else []
    tables = [item for item in items if isinstance(item, dict)]
    texts = [f"{table.get('name')}[{','.join(strings(table.get('extra')))}]" for table in tables]
    return parse_requirements([*texts, *strings(items)])

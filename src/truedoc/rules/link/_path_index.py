"""Finds the repository's files and folders by how their paths end."""

from __future__ import annotations

from truedoc.queries.project import Project, query, stored_query


@stored_query
def paths_ending(project: Project, ending: str) -> tuple[str, ...]:
    """`ending` is one or more whole parts of a path."""
    namesakes = _by_name(project).get(ending.rpartition("/")[2], ())
    return tuple(path for path in namesakes if f"/{path}".endswith(f"/{ending}"))


@query
def _by_name(project: Project) -> dict[str, list[str]]:
    paths: dict[str, list[str]] = {}
    seen = {""}
    for path in project.files():
        while path not in seen:
            seen.add(path)
            folder, _, name = path.rpartition("/")
            paths.setdefault(name, []).append(path)
            path = folder
    return paths

"""Remembers the order of a set of names."""

from __future__ import annotations

from truedoc.queries.project import Project, query


@query
def in_order(project: Project, names: frozenset[str]) -> tuple[str, ...]:
    """The names sorted. As a query it sorts them once, however many findings offer them as candidates."""
    return tuple(sorted(names))

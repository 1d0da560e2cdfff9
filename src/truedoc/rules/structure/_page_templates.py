"""Compares a section with the neighbouring pages that have the same layout."""

from __future__ import annotations

import posixpath

from truedoc.discovery.pages import page_at
from truedoc.document.sections import outline
from truedoc.markup.documents import readable_documents
from truedoc.queries.project import Project, stored_query

_MOST_NEIGHBOURS = 20
"""Each of them has to be parsed."""


def pages_laid_out_alike(project: Project, path: str, titles: set[str]) -> dict[str, dict[str, bool]]:
    """The neighbours of a page that have all these headings, each with its titles and whether they have content."""
    layouts = {each: _layout(project, each) for each in _neighbours(project, path)[:_MOST_NEIGHBOURS] if titles}
    return {each: layout for each, layout in layouts.items() if titles <= layout.keys()}


def _neighbours(project: Project, path: str) -> list[str]:
    """The pages of its name in the folders beside its own, and then the others of its folder."""
    folder, name = posixpath.split(path)
    parent = posixpath.dirname(folder)
    suffix = posixpath.splitext(name)[1]
    namesakes = [posixpath.join(parent, each, name) for each in project.listing(parent) if folder]
    others = [posixpath.join(folder, each) for each in project.listing(folder) if each.endswith(suffix)]
    return [each for each in (*namesakes, *others) if each != path and project.kind(each) == "file"]


@stored_query
def _layout(project: Project, path: str) -> dict[str, bool]:
    """Each title of a page, with whether all its sections of that title have content."""
    read = readable_documents(project, path) if page_at(project, path) else ()
    layout: dict[str, bool] = {}
    for shape in (outline(project, document) for document in read):
        for section in shape.sections:
            title = section.heading.plain
            layout[title] = layout.get(title, True) and bool(section.blocks or shape.children_of(section))
    return layout

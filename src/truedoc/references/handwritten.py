"""The targets that hand-written Python directives define, whether or not the code has them."""

from __future__ import annotations

import re

from truedoc.document.claims import ApiEntry
from truedoc.markup.documents import readable_documents
from truedoc.queries.project import Project, ask_each, query, stored_query
from truedoc.references.rendered import reference_pages


def entry_name(entry: ApiEntry) -> str:
    """The full dotted name under which Sphinx files an entry."""
    name = entry.target.text
    if entry.kind == "module":
        return name
    if entry.within and not name.startswith(f"{entry.within}."):
        name = f"{entry.within}.{name}"
    return f"{entry.module}.{name}" if entry.module and not name.startswith(f"{entry.module}.") else name


@stored_query
def handwritten_on(project: Project, path: str) -> tuple[str, ...]:
    entries = (entry for document in readable_documents(project, path) for entry in document.api_entries)
    return tuple(entry_name(entry) for entry in entries if entry.tool == "manual")


@query
def _endings(project: Project) -> frozenset[str]:
    names = (name for each in ask_each(project, handwritten_on, reference_pages(project)).values() for name in each)
    return frozenset(name[match.end() :] for name in names for match in re.finditer(r"^|\.", name))


@stored_query
def is_handwritten(project: Project, name: str) -> bool:
    """Whether some page's entry has this name, or a name that ends with it."""
    return name in _endings(project)


def is_described_in(project: Project, path: str, name: str) -> bool:
    """Whether a docstring of this module lists an attribute of this name, or holds an entry for one."""
    source = project.source(path)
    if source is None or name not in source.text:
        return False
    for document in readable_documents(project, path):
        if any(each.kind == "attribute" and each.name.text == name for each in document.fields):
            return True
        if any(each.target.text.rpartition(".")[2] == name for each in document.api_entries):
            return True
    return False

"""The packaging files of a folder, taken together."""

from __future__ import annotations

import posixpath
import re

from truedoc.packaging.declared.model import Declaration, Layout
from truedoc.packaging.declared.pyproject import read_pyproject
from truedoc.packaging.declared.setup_cfg import read_setup_cfg
from truedoc.packaging.declared.setup_py import read_setup_py
from truedoc.queries.project import Project, query

_READERS = {"pyproject.toml": read_pyproject, "setup.py": read_setup_py, "setup.cfg": read_setup_cfg}

PACKAGING_FILES = tuple(_READERS)
"""Where two of these state the same thing, the earlier has the last word."""


@query
def declarations(project: Project, folder: str) -> dict[str, Declaration]:
    """What each packaging file in the folder declares, by the file's name, in the order of `PACKAGING_FILES`."""
    present = project.listing(folder)
    return {name: read(project, posixpath.join(folder, name)) for name, read in _READERS.items() if name in present}


def declared_layout(project: Project, folder: str) -> Layout:
    """All that the folder's packaging files say about where its code is."""
    layout = Layout()
    for declaration in declarations(project, folder).values():
        layout.update(declaration.layout)
    return layout


def name_as_module(project: Project, folder: str) -> str | None:
    """The name of the folder's distribution as a module would spell it: `acme_shop` for `Acme-Shop`."""
    for declaration in declarations(project, folder).values():
        name = declaration.metadata.get("name")
        if name and isinstance(name, str):
            return re.sub(r"[-.]+", "_", name).lower()
    return None

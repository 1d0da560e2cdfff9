"""Where a project's packages are, and where their docstrings are."""

from __future__ import annotations

from typing import Literal, NamedTuple

from truedoc.model.project import Project, declared_fact


class Package(NamedTuple):
    """One of the project's own top-level importable names. A namespace spread over several folders has one for each."""

    name: str
    path: str
    """Its folder, or the file of a single module."""
    kind: Literal["package", "namespace", "module"]
    links: tuple[tuple[str, str], ...] = ()
    """Subpackages that are symbolic links: the dotted name and the real folder of each."""
    compiled: tuple[str, ...] = ()
    """The dotted names of the extension modules that its packaging builds."""


class Docstring(NamedTuple):
    qualname: str
    """Empty for the module's own. What a function defines is named as Python does: `outer.<locals>.inner`."""
    kind: Literal["module", "class", "function", "attribute"]
    line: int
    """The line of the `def`, `class` or assignment; 1 for the module."""
    start: int
    end: int
    """Offsets in `Source.text` of the whole literal, with its prefix and quotes."""


@declared_fact
def packages(project: Project) -> tuple[Package, ...]:
    """The packages and single modules that the repository ships; not its tests, examples or tools."""
    raise NotImplementedError


@declared_fact
def docstrings(project: Project, path: str) -> tuple[Docstring, ...]:
    """A module's docstrings in order, those of attributes included. Raises `Unreadable`."""
    raise NotImplementedError


def module_name(project: Project, path: str) -> str | None:
    """The dotted name of a `.py` or `.pyi` file; None where it is in none of the project's packages."""
    stem, _, suffix = path.rpartition(".")
    if suffix not in ("py", "pyi"):
        return None
    for package in packages(project):
        if package.kind == "module" and package.path.rpartition(".")[0] == stem:
            return package.name
        for name, folder in ((package.name, package.path), *package.links):
            if not folder or stem.startswith(folder + "/"):
                parts = stem[len(folder) :].lstrip("/").split("/")
                if all(part.isidentifier() for part in parts):
                    return ".".join([name, *(parts[:-1] if parts[-1] == "__init__" else parts)])
    return None

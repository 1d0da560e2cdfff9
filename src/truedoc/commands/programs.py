"""Finds the program that a name, a module or a script stands for."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from truedoc.commands.model import SNAPSHOT_FOLDER, Opaque, Program
from truedoc.commands.parsers.python_program import python_program
from truedoc.commands.snapshot_file import snapshot
from truedoc.evidence.lookup import Found, Lookup, Missing, Namespace, Unknown
from truedoc.packaging.installed import installed_distributions, installed_entry_points
from truedoc.packaging.model import EntryPoint, canonical_name
from truedoc.packaging.own import distributions
from truedoc.packaging.packages import packages
from truedoc.queries.project import SITE_PACKAGES, Project, query
from truedoc.text import Location, Unreadable
from truedoc.text.regex import regex

# Nearly every page runs these. Their parsers are large, and open to plugins or built at run time.
_NOT_WORTH_READING = frozenset({"pip", "pip3", "pytest", "py.test", "tox", "ipython", "jupyter", "torchrun"})
_PYTHON_SHEBANG = regex(r"#![^\n]*(?:python|uv run)")


class Target(NamedTuple):
    """Names a program in any revision of a project."""

    kind: Literal["program", "module", "script"]
    name: str
    """A command's name, a dotted module, or the path of a script in the repository."""

    def title(self, path: tuple[str, ...] = ()) -> str:
        """What a message calls the program, or its subcommand at `path`: `shop order`."""
        name = f"python -m {self.name}" if self.kind == "module" else posixpath.basename(self.name)
        return " ".join((name, *path))


class Provider(NamedTuple):
    """The distribution that installs a command."""

    entry: EntryPoint
    distribution: str
    version: str | None
    is_installed: bool


@query
def providers(project: Project) -> dict[str, Provider]:
    """The distribution that installs each command, by the command's name. The repository's own come first."""
    found: dict[str, Provider] = {}
    for own in distributions(project):
        for entry in own.entry_points:
            if entry.group in ("console_scripts", "scripts"):
                found.setdefault(entry.name, Provider(entry, canonical_name(own.name or ""), own.version, False))
    own_names = {canonical_name(own.name or "") for own in distributions(project)}
    for installed in installed_distributions(project):
        for entry in installed_entry_points(project, installed.metadata) if installed.name not in own_names else ():
            if entry.group == "console_scripts" and entry.name not in _NOT_WORTH_READING:
                found.setdefault(entry.name, Provider(entry, installed.name, installed.version, True))
    return found


@query
def snapshot_names(project: Project) -> frozenset[str]:
    return frozenset(name.removesuffix(".json") for name in project.listing(SNAPSHOT_FOLDER) if name.endswith(".json"))


def unreadable_snapshots(project: Project) -> Iterator[tuple[Location, str]]:
    """Each snapshot that is corrupt or of a newer format, with the cause."""
    for name in sorted(snapshot_names(project)):
        try:
            snapshot(project, name)
        except Unreadable as error:
            yield Location.of_line(f"{SNAPSHOT_FOLDER}/{name}.json", error.line), str(error)


def program_of(project: Project, target: Target) -> Program | Opaque | None:
    """The target's program, from its snapshot or else from its source. None where the project knows of none."""
    if (name := posixpath.basename(target.name)) in snapshot_names(project):
        try:
            return snapshot(project, name)
        except Unreadable:
            return program_in_source(project, target) or Opaque("its snapshot can't be read")
    return program_in_source(project, target)


def program_in_source(project: Project, target: Target) -> Program | Opaque | None:
    if target.kind == "script":
        return _script(project, target.name)
    if target.kind == "module":
        found = runnable_module(project, target.name)
        if not isinstance(found, Found):
            return None
        name = f"{target.name}.__main__" if found.value.endswith("/__main__.py") else target.name
        return python_program(project, found.value, name, "")
    provider = providers(project).get(target.name)
    if provider is None:
        return None
    if provider.entry.group == "scripts":
        return _script(project, provider.entry.target)
    module, _, function = (part.strip() for part in provider.entry.target.partition("[")[0].partition(":"))
    found = _module_file(project, module, "__init__.py")
    return python_program(project, found.value, module, function) if isinstance(found, Found) else None


def _script(project: Project, path: str) -> Program | Opaque | None:
    real = project.real_path(path)
    source = project.source(real) if real and project.kind(real) == "file" else None
    if real is None or source is None or not (real.endswith(".py") or _PYTHON_SHEBANG.match(source.text)):
        return None
    return python_program(project, real, "", "")


def runnable_module(project: Project, name: str) -> Lookup[str]:
    """The file that `python -m` runs. Only a module in one of the repository's own packages can be missing."""
    return _module_file(project, name, "__main__.py")


def _module_file(project: Project, name: str, in_package: str) -> Lookup[str]:
    top, *parts = name.split(".")
    own = [package for package in packages(project) if package.name == top]
    if not all(part.isidentifier() for part in (top, *parts)) or (top in _NOT_WORTH_READING and not own):
        return Unknown("it is no module that is known")
    roots = [package.path.removesuffix(".py") for package in own] or [f"{SITE_PACKAGES}/{top}", top]
    for root in roots:
        stem = posixpath.join(root, *parts)
        for path in (posixpath.join(stem, in_package), f"{stem}.py"):
            if project.kind(path) == "file":
                return Found(path)
    is_compiled = any(name == each or name.startswith(f"{each}.") for package in own for each in package.compiled)
    if len(own) != 1 or own[0].kind != "package" or is_compiled:
        return Unknown("it is not one of the repository's modules")
    return _lacking(project, roots[0], top, parts)


def _lacking(project: Project, folder: str, package: str, parts: list[str]) -> Missing | Unknown:
    """The miss for a module that a package lacks, or why it may exist all the same."""
    for part in parts:
        initialiser = project.source(posixpath.join(folder, "__init__.py"))
        if initialiser and re.search(r"__path__|sys\.modules|meta_path", initialiser.text):
            return Unknown(f"`{package}` finds its modules at run time")
        path, names = posixpath.join(folder, part), project.listing(folder)
        if project.kind(path) != "folder":
            if project.is_ignored(f"{path}.py") or any(each.partition(".")[0] == part for each in names):
                return Unknown("it is generated or compiled")
            stems = tuple(each.removesuffix(".py") for each in names if each.removesuffix(".py").isidentifier())
            return Namespace(open_to=None).lacks(part, f"`{package}` has no module `{part}`", stems)
        folder, package = path, f"{package}.{part}"
    return Namespace(open_to=None).lacks("__main__", f"the package `{package}` has no `__main__.py`")

"""Finds modules as the import system would."""

from __future__ import annotations

import posixpath
import re

from truedoc.evidence.lookup import Found, Lookup, Namespace, Unknown
from truedoc.packaging.packages import module_name, packages
from truedoc.python.facts.skeletons import module_skeleton
from truedoc.python.symbols import PyModule
from truedoc.queries.project import SITE_PACKAGES, Project, query, stored_query
from truedoc.syntax.python.standard_names import STANDARD_MODULES
from truedoc.text.obstacles import outside_package
from truedoc.text.path_kinds import is_generated

_BUILT_FROM = frozenset({"so", "pyd", "dylib", "pyx", "pyc", "c", "cc", "cpp", "cu", "rs", "f90", "in", "tpl", "j2"})
_NATIVE_SOURCES = (".c", ".cc", ".cpp", ".cu", ".rs", ".pyx")
# Libraries that we understand by name. Reading their source would only hide what they do.
_NEVER_READ = frozenset({"typing_extensions"})
_DEEPEST_PACKAGE = 50


def is_own(project: Project, dotted: str) -> bool:
    """Whether the name starts with one of the repository's own packages."""
    return dotted.partition(".")[0] in _own_names(project)


@query
def _own_names(project: Project) -> frozenset[str]:
    return frozenset(package.name for package in packages(project))


def own_names_pattern(project: Project) -> str:
    """A regular expression for the name of any of the repository's own packages. With none, it never matches."""
    names = "|".join(sorted(map(re.escape, _own_names(project))))
    return f"(?:{names})" if names else "(?!)"


def is_installed(module: PyModule) -> bool:
    """Whether it comes from the environment of `--python`."""
    return (module.files or module.folders)[0].startswith(SITE_PACKAGES)


def may_be_installed(project: Project, package: str) -> bool:
    """Whether installing this package would let us read it: the environment has nothing of that name yet."""
    is_there = any(entry.partition(".")[0] == package for entry in project.listing(SITE_PACKAGES))
    return package not in _NEVER_READ and not is_there


@query
def module_at(project: Project, path: str) -> PyModule:
    """The module of a file. One outside the packages is named after its file."""
    name = module_name(project, path)
    found = _module_on_disk(project, name) if name else None
    if found and path in found.files:
        return found
    return PyModule(name or posixpath.basename(path).partition(".")[0], (path,))


@query
def _module_on_disk(project: Project, name: str) -> PyModule | None:
    parent_name, _, last = name.rpartition(".")
    if parent_name:
        parent = _module_on_disk(project, parent_name)
        return _child(project, parent.folders, name) if parent else None
    own = [package for package in packages(project) if package.name == name]
    if not own:
        is_read = last not in STANDARD_MODULES and last not in _NEVER_READ
        return _child(project, (SITE_PACKAGES,), name) if is_read else None
    if own[0].kind == "module":
        return PyModule(name, _sources(project, own[0].path.rpartition(".")[0]))
    files = [file for package in own for file in _sources(project, posixpath.join(package.path, "__init__"))]
    return PyModule(name, tuple(files), tuple(package.path for package in own))


def _sources(project: Project, stem: str) -> tuple[str, ...]:
    return tuple(path for path in (f"{stem}.py", f"{stem}.pyi") if project.kind(path) == "file")


def _child(project: Project, folders: tuple[str, ...], name: str) -> PyModule | None:
    """The module or package of this name in these folders. Folders without `__init__` make a namespace package."""
    portions = []
    for folder in folders:
        stem = posixpath.join(folder, name.rpartition(".")[2])
        real = project.real_path(stem) if project.kind(stem) == "folder" else None
        if real and (files := _sources(project, f"{real}/__init__")):
            return PyModule(name, files, (real,))
        if files := _sources(project, stem):
            return PyModule(name, files)
        if real:
            portions.append(real)
    return PyModule(name, (), tuple(portions)) if portions else None


def readable_module(project: Project, name: str) -> PyModule | None:
    """The module of this absolute name, if we have its source or stub."""
    is_importable = name.count(".") < _DEEPEST_PACKAGE and all(map(str.isidentifier, name.split(".")))
    return _module_on_disk(project, name) if is_importable else None


def find_module(project: Project, name: str) -> Lookup[PyModule]:
    """What `import name` finds."""
    if module := readable_module(project, name):
        return Found(module)
    first, *rest = name.split(".")
    parent = readable_module(project, first)
    if parent is None:
        return Unknown(outside_package(first))
    for part in rest:
        if (child := readable_module(project, f"{parent.name}.{part}")) is None:
            break
        parent = child
    if reason := why_unlisted(project, parent, part) or _import_trick(project, parent):
        return Unknown(reason)
    closed = Namespace(open_to=None, where=parent.location)
    return closed.lacks(part, f"`{parent.name}` has no module `{part}`", submodule_names(project, parent))


def _import_trick(project: Project, module: PyModule) -> str | None:
    """Why this module, or a package above it, may provide modules that aren't files."""
    parts = module.name.split(".")
    for count in range(len(parts), 0, -1):
        above = readable_module(project, ".".join(parts[:count]))
        for path in above.files if above else ():
            reason = module_skeleton(project, path).facts.open_because
            if reason and "`globals()`" not in reason:
                return reason
    return None


def why_unlisted(project: Project, package: PyModule, name: str) -> str | None:
    """Why the package may have a submodule of this name although it has no source for it."""
    dotted = f"{package.name}.{name}"
    if not package.folders:
        return None
    if not package.files and "." not in package.name:
        return f"`{package.name}` is a namespace package, to which other distributions may add"
    if any(dotted in each.compiled for each in packages(project)):
        return f"`{dotted}` is a compiled module"
    for folder in package.folders:
        files = project.listing(folder)
        if any(file.startswith(name + ".") and file.rpartition(".")[2] in _BUILT_FROM for file in files):
            return f"`{dotted}` is compiled or generated"
        if not is_installed(package) and _is_generated(project, folder, name):
            return f"`{dotted}` is probably generated by the build"
    if place := _registering_package(project, dotted):
        return f"`{place}` spells `{dotted}`, so it may put a module of that name in `sys.modules`"
    if not is_installed(package) and name.startswith("_") and _has_native_sources(project):
        return f"`{dotted}` may be a compiled module"
    return None


def _registering_package(project: Project, dotted: str) -> str | None:
    """The file of an outer package that spells the module's full name as a string, as a table of moved modules does."""
    parts = dotted.split(".")
    above = (readable_module(project, ".".join(parts[:depth])) for depth in range(1, len(parts) - 1))
    sources = (project.source(path) for package in above if package for path in package.files)
    spelling = (each for each in sources if each and dotted in each.text)
    return next((each.path for each in spelling if re.search(rf"[\"']{re.escape(dotted)}[\"']", each.text)), None)


def _is_generated(project: Project, folder: str, name: str) -> bool:
    stem = posixpath.join(folder, name)
    if is_generated(f"{name}.py") or name == "_version":
        return True
    return name.isidentifier() and (project.is_ignored(f"{stem}.py") or project.is_ignored(stem))


@stored_query
def _has_native_sources(project: Project) -> bool:
    return any(path.endswith(_NATIVE_SOURCES) for path in project.files())


def submodule_names(project: Project, package: PyModule) -> tuple[str, ...]:
    names = set()
    for folder in package.folders:
        for entry in project.listing(folder):
            stem, _, suffix = entry.partition(".")
            is_module = suffix in ("py", "pyi") or (not suffix and project.kind(f"{folder}/{entry}") == "folder")
            if is_module and stem.isidentifier() and not stem.startswith("__"):
                names.add(stem)
    return tuple(sorted(names))


def absolute_name(importer: PyModule, written: str) -> str:
    """The module that an import names, given any leading dots. Empty where they lead out of the package."""
    rest = written.lstrip(".")
    level = len(written) - len(rest)
    if not level:
        return written
    parts = importer.name.split(".")
    package = parts if importer.folders else parts[:-1]
    keep = len(package) - (level - 1)  # the first dot is the package itself
    return ".".join([*parts[:keep], *filter(None, [rest])]) if keep > 0 else ""

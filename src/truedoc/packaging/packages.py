"""Finds the project's own packages."""

from __future__ import annotations

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from truedoc.packaging.declared.folder import PACKAGING_FILES, declared_layout, name_as_module
from truedoc.queries.project import Project, stored_query
from truedoc.text.path_kinds import PYTHON_SUFFIXES, is_outside_product
from truedoc.text.paths import is_within
from truedoc.text.regex import regex

# Beside those that `is_outside_product` knows, the folders that are not shipped unless packaging says so.
_AUXILIARY = regex(
    r"""(?:.*[_-])?(?:tests?|testing|examples?|benchmarks?|docs?|scripts|fixtures|samples|tutorials)|tests?[_-].*|\..*
    |docs?[_-]?src|documentation|demos?|tools|ci|bin|build|dist|e2e|notebooks|templates?|extras|release|tasks
    |external|stubs|typings|csrc|cmake|docker
    |recipes|cookbook|experiments|playground|.*\{\{.*""",
    re.VERBOSE | re.IGNORECASE,
)
_NOT_SHIPPED = regex(r"setup|conftest|conf|noxfile|manage|fabfile|versioneer|hatch_build|pdm_build|__\w+__")
_SOURCE_FOLDERS = ("src", "lib", "python")
_DEEPEST_UNDECLARED = 3
_SAMPLES_IN_A_FOLDER = 3
_MOST_SAMPLES = 6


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


@stored_query
def packages(project: Project) -> tuple[Package, ...]:
    """The packages and single modules that the repository ships; not its tests, examples or tools."""
    finder = _Finder(project)
    if project.config.source_roots:
        roots = [_join("", root) for root in project.config.source_roots]
        found = [package for root in roots for package in finder.children(root) if _is_shipped(package.name)]
    else:
        found = finder.detect()
    return finder.finish(found)


def _join(folder: str, path: str) -> str:
    joined = posixpath.normpath(posixpath.join(folder, path))
    return "" if joined == "." else joined


def _is_auxiliary(folder: str) -> bool:
    return any(_AUXILIARY.fullmatch(part) or is_outside_product(f"{part}/") for part in folder.split("/"))


def _is_shipped(name: str) -> bool:
    return not _is_auxiliary(name) and not _NOT_SHIPPED.fullmatch(name)


class _Finder:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._modules: dict[str, list[str]] = defaultdict(list)
        self._folders: dict[str, dict[str, None]] = defaultdict(dict)
        self._distributions = {""}
        self._compiled: set[str] = set()
        self._links: dict[str, str] = {}
        for path in project.files():
            folder, _, name = path.rpartition("/")
            if name in PACKAGING_FILES:
                self._distributions.add(folder)
            if name.endswith(PYTHON_SUFFIXES):
                self._modules[folder].append(name)
        self._regular = {
            folder for folder, names in self._modules.items() if "__init__.py" in names or "__init__.pyi" in names
        }
        for folder in self._modules:
            self._add_folder(folder)
        for folder in sorted(self._regular | self._distributions | {"src"}):
            if not _is_auxiliary(folder):
                self._find_links(folder)

    def _add_folder(self, folder: str) -> None:
        while folder:
            folder, _, name = folder.rpartition("/")
            self._folders[folder][name] = None

    def _find_links(self, folder: str) -> None:
        for name in self._project.listing(folder):
            if name.isidentifier() and name not in self._folders.get(folder, ()):
                path = posixpath.join(folder, name)
                if (real := self._project.real_path(path)) and real in self._regular:
                    self._links[path] = real
                    self._add_folder(path)

    def children(self, root: str) -> Iterator[Package]:
        """The packages and modules that could be imported if this folder were on `sys.path`."""
        for name in self._folders.get(root, ()):
            if name.isidentifier():
                path = posixpath.join(root, name)
                path = self._links.get(path, path)
                yield Package(name, path, "package" if path in self._regular else "namespace")
        for file in self._modules.get(root, ()):
            name = file.rpartition(".")[0]
            if name.isidentifier():
                yield Package(name, posixpath.join(root, file), "module")

    def detect(self) -> list[Package]:
        found: list[Package] = []
        for folder in sorted(self._distributions, key=lambda folder: (folder.count("/"), folder)):
            if not _is_auxiliary(folder) and not _is_within(folder, found):
                found += self._of_distribution(folder)
        # With no packaging to go by, the outermost folders that have an `__init__.py` are the packages.
        for folder in [] if found else sorted(self._regular):
            name = posixpath.basename(folder)
            is_near = folder.count("/") < _DEEPEST_UNDECLARED
            if is_near and name.isidentifier() and not _is_auxiliary(folder) and not _is_within(folder, found):
                found.append(Package(name, folder, "package"))
        return found or [package for package in self.children("") if _is_shipped(package.name)]

    def _of_distribution(self, folder: str) -> Iterator[Package]:
        layout, distribution = declared_layout(self._project, folder), name_as_module(self._project, folder)
        self._compiled |= layout.compiled
        renamed = {_join(folder, path): name for name, path in layout.renamed.items()}
        yield from (Package(name, path, "package") for path, name in renamed.items() if path in self._modules)
        declared = [_join(folder, root) for root in layout.roots]
        usual = [path for name in _SOURCE_FOLDERS if (path := _join(folder, name)) not in renamed]
        roots = dict.fromkeys(declared or [*(path for path in usual if not self._is_package_itself(path)), folder])
        for root in roots:
            holds_only_source = root != folder and (root in declared or root.endswith("src"))
            for package in self.children(root):
                if package.path in roots or package.path in renamed:
                    continue
                name = package.name.lower()
                is_declared = name == distribution or (package.name in layout.names and not name.startswith("test"))
                if is_declared or self._looks_shipped(package, distribution, is_among_source=holds_only_source):
                    yield package

    def _looks_shipped(self, package: Package, distribution: str | None, *, is_among_source: bool) -> bool:
        if not _is_shipped(package.name):
            return False
        return is_among_source or package.kind == "package" or self._is_namespace(package, distribution)

    def _is_package_itself(self, folder: str) -> bool:
        """Whether the folder is a package. A stray `src/__init__.py` beside real packages doesn't make `src` one."""
        children = self._folders.get(folder, ())
        return folder in self._regular and (
            len(self._modules[folder]) > 1 or not any(f"{folder}/{name}" in self._regular for name in children)
        )

    def _is_namespace(self, package: Package, distribution: str | None) -> bool:
        """Whether a folder with no `__init__.py` is part of the dotted name of the code in it."""
        if package.kind != "namespace" or package.path in self._distributions:
            return False
        inside = self._folders.get(package.path, {})
        if distribution and any(f"{distribution}_".startswith(f"{package.name}_{name}_".lower()) for name in inside):
            return True
        if package.name in inside:
            return False
        own_import = re.compile(rf"^(?:from|import) {package.name}\.", re.MULTILINE)
        folders = [package.path, *(f"{package.path}/{name}" for name in inside)]
        samples = [f"{each}/{file}" for each in folders for file in self._modules.get(each, ())[:_SAMPLES_IN_A_FOLDER]]
        sources = map(self._project.source, samples[:_MOST_SAMPLES])
        return any(own_import.search(source.text) for source in sources if source)

    def finish(self, found: list[Package]) -> tuple[Package, ...]:
        """Adds links and extension modules to the packages, and drops one that another ships through a link."""
        linked = {real for path, real in self._links.items() if _is_within(posixpath.dirname(path), found)}
        kept: dict[tuple[str, str], Package] = {}
        for package in found:
            if package.path in linked:
                continue
            links = tuple(
                (package.name + path[len(package.path) :].replace("/", "."), real)
                for path, real in self._links.items()
                if path.startswith(package.path + "/")
            )
            compiled = tuple(sorted(name for name in self._compiled if name.partition(".")[0] == package.name))
            key = (package.name, "" if package.kind == "module" else package.path)
            kept.setdefault(key, package._replace(links=links, compiled=compiled))
        return tuple(sorted(kept.values(), key=lambda package: package.name))


def _is_within(folder: str, found: list[Package]) -> bool:
    return any(folder == package.path or folder.startswith(package.path + "/") for package in found)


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


def is_in_a_package(project: Project, path: str) -> bool:
    return any(is_within(path, package.path) for package in packages(project))

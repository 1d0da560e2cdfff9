"""Which modules from outside the project are needed to import one of its own."""

from __future__ import annotations

from typing import NamedTuple

from truedoc.python.entries import is_mocked
from truedoc.python.facts.imports import import_time_imports
from truedoc.python.modules import absolute_name, is_own, readable_module
from truedoc.queries.project import Project, query, stored_query
from truedoc.syntax.python.standard_names import STANDARD_MODULES
from truedoc.text import Location

# Python has these too, though `sys.stdlib_module_names` leaves them out.
_UNLISTED_STANDARD = ("__main__", "test")


class Dependency(NamedTuple):
    location: Location
    """The import statement."""
    chain: tuple[str, ...]
    """The project's modules that lead to it, ending with the one that holds the statement."""


class _Imports(NamedTuple):
    own: tuple[str, ...]
    foreign: dict[str, Location]


def dependencies(project: Project, module: str, mocks: tuple[str, ...]) -> dict[str, Dependency]:
    """The other packages that importing a module needs, by top-level name, each with a shortest chain of imports.

    The standard library and mocked modules are left out.
    """
    return _dependencies(project, module, "\n".join(mocks))


@stored_query
def _dependencies(project: Project, module: str, listed_mocks: str) -> dict[str, Dependency]:
    mocks = tuple(filter(None, listed_mocks.split("\n")))
    found: dict[str, Dependency] = {}
    importer: dict[str, str | None] = {module: None}
    queue = [module]
    for name in queue:
        imports = _imports_of(project, name, mocks)
        for foreign, location in imports.foreign.items():
            if foreign not in found:
                chain = [name]
                while earlier := importer[chain[-1]]:
                    chain.append(earlier)
                found[foreign] = Dependency(location, tuple(reversed(chain)))
        for own in imports.own:
            if own not in importer:
                importer[own] = name
                queue.append(own)
    return found


@query
def _imports_of(project: Project, name: str, mocks: tuple[str, ...]) -> _Imports:
    own = [name.rpartition(".")[0]] if "." in name else []
    foreign: dict[str, Location] = {}
    module = None if is_mocked(name, mocks) else readable_module(project, name)
    if module is None or not module.files or not module.files[0].endswith(".py"):
        return _Imports(tuple(own), foreign)
    # Python imports a package before its submodule, so a mock of the submodule is no help where the package is missing.
    for imported in import_time_imports(project, module.files[0]):
        target = absolute_name(module, imported.module)
        root = target.partition(".")[0]
        if is_own(project, target):
            own.append(target)
            own += [child for each in imported.names if readable_module(project, child := f"{target}.{each}")]
        elif root and root not in mocks and root not in STANDARD_MODULES and root not in _UNLISTED_STANDARD:
            foreign.setdefault(root, imported.location)
    return _Imports(tuple(own), foreign)

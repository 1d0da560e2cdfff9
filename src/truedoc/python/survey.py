"""Questions about a whole package: what is set from outside, what derives from what, and where a name lives."""

from __future__ import annotations

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from truedoc.evidence.lookup import Found
from truedoc.packaging.packages import module_name
from truedoc.python.classes import ancestors
from truedoc.python.facts.glance import glance
from truedoc.python.facts.model import Glance
from truedoc.python.modules import is_installed, module_at, readable_module
from truedoc.python.names import global_symbol, module_attribute
from truedoc.python.symbols import PyClass, PyModule, Symbol
from truedoc.queries.project import Project, ask_each, focused_query, query, stored_query
from truedoc.text.path_kinds import PYTHON_SUFFIXES

_MOST_SUBCLASSES = 60
_MOST_HOMES = 20
_OTHER_SPELLINGS: dict[type, tuple[str, ...]] = {
    dict: ("Dict", "OrderedDict", "defaultdict", "UserDict"),
    list: ("List", "UserList"),
    set: ("Set",),
    tuple: ("Tuple", "NamedTuple", "namedtuple"),
    str: ("StrEnum",),
    int: ("IntEnum", "IntFlag"),
}
"""The bases of the standard library through which a class comes to pass for a builtin one."""


class _Survey(NamedTuple):
    homes: dict[str, list[str]]
    subclasses: dict[str, list[tuple[str, str]]]
    patches: dict[str, list[tuple[str, str]]]


@stored_query
def own_module_files(project: Project) -> tuple[str, ...]:
    """The source and stub files of the repository's own packages."""
    return tuple(path for path in project.files() if path.endswith(PYTHON_SUFFIXES) and module_name(project, path))


@query
def _survey(project: Project, installed: PyModule | None) -> _Survey:
    """A glance at the project's own packages, or else at an installed module and the packages above it."""
    paths = own_module_files(project) if installed is None else _files_upward(project, installed)
    survey = _Survey(defaultdict(list), defaultdict(list), defaultdict(list))
    for path, found in ask_each(project, glance, paths).items():
        for name in found.defines:
            survey.homes[name].append(path)
        for base, name in found.subclasses:
            survey.subclasses[base].append((name, path))
        for name, target in found.patches:
            survey.patches[name].append((target, path))
    return survey


def _files_upward(project: Project, module: PyModule) -> tuple[str, ...]:
    parts = module.name.split(".")
    modules = [readable_module(project, ".".join(parts[: count + 1])) for count in range(len(parts))]
    return tuple(path for each in modules if each for path in each.files)


def _is_in_either(name: str, old: Glance, new: Glance) -> bool:
    """Whether a change of a module from `old` to `new` may change the answer about this name."""
    return name in _names_in(old) or name in _names_in(new)


@lru_cache(maxsize=64)
def _names_in(found: Glance) -> set[str]:
    return {*found.defines, *(base for base, _ in found.subclasses), *(name for name, _ in found.patches)}


# These are stored name by name, so that a new function in one module disturbs only the pages that ask for it.
_about_a_name = focused_query(glance, _is_in_either)


@_about_a_name
def _own_patches(project: Project, name: str) -> list[tuple[str, str]]:
    return _survey(project, None).patches.get(name, [])


@_about_a_name
def _own_subclasses(project: Project, base: str) -> list[tuple[str, str]]:
    return _survey(project, None).subclasses.get(base, [])


@_about_a_name
def _own_homes(project: Project, name: str) -> list[str]:
    return _survey(project, None).homes.get(name, [])[:_MOST_HOMES]


def patches_of(project: Project, module: PyModule, name: str) -> list[tuple[str, str]]:
    """The last name of each thing on which the module's package sets this attribute, and the file that does it."""
    return _survey(project, module).patches.get(name, []) if is_installed(module) else _own_patches(project, name)


@query
def subclasses(project: Project, cls: PyClass) -> tuple[PyClass, ...] | None:
    """The project's classes that derive from this one. None where they are too many, or can't all be traced."""
    if is_installed(cls.module):
        return None
    found = [cls]
    for parent in found:
        for name, path in _own_subclasses(project, parent.facts.name):
            child = global_symbol(project, module_at(project, path), name)
            if isinstance(child, PyClass) and child not in found and cls in ancestors(project, child):
                found.append(child)
        if len(found) > _MOST_SUBCLASSES:
            return None
    return tuple(found[1:])


@query
def builtin_subclasses(project: Project, cls: type) -> tuple[PyClass, ...]:
    """The project's classes that derive from a builtin one, as far as they can be traced."""
    found: list[PyClass] = []
    for base in (cls.__name__, *_OTHER_SPELLINGS.get(cls, ())):
        for name, path in _own_subclasses(project, base):
            child = global_symbol(project, module_at(project, path), name)
            if isinstance(child, PyClass):
                found += [child, *(subclasses(project, child) or ())]
    return tuple(dict.fromkeys(found))


@query
def homes_of(project: Project, name: str) -> tuple[tuple[str, Symbol], ...]:
    """Where the project's packages define a top-level name: the shortest dotted name of each definition, best first."""
    best: dict[Symbol, str] = {}
    for path in _own_homes(project, name):
        module = module_at(project, path)
        answer = module_attribute(project, module, name)
        if isinstance(answer, Found):
            best.setdefault(answer.value, f"{_outermost_exporter(project, module, name)}.{name}")
    return tuple(sorted(((dotted, symbol) for symbol, dotted in best.items()), key=lambda each: _rank(each[0])))


def _outermost_exporter(project: Project, module: PyModule, name: str) -> str:
    parts = module.name.split(".")
    for count in range(1, len(parts)):
        package = readable_module(project, ".".join(parts[:count]))
        if package and module_attribute(project, package, name) == module_attribute(project, module, name):
            return package.name
    return module.name


def _rank(dotted: str) -> tuple[bool, int, str]:
    """Sorts public paths before private ones, and short ones before long ones."""
    return "._" in dotted, dotted.count("."), dotted

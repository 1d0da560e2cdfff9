"""The code that a change edits, and the code that it alters through a constant."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from truedoc.packaging.packages import module_name
from truedoc.python.facts.model import Binding, Class, Variable
from truedoc.python.facts.modules import module_facts
from truedoc.queries.project import Project, query
from truedoc.syntax.python.literals import COMPUTED, literal
from truedoc.text import Location
from truedoc.text.path_kinds import is_outside_product, is_test_file, may_be_outside_product
from truedoc.vocabulary.lookups import core_files_with

_MOST_USERS_OF_A_CONSTANT = 20


class ChangedConstant(NamedTuple):
    name: str
    old: str
    new: str
    """Both are Python literals."""
    location: Location


def is_product_code(project: Project, path: str) -> bool:
    """Whether a file is part of what the project offers, unlike its tests, examples and tools."""
    if is_outside_product(path) or is_test_file(path):
        return False
    return module_name(project, path) is not None or not may_be_outside_product(path)


def edited_modules(project: Project, base: Project) -> list[str]:
    """The product's Python files that the change adds, alters or deletes."""
    paths = (path for path in project.changed_files() if path.endswith(".py"))
    return [path for path in paths if is_product_code(project if project.kind(path) else base, path)]


@query
def affected_files(project: Project) -> tuple[str, ...]:
    """The changed files, and the modules that may take a default from a constant that it changes."""
    users = (
        path
        for constant in changed_constants(project)
        if constant.name.isupper()
        for path in islice(core_files_with(project, constant.name), _MOST_USERS_OF_A_CONSTANT)
        if path.endswith(".py")
    )
    return tuple(sorted({*project.changed_files(), *users}))


@query
def changed_constants(project: Project) -> tuple[ChangedConstant, ...]:
    """The names in capitals, and the plain attributes of classes, to which the change gives another literal."""
    base = project.base
    if base is None:
        return ()
    found = []
    for path in edited_modules(project, base):
        if not (base.kind(path) and project.kind(path)):
            continue
        before = dict(_constants(module_facts(base, path).members))
        for qualname, now in _constants(module_facts(project, path).members):
            old, new = literal(before[qualname].value if qualname in before else None), literal(now.value)
            if old != new and COMPUTED not in (old, new):
                found.append(ChangedConstant(now.name, old, new, now.location))
    return tuple(found)


def _constants(members: dict[str, tuple[Binding, ...]], prefix: str = "") -> Iterator[tuple[str, Variable]]:
    for name, bindings in members.items():
        match bindings:
            case [Variable() as variable] if name.isupper() or (prefix and not variable.annotation and name[0] != "_"):
                yield prefix + name, variable
            case [Class() as cls]:
                yield from _constants(cls.members, f"{prefix}{name}.")

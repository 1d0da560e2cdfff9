"""The symbol that a docstring belongs to."""

from __future__ import annotations

from truedoc.python.facts.model import Binding, Class, Function, Variable
from truedoc.python.facts.skeletons import bindings_in
from truedoc.python.modules import module_at
from truedoc.python.names import global_symbol
from truedoc.python.symbols import PyClass, PyFunction, PyModule, PyVariable, Symbol
from truedoc.queries.project import Project, query


@query
def definition_at(project: Project, path: str, qualname: str, line: int) -> Symbol | None:
    """The symbol that is defined on exactly this line, even one of several overloads or one inside a function."""
    module = module_at(project, path)
    if not qualname:
        return module
    named = global_symbol(project, module, qualname)
    if isinstance(named, (PyClass, PyFunction, PyVariable)) and named.location[:2] == (path, line):
        return named
    *outer, name = [part for part in qualname.split(".") if part != "<locals>"]
    top = outer[0] if outer else name
    scopes: list[tuple[PyClass | None, dict[str, tuple[Binding, ...]]]] = [
        (None, {top: bindings_in(project, path, top)})
    ]
    for index, part in enumerate(outer):
        inside = [each for _, members in scopes for each in members.get(part, ())]
        prefix = ".".join(outer[: index + 1])
        scopes = [_scope(module, prefix, each) for each in inside if isinstance(each, (Class, Function))]
    for owner, members in scopes:
        for each in (*members.get(name, ()), *(owner.facts.attributes.get(name, ()) if owner else ())):
            if each.location.line != line:
                continue
            if isinstance(each, Class):
                return PyClass(module, qualname, each.location, each)
            if isinstance(each, Function):
                return PyFunction(module, qualname, each.location, each, owner=owner)
            if isinstance(each, Variable):
                return PyVariable(module, qualname, each.location, (each,), owner)
    return None


def _scope(
    module: PyModule, qualname: str, definition: Class | Function
) -> tuple[PyClass | None, dict[str, tuple[Binding, ...]]]:
    if isinstance(definition, Class):
        return PyClass(module, qualname, definition.location, definition), definition.members
    names = dict.fromkeys(each.name for each in definition.inner)
    return None, {name: tuple(each for each in definition.inner if each.name == name) for name in names}

"""The type parameters of generic classes, and what an instance or a call fills them with."""

from __future__ import annotations

import ast
from collections.abc import AsyncIterable, Awaitable, Callable, Iterable, Iterator, Mapping

from truedoc.python.builtin_types import fixed_items, item_of
from truedoc.python.classes import flavour, readable_ancestors
from truedoc.python.facts.model import Variable
from truedoc.python.generics import Solution, either, filled, loosened, variables_in
from truedoc.python.hint_reader import declared_type
from truedoc.python.symbols import UNTYPED, Builtin, Guest, Instance, PyClass, Symbol, TypeVariable
from truedoc.queries.project import Project, query
from truedoc.syntax.python.trees import last_name, parse_expression, tuple_items, unparsed

_MOST_BASES = 40


@query
def class_variables(project: Project, cls: PyClass) -> tuple[TypeVariable, ...] | None:
    """The class's type parameters, in order. None where they can't all be traced."""
    if cls.facts.type_parameters:
        return tuple(TypeVariable(each.name) for each in cls.facts.type_parameters)
    found: list[TypeVariable] = []
    for text in cls.facts.bases:
        node = parse_expression(text) if "[" in text else None
        if not isinstance(node, ast.Subscript):
            continue
        written = tuple_items(node.slice)
        arguments = [declared_type(project, cls.module, unparsed(each), None, ()) for each in written]
        variables = [each for argument in arguments for each in variables_in(argument)]
        # These two fix the order, whatever the other bases mention.
        if last_name(node.value) in ("Generic", "Protocol"):
            return tuple(variables) if len(variables) == len(written) else None
        found += variables
    return tuple(dict.fromkeys(found))


def _own_solution(project: Project, instance: Instance) -> Solution:
    variables = class_variables(project, instance.cls) or ()
    # A variadic parameter takes any number of arguments, which moves the places of the rest.
    if any(each.is_variadic for each in variables) and len(instance.arguments) != len(variables):
        return {}
    return {variable.name: value for variable, value in zip(variables, instance.arguments, strict=False)}


def _views(project: Project, instance: Instance) -> Iterator[Instance | Builtin]:
    """The instance as each of its bases sees it, nearest first: a `Shelf` as a `Box[Item]`, then as a `list[Item]`."""
    views: list[Instance | Builtin] = [instance]
    for view in views:
        yield view
        if isinstance(view, Instance) and len(views) < _MOST_BASES:
            cls, solution = view.cls, _own_solution(project, view)
            for text in cls.facts.bases:
                base = filled(declared_type(project, cls.module, text, None, cls.facts.type_parameters), solution)
                if isinstance(base, (Instance, Builtin)):
                    views.append(base)


def solution_for(project: Project, instance: Instance, owner: PyClass) -> Solution:
    """What the type parameters of `owner`, which is the instance's class or one of its bases, stand for."""
    if not class_variables(project, owner):
        return {}
    view = next((each for each in _views(project, instance) if each.cls == owner), None)
    return _own_solution(project, view) if isinstance(view, Instance) else {}


def as_builtin(project: Project, instance: Instance) -> Builtin | None:
    """The instance as the container of the standard library that its class derives from."""
    kind = flavour(project, instance.cls)
    if kind == "typeddict":
        return Builtin(dict, (Builtin(str), UNTYPED))
    if kind == "namedtuple":
        return Builtin(tuple, _tuple_fields(project, instance))
    return next((each for each in _views(project, instance) if isinstance(each, Builtin) and each.arguments), None)


def _tuple_fields(project: Project, instance: Instance) -> tuple[Symbol, ...]:
    cls = readable_ancestors(project, instance.cls)[-1]
    members = [group[0] for group in cls.facts.members.values() if group]
    texts = [each.annotation for each in members if isinstance(each, Variable) and each.annotation]
    solution = solution_for(project, instance, cls)
    return tuple(filled(declared_type(project, cls.module, text, cls, ()), solution) for text in texts)


def solved(project: Project, pairs: Iterable[tuple[Symbol, Symbol]]) -> Solution:
    """What the type variables stand for, given each parameter's declared type and its argument.

    A variable is unknown as soon as one argument that bears on it can't be matched.
    """
    found: dict[str, list[Symbol]] = {}
    for declared, given in pairs:
        for name, value in _matches(project, declared, given):
            found.setdefault(name, []).append(value)
    return {name: either(values) for name, values in found.items()}


def _matches(project: Project, declared: Symbol, given: Symbol) -> Iterator[tuple[str, Symbol]]:
    """Each type variable of a declared type, with the part of the given value that stands in its place."""
    variables = variables_in(declared)
    if isinstance(declared, TypeVariable):
        # What is typed as giving back the function or class that it is handed often gives a wrapper.
        yield declared.name, loosened(given) if isinstance(given, (Instance, Builtin, Guest)) else UNTYPED
    elif variables and isinstance(declared, (Instance, Builtin)):
        inner = _arguments_as(project, given, declared)
        for index, each in enumerate(declared.arguments):
            yield from _matches(project, each, inner[index] if index < len(inner) else UNTYPED)
    else:
        yield from ((each.name, UNTYPED) for each in variables)


def _arguments_as(project: Project, given: Symbol, declared: Instance | Builtin) -> tuple[Symbol, ...]:
    """The type arguments that a value has when it is seen as the declared class: `Item` for a list as an `Iterable`."""
    if isinstance(declared, Instance):
        views = _views(project, given) if isinstance(given, Instance) else iter(())
        return next((each.arguments for each in views if each.cls == declared.cls), ())
    if isinstance(given, PyClass):
        return (Instance(given),) if declared.cls in (type, Callable) else ()
    value = as_builtin(project, given) if isinstance(given, Instance) else given
    if not isinstance(value, Builtin) or not issubclass(value.cls, declared.cls):
        return ()
    if declared.cls is tuple:
        is_fixed = fixed_items(declared) is not None and fixed_items(value) is not None
        return value.arguments if is_fixed else (item_of(value),) * len(declared.arguments)
    if declared.cls in (value.cls, Callable) or issubclass(declared.cls, (Mapping, Awaitable)):
        return value.arguments
    return (item_of(value),) if issubclass(declared.cls, (Iterable, AsyncIterable)) else ()

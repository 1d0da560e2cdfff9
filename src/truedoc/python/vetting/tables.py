"""The constants and tables that a check compares a value with: displays, variables, enums and registries."""

from __future__ import annotations

import ast
from collections.abc import Callable
from typing import NamedTuple

from truedoc.python.bodies import statement_at
from truedoc.python.classes import ancestors, family, flavour, is_fully_readable, machinery
from truedoc.python.facts.model import Variable
from truedoc.python.names import global_symbol, own_member
from truedoc.python.survey import patches_of
from truedoc.python.symbols import UNTYPED, External, PyClass, PyVariable, Symbol, is_in_stub
from truedoc.python.type_hints import literal_values
from truedoc.python.vetting.registrations import Additions, additions_to, joined_additions
from truedoc.queries.project import Project
from truedoc.syntax.python.trees import dotted_name, parse_expression

UNSURE = object()
"""The value of an expression that isn't evident."""

Resolve = Callable[[ast.expr], Symbol]
"""Says what a dotted name means in the place where an expression is written."""

_DEEPEST_TABLE = 6
_COPIES = ("frozenset", "set", "tuple", "list", "sorted", "dict", "OrderedDict", "MappingProxyType")
_IMMUTABLE = ("frozenset", "tuple", "get_args")


class Member(NamedTuple):
    """A member of an enum that equals no literal."""

    name: str


class Table(NamedTuple):
    """The members of a collection, or the keys of a mapping."""

    members: tuple[object, ...]
    names: tuple[str, ...] = ()
    """The variables that it is made of."""
    additions: Additions = Additions()
    """What makes it a registry, to which others may add as well. `members` includes the names."""


def constant_of(project: Project, resolve: Resolve, node: ast.expr, depth: int = 0) -> object:
    """The value of a string, a number, an enum's member, or a constant that holds one. Else `UNSURE`."""
    match node:
        case ast.Constant():
            return node.value
        case ast.UnaryOp(ast.USub(), ast.Constant(int(number) | float(number))):
            return -number
        case ast.Attribute(inner, "value") if isinstance(member := resolve(inner), PyVariable) and member.owner:
            return (_enum_members(project, member.owner) or {}).get(member.facts.name, UNSURE)
    variable = resolve(node)
    if not isinstance(variable, PyVariable) or depth > _DEEPEST_TABLE:
        return UNSURE
    name, owner = variable.facts.name, variable.owner
    if owner and flavour(project, owner) == "enum":
        value = (_enum_members(project, owner) or {}).get(name, UNSURE)
        return value if value is UNSURE or type(value) in ancestors(project, owner) else Member(variable.qualname)
    # A variable in lower case is a setting, which users change.
    assigned = _sole_value(project, variable) if name.isupper() else None
    return constant_of(project, _resolver(project, variable), assigned, depth + 1) if assigned else UNSURE


def table_of(project: Project, resolve: Resolve, node: ast.expr, depth: int = 0) -> Table | None:
    """The members of the collection that an expression stands for.

    None where it may have members that aren't evident, other than those that are registered later.
    """
    if depth > _DEEPEST_TABLE:
        return None

    def inner(part: ast.expr) -> Table | None:
        return table_of(project, resolve, part, depth + 1)

    def single(part: ast.expr) -> Table | None:
        value = constant_of(project, resolve, part)
        return None if value is UNSURE else Table((value,))

    match node:
        case ast.Tuple(items) | ast.List(items) | ast.Set(items):
            return _joined([inner(each.value) if isinstance(each, ast.Starred) else single(each) for each in items])
        case ast.Dict(keys, values):
            return _joined([single(key) if key else inner(value) for key, value in zip(keys, values, strict=True)])
        case ast.BinOp(left, ast.Add() | ast.BitOr(), right):
            return _joined([inner(left), inner(right)])
        case ast.Call(ast.Attribute(mapping, "keys"), []):
            return inner(mapping)
        case ast.Call(_, arguments, keywords) if _is_copy(resolve, node):
            # `dict` takes pairs too, which are no constants.
            named = [Table((each.arg,)) if each.arg else inner(each.value) for each in keywords]
            return _joined([*map(inner, arguments), *named])
        case ast.Call(_, [alias]) if _called(node) == "get_args" and isinstance(found := resolve(alias), PyVariable):
            literals = None if found.owner else literal_values(project, found.module, found.facts.name)
            return Table(literals) if literals else None
        case ast.Attribute(enum, "__members__") if isinstance(cls := resolve(enum), PyClass):
            return enum_table(project, cls, by_name=True)
        case ast.ListComp(ast.Attribute(_, "value"), [loop]) | ast.SetComp(ast.Attribute(_, "value"), [loop]):
            cls = resolve(loop.iter)
            return enum_table(project, cls) if isinstance(cls, PyClass) and not loop.ifs else None
    variable = resolve(node)
    return _of_variable(project, variable, depth) if isinstance(variable, PyVariable) else None


def enum_table(project: Project, cls: PyClass, *, by_name: bool = False) -> Table | None:
    """The values or the names of an enum's members. None for any other class, and for an enum that takes more."""
    members = _enum_members(project, cls)
    if not members or (not by_name and any(each is UNSURE for each in members.values())):
        return None
    return Table(tuple(members if by_name else members.values()))


def _enum_members(project: Project, cls: PyClass) -> dict[str, object] | None:
    if flavour(project, cls) != "enum" or cls.facts.open_because or is_in_stub(cls):
        return None
    library = [each.__name__ for each in ancestors(project, cls) if isinstance(each, type)]
    if "Flag" in library or not is_fully_readable(project, cls):
        return None
    for each in family(project, cls):
        hooks = {"_missing_", "__new__", "_generate_next_value_", "_ignore_", "__eq__"}.intersection(each.facts.members)
        if hooks or any(machinery(project, each)):
            return None
    members: dict[str, object] = {}
    for name, bindings in cls.facts.members.items():
        last = bindings[-1]
        is_reserved = name.startswith("__") or (name.startswith("_") and name.endswith("_"))
        if isinstance(last, Variable) and last.value and not is_reserved:
            node = parse_expression(last.value)
            is_automatic = node is not None and _called(node) == "auto" and "StrEnum" in library
            value = constant_of(project, lambda _: UNTYPED, node) if node and last.value != "..." else UNSURE
            members[name] = name.lower() if is_automatic else value
    return members


def _of_variable(project: Project, variable: PyVariable, depth: int) -> Table | None:
    name = variable.facts.name
    assigned = _sole_value(project, variable)
    found = table_of(project, _resolver(project, variable), assigned, depth + 1) if assigned else None
    if found is None or assigned is None:
        return None
    is_immutable = isinstance(assigned, ast.Tuple) or _called(assigned) in _IMMUTABLE
    additions = Additions() if is_immutable else additions_to(project, name)
    table = _joined([found, Table(additions.names, (name,), additions)])
    # What starts empty and is given no evident key is a cache, or the state of a run.
    return table if table and table.members else None


def _sole_value(project: Project, variable: PyVariable) -> ast.expr | None:
    """What is assigned to a variable that is assigned once, and that no caller sets."""
    name, owner = variable.facts.name, variable.owner
    given = [each for each in variable.assignments if each.value is not None]
    if len(given) != 1 or patches_of(project, variable.module, name):
        return None
    if owner and (flavour(project, owner) != "plain" and given[0].annotation and "ClassVar" not in given[0].annotation):
        return None
    statement = statement_at(project, given[0].location)
    if statement is None and owner and (initialiser := owner.facts.members.get("__init__")):
        method = statement_at(project, initialiser[-1].location)
        inside = method.body if isinstance(method, ast.FunctionDef) else []
        statement = next((each for each in inside if each.lineno == given[0].location.line), None)
        # The names in it would be read in the wrong scope.
        value = statement.value if isinstance(statement, (ast.Assign, ast.AnnAssign)) else None
        is_display = isinstance(value, ast.Dict) and all(isinstance(each, ast.Constant) for each in value.keys)
        return value if is_display else None
    if isinstance(statement, ast.Assign) and all(isinstance(each, ast.Name) for each in statement.targets):
        return statement.value
    return statement.value if isinstance(statement, ast.AnnAssign) else None


def _resolver(project: Project, variable: PyVariable) -> Resolve:
    def resolve(node: ast.expr) -> Symbol:
        name = dotted_name(node)
        if name and variable.owner and name in variable.owner.facts.members:
            return own_member(project, variable.owner, name) or UNTYPED
        return global_symbol(project, variable.module, name) if name else UNTYPED

    return resolve


def _called(node: ast.expr) -> str | None:
    return (dotted_name(node.func) or "").rpartition(".")[2] if isinstance(node, ast.Call) else None


def _is_copy(resolve: Resolve, call: ast.Call) -> bool:
    """Whether it is like `frozenset(SIZES)`, and no function of the project has taken that name."""
    return _called(call) in _COPIES and isinstance(resolve(call.func), External)


def _joined(parts: list[Table | None]) -> Table | None:
    tables = [each for each in parts if each is not None]
    if len(tables) < len(parts):
        return None
    return Table(
        tuple(dict.fromkeys(member for each in tables for member in each.members)),
        tuple(name for each in tables for name in each.names),
        joined_additions([each.additions for each in tables]),
    )

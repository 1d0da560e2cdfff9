"""Reads an annotation, of the code or of a page, as a declared type: a value in which type variables may stand."""

from __future__ import annotations

import ast
from collections.abc import Awaitable, Callable, Coroutine

from truedoc.python.builtin_types import followed_class, literal_type
from truedoc.python.generics import SELF, bounded, either, rewritten, variables_in
from truedoc.python.names import scoped_symbol
from truedoc.python.symbols import (
    MORE,
    NONE,
    UNTYPED,
    Builtin,
    External,
    Guest,
    Instance,
    Opaque,
    PyClass,
    PyModule,
    PyVariable,
    Symbol,
    TypeVariable,
    library_name,
)
from truedoc.queries.project import Project, query
from truedoc.syntax.python.nodes import TypeParameter
from truedoc.syntax.python.trees import dotted_name, parse_expression, tuple_items, unparsed

QUALIFIERS = frozenset(
    {"Annotated", "Final", "ClassVar", "Required", "NotRequired", "ReadOnly", "InitVar", "Optional", "Union"}
)
_TYPING_MODULES = ("typing.", "builtins.", "collections.", "contextlib.", "dataclasses.")
_VARIABLE_MAKERS = ("TypeVar", "ParamSpec", "TypeVarTuple")
_DEEPEST_HINT = 24
_MOST_STEPS = 300
_UNTRACED = Opaque("its type is not one class of a known package")

Meaning = Callable[[ast.expr], Symbol]
"""What a name or a dotted name stands for where the annotation is written. A `Guest` is taken as an instance."""


def form_of(symbol: Symbol) -> str:
    """The bare name of something that annotations take from the standard library, such as `Literal`; else empty."""
    known = library_name(symbol)
    return known.partition(".")[2] if known.startswith(_TYPING_MODULES) else ""


def aliased_text(variable: PyVariable) -> str | None:
    """The annotation that a variable may be another name for."""
    return (variable.facts.value or "...") if len(variable.assignments) == 1 and not variable.facts.call else None


@query
def declared_type(
    project: Project, module: PyModule, text: str, owner: PyClass | None, parameters: tuple[TypeParameter, ...]
) -> Symbol:
    """The type that an annotation in the project's code declares.

    `owner` is the class around it, and `parameters` are those in the square brackets of its function.
    """
    return read_hint(project, parse_expression(text), _in_code(project, module, owner, parameters))


def read_hint(project: Project, node: ast.expr | None, meaning: Meaning) -> Symbol:
    return _Reader(project).read(node, meaning, 0)


def _in_code(
    project: Project, module: PyModule, owner: PyClass | None, parameters: tuple[TypeParameter, ...]
) -> Meaning:
    variables = dict((*(owner.facts.type_parameters if owner else ()), *parameters))

    def meaning(node: ast.expr) -> Symbol:
        dotted = dotted_name(node) or "..."
        if dotted not in variables:
            return scoped_symbol(project, module, owner, dotted)
        bound = scoped_symbol(project, module, owner, variables[dotted] or "...")
        return TypeVariable(dotted, Instance(bound, is_exact=False) if isinstance(bound, PyClass) else None)

    return meaning


class _Reader:
    """One reading. It counts its steps and remembers the aliases that it is inside, since they may run in circles."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._steps = 0
        self._inside: list[PyVariable] = []

    def read(self, node: ast.expr | None, meaning: Meaning, depth: int) -> Symbol:
        self._steps += 1
        if depth > _DEEPEST_HINT or self._steps > _MOST_STEPS:
            return _UNTRACED
        match node:
            case ast.Constant(None):
                return NONE
            case ast.Constant(str(text)):
                return self.read(parse_expression(text), meaning, depth + 1)
            case ast.Constant(value) if value is ...:
                return MORE
            case ast.BinOp(left, ast.BitOr(), right):
                return either(self.read(side, meaning, depth + 1) for side in (left, right))
            case ast.Subscript(head, inner):
                written = tuple_items(inner)
                return bounded(self._applied(meaning(head), written, meaning, depth + 1))
            case ast.Name() | ast.Attribute():
                return self._applied(meaning(node), [], meaning, depth + 1)
        return _UNTRACED

    def _applied(self, head: Symbol, written: list[ast.expr], meaning: Meaning, depth: int) -> Symbol:
        """The type that `head[written]` declares. `written` is empty for a bare name."""
        form = form_of(head)
        if form == "Literal":
            return either(literal_type(each.value) if isinstance(each, ast.Constant) else UNTYPED for each in written)
        if form in QUALIFIERS:
            return either(self.read(each, meaning, depth) for each in (written if form == "Union" else written[:1]))
        if form == "Self":
            return TypeVariable(SELF)
        arguments = tuple(self.read(each, meaning, depth) for each in written)
        match head:
            case PyClass():
                return Instance(head, is_exact=False, arguments=arguments)
            case PyVariable():
                return self._variable(head, arguments, depth)
            case TypeVariable() | Guest():
                return head
            case External() if cls := followed_class(head):
                # What is unpacked into a tuple moves the places of the rest.
                if cls is tuple and any(unparsed(each).startswith(("*", "Unpack[")) for each in written):
                    return Builtin(cls)
                return Builtin(cls, arguments[-1:] if cls in (Callable, Coroutine, Awaitable) else arguments)
        return _UNTRACED

    def _variable(self, variable: PyVariable, arguments: tuple[Symbol, ...], depth: int) -> Symbol:
        """A type variable, or what an alias stands for."""
        if variable in self._inside:
            return _UNTRACED
        self._inside.append(variable)
        meaning = _in_code(self._project, variable.module, None, ())
        call = variable.facts.call
        result: Symbol
        if call and call.callee.endswith(_VARIABLE_MAKERS):
            bound = self.read(parse_expression(call.keywords.get("bound", "...")), meaning, depth)
            has_default = any("default" in each.call.keywords for each in variable.assignments if each.call)
            result = TypeVariable(variable.qualname, bound, has_default, not call.callee.endswith("TypeVar"))
        else:
            text = aliased_text(variable) or "..."
            result = _UNTRACED if text == "..." else self.read(parse_expression(text), meaning, depth)
            result = _with_arguments(result, arguments)
        self._inside.pop()
        return result


def _with_arguments(aliased: Symbol, arguments: tuple[Symbol, ...]) -> Symbol:
    """A generic alias with its own variables replaced. They are never those of the place that uses it."""
    variables = variables_in(aliased)
    if arguments and isinstance(aliased, Instance) and not aliased.arguments:
        return Instance(aliased.cls, is_exact=False, arguments=arguments)
    given = dict(zip(variables, arguments, strict=True)) if len(variables) == len(arguments) else {}
    return bounded(
        rewritten(aliased, lambda part: given.get(part, UNTYPED) if isinstance(part, TypeVariable) else None)
    )

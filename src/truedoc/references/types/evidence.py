"""Which side the code takes, where a stated type and an annotation contradict each other."""

from __future__ import annotations

import ast
from typing import Literal, NamedTuple

from truedoc.evidence.lookup import Found
from truedoc.python.attributes import attribute
from truedoc.python.bodies import body_nodes
from truedoc.python.builtin_types import has_member
from truedoc.python.decorators import decoration
from truedoc.python.names import global_symbol
from truedoc.python.symbols import PyClass, PyFunction, PyVariable
from truedoc.queries.project import Project
from truedoc.references.types.claims import Annotated, in_implementations
from truedoc.references.types.shapes import (
    NONE,
    SCALARS,
    UNTRACED,
    Scope,
    Shape,
    Shapes,
    annotated_shapes,
    fits,
    head_of,
)
from truedoc.syntax.python.literals import DISPLAY_TYPES, constant
from truedoc.syntax.python.trees import dotted_name, parse_expression, tuple_items

_BUILTIN_RESULTS: dict[str, type] = {"len": int, "sorted": list, "repr": str, "isinstance": bool}
_DEEPEST_VALUE = 5


class Side(NamedTuple):
    agrees_with: Literal["docs", "annotation"]
    reason: str
    """A clause, such as "its default agrees with the annotation"."""


def side_of_code(project: Project, target: Annotated, stated: Shapes, annotated: Shapes) -> Side | None:
    """Whether the rest of the code agrees with the docs or with the annotation. None where it shows neither.

    The default, the results, the uses of a parameter and the overrides are asked. Any sign for the docs comes first.
    """
    for other in in_implementations(project, target):
        if fits(project, stated, annotated_shapes(project, other.scope, parse_expression(other.annotation))):
            return Side("docs", f"`{other.holder}` implements it with the stated type")
    nodes = (body_nodes(project, target.function) if target.function else None) or []
    if target.kind == "result":
        values, what = _results(project, target, nodes), "what the body gives"
    else:
        default = _Values(project, target.scope).of(parse_expression(target.default or "..."))
        values, what = [each for each in default if each.head is not NONE], "its default"
    verdicts = {(fits(project, (each,), stated), fits(project, (each,), annotated)) for each in values}
    if any(by_docs is not False and by_annotation is False for by_docs, by_annotation in verdicts):
        return Side("docs", f"{what} doesn't agree with the annotation")
    use = _side_of_uses(project, target, nodes, stated, annotated) if target.kind == "parameter" else None
    if use and use.agrees_with == "docs":
        return use
    if any(by_docs is False and by_annotation is not False for by_docs, by_annotation in verdicts):
        return Side("annotation", f"{what} agrees with the annotation")
    return use


def is_count_called_a_flag(target: Annotated, stated: Shapes) -> bool:
    """Whether the docs say `bool` for an `int` whose default is neither -1, 0 nor 1, and so can't be a flag."""
    default = constant(target.default)
    is_count = target.annotation == "int" and isinstance(default, int) and default not in (-1, 0, 1)
    return is_count and stated == (Shape(bool),)


def is_list_for_a_tuple(project: Project, target: Annotated, stated: Shapes, annotated: Shapes) -> bool:
    """Whether a list is stated for a parameter that takes a tuple of any length, of the same items."""
    as_lists = tuple(each._replace(head=list) for each in annotated if each.head is tuple and len(each.arguments) < 2)
    return target.kind == "parameter" and bool(as_lists) and fits(project, stated, as_lists) is not False


def _results(project: Project, target: Annotated, nodes: list[ast.AST]) -> list[Shape]:
    """What the function returns or yields. `None` counts only where it gives nothing else."""
    function = target.function
    if function is None or function.facts.is_placeholder or not nodes:
        return []
    if function.facts.is_generator:
        given = [each.value for each in nodes if isinstance(each, ast.Yield)]
    else:
        given = [each.value for each in nodes if isinstance(each, ast.Return)] or [None]
    values = _Values(project, target.scope, function, nodes)
    shapes = [shape for each in given for shape in values.of(each or ast.Constant(None))]
    return [each for each in shapes if each.head is not NONE] or shapes


def _side_of_uses(
    project: Project, target: Annotated, nodes: list[ast.AST], stated: Shapes, annotated: Shapes
) -> Side | None:
    """Whether the body tests the parameter for the stated type, or uses an attribute that only one type has."""
    side = None
    for node in nodes:
        match node:
            case ast.Call(ast.Name("isinstance"), [ast.Name(target.name), classes]):
                for each in tuple_items(classes):
                    tested = annotated_shapes(project, target.scope, each)
                    if fits(project, tested, stated) and not fits(project, tested, annotated):
                        return Side("docs", "the body tests for the stated type")
            case ast.Attribute(ast.Name(target.name), name):
                by_docs, by_annotation = _has(project, stated, name), _has(project, annotated, name)
                if by_docs and not by_annotation:
                    return Side("docs", f"the body uses `.{name}`, which the stated type has")
                if by_annotation and not by_docs:
                    side = Side("annotation", f"the body uses `.{name}`, which only the annotated type has")
    return side


def _has(project: Project, shapes: Shapes, name: str) -> bool:
    for head, _, _ in shapes:
        if isinstance(head, type) and has_member(head, name):
            return True
        if isinstance(head, PyClass) and isinstance(attribute(project, head, name), Found):
            return True
    return False


class _Values:
    """The types of expressions, where they are evident: displays, constructors, and names that hold only such."""

    def __init__(
        self, project: Project, scope: Scope, function: PyFunction | None = None, nodes: list[ast.AST] | None = None
    ) -> None:
        self._project = project
        self._scope = scope
        self._parameters = {each.name: each for each in function.facts.parameters} if function else {}
        self._nodes = nodes or []

    def of(self, node: ast.expr | None, depth: int = 0) -> Shapes:
        match node if depth < _DEEPEST_VALUE else None:
            case ast.Constant(value) if value is not ...:
                return (Shape(type(value)),)
            case ast.Tuple(items):
                is_counted = not any(isinstance(each, ast.Starred) for each in items)
                return (Shape(tuple, tuple(self.of(each, depth + 1) for each in items) if is_counted else ()),)
            case ast.List([item, *_]) | ast.ListComp(item):
                return (Shape(list, (self.of(item, depth + 1),)),)
            case ast.Dict([key, *_], [item, *_]) | ast.DictComp(key, item) if key:
                return (Shape(dict, (self.of(key, depth + 1), self.of(item, depth + 1))),)
            case ast.UnaryOp(ast.Not()) | ast.Compare(_, [ast.Is() | ast.IsNot() | ast.In() | ast.NotIn()]):
                return (Shape(bool),)
            case ast.Compare(left, _, [right]) if self._are_scalars([left, right], depth):
                return (Shape(bool),)
            case ast.BinOp(left, ast.Add() | ast.Sub() | ast.Mult() | ast.Div(), right):
                return self._of_arithmetic(self.of(left, depth + 1) + self.of(right, depth + 1))
            case ast.UnaryOp(ast.USub(), ast.Constant() as inner) | ast.Await(inner):
                return self.of(inner, depth + 1)
            case ast.IfExp(_, one, other):
                return self.of(one, depth + 1) + self.of(other, depth + 1)
            case ast.Call(ast.Attribute(ast.Constant(str()), "join" | "format")):
                return (Shape(str),)
            case ast.Call(callee):
                return self._of_call(dotted_name(callee) or "...")
            case ast.Name(name):
                return self._of_name(name, depth)
            case ast.Attribute(ast.Name("self"), name):
                return self._of_attribute(name)
        return (Shape(DISPLAY_TYPES.get(type(node))),)

    def _are_scalars(self, operands: list[ast.expr], depth: int) -> bool:
        """Whether they compare to a `bool`, which arrays and columns don't."""
        return all(shape.head in SCALARS for each in operands for shape in self.of(each, depth + 1))

    @staticmethod
    def _of_arithmetic(operands: Shapes) -> Shapes:
        """Any number stands for the others, since `fits` doesn't tell them apart."""
        heads = {each.head for each in operands}
        return operands[:1] if heads <= {int, float} or heads == {str} else UNTRACED

    def _of_call(self, callee: str) -> Shapes:
        project, owner = self._project, self._scope.owner
        if callee in _BUILTIN_RESULTS:
            return (Shape(_BUILTIN_RESULTS[callee]),)
        if callee == "cls" and owner:
            return (Shape(head_of(project, owner)),)
        symbol = global_symbol(project, self._scope.module, callee)
        if (
            owner
            and callee.startswith("self.")
            and isinstance(method := attribute(project, owner, callee.removeprefix("self.")), Found)
        ):
            symbol = method.value
        if not isinstance(symbol, PyFunction):
            return (Shape(head_of(project, symbol)),)
        if symbol.facts.returns is None or symbol.overloads or decoration(project, symbol).obscured_by:
            return UNTRACED
        return annotated_shapes(project, Scope(symbol.module, symbol.owner), parse_expression(symbol.facts.returns))

    def _of_name(self, name: str, depth: int) -> Shapes:
        """An annotated parameter that keeps its value, or a local name that one assignment binds."""
        names = (each for each in self._nodes if isinstance(each, ast.Name) and each.id == name)
        stores = [each for each in names if isinstance(each.ctx, ast.Store)]
        if parameter := self._parameters.get(name):
            if name == "self" and self._scope.owner:
                return (Shape(head_of(self._project, self._scope.owner)),)
            if stores or parameter.is_variadic:
                return UNTRACED
            return annotated_shapes(self._project, self._scope, parse_expression(parameter.annotation or "..."))
        for node in self._nodes if len(stores) == 1 else ():
            if isinstance(node, ast.Assign) and stores[0] in node.targets:
                return self.of(node.value, depth + 1)
            if isinstance(node, ast.AnnAssign) and node.target is stores[0]:
                return annotated_shapes(self._project, self._scope, node.annotation)
        return UNTRACED

    def _of_attribute(self, name: str) -> Shapes:
        """An annotated attribute of `self`."""
        answer = attribute(self._project, self._scope.owner, name) if self._scope.owner else None
        if not isinstance(answer, Found) or not isinstance(variable := answer.value, PyVariable):
            return UNTRACED
        annotation = parse_expression(variable.facts.annotation or "...")
        return annotated_shapes(self._project, Scope(variable.module, variable.owner), annotation)

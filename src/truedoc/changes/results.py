"""Whether a function now returns something that its old callers can't use."""

from __future__ import annotations

import ast
from collections import abc
from collections.abc import Iterator
from pathlib import PurePath
from uuid import UUID

from truedoc.changes.model import Effect, NewForm
from truedoc.evidence.lookup import Found
from truedoc.python.attributes import class_names
from truedoc.python.bodies import function_at
from truedoc.python.classes import ancestors
from truedoc.python.definition_text import definition_text
from truedoc.python.inference import resolve
from truedoc.python.names import global_symbol, own_member
from truedoc.python.symbols import External, PyClass, PyFunction, full_name, library_name
from truedoc.queries.project import Project
from truedoc.references.types.shapes import NONE, UNTRACED, Scope, Shape, Shapes, annotated_shapes, fits
from truedoc.syntax.python.literals import DISPLAY_TYPES
from truedoc.syntax.python.trees import (
    FunctionNode,
    all_nodes,
    dotted_name,
    last_name,
    own_nodes,
    parse_expression,
    unparsed,
)
from truedoc.text.regex import regex

_DISPLAYS = DISPLAY_TYPES | {ast.Tuple: tuple, ast.GeneratorExp: abc.Generator}
_STANDARD_CLASSES: dict[str, type] = {"pathlib.Path": PurePath, "pathlib.PurePath": PurePath, "uuid.UUID": UUID}
_BUILT_BY: dict[str | None, type] = {
    "sorted": list,
    **{each.__name__: each for each in (list, dict, set, tuple, str, bytes, int, float, bool)},
}
_OUTER_TYPE = regex(r"\w+")


def other_result(project: Project, base: Project, old: PyFunction, new: PyFunction) -> NewForm | None:
    """How the result differs. None where old callers are safe.

    An annotation that is added, narrowed or corrected changes nothing, so the code that makes the result must differ.
    """
    if old.overloads or new.overloads or definition_text(base, old.location) == definition_text(project, new.location):
        return None
    before, after = function_at(base, old.location), function_at(project, new.location)
    if before is None or after is None:
        return None
    is_interface = old.facts.is_placeholder and new.facts.is_placeholder and old.owner is not None
    if (
        _result_code_with_helpers(base, old, before) == _result_code_with_helpers(project, new, after)
        and not is_interface
    ):
        return None
    was, now = _carried_over(project, _result(base, old, before)), _result(project, new, after)
    # Nobody uses the result of a function that has none.
    if all(each.head is NONE for each in was):
        return None
    if _is_other(project, was, now):
        outer = _OUTER_TYPE.match(_shown(new, now))
        effect = Effect("result", outer[0]) if outer else None
        return NewForm(f"now returns `{_shown(new, now)}`, not `{_shown(old, was)}`", effect)
    is_stated = old.facts.returns and new.facts.returns and all(each.head for each in was)
    now_allows_none = _allows_none(now) and not _allows_none(was)
    if is_stated and now_allows_none and _returns_none(after) and not _may_have_returned_none(before):
        return NewForm(f"may now return `None`, where it always returned `{old.facts.returns}`")
    return None


def _allows_none(shapes: Shapes) -> bool:
    return any(each.head is NONE for each in shapes)


def _is_other(project: Project, was: Shapes, now: Shapes) -> bool:
    """Whether the types have nothing in common, or a collection has become a stream that has no length or index."""
    is_stream = all(each.head in (abc.Generator, abc.Iterator) for each in now)
    was_collection = all(isinstance(each.head, type) and issubclass(each.head, abc.Collection) for each in was)
    return (is_stream and was_collection) or (fits(project, was, now) is False and not _is_a_twin(project, was, now))


def _is_a_twin(project: Project, was: Shapes, now: Shapes) -> bool:
    """Whether the new class shares a base with the old one, and offers all that it did."""
    old, new = was[0].head, now[0].head
    if len(was) > 1 or len(now) > 1 or not isinstance(old, PyClass) or not isinstance(new, PyClass):
        return False
    offered = {name for name in class_names(project, old) if not name.startswith("_")}
    is_kin = any(isinstance(each, PyClass) and each in ancestors(project, new) for each in ancestors(project, old))
    return is_kin and bool(offered) and offered <= set(class_names(project, new))


def _result(project: Project, function: PyFunction, node: FunctionNode) -> Shapes:
    """What the annotation allows, unless the body evidently gives something else."""
    evident = (Shape(abc.Generator),) if function.facts.is_generator else _evident(node)
    if function.facts.is_async and function.facts.is_generator:
        evident = (Shape(abc.AsyncGenerator),)
    if not function.facts.returns:
        return evident
    written = parse_expression(function.facts.returns)
    stated = annotated_shapes(project, Scope(function.module, function.owner), written) or UNTRACED
    if stated == UNTRACED and (known := _standard_class(project, function, written)):
        stated = (Shape(known),)
    is_vague = all(each.head in (abc.Iterable, abc.Collection) for each in stated) and function.facts.is_generator
    return evident if is_vague or fits(project, stated, evident) is False else stated


def _standard_class(project: Project, function: PyFunction, annotation: ast.expr | None) -> type | None:
    """A class of the standard library that docs may blur with another, though code can't: a `Path` is no `str`."""
    named = global_symbol(project, function.module, dotted_name(annotation) or "")
    return _STANDARD_CLASSES.get(library_name(named)) if isinstance(named, External) else None


def _returned(node: FunctionNode) -> list[ast.expr]:
    return [each.value or ast.Constant(None) for each in own_nodes(node) if isinstance(each, ast.Return)]


def _evident(node: FunctionNode) -> Shapes:
    """The types that the `return` statements show by themselves, as a list display or a call of `dict` does."""
    return tuple(dict.fromkeys(_shape_of(node, each) for each in _returned(node))) or UNTRACED


def _shape_of(function: FunctionNode, value: ast.expr) -> Shape:
    if isinstance(value, ast.Name):
        stores = [each for each in own_nodes(function) if isinstance(each, ast.Name) and each.id == value.id]
        is_parameter = any(each.arg == value.id for each in all_nodes(function.args) if isinstance(each, ast.arg))
        if sum(isinstance(each.ctx, ast.Store) for each in stores) == 1 and not is_parameter:
            assignments = (each for each in own_nodes(function) if isinstance(each, ast.Assign))
            value = next((each.value for each in assignments if dotted_name(each.targets[0]) == value.id), value)
    match value:
        case ast.Constant(constant):
            return Shape(None if constant is ... else type(constant))
        case ast.Tuple(items) if not any(isinstance(each, ast.Starred) for each in items) and len(items) > 1:
            return Shape(tuple, (UNTRACED,) * len(items))
        case ast.Call(callee):
            return Shape(_BUILT_BY.get(dotted_name(callee)))
    return Shape(_DISPLAYS.get(type(value)))


def _result_code_with_helpers(project: Project, function: PyFunction, node: FunctionNode) -> list[str]:
    """Its own `_result_code`, and that of each function whose result it passes on."""
    found = _result_code(node)
    for call in (each.removesuffix("()") for each in function.facts.returned if each.endswith("()")):
        if function.owner and call.startswith("self."):
            helper = own_member(project, function.owner, call.removeprefix("self."))
        else:
            helper = global_symbol(project, function.module, call)
        inner = function_at(project, helper.location) if isinstance(helper, PyFunction) else None
        found += _result_code(inner) if inner else []
    return found


def _result_code(node: FunctionNode) -> list[str]:
    """The code that the result is made by: what is returned or yielded, and the statements on the names in that."""
    given = [*_returned(node), *(each for each in own_nodes(node) if isinstance(each, (ast.Yield, ast.YieldFrom)))]
    results = [_without_cast(each) for each in given]
    names = {each.id for each in results if isinstance(each, ast.Name)}
    return [*map(unparsed, results), *_statements_that_fill(node, names)]


def _statements_that_fill(node: FunctionNode, names: set[str]) -> Iterator[str]:
    for each in own_nodes(node):
        match each:
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, ast.expr() as value):
                if name in names:
                    yield unparsed(_without_cast(value))
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name)))) | ast.Assign([ast.Subscript(ast.Name(name))]):
                if name in names:
                    yield unparsed(each)


def _without_cast(value: ast.expr) -> ast.expr:
    if isinstance(value, ast.Call) and last_name(value) == "cast" and value.args:
        return value.args[-1]
    return value


def _returns_none(node: FunctionNode) -> bool:
    """Whether it evidently may return `None`: outright, in one arm of a conditional, or as `table.get(key)`."""
    for value in _returned(node):
        arms = [value.body, value.orelse] if isinstance(value, ast.IfExp) else [value]
        for arm in arms:
            match arm:
                case ast.Constant(None) | ast.Call(ast.Attribute(_, "get"), [_], []):
                    return True
    return False


def _may_have_returned_none(node: FunctionNode) -> bool:
    """Whether it could return `None` despite its annotation, which the change then only corrects."""
    return _returns_none(node) or isinstance(node.body[-1], (ast.For, ast.Expr, ast.Assign)) or _ends_in_lone_if(node)


def _ends_in_lone_if(node: FunctionNode) -> bool:
    return isinstance(last := node.body[-1], ast.If) and not last.orelse


def _carried_over(project: Project, shapes: Shapes) -> Shapes:
    """The base's shapes, with each class as the project has it. One that it lacks may only have been renamed."""
    carried = []
    for head, arguments, _ in shapes:
        if isinstance(head, PyClass):
            answer = resolve(project, full_name(head))
            head = answer.value if isinstance(answer, Found) and isinstance(answer.value, PyClass) else None
        carried.append(Shape(head, tuple(_carried_over(project, each) for each in arguments)))
    return tuple(carried)


def _shown(function: PyFunction, shapes: Shapes) -> str:
    return function.facts.returns or " | ".join(dict.fromkeys(map(_name_of, shapes)))


def _name_of(shape: Shape) -> str:
    if shape.head is tuple and shape.arguments:
        return f"({', '.join('_' * len(shape.arguments))})"
    return "None" if shape.head is NONE else getattr(shape.head, "__name__", "...")

"""Types as far as they can be told apart, and whether two of them have nothing in common."""

from __future__ import annotations

import ast
from collections import abc
from typing import NamedTuple, TypeAlias

from truedoc.python.classes import ancestors, is_understood
from truedoc.python.names import scoped_symbol
from truedoc.python.stdlib import stdlib_class
from truedoc.python.survey import homes_of, subclasses
from truedoc.python.symbols import External, Opaque, PyClass, PyModule, Symbol
from truedoc.python.type_hints import Alternative, alternatives
from truedoc.queries.project import Project
from truedoc.syntax.python.trees import dotted_name, is_ellipsis, last_name, tuple_items, unparsed

NONE = type(None)
SCALARS = (str, bytes, int, float, complex, bool)
_CONTAINERS = (list, tuple, dict, set, frozenset)
_INTERCHANGEABLE = ({int, float, complex}, {set, frozenset})
_MODULES_OF_PLAIN_CLASSES = ("collections", "collections.abc", "datetime", "decimal")
_TYPING_QUALIFIERS = ("Optional", "Union", "Literal")
_DEEPEST_TYPE = 5


class Shape(NamedTuple):
    """One member of a union."""

    head: type | PyClass | None
    """None where it is prose, untraced, or matched by its structure."""
    arguments: tuple[Shapes, ...] = ()
    """The types of its items. A tuple has one where it may be of any length."""
    is_guess: bool = False
    """The module doesn't have the name, and the class is the only one of that name in the project."""


Shapes: TypeAlias = tuple[Shape, ...]
UNTRACED: Shapes = (Shape(None),)


class Scope(NamedTuple):
    """Where a type is written."""

    module: PyModule
    owner: PyClass | None = None


def annotated_shapes(project: Project, scope: Scope, node: ast.expr | None, depth: int = 0) -> Shapes:
    """What an annotation allows."""
    if depth > _DEEPEST_TYPE:
        return UNTRACED
    choices = alternatives(project, scope.module, scope.owner, node)
    return tuple(shape for each in choices for shape in _of_alternative(project, each, depth))


def _of_alternative(project: Project, choice: Alternative, depth: int) -> Shapes:
    if choice.head is None:
        return (Shape(NONE),)
    if choice.form == "Literal":
        return _of_literals(choice.arguments)
    scope = Scope(choice.module)
    written = [each for each in choice.arguments if not is_ellipsis(each)]
    arguments = tuple(annotated_shapes(project, scope, each, depth + 1) for each in written)
    is_unpacked = any(isinstance(each, ast.Starred) or "Unpack[" in unparsed(each) for each in written)
    return (Shape(head_of(project, choice.head), () if is_unpacked else arguments),)


def _of_literals(values: abc.Iterable[ast.expr]) -> Shapes:
    return tuple(Shape(type(each.value) if isinstance(each, ast.Constant) else None) for each in values)


def stated_shapes(project: Project, scope: Scope, node: ast.expr) -> Shapes:
    """What a phrase of `as_annotation` allows. Docs name classes that their module doesn't import."""
    match node:
        case ast.Constant(None):
            return (Shape(NONE),)
        case ast.BinOp(left, _, right):
            return stated_shapes(project, scope, left) + stated_shapes(project, scope, right)
        case ast.Subscript(head, inside):
            return _stated_generic(project, scope, head, tuple_items(inside))
    name = dotted_name(node)
    if name is None:
        return UNTRACED
    package, _, last = name.rpartition(".")
    # A module may have a `List` or a `Sequence` of its own, and its docs still mean Python's.
    is_generic = package in ("", "typing") and stdlib_class(f"typing.{last}")
    generic = (Shape(head_of(project, External(f"typing.{last}"))),) if is_generic else ()
    if not isinstance(scoped_symbol(project, scope.module, scope.owner, name), Opaque):
        return tuple(dict.fromkeys(annotated_shapes(project, scope, node) + generic))
    if generic:
        return generic
    is_foreign = package and package.partition(".")[0] != scope.module.name.partition(".")[0]
    namesakes = {symbol for _, symbol in homes_of(project, last)} if last[:1].isupper() and not is_foreign else set()
    return (Shape(head_of(project, namesakes.pop()), is_guess=not package),) if len(namesakes) == 1 else UNTRACED


def _stated_generic(project: Project, scope: Scope, head: ast.expr, written: list[ast.expr]) -> Shapes:
    form = last_name(head)
    if form == "Literal":
        return _of_literals(written)
    items = [each for each in written if dotted_name(each) != "..."]
    arguments = tuple(stated_shapes(project, scope, each) for each in items)
    if form in _TYPING_QUALIFIERS:
        return (*(shape for each in arguments for shape in each), *([Shape(NONE)] if form == "Optional" else []))
    if len(items) < len(written):
        arguments = (tuple(shape for each in arguments for shape in each) or UNTRACED,)
    return tuple(each._replace(arguments=arguments) for each in stated_shapes(project, scope, head))


def head_of(project: Project, symbol: Symbol) -> type | PyClass | None:
    """The class that a symbol names, if its instances can be told by it. Those of a protocol or a descriptor can't."""
    if isinstance(symbol, PyClass):
        for each in ancestors(project, symbol):
            if isinstance(each, Opaque) or (isinstance(each, PyClass) and "__get__" in each.facts.members):
                return None
            if isinstance(each, type) and each.__name__ == "Protocol":
                return None
        return symbol
    known = stdlib_class(symbol.name) if isinstance(symbol, External) else None
    is_plain = known in (*SCALARS, *_CONTAINERS) or (known and known.__module__ in _MODULES_OF_PLAIN_CLASSES)
    return known if is_plain else None


def fits(project: Project, one: Shapes, other: Shapes) -> bool | None:
    """Whether two types have values in common. None where that can't be told.

    That both allow `None` doesn't count, unless one allows nothing else: docs and annotations leave it out at will.
    """
    if _besides_none(one) and _besides_none(other):
        one, other = _besides_none(one), _besides_none(other)
    verdicts = {_shape_fits(project, left, right) for left in one for right in other}
    if True in verdicts:
        return True
    return False if verdicts == {False} else None


def _besides_none(shapes: Shapes) -> Shapes:
    return tuple(each for each in shapes if each.head is not NONE)


def _shape_fits(project: Project, one: Shape, other: Shape) -> bool | None:
    if one.head is None or other.head is None:
        return None
    related = _are_related(project, one.head, other.head)
    if not related or not (one.arguments and other.arguments and _has_items(one) and _has_items(other)):
        return related
    pairs = _item_pairs(one, other)
    if pairs is None:
        return False
    verdicts = {fits(project, *pair) for pair in pairs}
    return False if False in verdicts else (None if None in verdicts else True)


def _has_items(shape: Shape) -> bool:
    """Whether its arguments are the types of what it holds, unlike those of a `Callable` or a project's generic."""
    return isinstance(shape.head, type) and issubclass(shape.head, abc.Iterable) and shape.head not in SCALARS


def _item_pairs(one: Shape, other: Shape) -> list[tuple[Shapes, Shapes]] | None:
    """The arguments that are about the same items. None for tuples of different lengths."""
    if len(one.arguments) == len(other.arguments):
        return list(zip(one.arguments, other.arguments, strict=True))
    short, long = sorted((one, other), key=lambda each: len(each.arguments))
    if long.head is not tuple:
        return []
    if len(short.arguments) > 1:
        return None if short.head is tuple else []
    return [(short.arguments[0], tuple(shape for each in long.arguments for shape in each))]


def _are_related(project: Project, one: type | PyClass, other: type | PyClass) -> bool | None:
    if isinstance(one, PyClass):
        return _are_kin(project, one, other) if isinstance(other, PyClass) else _derives(project, one, other)
    if isinstance(other, PyClass):
        return _derives(project, other, one)
    if issubclass(one, other) or issubclass(other, one) or any({one, other} <= each for each in _INTERCHANGEABLE):
        return True
    # A class may have the methods of two abstract ones, and docs call anything with items a sequence.
    is_loose = all(issubclass(each, abc.Collection) and not issubclass(each, abc.Mapping) for each in (one, other))
    abstract_count = sum(map(_is_abstract, (one, other)))
    return None if abstract_count == 2 or (abstract_count == 1 and is_loose) else False


def _is_abstract(cls: type) -> bool:
    return cls.__module__ == "collections.abc"


def _are_kin(project: Project, one: PyClass, other: PyClass) -> bool | None:
    """Whether one derives from the other, or a third class from both."""
    if one in ancestors(project, other) or other in ancestors(project, one):
        return True
    heirs = subclasses(project, one)
    if heirs is None or one.facts.name == other.facts.name:
        return None
    return any(other in ancestors(project, each) for each in heirs)


def _derives(project: Project, cls: PyClass, known: type) -> bool | None:
    """Whether a class of the project is a kind of a class of the standard library."""
    if known is NONE:
        return False
    order = ancestors(project, cls)
    if any(isinstance(each, type) and each is not object and _are_related(project, each, known) for each in order):
        return True
    has_foreign_base = any(isinstance(each, External) and not is_understood(each) for each in order)
    # Docs call what only behaves like a container by that container's name.
    behaves_so = known in _CONTAINERS and any(
        isinstance(each, PyClass) and {"__getitem__", "__iter__"} & each.facts.members.keys() for each in order
    )
    return None if has_foreign_base or behaves_so or _is_abstract(known) else False


def with_inner_types(shapes: Shapes) -> Shapes:
    """The shapes, and what awaiting or iterating each gives. Docs describe a coroutine or a generator by that."""
    inner: list[Shape] = []
    for each in shapes:
        if isinstance(each.head, type) and _is_abstract(each.head) and not issubclass(each.head, abc.Collection):
            given = [shape for argument in each.arguments for shape in argument]
            inner += with_inner_types(tuple(given)) or UNTRACED
    return (*shapes, *inner)

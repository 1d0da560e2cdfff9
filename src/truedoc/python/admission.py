"""Whether an annotation admits a value: one of a standard class, such as `str`, or of one of the project's."""

from __future__ import annotations

import ast
from typing import NamedTuple

from truedoc.python.builtin_types import CONCRETE
from truedoc.python.classes import ancestors, flavour, is_fully_readable, machinery
from truedoc.python.stdlib import stdlib_class
from truedoc.python.symbols import Builtin, External, Instance, PyClass, PyModule, Symbol, library_name
from truedoc.python.type_hints import Alternative, alternatives
from truedoc.queries.project import Project

# Type checkers let the narrower of each pair stand for the wider.
_PROMOTIONS: dict[type, tuple[type, ...]] = {float: (int,), complex: (int, float), bytes: (bytearray, memoryview)}
_PATHS = frozenset({"pathlib.Path", "pathlib.PurePath", "os.PathLike"})
_DEEPEST_ARGUMENT = 4
_MOST_PARTS = 100
"""An alias that holds itself several times would otherwise multiply the work at each depth."""


class Expected(NamedTuple):
    """One member of an annotation's union."""

    cls: type | PyClass | None
    """`object` where it is untraced. None for any other class that no builtin value is an instance of."""
    arguments: tuple[tuple[Expected, ...], ...] = ()


ANYTHING = (Expected(object),)


def rules_out(
    project: Project, module: PyModule, owner: PyClass | None, annotation: ast.expr | None, cls: type
) -> bool:
    """Whether no value of `cls` is of the annotated type. Arguments are left aside, and what is untraced admits all.

    `list[int] | None` rules out `str` and `tuple`. `Sequence[int]` rules out neither.
    """
    return not any(_may_admit(project, each, cls) for each in alternatives(project, module, owner, annotation))


def _may_admit(project: Project, choice: Alternative, cls: type) -> bool:
    if choice.head is None:
        return cls is type(None)
    if choice.form == "Literal":
        return any(not isinstance(each, ast.Constant) or type(each.value) is cls for each in choice.arguments)
    known = stdlib_class(choice.head.name) if isinstance(choice.head, External) else None
    if known and issubclass(cls, _PROMOTIONS.get(known, ())):
        return True
    return may_be_instance(project, cls, choice.head)


def excludes(project: Project, declared: Symbol, given: Instance) -> bool:
    """Whether an instance of a project's class surely doesn't have the declared type, even by its shape."""
    if not is_fully_readable(project, given.cls):
        return False
    order = ancestors(project, given.cls)
    if isinstance(declared, Builtin):
        return declared.cls in CONCRETE and declared.cls not in order
    if not isinstance(declared, Instance) or declared.cls in order or _is_structural(project, declared.cls):
        return False
    return given.is_exact or given.cls not in ancestors(project, declared.cls)


def may_be_instance(project: Project, cls: type, target: Symbol) -> bool:
    """Whether a value of `cls` may be an instance of what a name stands for."""
    known = _class_of(project, target)
    return isinstance(known, type) and issubclass(cls, known)


def expectations(
    project: Project, module: PyModule, owner: PyClass | None, annotation: ast.expr | None
) -> tuple[Expected, ...]:
    """The classes that an annotation names, one for each member of its union.

    A `Literal` stands for the classes of its values, and a path stands for `str`.
    """
    parts_read = 0

    def read(module: PyModule, node: ast.expr | None, depth: int) -> tuple[Expected, ...]:
        nonlocal parts_read
        if depth > _DEEPEST_ARGUMENT or parts_read > _MOST_PARTS:
            return ANYTHING
        choices = alternatives(project, module, owner, node)
        parts_read += len(choices)
        found: list[Expected] = []
        for choice in choices:
            if choice.form == "Literal":
                classes = (type(each.value) if isinstance(each, ast.Constant) else object for each in choice.arguments)
                found += map(Expected, classes)
            elif choice.head is not None:
                arguments = tuple(read(choice.module, each, depth + 1) for each in choice.arguments)
                found.append(expected_of(project, choice.head, arguments))
        return tuple(found) or ANYTHING

    return read(module, annotation, 0)


def expected_of(project: Project, target: Symbol, arguments: tuple[tuple[Expected, ...], ...] = ()) -> Expected:
    """What a name in an annotation stands for, given what stands in its brackets."""
    if library_name(target) in _PATHS:
        return Expected(str)
    return Expected(_class_of(project, target), arguments if isinstance(target, External) else ())


def _class_of(project: Project, target: Symbol) -> type | PyClass:
    """The class that values are tested against; `object` for one that any value may turn out to fit."""
    if isinstance(target, PyClass):
        if flavour(project, target) == "typeddict":
            return dict
        return object if _is_structural(project, target) else target
    known = stdlib_class(target.name) if isinstance(target, External) else None
    return object if known is None or getattr(known, "_is_protocol", False) else known


def _is_structural(project: Project, cls: PyClass) -> bool:
    """Whether it may be matched by shape: a protocol, a class with a hook for that, or one with an untraced base."""
    for ancestor in ancestors(project, cls):
        if isinstance(ancestor, PyClass):
            metaclass = machinery(project, ancestor).metaclass
            if "__subclasshook__" in ancestor.facts.members or (
                metaclass and "__instancecheck__" in metaclass.facts.members
            ):
                return True
        elif isinstance(ancestor, type):
            if ancestor.__name__ == "Protocol":
                return True
        elif flavour(project, cls) not in ("pydantic", "namedtuple"):
            return True
    return False

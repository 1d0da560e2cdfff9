"""Whether an annotation admits a value of a class of the standard library, such as `str` or `list`."""

from __future__ import annotations

import ast

from truedoc.python.classes import ancestors, flavour
from truedoc.python.stdlib import stdlib_class
from truedoc.python.symbols import External, PyClass, PyModule
from truedoc.python.type_hints import Alternative, alternatives
from truedoc.queries.project import Project

# Type checkers let the narrower of each pair stand for the wider.
_PROMOTIONS: dict[type, tuple[type, ...]] = {float: (int,), complex: (int, float), bytes: (bytearray, memoryview)}


def rules_out(
    project: Project, module: PyModule, owner: PyClass | None, annotation: ast.expr | None, cls: type
) -> bool:
    """Whether no value of `cls` is of the annotated type. Arguments are left aside, and what is untraced admits all.

    `list[int] | None` rules out `str` and `tuple`. `Sequence[int]` rules out neither.
    """
    return not any(_may_admit(project, each, cls) for each in alternatives(project, module, owner, annotation))


def _may_admit(project: Project, choice: Alternative, cls: type) -> bool:
    head = choice.head
    if head is None:
        return cls is type(None)
    if choice.form == "Literal":
        return any(not isinstance(each, ast.Constant) or type(each.value) is cls for each in choice.arguments)
    if isinstance(head, PyClass):
        if flavour(project, head) == "typeddict":
            return issubclass(cls, dict)
        # A protocol is matched by shape, and an untraced base may make one.
        return any(_is_structural(each) for each in ancestors(project, head))
    known = stdlib_class(head.name) if isinstance(head, External) else None
    if known is None or getattr(known, "_is_protocol", False):
        return True
    return issubclass(cls, (known, *_PROMOTIONS.get(known, ())))


def _is_structural(ancestor: object) -> bool:
    return ancestor.__name__ == "Protocol" if isinstance(ancestor, type) else not isinstance(ancestor, PyClass)

"""What pydantic makes of a literal before any of the project's code sees it."""

from __future__ import annotations

import ast

from truedoc.python.classes import field_decorator, flavour
from truedoc.python.decorators import decorator_name
from truedoc.python.field_declarations import Field
from truedoc.python.names import global_symbol
from truedoc.python.symbols import External, PyClass
from truedoc.python.type_hints import alternatives
from truedoc.python.vetting.landing import methods_of
from truedoc.queries.project import Project
from truedoc.syntax.python.trees import all_nodes, parse_expression


def is_validated(project: Project, cls: PyClass) -> bool:
    """Whether pydantic makes its instances, as of a model or of one of its dataclasses."""
    decorated = field_decorator(project, cls)
    if decorated and decorator_name(project, cls.module, decorated[1]).startswith("pydantic"):
        return True
    return flavour(project, cls) == "pydantic"


def has_plain_type(project: Project, field: Field) -> bool:
    """Whether the annotation names only library types, and so brings no validator of the project's with it."""
    node = parse_expression((field.annotation or "").strip("\"'"))
    if node is None or field.module is None or "Validator" in (field.annotation or ""):
        return False
    # The options of a `Field(...)` inside `Annotated` are constants.
    names = [each.id for each in all_nodes(node) if isinstance(each, ast.Name)]
    return all(isinstance(global_symbol(project, field.module, each), External) for each in names)


def keeps_as_given(project: Project, field: Field, value: object) -> bool:
    """Whether the value is of a type that the field names, so that pydantic leaves it as it is."""
    if field.module is None or not has_plain_type(project, field):
        return False
    choices = alternatives(project, field.module, None, parse_expression(field.annotation or ""))
    forms = {each.form for each in choices if each.head is not None}
    return forms == {type(value).__name__} or (forms == {"float"} and type(value) is int)


def is_refused(value: object, expected: type | None) -> bool:
    """Whether both versions of pydantic refuse to make the expected builtin of a value that isn't one."""
    if expected in (int, float) and isinstance(value, str):
        return not converts(float, value)
    if expected in (list, set, tuple, dict):
        return isinstance(value, (str, int, float))
    return expected in (str, int, float, bool) and isinstance(value, (list, tuple, set, dict))


def converts(number: type, value: object) -> bool:
    """Whether `int` or `float` takes the value."""
    try:
        number(value)
    except (TypeError, ValueError, OverflowError):
        return False
    return True


def rewrites_fields(project: Project, cls: PyClass) -> bool:
    """Whether a model has a validator of the whole, or a hook into its schema. Either may see the raw input."""
    return any(
        method.facts.name.startswith("__get_pydantic")
        or any(each.callee.endswith(("model_validator", "root_validator")) for each in method.facts.decorators)
        for method in methods_of(project, cls)
    )

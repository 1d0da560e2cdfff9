"""What the code itself deprecates, by a warning, a decorator or a field's options.

`truedoc.deprecation` adds what docstrings and pages say.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from truedoc.python.class_fields import fields
from truedoc.python.facts.model import Call, Deprecation, Function
from truedoc.python.facts.skeletons import module_skeleton
from truedoc.python.field_declarations import Field
from truedoc.python.names import global_symbol, own_member
from truedoc.python.symbols import PyClass, PyFunction, PyModule, PyVariable, Symbol
from truedoc.python.wrappers import applied_function
from truedoc.queries.project import Project, query
from truedoc.syntax.python.trees import parse_expression, string_value
from truedoc.text.deprecation import decorator_reach, description_labels, has_the_word
from truedoc.text.regex import regex

_CONSTRUCTORS = ("__init__", "__new__", "__post_init__")
_PARAMETER_KEYWORDS = ("old_name", "old", "name", "arg", "param", "parameter", "old_arg_name")
_FLAG = regex(r"""\bdeprecated["']?\s*[:=]\s*(?!\s|False|None)""")


@query
def deprecations(project: Project, symbol: Symbol) -> tuple[Deprecation, ...]:
    """What the code deprecates: the symbol itself where `parameter` is empty, or else one of its parameters.

    For a class, parameters are those of its own constructor, and its fields. For a module, they are the names that its
    `__getattr__` serves with a warning.
    """
    match symbol:
        case PyModule() if symbol.files:
            return module_skeleton(project, symbol.files[0]).facts.deprecations
        case PyFunction():
            return (*_from_decorators(project, symbol), *symbol.facts.deprecations)
        case PyClass():
            methods = (own_member(project, symbol, name) for name in _CONSTRUCTORS)
            warned = [mark for each in methods if isinstance(each, PyFunction) for mark in deprecations(project, each)]
            return (*_from_decorators(project, symbol), *warned, *_from_fields(project, symbol))
        case PyVariable() if symbol.owner:
            mark = mark_of_parameter(_from_fields(project, symbol.owner), symbol.facts.name)
            return (mark._replace(parameter=""),) if mark else ()
    return ()


def mark_of_whole(marks: Iterable[Deprecation]) -> Deprecation | None:
    """The first mark that is about the symbol itself."""
    return next((each for each in marks if not each.parameter), None)


def mark_of_parameter(marks: Iterable[Deprecation], name: str) -> Deprecation | None:
    return next((each for each in marks if each.parameter == name), None)


def field_notice(field: Field) -> str | None:
    """What a field says in deprecating itself, which may be empty. None where it isn't deprecated.

    It may do so by `deprecated=`, by such a flag among its metadata, or by a label in its description.
    """
    stated = field.options.get("deprecated", "False")
    if stated not in ("False", "None"):
        return _string(stated) or ""
    is_flagged = any(_FLAG.search(field.options.get(name, "")) for name in ("json_schema_extra", "metadata"))
    is_labelled = any(description_labels(field.options.get(name, "")) for name in ("description", "title"))
    return "" if is_flagged or is_labelled else None


def _from_fields(project: Project, cls: PyClass) -> Iterator[Deprecation]:
    for field in fields(project, cls):
        if (notice := field_notice(field)) is not None:
            yield Deprecation(notice, field.location, field.name)


def _from_decorators(project: Project, symbol: PyClass | PyFunction) -> Iterator[Deprecation]:
    # A deprecated overload leaves the others in use.
    if isinstance(symbol, PyFunction) and symbol.facts in symbol.overloads:
        return
    parameters = {each.name for each in symbol.facts.parameters} if isinstance(symbol, PyFunction) else set()
    for decorator in symbol.facts.decorators:
        name = decorator.callee.rpartition(".")[2]
        reach = decorator_reach(name, decorator.keywords)
        if reach == "some uses":
            continue
        texts = [text for each in (*decorator.arguments, *decorator.keywords.values()) if (text := _string(each))]
        if reach == "parameter" or (has_the_word(name) and parameters.intersection(texts[:1])):
            if parameter := _named_parameter(decorator):
                yield Deprecation("", symbol.location, parameter)
        elif parameters.intersection(texts):
            continue  # It names a parameter, which may be the one that is going or its successor.
        elif reach == "whole" or _wrapper_warns(project, symbol.module, decorator):
            # Of its strings, the message is the longest: the others are versions and names.
            yield Deprecation(max(texts, key=len, default=""), symbol.location)


def _named_parameter(decorator: Call) -> str | None:
    written = [*(decorator.keywords.get(key, "") for key in _PARAMETER_KEYWORDS), *decorator.arguments]
    return next((text for each in written if each and (text := _string(each)) and text.isidentifier()), None)


def _wrapper_warns(project: Project, module: PyModule, decorator: Call) -> bool:
    """Whether the project's own decorator returns a function that gives notice on every call."""
    applied = applied_function(global_symbol(project, module, decorator.callee), decorator)
    wrappers = [each for each in applied.inner if each.name in applied.returned] if applied else []
    return any(mark_of_whole(each.deprecations) for each in wrappers if isinstance(each, Function))


def _string(code: str) -> str | None:
    return string_value(parse_expression(code))

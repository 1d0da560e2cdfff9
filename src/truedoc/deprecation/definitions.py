"""Whether a Python name or parameter is deprecated: by the code, by its docstring or by the reference."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from itertools import filterfalse

from truedoc.deprecation.reference import marks_in_reference, parameter_label
from truedoc.evidence.lookup import Found
from truedoc.markup.documents import readable_documents
from truedoc.python.bodies import function_at
from truedoc.python.classes import readable_ancestors
from truedoc.python.definition_text import definition_text
from truedoc.python.deprecations import deprecations, mark_of_whole
from truedoc.python.facts.model import Deprecation
from truedoc.python.inference import member
from truedoc.python.marks import docstring_of
from truedoc.python.symbols import PyClass, PyFunction, PyModule, PyVariable, Symbol, full_name, location_of
from truedoc.queries.project import SITE_PACKAGES, Project, query
from truedoc.syntax.python.trees import unparsed
from truedoc.text.deprecation import FUTURE_WARNING, docstring_hints, docstring_label, has_the_word

_SUMMARY_LENGTH = 300


@query
def marks_of(project: Project, symbol: Symbol) -> tuple[Deprecation, ...]:
    """All that deprecates the symbol or its parameters: the marks of the code, then notes in docstrings and pages."""
    if not isinstance(symbol, (PyClass, PyFunction, PyVariable, PyModule)):
        return ()
    found = [*deprecations(project, symbol), *_in_docstring(project, symbol)]
    if isinstance(symbol, PyClass) and "__init__" in symbol.facts.members:
        constructor = member(project, symbol, "__init__")
        found += _in_docstring(project, constructor.value) if isinstance(constructor, Found) else ()
    return (*found, *marks_in_reference(project).get(full_name(symbol), ()))


def marks_of_call(project: Project, callee: Symbol) -> list[Deprecation]:
    """The callee's marks, and for a class those on the parameters of the constructor that it inherits."""
    marks = list(marks_of(project, callee))
    for ancestor in readable_ancestors(project, callee) if isinstance(callee, PyClass) else ():
        marks += [each for each in marks_of(project, ancestor) if each.parameter]
        if "__init__" in ancestor.facts.members:
            break
    return marks


def looks_deprecated(project: Project, symbol: Symbol) -> bool:
    """Whether its own definition warns users off the whole of it, by a mark or by a hint."""
    if mark_of_whole(deprecations(project, symbol)):
        return True
    if isinstance(symbol, PyFunction) and _opens_with_future_warning(project, symbol):
        return True
    docstring = docstring_of(project, symbol) or ""
    return has_the_word(docstring) and docstring_hints(docstring)


def may_be_deprecated(project: Project, symbol: Symbol) -> bool:
    """Whether the code marks it, or its docstring so much as opens with talk of deprecation."""
    summary = (docstring_of(project, symbol) or "")[:_SUMMARY_LENGTH]
    return has_the_word(summary) or mark_of_whole(deprecations(project, symbol)) is not None


def _in_docstring(project: Project, symbol: Symbol) -> Iterator[Deprecation]:
    text, place = docstring_of(project, symbol) or "", location_of(symbol)
    if not has_the_word(text) or place is None:
        return
    if note := docstring_label(text, full_name(symbol)):
        yield Deprecation("", place, note=note)
    if not place.path.startswith(SITE_PACKAGES):
        for document in readable_documents(project, place.path):
            if document.owner and document.owner.line == place.line:
                yield from filter(None, map(parameter_label, document.fields))


def _opens_with_future_warning(project: Project, function: PyFunction) -> bool:
    """Whether the function's first act is a `FutureWarning`, which deprecates it whatever the words."""
    if FUTURE_WARNING not in definition_text(project, function.location):
        return False
    node = function_at(project, function.location)
    first = next(filterfalse(_is_preamble, node.body), None) if node else None
    return isinstance(first, ast.Expr) and FUTURE_WARNING in unparsed(first)


def _is_preamble(statement: ast.stmt) -> bool:
    """Whether it is a docstring or an import."""
    if isinstance(statement, ast.Expr):
        return isinstance(statement.value, ast.Constant)
    return isinstance(statement, (ast.Import, ast.ImportFrom))

"""The signatures of the functions and classes that a page defines.

Parameters and fields become slots just as in the project's code. What is special to a page is that it may abridge a
definition, and that its imports may be missing, so this module says when the definition can't be taken at its word.
"""

from __future__ import annotations

import ast

from truedoc.evidence.lookup import Found, Unknown
from truedoc.examples.inventory import last_name
from truedoc.examples.page_classes import lineage
from truedoc.examples.values import PageClass, PageFunction, PageMethod, Value
from truedoc.python.binding import Signature, Signatures
from truedoc.python.callables import signatures
from truedoc.python.classes import Flavour, flavour
from truedoc.python.facts.model import Parameter, Variable
from truedoc.python.field_declarations import ClassBody, Declaration, declared_fields
from truedoc.python.slots import field_slots, parameter_slots, without_receiver
from truedoc.python.symbols import External, PyClass, full_name, library_name
from truedoc.queries.project import Project
from truedoc.snippets.python.shorthand import PLACEHOLDER
from truedoc.snippets.python.snippet import PythonSnippet
from truedoc.syntax.python.parameters import declared_parameters

_SCALARS = frozenset({"int", "str", "float", "bool", "bytes"})
_SIGNS_OF_REWRITING = ("Config", "config", "alias", "model_validator", "root_validator", "Annotated")
# None is the name of `**options`.
_UNREAD_OPTIONS = frozenset({"init", "alias", "validation_alias", None})


def page_signatures(project: Project, callee: Value) -> Signatures:
    match callee:
        case PageFunction():
            return _of_function(callee, is_bound=False)
        case PageMethod():
            return _of_function(callee.function, is_bound=True)
        case PageClass():
            found = _of_class(project, callee)
            if isinstance(found, Found):
                return Found(tuple(each._replace(name=callee.node.name) for each in found.value))
            return found
    return Unknown("its signature isn't known")


def _of_function(function: PageFunction, *, is_bound: bool) -> Signatures:
    node, snippet = function.node, function.snippet
    header = snippet.code.source.text[snippet.text_of(node).start : snippet.text_of(node.body[0]).start]
    if "..." in header or "…" in header or PLACEHOLDER in snippet.text_of(node).text.partition(":\n")[0]:
        return Unknown(f"the page abridges the parameters of `{node.name}`")
    parameters = (
        Parameter(each.arg, kind, _text(snippet, default), None, snippet.name_location(each))
        for each, kind, default in declared_parameters(node.args)
    )
    slots = parameter_slots(parameters, None)
    if is_bound:
        slots = without_receiver(slots)
    return Found((Signature(node.name, tuple(slots), function.location),))


def _of_class(project: Project, cls: PageClass) -> Signatures:
    order = lineage(cls)
    unknown = Unknown(f"the constructor of `{cls.node.name}` isn't evident")
    shown = [each for each in order if isinstance(each, PageClass)]
    others = [each for each in order if not isinstance(each, PageClass)]
    if any("__new__" in each.members or each.node.keywords for each in shown):
        return unknown
    for each in order:
        if not isinstance(each, PageClass):
            break
        if isinstance(method := each.members.get("__init__"), PageFunction):
            is_redecorated = each.node.decorator_list and not each.is_dataclass
            return unknown if is_redecorated else _of_function(method, is_bound=True)
        if each.open_because or "__init__" in each.members:
            return Unknown(each.open_because or unknown.reason)
        if each.is_dataclass:
            return unknown if others else _of_fields(cls, [one for one in shown if one.is_dataclass], "dataclass")
    base = others[0] if len(others) == 1 else None
    if not isinstance(base, (PyClass, External)) or order[-1] != base:
        return unknown
    if library_name(base) == "typing.NamedTuple" and len(shown) == 1:
        return _of_fields(cls, shown, "namedtuple")
    if library_name(base) == "pydantic.BaseModel" and ".v1" not in full_name(base):
        return _of_model(cls, shown)
    is_plain = isinstance(base, PyClass) and flavour(project, base) == "plain"
    found = signatures(project, base) if is_plain else unknown
    # A page often leaves out the constructor of its class, so a base that takes nothing proves nothing.
    return found if isinstance(found, Found) and found.value[0].slots else unknown


def _of_model(cls: PageClass, shown: list[PageClass]) -> Signatures:
    for each in shown:
        written = each.snippet.text_of(each.node).text
        if any(word in written for word in _SIGNS_OF_REWRITING):
            return Unknown(f"`{cls.node.name}` may rename or rewrite its input")
    found = _of_fields(cls, shown, "pydantic")
    if isinstance(found, Unknown):
        return found
    # An alias for an annotation can carry a default, and before version 2 so did `Optional`.
    slots = tuple(
        each._replace(is_required=each.is_required and each.annotation in _SCALARS) for each in found.value[0].slots
    )
    return Found((found.value[0]._replace(slots=slots, drops_unknown=True),))


def _of_fields(cls: PageClass, classes: list[PageClass], kind: Flavour) -> Signatures:
    """`classes` are those of its lineage that declare fields, nearest first."""
    bodies = []
    for each in reversed(classes):
        if each.open_because or "kw_only" in each.snippet.text_of(each.node).text.lower():
            return Unknown(each.open_because or f"the fields of `{cls.node.name}` have options")
        declarations = []
        for statement in each.node.body:
            if isinstance(statement, ast.AnnAssign) and isinstance(statement.target, ast.Name):
                declaration = _declaration(each.snippet, statement.target.id, statement)
                if isinstance(declaration, Unknown):
                    return declaration
                declarations.append(declaration)
        bodies.append(ClassBody(tuple(declarations)))
    return Found((Signature(cls.node.name, tuple(field_slots(declared_fields(bodies, kind))), cls.location),))


def _declaration(snippet: PythonSnippet, name: str, statement: ast.AnnAssign) -> Declaration | Unknown:
    annotation, value = snippet.text_of(statement.annotation).text, statement.value
    keywords = value.keywords if isinstance(value, ast.Call) else []
    if any(each.arg in _UNREAD_OPTIONS for each in keywords) or "Annotated" in annotation:
        return Unknown(f"the field `{name}` has options")
    variable = Variable(name, snippet.location(statement.target), annotation, _text(snippet, value))
    if isinstance(value, ast.Call) and last_name(value) == "field" and not value.args:
        return Declaration(variable, {each.arg: snippet.text_of(each.value).text for each in keywords if each.arg})
    return Declaration(variable)


def _text(snippet: PythonSnippet, node: ast.expr | None) -> str | None:
    return None if node is None else snippet.text_of(node).text

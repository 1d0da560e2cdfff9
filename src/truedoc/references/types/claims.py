"""Each type that a docstring or a hand-written reference states, beside the annotation that it is about."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple

from truedoc.document.blocks import Definition, Directive
from truedoc.document.claims import ApiEntry
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found
from truedoc.markup.docstrings.results import field_body, leading_type, result_types
from truedoc.python.attributes import attribute
from truedoc.python.decorators import decoration
from truedoc.python.docstring_owners import definition_at
from truedoc.python.entries import resolve_entry
from truedoc.python.symbols import PyClass, PyFunction, PyModule, PyVariable, Symbol
from truedoc.queries.project import Project
from truedoc.references.accepted import accepted_by, function_of, implementations
from truedoc.references.parameters import ParameterList, parameter_lists
from truedoc.references.types.shapes import Scope
from truedoc.references.written_signatures import Written, written_signatures
from truedoc.text import Fragment, Location

_RESULT_SECTIONS = ("return", "returns", "yield", "yields")
_RESULT_FIELDS = ("rtype", "ytype")
_FIELDS_OF_A_NAME = ("type", "vartype", "kwtype")


class Annotated(NamedTuple):
    """A parameter, attribute or result that has an annotation."""

    kind: Literal["parameter", "attribute", "result"]
    holder: str
    """The qualified name of the function, class or module."""
    name: str | None
    annotation: str
    scope: Scope
    location: Location
    default: str | None = None
    function: PyFunction | None = None
    """Whose body uses the parameter, or gives the result."""


class TypeClaim(NamedTuple):
    """A type that the docs state for something that has an annotation."""

    stated: tuple[Fragment, ...]
    """One type, or one for each item of a tuple."""
    target: Annotated
    listing: ParameterList | None = None


def type_claims(project: Project, document: Document) -> Iterator[TypeClaim]:
    """The stated types of what has an annotation. Without one, there is nothing to compare."""
    for listing in parameter_lists(project, document):
        yield from _of_listing(project, listing)
    for written in written_signatures(project, document):
        # The signatures of entries and headings are among the lists above.
        if written.is_in_block and written.is_fitting and not written.is_overloaded:
            yield from _of_block(project, written)
    for field in document.fields:
        if field.kind == "attribute" and field.type:
            holder = _subject(project, document, field.entry)
            yield from _claim((field.type,), _attribute(project, holder, field.name.text))
    entries = {each.block: each for each in document.api_entries if each.tool == "manual"}
    for entry in entries.values():
        yield from _of_entry(project, document, entry)
    for block in document.blocks if entries or document.owner else ():
        if isinstance(block, Definition) and (block.parent in entries or (document.owner and block.parent is None)):
            yield from _of_definition(project, document, entries.get(block.parent), block)
    if document.owner and (stated := leading_type(document.text)):
        yield from _claim((stated,), _value(project, _subject(project, document, None)))


def in_implementations(project: Project, target: Annotated) -> list[Annotated]:
    """The same parameter or result in each override of a method that has no body."""
    overrides = implementations(project, target.function) if target.function else []
    found = (_parameter(project, each, target.name) if target.name else _result(each) for each in overrides)
    return [each for each in found if each]


def _of_listing(project: Project, listing: ParameterList) -> Iterator[TypeClaim]:
    for listed in listing.parameters:
        if listed.type and (target := _parameter(project, listing.symbol, listed.name.text)):
            yield TypeClaim((listed.type,), target, listing)


def _of_block(project: Project, written: Written) -> Iterator[TypeClaim]:
    listing = ParameterList(written.symbol, written.parameters, is_inferred=True, is_signature=True)
    yield from _of_listing(project, listing)
    if written.returns:
        yield from _claim((written.returns,), _result(written.symbol))


def _claim(stated: tuple[Fragment, ...], target: Annotated | None) -> Iterator[TypeClaim]:
    if target and stated and all(stated):
        yield TypeClaim(stated, target)


def _subject(project: Project, document: Document, entry: ApiEntry | None) -> Symbol | None:
    """What the entry, or else the docstring, describes."""
    if entry:
        answer = resolve_entry(project, document, entry)
        return answer.value if isinstance(answer, Found) else None
    owner = document.owner
    return definition_at(project, document.path, owner.qualname, owner.line) if owner else None


def _of_entry(project: Project, document: Document, entry: ApiEntry) -> Iterator[TypeClaim]:
    """The `:type:` option of an attribute's entry, and what follows the arrow of a signature."""
    if isinstance(entry.block, Directive) and (option := entry.block.options.get("type")):
        yield from _claim((option,), _value(project, _subject(project, document, entry)))
    if entry.signature and (arrow := entry.signature.text.rfind(") ->")) >= 0:
        stated = entry.signature[arrow + len(") ->") :].strip()
        yield from _claim((stated,), _result(_subject(project, document, entry)))


def _of_definition(
    project: Project, document: Document, entry: ApiEntry | None, block: Definition
) -> Iterator[TypeClaim]:
    """The type in a section on the result, or in a field such as `:rtype:` or `:type count:`."""
    word, _, name = block.term.text.partition(" ")
    if not block.is_field:
        if block.term.text.lower() in _RESULT_SECTIONS and (stated := result_types(block)):
            yield from _claim(stated, _result(_subject(project, document, entry)))
    elif word in _RESULT_FIELDS:
        yield from _claim((field_body(block),), _result(_subject(project, document, entry)))
    elif word in _FIELDS_OF_A_NAME:
        subject = _subject(project, document, entry)
        if not name:
            target = _value(project, subject)
        elif word == "vartype":
            target = _attribute(project, subject, name)
        else:
            target = _parameter(project, subject, name)
        yield from _claim((field_body(block),), target)


def _parameter(project: Project, symbol: Symbol | None, name: str) -> Annotated | None:
    """A named parameter. Docs give `*args` the type of each value or that of all, so those are left out."""
    if not isinstance(symbol, (PyClass, PyFunction)):
        return None
    slot = accepted_by(project, symbol).slots.get(name)
    if slot is None or slot.annotation is None or slot.module is None or slot.is_variadic:
        return None
    scope = Scope(slot.module, symbol if isinstance(symbol, PyClass) else symbol.owner)
    function = function_of(project, symbol)
    return Annotated("parameter", symbol.qualname, name, slot.annotation, scope, slot.location, slot.default, function)


def _attribute(project: Project, holder: Symbol | None, name: str) -> Annotated | None:
    if isinstance(holder, PyFunction) and holder.facts.name == "__init__":
        holder = holder.owner
    answer = attribute(project, holder, name) if isinstance(holder, (PyClass, PyModule)) else None
    return _value(project, answer.value) if isinstance(answer, Found) else None


def _value(project: Project, symbol: Symbol | None) -> Annotated | None:
    """A variable or a property."""
    if isinstance(symbol, PyFunction) and decoration(project, symbol).kind == "property":
        return _result(symbol)
    if not isinstance(symbol, PyVariable) or symbol.facts.annotation is None:
        return None
    facts, holder = symbol.facts, symbol.owner.qualname if symbol.owner else symbol.module.name
    scope = Scope(symbol.module, symbol.owner)
    return Annotated("attribute", holder, facts.name, symbol.facts.annotation, scope, facts.location, facts.value)


def _result(symbol: Symbol | None) -> Annotated | None:
    """What a function returns. Docs describe a constructor by the instance, and a setter by its property."""
    if not isinstance(symbol, PyFunction) or symbol.facts.returns is None or symbol.facts.name == "__init__":
        return None
    if any(each.callee.endswith((".setter", ".deleter")) for each in symbol.facts.decorators):
        return None
    scope = Scope(symbol.module, symbol.owner)
    return Annotated("result", symbol.qualname, None, symbol.facts.returns, scope, symbol.location, function=symbol)

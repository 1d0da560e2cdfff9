"""The Python names that a revision's docs render, refer to or use."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple

from truedoc.changes.members import is_handler, is_offered
from truedoc.changes.pages import is_for_users, pages_with, words_in
from truedoc.context.doubts import why_not_asserted
from truedoc.document.blocks import Directive
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found
from truedoc.examples.circumstances import why_expected
from truedoc.examples.page import example_uses
from truedoc.examples.uses import CallUse, NameUse
from truedoc.markup.documents import readable_documents
from truedoc.packaging.packages import packages
from truedoc.python.inference import member, resolve, value_of
from truedoc.python.marks import is_marked_private
from truedoc.python.modules import is_own
from truedoc.python.survey import subclasses
from truedoc.python.symbols import Instance, PyClass, PyFunction, PyModule, full_name
from truedoc.queries.project import Project, query, stored_query
from truedoc.references.find import python_references
from truedoc.references.rendered import Rendered, reference_pages, rendered_on
from truedoc.text import Fragment, Location
from truedoc.text.deprecation import hint_follows
from truedoc.text.regex import regex

# A plain lower-case word in backticks may be anything.
_BARE_NAME = regex(r"@?(?=\w*[A-Z_]|\w+\()(\w+)(?:\(.*\))?")
_LONGEST_NAME = 200


class Exposure(NamedTuple):
    """A place where the docs make a name public."""

    name: str
    """Absolute and dotted."""
    location: Location
    shown_by: Literal["path", "name", "value"] = "path"
    """Only a `path` promises where the thing can be imported from. A `name` stands without its module. A `value` is
    something that an example has in hand, which doesn't document its class as a whole."""
    is_deprecated: bool = False
    positional: int = 0
    """How many arguments the page passes to it by position."""


def exposures(project: Project, words: frozenset[str]) -> list[Exposure]:
    """Where the docs make public a dotted name that has one of the words. The API reference comes first."""
    rendered = _rendered(project)
    found = [Exposure(each.name, each.entry) for each in sorted(rendered, key=lambda each: not each.is_named)]
    for path in pages_with(project, words):
        found += _exposed_on(project, path)
    shown = {each.definition for each in rendered}
    for path in sorted({each.defined_at.path for each in rendered if each.defined_at and each.tool != "manual"}):
        if not words.isdisjoint(words_in(project, path)):
            by_owner = _exposed_in_docstrings(project, path)
            found += [each for owner, exposed in by_owner.items() if owner in shown for each in exposed]
    return [each for each in found if not words.isdisjoint(each.name.split(".")) and is_own(project, each.name)]


@query
def definition_documented_at(project: Project, definition: str) -> Location | None:
    """Where the docs make a function or class public, under any name.

    A method is also public with its class, and a method or a constructor with a subclass that inherits it.
    """
    answer = resolve(project, definition)
    if not isinstance(answer, Found) or not isinstance(symbol := answer.value, (PyClass, PyFunction)):
        return None
    is_private = symbol.facts.name.startswith("_") and not symbol.facts.name.endswith("__")
    if is_private or is_handler(symbol) or is_marked_private(project, symbol):
        return None
    cls = symbol if isinstance(symbol, PyClass) else symbol.owner
    heirs = [each for each in subclasses(project, cls) or () if _inherits(project, each, symbol)] if cls else []
    classes = {full_name(each): each.facts.name for each in (*([cls] if cls else []), *heirs)}
    for exposure in exposures(project, frozenset({symbol.facts.name, *classes.values()})):
        shown = resolve(project, exposure.name)
        name = full_name(shown.value) if isinstance(shown, Found) else None
        if name == definition:
            return exposure.location
        is_of_its_class = cls is not None and name in classes and exposure.shown_by != "value"
        if cls and is_of_its_class and (isinstance(symbol, PyClass) or is_offered(project, cls, symbol)):
            return exposure.location
    return None


def _inherits(project: Project, heir: PyClass, symbol: PyClass | PyFunction) -> bool:
    """Whether a subclass has this very method, or the constructor of this class."""
    if isinstance(symbol, PyClass):
        return "__init__" not in heir.facts.members
    found = member(project, heir, symbol.facts.name)
    return isinstance(found, Found) and full_name(found.value) == full_name(symbol)


@query
def _rendered(project: Project) -> tuple[Rendered, ...]:
    pages = (path for path in reference_pages(project) if is_for_users(project, path))
    return tuple(each for path in pages for each in rendered_on(project, path))


@stored_query
def _exposed_on(project: Project, path: str) -> tuple[Exposure, ...]:
    return tuple(each for document in readable_documents(project, path) for each in _exposed(project, document))


@stored_query
def _exposed_in_docstrings(project: Project, path: str) -> dict[str, tuple[Exposure, ...]]:
    """What each docstring of a module makes public, by the full name of the docstring's owner."""
    return {
        f"{document.owner.module}.{document.owner.qualname}".rstrip("."): tuple(_exposed(project, document))
        for document in readable_documents(project, path)
        if document.owner
    }


def _exposed(project: Project, document: Document) -> Iterator[Exposure]:
    marked = {each.parent for each in document.directives if each.name == "deprecated" and each.parent}
    for reference in python_references(project, document):
        if isinstance(reference.answer, Found):
            is_marked = reference.form == "entry" and reference.block in marked
            is_marked = is_marked or _is_called_deprecated(reference.text)
            is_path = reference.form == "entry" or reference.text.text == reference.name
            yield Exposure(reference.name, reference.text.location(), "path" if is_path else "name", is_marked)
    for entry in document.api_entries:
        if entry.tool != "manual" and isinstance(entry.block, Directive) and entry.block in marked:
            place = entry.target.location()
            names = (each.name for each in rendered_on(project, document.path) if each.is_named and each.entry == place)
            yield from (Exposure(name, place, is_deprecated=True) for name in names)
    yield from _used(project, document)
    if document.owner is None:
        yield from _named_bare(project, document)


def _used(project: Project, document: Document) -> Iterator[Exposure]:
    uses = example_uses(project, document)
    for use in uses.names:
        if use.symbol is None or not _is_recommended(project, document, use):
            continue
        owner = value_of(project, use.owner) if use.owner else None
        if isinstance(owner, (PyModule, PyClass, Instance)):
            yield Exposure(
                f"{full_name(owner)}.{use.name}", use.location, "path" if isinstance(owner, PyModule) else "value"
            )
        elif name := full_name(use.symbol):
            yield Exposure(name, use.location, "path" if use.kind == "module" else "name")
    for call in uses.calls:
        positional = sum(isinstance(argument.key, int) for argument in call.arguments)
        if not isinstance(call.callee, (PyClass, PyFunction)) or not positional:
            continue
        if _is_recommended(project, document, call):
            yield Exposure(_as_reached(project, call.callee), call.location, "value", positional=positional)


def _as_reached(project: Project, callee: PyClass | PyFunction) -> str:
    """The dotted name of a callee. A method goes by the class on which it is called, whichever base defines it."""
    receiver = callee.receiver if isinstance(callee, PyFunction) else None
    holder = full_name(receiver) if isinstance(receiver, (PyClass, Instance)) else ""
    return f"{holder}.{callee.facts.name}" if holder and is_own(project, holder) else full_name(callee)


def _is_recommended(project: Project, document: Document, use: NameUse | CallUse) -> bool:
    """Whether the page surely means this thing, and offers the use as one that works today."""
    return not (use.doubt or why_expected(use.setting) or why_not_asserted(project, document, use.text, "code"))


def _named_bare(project: Project, document: Document) -> Iterator[Exposure]:
    """Inline code such as `Cart` or `price()`, where a top-level package has that class or function."""
    for code in document.inline_code:
        match = None if code.role or len(code.text.text) > _LONGEST_NAME else _BARE_NAME.fullmatch(code.text.text)
        if match is None or match[1].startswith("_"):
            continue
        for name in (f"{package.name}.{match[1]}" for package in packages(project)):
            answer = resolve(project, name)
            if isinstance(answer, Found) and isinstance(answer.value, (PyClass, PyFunction)):
                yield Exposure(name, code.text.location(), "path", _is_called_deprecated(code.text))


def _is_called_deprecated(name: Fragment) -> bool:
    return hint_follows(name.source.text, name.end)

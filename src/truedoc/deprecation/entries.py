"""The entries of a page's reference whose subject the code or a schema deprecates."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truedoc.deprecation.admissions import entry_admits, parameter_admits, renders_a_note
from truedoc.deprecation.model import Shown
from truedoc.deprecation.settings import declared_key_mark, declared_option_mark
from truedoc.document.blocks import Directive, Table
from truedoc.document.claims import ApiEntry
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found
from truedoc.findings import Unverified
from truedoc.findings.grounds import CERTAIN, Grounds
from truedoc.python.deprecations import deprecations, mark_of_whole
from truedoc.python.facts.model import Binding, Deprecation
from truedoc.python.symbols import PyClass, PyFunction, Symbol, full_name, location_of
from truedoc.queries.project import Project
from truedoc.references.find import python_references
from truedoc.references.listings import named_by_heading
from truedoc.references.parameters import parameter_lists
from truedoc.references.rendered import is_rendered, rendered_by
from truedoc.references.skip_hooks import why_skipped
from truedoc.settings.uses import setting_uses
from truedoc.text.regex import regex

_NO_OTHER_SUBJECT = regex(r"(?i)\W*(?:deprecated|(?:please )?use|this \w+ (?:is|has|was|will))\b")


def deprecated_in_reference(project: Project, document: Document) -> Iterator[Shown | Unverified]:
    """Each deprecated thing that has an entry here. `Unverified` where there is no telling whether it gets one."""
    if document.fields or not document.owner:
        yield from _parameters(project, document)
    if not document.owner:
        yield from _api_entries(project, document)
        yield from _written_by_hand(project, document)
        yield from _settings(project, document)


def _api_entries(project: Project, document: Document) -> Iterator[Shown | Unverified]:
    for entry in document.api_entries:
        # A deprecated class or module stands for all its members.
        covered: list[str] = []
        for rendered, symbol in rendered_by(project, document, entry):
            mark = mark_of_whole(deprecations(project, symbol))
            if mark is None or rendered.name.startswith(tuple(covered)):
                continue
            covered.append(f"{rendered.name}.")
            if entry.tool == "autosummary" and not rendered.is_named:
                yield Unverified(rendered.entry, "a template decides whether the member gets an entry")
                continue
            is_admitted = entry_admits(project, document, entry.target, entry.block, rendered.name) or (
                entry.tool != "manual" and renders_a_note(project, document, symbol, mark)
            )
            grounds = _of_mark(symbol, mark).doubted("context", _why_no_place_for_a_note(document, entry))
            if entry.tool == "autodoc" and (not rendered.is_named or rendered.entry != entry.target.location()):
                grounds = grounds.doubted("context", why_skipped(project, document.page.site, rendered.name))
            yield Shown(f"`{rendered.name}`", rendered.entry, mark, is_admitted, grounds)


def _written_by_hand(project: Project, document: Document) -> Iterator[Shown]:
    for heading in document.headings if not document.api_entries else ():
        subject = named_by_heading(project, document, heading)
        if subject and (mark := mark_of_whole(deprecations(project, subject.symbol))):
            is_admitted = entry_admits(project, document, heading.title, heading, subject.name)
            grounds = _of_mark(subject.symbol, mark)
            yield Shown(f"`{subject.name}`", heading.title.location(), mark, is_admitted, grounds)
    for text, form, block, name, answer, *_ in python_references(project, document):
        if form != "member" or not isinstance(answer, Found):
            continue
        if mark := mark_of_whole(deprecations(project, answer.value)):
            is_admitted = entry_admits(project, document, text, block, name)
            yield Shown(f"`{name}`", text.location(), mark, is_admitted, _of_mark(answer.value, mark))


def _parameters(project: Project, document: Document) -> Iterator[Shown]:
    for listing in parameter_lists(project, document):
        symbol = listing.symbol
        marks = {each.parameter: each for each in deprecations(project, symbol)}
        if not marks or mark_of_whole(marks.values()):
            continue
        if document.owner and not is_rendered(project, full_name(symbol).removesuffix(".__init__")):
            continue
        for listed in listing.parameters:
            name = listed.name.text
            if name in marks and listed.about:
                title = f"the parameter `{name}` of `{symbol.qualname}`"
                is_admitted = parameter_admits(document, listed)
                yield Shown(title, listed.name.location(), marks[name], is_admitted, _of_mark(symbol, marks[name]))


def _of_mark(symbol: Symbol, mark: Deprecation) -> Grounds:
    """The grounds of a mark. A decorator or a field's option is certain; a warning in the body may be about one use."""
    if mark.location == location_of(symbol) or not mark.message or not isinstance(symbol, (PyClass, PyFunction)):
        return CERTAIN
    if isinstance(symbol, PyClass) and any(each.location == mark.location for each in _fields(symbol)):
        return CERTAIN
    name = mark.parameter or symbol.facts.name
    grounds = CERTAIN.doubted("referent", "a warning may be about one way of using it")
    return grounds.witnessed("source", f"the warning is about `{name}`" if _is_about(mark.message, name) else None)


def _fields(cls: PyClass) -> list[Binding]:
    return [each for bindings in cls.facts.members.values() for each in bindings]


def _is_about(message: str, name: str) -> bool:
    """Whether its subject is the name, as in "`Cart.total()` is deprecated", or is left out, as in "use price()"."""
    opening = rf"\W*(?:[\w.]+\W+){{0,2}}(?:[\w.]+\.)?{re.escape(name)}\b(?!\([^)]|=)"
    return bool(re.match(opening, message) or _NO_OTHER_SUBJECT.match(message))


def _why_no_place_for_a_note(document: Document, entry: ApiEntry) -> str | None:
    """Why a generated entry isn't one that readers learn from."""
    if entry.tool == "autosummary" and "toctree" not in entry.options:
        return "a row of a summary is no entry of its own"
    if "orphan" in (document.front_matter or ()) or re.search(r"(?m)^:orphan:", document.text.text):
        return "the site's navigation leaves this page out"
    return None


def _settings(project: Project, document: Document) -> Iterator[Shown]:
    for use in setting_uses(project, document):
        if not use.is_entry:
            continue
        name, text = use.setting.name, use.setting.text
        if mark := declared_key_mark(use):
            title = f"the key `{'.'.join(use.path)}`"
        elif name.startswith("--") and (mark := declared_option_mark(project, document, name)):
            title = f"the option `{name}`"
        else:
            continue
        holders = [each for each in document.blocks if each.text.start <= text.start < each.text.end]
        block = next((each for each in holders if not isinstance(each, (Table, Directive))), None)
        is_admitted = use.setting.is_marked_deprecated or entry_admits(project, document, text, block, name)
        yield Shown(title, text.location(), mark, is_admitted)

"""The entries of a page's reference whose subject the code or a schema deprecates."""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.deprecation.admissions import entry_admits, parameter_admits, renders_a_note
from truedoc.deprecation.model import Shown
from truedoc.deprecation.settings import declared_key_mark, declared_option_mark
from truedoc.document.blocks import Directive, Table
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found
from truedoc.findings import Unverified
from truedoc.python.deprecations import deprecations, mark_of_whole
from truedoc.python.symbols import full_name
from truedoc.queries.project import Project
from truedoc.references.find import python_references
from truedoc.references.listings import title_subject
from truedoc.references.parameters import parameter_lists
from truedoc.references.rendered import is_rendered, rendered_by
from truedoc.settings.uses import setting_uses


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
            yield Shown(f"`{rendered.name}`", rendered.entry, mark, is_admitted)


def _written_by_hand(project: Project, document: Document) -> Iterator[Shown]:
    for heading in document.headings if not document.api_entries else ():
        subject = title_subject(project, document, heading)
        if subject and (mark := mark_of_whole(deprecations(project, subject.symbol))):
            is_admitted = entry_admits(project, document, heading.title, heading, subject.name)
            yield Shown(f"`{subject.name}`", heading.title.location(), mark, is_admitted)
    for text, form, block, name, answer in python_references(project, document):
        if (
            form == "member"
            and isinstance(answer, Found)
            and (mark := mark_of_whole(deprecations(project, answer.value)))
        ):
            yield Shown(f"`{name}`", text.location(), mark, entry_admits(project, document, text, block, name))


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
                yield Shown(title, listed.name.location(), marks[name], parameter_admits(document, listed))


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

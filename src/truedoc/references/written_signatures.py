"""The signatures that a page writes out, each beside the parameters of the callable that it stands for."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator
from typing import NamedTuple

from truedoc.discovery.checked import text_pages
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found
from truedoc.markup.documents import readable_documents
from truedoc.python.binding import Slot
from truedoc.python.decorators import decoration
from truedoc.python.entries import resolve_entry
from truedoc.python.symbols import PyClass, PyFunction
from truedoc.queries.project import Project, stored_query
from truedoc.references.accepted import Accepted, accepted_by
from truedoc.references.headed import declared_signatures
from truedoc.references.listings import named_by_heading
from truedoc.references.parameters import Listed, written_signature
from truedoc.syntax.python.standard_names import RECEIVERS
from truedoc.text import Fragment
from truedoc.text.regex import regex

_FEWEST_FOR_A_HABIT = 3
_ELISION = regex(r"[(,\[]\s*(?:\.\.\.|…|etc\b|<)|# *(?:\.\.\.|…)")
_COMMENT = regex(r"(?<=\s)# .*")
_ANNOTATION = regex(r"[(,]\s*\**\w+ ?:")
_BRACKETS = regex(r"(?<=\w)\(.*\)")


class Written(NamedTuple):
    """One signature on a page, and the callable that it stands for."""

    symbol: PyClass | PyFunction
    text: Fragment
    """From the opening bracket on."""
    parameters: tuple[Listed, ...]
    """Without `self`."""
    accepted: Accepted
    slots: tuple[Slot, ...]
    """The named parameters that a caller passes."""
    is_in_block: bool
    returns: Fragment | None = None
    """What follows the arrow, in a block."""
    is_bare: bool = False
    """Only a heading or a block names the callable, and doesn't say what it is a member of."""

    @property
    def strangers(self) -> list[Listed]:
        """The named parameters that the code lacks."""
        known = set(self.accepted.slots)
        if self.accepted.open_because or self.is_overloaded:
            known |= self.accepted.tolerated
        return [each for each in self.parameters if not each.stars and each.name.text not in known]

    @property
    def is_fitting(self) -> bool:
        """Whether about half of its parameters, or more, are the code's."""
        return 2 * len(self.strangers) <= len(self.parameters) + 1

    @property
    def unlisted(self) -> list[Slot]:
        names = {each.name.text for each in self.parameters}
        return [each for each in self.slots if names.isdisjoint((each.name, *each.aliases))]

    @property
    def is_overloaded(self) -> bool:
        return isinstance(self.symbol, PyFunction) and bool(self.symbol.overloads)

    @property
    def is_annotated(self) -> bool:
        return bool(_ANNOTATION.search(self.text.text))

    @property
    def is_called_by_python(self) -> bool:
        name = self.symbol.facts.name
        return name.endswith("__") and name not in ("__init__", "__new__", "__call__")

    @property
    def is_abridged(self) -> bool:
        """Whether it doesn't set out to show every parameter."""
        # Even the code's own `**kwargs` may stand for the rest, unless annotations show a faithful copy.
        stars = [each.name.text for each in self.parameters if each.stars]
        has_catch_all = any(each not in self.accepted.slots or not self.is_annotated for each in stars)
        is_empty = not self.parameters and not self.is_in_block
        return has_catch_all or is_empty or self.is_overloaded or bool(_ELISION.search(self.text.text))

    @property
    def omits_keyword_only(self) -> bool:
        """Whether the callable has keyword-only parameters, and none of them is shown."""
        keyword_only = [each for each in self.slots if each.kind == "keyword-only"]
        return bool(keyword_only) and all(each in self.unlisted for each in keyword_only)

    def slot_in_place_of(self, listed: Listed) -> Slot | None:
        """The parameter that the code has at this one's position, unless the signature shows that too."""
        index = [each for each in self.parameters if not each.stars].index(listed)
        return self.slots[index] if index < len(self.slots) and self.slots[index] in self.unlisted else None


def written_signatures(project: Project, document: Document) -> Iterator[Written]:
    """The signatures in a page's blocks, Python directives and headings."""
    if document.owner:
        return
    for declaration, symbol in declared_signatures(project, document):
        if declaration.parameters:
            written = _written(project, symbol, declaration.parameters, is_in_block=True)
            yield written._replace(returns=declaration.returns, is_bare="." not in declaration.name.text)
    for entry in document.api_entries:
        # A decorator's first argument is the function below it.
        if entry.tool != "manual" or not entry.signature or entry.kind.startswith("decorator"):
            continue
        answer = resolve_entry(project, document, entry)
        target = answer.value if isinstance(answer, Found) else None
        if isinstance(target, (PyClass, PyFunction)) and not _shows_bases(target, entry.signature):
            yield _written(project, target, entry.signature, is_in_block=False)
    for heading in document.headings:
        brackets = _BRACKETS.search(heading.title.text)
        if brackets and (subject := named_by_heading(project, document, heading)):
            written = _written(project, subject.symbol, heading.title.group(brackets), is_in_block=False)
            yield written._replace(is_bare="." not in heading.title.text[: brackets.start()])


def as_signature_of(project: Project, written: Written, symbol: PyClass | PyFunction) -> Written:
    """The same text, held against another callable."""
    return _written(project, symbol, written.text, is_in_block=written.is_in_block)


@stored_query
def omits_keyword_only_by_habit(project: Project, folder: str) -> bool:
    """Whether several signatures on a folder's pages show no keyword-only parameter, as some generators do."""
    count = 0
    for path in text_pages(project):
        for document in readable_documents(project, path) if posixpath.dirname(path) == folder else ():
            count += sum(each.omits_keyword_only for each in written_signatures(project, document))
        if count >= _FEWEST_FOR_A_HABIT:
            return True
    return False


def _shows_bases(symbol: PyClass | PyFunction, text: Fragment) -> bool:
    return isinstance(symbol, PyClass) and text.text[1:2].isupper()


def _written(project: Project, symbol: PyClass | PyFunction, text: Fragment, *, is_in_block: bool) -> Written:
    accepted = accepted_by(project, symbol)
    slots = [each for each in dict.fromkeys(accepted.slots.values()) if not each.is_variadic]
    parameters = [each for each in written_signature(text.sub(_COMMENT, "")) if each.name.text not in RECEIVERS]
    is_bound = isinstance(symbol, PyFunction) and symbol.owner and decoration(project, symbol).kind != "staticmethod"
    if slots and (is_bound or slots[0].name in RECEIVERS):
        receiver = slots.pop(0)
        parameters = [each for each in parameters if each.name.text != receiver.name]
    return Written(symbol, text, tuple(parameters), accepted, tuple(slots), is_in_block)

"""The cross-references that send a reader to something deprecated, as if it were current."""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.context.lexicon.matching import any_of
from truedoc.context.lexicon.pointers import EXAMPLE_LEADS, POINTING_VERBS, TELLS_TO_USE, URGINGS
from truedoc.deprecation.model import Shown
from truedoc.deprecation.uses import is_admitted
from truedoc.document.blocks import Directive, Paragraph
from truedoc.document.model import Document
from truedoc.document.sections import sentence_around
from truedoc.evidence.lookup import Found
from truedoc.findings.grounds import CERTAIN
from truedoc.python.deprecations import deprecations, mark_of_whole
from truedoc.python.symbols import PyClass, PyFunction
from truedoc.queries.project import Project
from truedoc.references.find import python_references
from truedoc.text.deprecation import hints_in_entry
from truedoc.text.regex import regex

_GIVES_AN_EXAMPLE = regex(rf"(?i){any_of(EXAMPLE_LEADS)}")
_POINTS = regex(rf"(?i)(?:^|, |{any_of(URGINGS)} ){any_of(POINTING_VERBS)}:?\s+(?:the\s+)?\S*$")
_GROUNDS = CERTAIN.doubted("referent", "a link may name a thing without recommending it").witnessed(
    "source", "the text offers it to the reader, and the code marks it"
)


def deprecated_in_links(project: Project, document: Document) -> Iterator[Shown]:
    """The links that offer a class or function which the code itself marks as deprecated.

    A link that only tells how things work is none: that stays true for as long as the thing exists.
    """
    for reference in python_references(project, document) if document.references else ():
        block, text = reference.block, reference.text
        symbol = reference.answer.value if isinstance(reference.answer, Found) else None
        if not (reference.is_link and isinstance(block, Paragraph) and isinstance(symbol, (PyClass, PyFunction))):
            continue
        lead = sentence_around(text).partition(text.text)[0]
        is_named = _POINTS.search(lead) or _GIVES_AN_EXAMPLE.search(lead) or _is_under_see_also(block)
        if is_named and (mark := mark_of_whole(deprecations(project, symbol))):
            name = reference.name.rpartition(".")[2]
            admits = any(hints_in_entry(block.text.text)) or is_admitted(project, document, name, mark, text.start)
            doubt = _why_in_passing(block, lead, is_at_home=mark.location.path == document.path)
            yield Shown(f"`{name}`", text.location(), mark, admits, _GROUNDS.doubted("context", doubt))


def _why_in_passing(block: Paragraph, lead: str, *, is_at_home: bool) -> str | None:
    """Why the link doesn't tell readers to use the thing. `lead` is its sentence up to there."""
    if TELLS_TO_USE.search(lead):
        return None
    if is_at_home:
        return "it is a cross-reference within the module that defines it"
    return None if _POINTS.search(lead) or _is_under_see_also(block) else "the sentence only names it as an example"


def _is_under_see_also(block: Paragraph) -> bool:
    return any(isinstance(each, Directive) and each.name == "seealso" for each in block.ancestors())

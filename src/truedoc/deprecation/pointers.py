"""The cross-references that send a reader to something deprecated, as if it were current."""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.context.lexicon.matching import any_of
from truedoc.context.lexicon.pointers import EXAMPLE_LEADS, POINTING_VERBS, URGINGS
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
from truedoc.text import Fragment
from truedoc.text.deprecation import hints_in_entry
from truedoc.text.regex import regex

_OFFERS = regex(rf"(?i){any_of(EXAMPLE_LEADS)}|(?:^|, |{any_of(URGINGS)} ){any_of(POINTING_VERBS)}\s+(?:the\s+)?\S*$")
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
        if _is_offered(block, text) and (mark := mark_of_whole(deprecations(project, symbol))):
            name = reference.name.rpartition(".")[2]
            admits = any(hints_in_entry(block.text.text)) or is_admitted(project, document, name, mark, text.start)
            yield Shown(f"`{name}`", text.location(), mark, admits, _GROUNDS)


def _is_offered(block: Paragraph, text: Fragment) -> bool:
    """Whether it stands in a "See also" box, or its sentence points at it or gives it as an example."""
    if any(isinstance(each, Directive) and each.name == "seealso" for each in block.ancestors()):
        return True
    return bool(_OFFERS.search(sentence_around(text).partition(text.text)[0]))

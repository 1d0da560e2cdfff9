"""Gathers a document's references of every form."""

from __future__ import annotations

from truedoc.document.model import Document
from truedoc.queries.project import Project, query
from truedoc.references.crossrefs import cross_reference
from truedoc.references.default_roles import by_default_role
from truedoc.references.dotted import in_code, in_text
from truedoc.references.headed import headed_references
from truedoc.references.members import listed_exports, listed_members, tabled_members
from truedoc.references.model import PythonReference
from truedoc.references.python_directives import handwritten_entry
from truedoc.references.strings import in_strings


@query
def python_references(project: Project, document: Document) -> tuple[PythonReference, ...]:
    """A document's references to Python objects, in reading order.

    Generated entries and the code of examples are not among them, but names that the text calls old are.
    """
    crossing = [*filter(None, (cross_reference(project, document, each) for each in document.references))]
    crossing += filter(None, (by_default_role(project, document, code) for code in document.inline_code))
    # The code in a cross-reference's brackets is its title, not a second claim.
    titles = {each.label.strip("`@").start for each in document.references if each.label}
    titles.update(each.text.start for each in crossing)
    headed = [] if document.owner else list(headed_references(project, document))
    coded = (in_code(project, document, code) for code in document.inline_code)
    found = [
        *crossing,
        *(handwritten_entry(project, document, entry) for entry in document.api_entries if entry.tool == "manual"),
        *(each for each in coded if each and each.text.start not in titles),
        *in_text(project, document),
        *in_strings(project, document),
        *listed_members(project, document),
        *(() if document.owner else tabled_members(project, document)),
        *(listed_exports(project, document) if document.inline_code and not document.owner else ()),
    ]
    # A heading over a signature is more than a word in prose.
    ends = {each.text.end for each in headed}
    found = [*headed, *(each for each in found if each.text.end not in ends)]
    return tuple(sorted(found, key=lambda each: each.text.start))

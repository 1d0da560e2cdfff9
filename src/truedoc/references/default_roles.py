"""Text in single backticks, on a site whose default role makes it a cross-reference."""

from __future__ import annotations

from truedoc.document.claims import Code
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found, Missing
from truedoc.queries.project import Project
from truedoc.references.crossrefs import cross_reference
from truedoc.references.dotted import FILE_OR_HOST
from truedoc.references.meanings import holder_of
from truedoc.references.model import Meaning, PythonReference
from truedoc.references.readings import other_reading
from truedoc.text.spelling import is_inflection
from truedoc.vocabulary.lookups import occurs


def by_default_role(project: Project, document: Document, code: Code) -> PythonReference | None:
    """The code as a cross-reference, if it was evidently meant as one. None leaves it a word in prose.

    Parameters, values and files are written in the same way, and lose nothing by leading nowhere.
    """
    reference = cross_reference(project, document, code.as_reference) if code.as_reference else None
    if reference is None:
        return None
    answer, is_dotted = reference.answer, "." in reference.text.text
    if isinstance(answer, Found):
        return reference if is_dotted else None
    if not isinstance(answer, Missing) or FILE_OR_HOST.search(code.text.text) or occurs(project, answer.name):
        return None
    if not is_dotted or reference.text.text.startswith(f"{answer.name}."):
        meant = answer.slip()
        return reference if meant and not is_inflection(answer.name, meant) else None
    holder = holder_of(project, Meaning(reference.name, answer))
    return reference if holder and not other_reading(project, document, reference, answer, holder) else None

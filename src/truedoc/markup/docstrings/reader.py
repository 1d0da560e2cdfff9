"""Reads a module's docstrings, each as a document of its own."""

from __future__ import annotations

from truedoc.document.blocks import Paragraph
from truedoc.document.model import Document, Owner
from truedoc.document.page import Page
from truedoc.markup.builder import DocumentBuilder
from truedoc.markup.docstrings.literal import docstring_text
from truedoc.markup.docstrings.numpydoc import numpydoc_faults
from truedoc.markup.docstrings.sections import SectionReader, is_bare_prose
from truedoc.markup.limits import require_within_limits
from truedoc.packaging.packages import module_name
from truedoc.python.facts.docstrings import docstrings
from truedoc.queries.project import Project
from truedoc.text import Fragment


def read_file(project: Project, page: Page, text: Fragment) -> tuple[Document, ...]:
    module = module_name(project, page.path) or ""
    documents = []
    found = docstrings(project, page.path)
    require_within_limits([text[each.start : each.end] for each in found])
    for docstring in found:
        if content := docstring_text(text.source, docstring.start, docstring.end):
            owner = Owner(module, docstring.qualname, docstring.kind, docstring.line)
            documents.append(read_docstring(page, owner, content))
    return tuple(documents)


def read_docstring(page: Page, owner: Owner, text: Fragment) -> Document:
    if is_bare_prose(text.text):
        return Document(page, text, owner, blocks=(Paragraph(text, None),))
    builder = DocumentBuilder(page, owner)
    SectionReader(builder, text).read_all()
    builder.faults += list(numpydoc_faults(builder, text))
    if page.dialect == "plain":
        # With no renderer, `name_` and `|x|` are only text.
        builder.faults.clear()
        builder.references = [each for each in builder.references if each.kind == "role"]
    return builder.build(text)

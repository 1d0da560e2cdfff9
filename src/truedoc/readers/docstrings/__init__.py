"""Reads a module's docstrings, each as a document of its own."""

from __future__ import annotations

from truedoc.model.blocks import Paragraph
from truedoc.model.document import Document, Owner
from truedoc.model.project import Project
from truedoc.model.python import docstrings, module_name
from truedoc.model.sites import Page
from truedoc.readers.builder import DocumentBuilder
from truedoc.readers.docstrings.literal import docstring_text
from truedoc.readers.docstrings.sections import SectionReader, is_bare_prose
from truedoc.readers.limits import require_within_limits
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
    if page.dialect == "plain":
        # With no renderer, `name_` and `|x|` are only text.
        builder.faults.clear()
        builder.references = [each for each in builder.references if each.kind == "role"]
    return builder.build(text)

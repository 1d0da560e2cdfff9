"""Reads reStructuredText as docutils and Sphinx do, but with exact positions and many times faster."""

from __future__ import annotations

from truedoc.document.blocks import Block
from truedoc.document.model import Document
from truedoc.document.page import Page
from truedoc.markup.builder import DocumentBuilder
from truedoc.markup.directives.state import DirectiveState
from truedoc.markup.rst.faults.anonymous import anonymous_faults
from truedoc.markup.rst.faults.parts import dangling_classes
from truedoc.markup.rst.faults.templates import doubted_if_templated
from truedoc.markup.rst.faults.titles import outline_faults
from truedoc.markup.rst.passage import Passage
from truedoc.markup.rst.scanner import Scanner
from truedoc.queries.project import Project
from truedoc.text import Fragment


def read_file(project: Project, page: Page, text: Fragment) -> tuple[Document, ...]:
    builder = DocumentBuilder(page)
    state = DirectiveState(builder)
    scan(builder, text, state=state)
    builder.faults += [*outline_faults(builder.blocks), *dangling_classes(builder.blocks), *anonymous_faults(state)]
    builder.faults = [doubted_if_templated(each) for each in builder.faults]
    return (builder.build(text),)


def scan(
    builder: DocumentBuilder, text: Fragment, parent: Block | None = None, state: DirectiveState | None = None
) -> None:
    """Add the blocks and claims of some reST. Pieces of one document share a state."""
    Scanner(Passage(state or DirectiveState(builder), text)).read_all(parent)

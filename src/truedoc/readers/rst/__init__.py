"""Reads reStructuredText as docutils and Sphinx do, but with exact positions and many times faster."""

from __future__ import annotations

from truedoc.model.blocks import Block
from truedoc.model.document import Document
from truedoc.model.project import Project
from truedoc.model.sites import Page
from truedoc.readers.builder import DocumentBuilder
from truedoc.readers.directives import Scope
from truedoc.readers.rst.scanner import Scanner
from truedoc.text import Fragment


def read_file(project: Project, page: Page, text: Fragment) -> tuple[Document, ...]:
    builder = DocumentBuilder(page)
    scan(builder, text)
    return (builder.build(text),)


def scan(builder: DocumentBuilder, text: Fragment, parent: Block | None = None, scope: Scope | None = None) -> None:
    """Add the blocks and claims of some reST. Pieces of one document share a scope."""
    Scanner(scope or Scope(builder), text).read_all(parent)

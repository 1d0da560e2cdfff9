"""Reads Markdown of every dialect.

A page is read in three steps, none of which moves an offset. `templates` masks what the site expands first. `carve`
cuts out the fences and the blocks that CommonMark lacks, and reads their bodies as pages in turn. `walk` hands the rest
to pyromark.
"""

from __future__ import annotations

from truedoc.document.model import Document
from truedoc.document.page import Page
from truedoc.markup.builder import DocumentBuilder
from truedoc.markup.markdown.duplicates import check_heading_ids
from truedoc.markup.markdown.excuses import is_excused
from truedoc.markup.markdown.field_elements import add_field_tables
from truedoc.markup.markdown.page import PageReading
from truedoc.queries.project import Project
from truedoc.text import Fragment


def read_file(project: Project, page: Page, text: Fragment) -> tuple[Document, ...]:
    builder = DocumentBuilder(page)
    reading = PageReading(builder)
    reading.read_text(text, None, has_front_matter=True)
    reading.finish()
    check_heading_ids(reading)
    add_field_tables(builder)
    if any(fault.rule == "wrong-dialect" for fault in builder.faults):
        builder.faults = [fault for fault in builder.faults if not is_excused(project, page, fault)]
    return (builder.build(text),)

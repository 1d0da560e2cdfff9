"""Reads Markdown of every dialect.

A page is read in three steps, none of which moves an offset. `templates` masks what the site expands first. `carve`
cuts out the fences and the blocks that CommonMark lacks, and reads their bodies as pages in turn. `walk` hands the rest
to pyromark.
"""

from __future__ import annotations

import posixpath
import re

from truedoc.model.blocks import Block
from truedoc.model.document import Document
from truedoc.model.project import Project
from truedoc.model.sites import Page, all_sites
from truedoc.readers.builder import DocumentBuilder
from truedoc.readers.markdown.page import PageReading
from truedoc.text import Fragment


def read_file(project: Project, page: Page, text: Fragment) -> tuple[Document, ...]:
    builder = DocumentBuilder(page)
    reading = start_reading(builder)
    reading.read_text(text, None, has_front_matter=True)
    reading.finish()
    is_mixed = page.dialect == "github" and any(fault.rule == "wrong-dialect" for fault in builder.faults)
    if is_mixed and _is_also_on_a_site(project, page):
        builder.faults = [fault for fault in builder.faults if fault.rule != "wrong-dialect"]
    return (builder.build(text),)


def _is_also_on_a_site(project: Project, page: Page) -> bool:
    """Whether a site shows this page too, through a link or an include, so that it may be written for that site."""
    if page.site is not None or project.real_path(page.path) != page.path:
        return True
    name = page.path.rpartition("/")[2]
    stems = (name.partition(".")[0].lower(), "index")
    include = re.compile(rf"(?:8<-+|include[\w-]*\W*)\s+[\"']?[\w./-]*{re.escape(name)}")
    for site in all_sites(project):
        for entry in project.listing(site.root):
            path = posixpath.join(site.root, entry)
            source = project.source(path) if entry.partition(".")[0].lower() in stems and path != page.path else None
            if source and (project.real_path(path) == page.path or include.search(source.text)):
                return True
    return False


def scan(builder: DocumentBuilder, text: Fragment, parent: Block | None = None) -> None:
    """Add a piece of Markdown, such as a dedented docstring, in the dialect of the builder's page."""
    reading = start_reading(builder)
    reading.read_text(text, parent)
    reading.finish()


def start_reading(builder: DocumentBuilder) -> PageReading:
    """For several pieces that share their link definitions: call `read_text` on each, then `finish`."""
    return PageReading(builder)

"""The blocks of a page that stand for text which a generator writes, and so for anchors that truedoc can't see."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from truedoc.discovery.pages import page_at
from truedoc.document.blocks import Directive
from truedoc.document.model import Document
from truedoc.generators.base.slugs import skeleton
from truedoc.generators.catalogue import generator_of
from truedoc.markup.documents import documents
from truedoc.queries.project import Project, stored_query
from truedoc.sites.assembly import assembled
from truedoc.sites.openness import why_directive_may
from truedoc.sites.targets import with_included
from truedoc.text import Unreadable
from truedoc.text.regex import regex

_COMPONENT = regex(r"<[A-Z][\w.]*")
_SHORTCODE = regex(r"\{\{[<%] ?[\w./-]+|\{%-? ?\w+")


class GeneratorBlock(NamedTuple):
    opener: str
    """As written: `::: mkdocs-click`, `<Accordion` or `{{< tabs`."""
    title: str = ""
    """The skeleton of the title that it is given."""


def why_page_writes_anchors(project: Project, path: str) -> str | None:
    """Which directive or block may write anchors into a page when it is built."""
    if blocks := generator_blocks(project, path):
        return f"what `{blocks[0].opener}` opens in `{path}` may add anchors"
    page = page_at(project, path)
    return why_directive_may(project, page.site, assembled(project, path), "anchors") if page and page.site else None


@stored_query
def generator_blocks(project: Project, path: str) -> tuple[GeneratorBlock, ...]:
    """The components, shortcodes and `:::` blocks of a page and of what it includes, apart from API entries."""
    try:
        read = [document for each in with_included(project, [path]) for document in documents(project, each)]
    except (Unreadable, RecursionError):
        return ()
    pages = (document for document in read if not document.owner)
    return tuple(dict.fromkeys(block for document in pages for block in _blocks_in(project, document)))


def _blocks_in(project: Project, document: Document) -> Iterator[GeneratorBlock]:
    entries = {entry.block for entry in document.api_entries}
    for block in document.directives:
        if block not in entries and (opener := _opener(block)) and not _is_plain(project, document, opener):
            yield GeneratorBlock(opener, skeleton(block.argument.text) if block.argument else "")
    if document.page.site is None:
        yield from map(GeneratorBlock, _SHORTCODE.findall(document.text.text))


def _is_plain(project: Project, document: Document, opener: str) -> bool:
    site = document.page.site
    if site is None or not opener.startswith("<"):
        return False
    return generator_of(site).is_plain_component(project, site, document.path, opener[1:])


def _opener(block: Directive) -> str | None:
    if block.name == "mkdocstrings":
        return block.text.text.partition("\n")[0].strip()
    component = None if block.is_admonition else _COMPONENT.match(block.text.text)
    return component[0] if component else None

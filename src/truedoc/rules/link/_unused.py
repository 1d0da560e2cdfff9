"""Link definitions that no reader meets."""

from __future__ import annotations

import re

from truedoc.discovery.sites import is_built
from truedoc.document.claims import Link
from truedoc.document.defined import normal_name
from truedoc.document.model import Document
from truedoc.findings.coverage import Gap
from truedoc.queries.project import Project, query
from truedoc.sites.assembly import including_pages

UNUSED = "nothing refers to this definition, so no reader meets it"
NO_CLAIM = Gap(UNUSED, is_counted=False)


def is_unused_definition(project: Project, document: Document, link: Link) -> bool:
    """Whether it is `.. _name: URL` or `[name]: URL`, on a page of a site that never uses the name."""
    page = document.page
    if page.site is None or document.owner or not is_built(page.site, page.path):
        return False
    name = _defined_on_lines(project, document).get(link.target.line)
    if name is None or any(each.form in {"include", "snippet"} for each in document.includes):
        return False
    return not including_pages(project, page.path) and not _is_used(project, document, name)


@query
def _defined_on_lines(project: Project, document: Document) -> dict[int, str]:
    names = (anchor.name for anchor in document.anchors if anchor.kind == "target")
    source = document.text.source
    return {
        name.line: normal_name(name.text)
        for name in names
        if source.line_text(name.line).lstrip().startswith(".. _" if document.page.dialect == "rst" else "[")
    }


@query
def _flowed_text(project: Project, document: Document) -> str:
    """The page's text with the spacing and case of `normal_name`, and without the signs of block quotes."""
    return normal_name(re.sub(r"(?m)^[ \t]*>[ \t>]*", "", document.text.text))


def _is_used(project: Project, document: Document, name: str) -> bool:
    text = _flowed_text(project, document)
    if document.page.dialect == "rst":
        return bool(re.search(re.escape(name) + r"[`|]?_(?!\w)", text))
    return text.count(f"[{name}]") > 1

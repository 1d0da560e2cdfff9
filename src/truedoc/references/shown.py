"""Whether a docstring reaches a site, or is only ever read in the source."""

from __future__ import annotations

import re

from truedoc.document.model import Document
from truedoc.queries.project import Project, stored_query
from truedoc.references.rendered import rendered_objects
from truedoc.text.regex import regex

_WRITES_REFERENCE = regex(r"autoapi|apidoc|autodoc2|automodapi|gen-files|api-autonav|mkapi|quartodoc")


def is_shown(project: Project, document: Document) -> bool:
    """Whether readers see it on a site: every page, and a docstring that an entry or a generated reference renders."""
    owner, site = document.owner, document.page.site
    if owner is None:
        return True
    if site is None:
        return False
    # A constructor's docstring is shown with its class.
    name = re.sub(r"\.__(?:init|new)__$", "", f"{owner.module}.{owner.qualname}".rstrip("."))
    if _generates_reference(project, site.config) and "._" not in name and "<locals>" not in name:
        return True
    return _has_entry(project, name)


@stored_query
def _generates_reference(project: Project, config: str) -> bool:
    source = project.source(config)
    return bool(source and _WRITES_REFERENCE.search(source.text))


@stored_query
def _has_entry(project: Project, definition: str) -> bool:
    return any(each.tool != "manual" for each in rendered_objects(project).get(definition, ()))

"""What else than a label or a document MyST finds for a link's bare name, as in `[text](#name)`."""

from __future__ import annotations

from truedoc.document.defined import normal_name
from truedoc.evidence.lookup import Found
from truedoc.generators.base.view import SiteView
from truedoc.generators.sphinx.intersphinx import find_external
from truedoc.generators.sphinx.roles import object_directives
from truedoc.generators.sphinx.written import arguments_of, glossary_terms

ROLE = "myst"
"""The type that MyST gives such references."""

_STANDARD_OBJECTS = ("confval", "envvar")


def find_any(view: SiteView, written: str) -> Found[str] | None:
    """A term, a standard object or an entry of a committed inventory. MyST heeds no `intersphinx_disabled_reftypes`."""
    project, site, name = view.project, view.site, normal_name(written)
    directives = (*_STANDARD_OBJECTS, *object_directives(project, site).values())
    if name in glossary_terms(project) or any(written in arguments_of(project, each) for each in directives):
        return Found(site.config)
    answers = (find_external(project, site, "", name, kind) for kind in ("label", "term", "doc"))
    return next((each for each in answers if isinstance(each, Found)), None)

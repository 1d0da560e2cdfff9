"""The entries of toctrees and of the navigation in a site's settings."""

from __future__ import annotations

import re
from collections.abc import Iterable

from truedoc.discovery.sites import is_built
from truedoc.document.claims import Include
from truedoc.document.model import Document
from truedoc.document.page import Site
from truedoc.evidence.lookup import Found, Lookup, Missing, Unknown
from truedoc.generators.base.model import Entry
from truedoc.generators.catalogue import generator_of
from truedoc.queries.project import Project
from truedoc.sites.assembly import including_pages
from truedoc.sites.view import site_names, view_of


def resolve_toctree_entry(project: Project, document: Document, include: Include) -> Lookup[str]:
    """The page that a toctree's entry names. In `Missing`, the candidate is the entry as it should be written."""
    site, entry = document.page.site, include.target.text
    names = site_names(project, site)
    if site is None or names is None or document.owner or "{" in entry:
        return Unknown("no known Sphinx site builds this entry")
    name = site.without_suffix(entry)
    find = names.find_matching if "glob" in include.options and re.search(r"[*?\[]", entry) else names.find_document
    answer = find(document.path, name)
    if isinstance(answer, Found):
        return answer
    hosts = including_pages(project, document.path)
    if not hosts and not is_built(site, document.path):
        return Unknown("the site doesn't build this file")
    answers = [find(host, name) for host in hosts]
    return next((each for each in answers if not isinstance(each, Missing)), answer)


def navigation_entries(project: Project, site: Site) -> Iterable[Entry]:
    """Each page that the site's settings list."""
    return generator_of(site).navigation(view_of(project, site))

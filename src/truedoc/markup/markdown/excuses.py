"""Reasons beyond a page for which another dialect's syntax may be right in it."""

from __future__ import annotations

import posixpath
import re

from truedoc.discovery.sites import all_sites
from truedoc.document.model import Fault
from truedoc.document.page import Page
from truedoc.generators.catalogue import generator_of
from truedoc.queries.project import Project


def is_excused(project: Project, page: Page, fault: Fault) -> bool:
    """Whether a fault is another dialect's syntax on a GitHub page that a site shows too."""
    return fault.rule == "wrong-dialect" and page.dialect == "github" and _is_also_on_a_site(project, page)


def _is_also_on_a_site(project: Project, page: Page) -> bool:
    """Whether a site shows this page too, through a link, an include or a script. It may be written for that site."""
    if page.site is not None or project.real_path(page.path) != page.path:
        return True
    name = page.path.rpartition("/")[2]
    stems = (name.partition(".")[0].lower(), "index")
    include = re.compile(rf"(?:8<-+|include[\w-]*\W*)\s+[\"']?[\w./-]*{re.escape(name)}")
    for site in all_sites(project):
        if any(name in script for script in generator_of(site).build_scripts(project, site).values()):
            return True
        for entry in project.listing(site.root):
            path = posixpath.join(site.root, entry)
            source = project.source(path) if entry.partition(".")[0].lower() in stems and path != page.path else None
            if source and (project.real_path(path) == page.path or include.search(source.text)):
                return True
    return False

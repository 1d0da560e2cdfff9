"""What shows that a project has left Read the Docs, and only its settings file remains."""

from __future__ import annotations

import re

from truedoc.discovery.sites import all_sites
from truedoc.generators.base.files import is_readme
from truedoc.generators.base.hosting import hosting_settings
from truedoc.generators.catalogue import generator_of, read_the_docs_keys
from truedoc.packaging.declared.folder import PACKAGING_FILES
from truedoc.packaging.own import own_names
from truedoc.queries.project import Project, text_of


def why_host_is_left(project: Project) -> str | None:
    """Why the host's settings may be dead: they are for a generator that no site uses, and nothing links there."""
    named = [key for key in read_the_docs_keys() if key in hosting_settings(project)]
    sites = all_sites(project)
    if not named or not sites or any(generator_of(site).name in named for site in sites):
        return None
    fronts = [name for name in project.listing("") if is_readme(name) or name in PACKAGING_FILES]
    if any(_links_to_the_host(project, path) for path in (*fronts, *(site.config for site in sites))):
        return None
    return f"the site is built from `{sites[0].config}`, and nothing links to Read the Docs, so this file may be dead"


def _links_to_the_host(project: Project, path: str) -> bool:
    """Whether a file has the project's own address or badge there. Other projects' docs are there too."""
    text = text_of(project, path).lower()
    slugs = (re.sub(r"[_.]", "-", name.lower()) for name in own_names(project))
    return "readthedocs.org/projects/" in text or any(f"{slug}.readthedocs." in text for slug in slugs)

"""Links from the host's root that rest on how the host is laid out: versions, languages, a base or other products."""

from __future__ import annotations

from truedoc.document.page import Site
from truedoc.evidence.lookup import Missing
from truedoc.findings.grounds import Grounds
from truedoc.generators.catalogue import generator_of
from truedoc.queries.project import Project
from truedoc.sites.destinations import is_in_a_folder_of_site
from truedoc.sites.own_urls import starts_with_edition
from truedoc.text.spelling import is_typo


def rests_on_host(project: Project, site: Site | None, written: str, missing: Missing) -> bool:
    """Whether a link from `/` starts in a folder that neither the site nor the repository has."""
    if site is None or not (written.startswith("/") and missing.is_of_site and missing.open_to):
        return False
    top, slash, _ = missing.name.strip("/").partition("/")
    if not slash or generator_of(site).owns_root_links or site.has_page_suffix(missing.name):
        return False
    return not is_in_a_folder_of_site(project, site, missing.name) and not project.kind(top)


def host_grounds(missing: Missing) -> Grounds:
    """The grounds of such a link, counted with all that start alike.

    A page of the same name is no witness, since another version or language would have just that page. A slip in the
    first folder's own name is one.
    """
    url = missing.name.strip("/")
    if starts_with_edition(url):
        return missing.grounds().among("links from `/` that start with a version")
    top, _, rest = url.partition("/")
    grounds = missing.grounds().among(f"links under `/{top}/`")
    meant = next(iter(missing.candidates), "")
    meant_top, _, meant_rest = meant.strip("/").partition("/")
    is_slip = rest == meant_rest and (top.lower() == meant_top.lower() or is_typo(top, meant_top))
    return grounds.witnessed("slip", f"it is one slip from `{meant}`" if is_slip else None)

"""Signs that a reST target or substitution is missing, although a build may define names that no source shows."""

from __future__ import annotations

from truedoc.discovery.sites import site_at
from truedoc.document.claims import Reference
from truedoc.document.defined import normal_name
from truedoc.document.model import Document
from truedoc.queries.project import Project, query, stored_query
from truedoc.sites.assembly import built_pages, including_pages, site_definitions


def why_not_supplied(project: Project, document: Document, reference: Reference) -> str | None:
    """What shows that the build doesn't give every page a name which this page lacks."""
    site, name = document.page.site, normal_name(reference.target.text)
    if site is None or document.owner:
        return None
    if reference.kind == "target" and (unused := _unused_target_like(project, document, name)):
        return f"nothing on the page uses its target `{unused}`"
    if reference.kind == "substitution" and (page := _substitutions_of_pages(project, site.root).get(name)):
        return f"`{page}` has to define it for itself"
    return None


def _unused_target_like(project: Project, document: Document, name: str) -> str | None:
    """A URL's name that the page defines and never uses, where one name is the other with words before or after it."""
    for unused in _unused_targets(project, document) if " " in name else ():
        shorter, longer = sorted((name, unused), key=len)
        if " " in shorter and (longer.startswith(f"{shorter} ") or longer.endswith(f" {shorter}")):
            return unused
    return None


@query
def _unused_targets(project: Project, document: Document) -> list[str]:
    used = {normal_name(each.target.text) for each in document.references if each.kind == "target"}
    defined = (each.name.text for each in document.anchors if each.origin == "explicit" and each.destination)
    return [name for name in map(normal_name, defined) if name not in used]


@stored_query
def _substitutions_of_pages(project: Project, root: str) -> dict[str, str]:
    """The substitutions that a site's ordinary pages define. The build would refuse one that it also supplied.

    A file without a title may be the very one that the settings add to every page.
    """
    site = site_at(project, root)
    defined = site_definitions(project, site)
    pages = (path for path in built_pages(project, site) if defined[path].titles and not including_pages(project, path))
    return {name: path for path in pages for name in sorted(defined[path].substitutions)}

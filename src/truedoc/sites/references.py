"""Whether the name in a reference has a definition."""

from __future__ import annotations

from truedoc.discovery.sites import all_sites
from truedoc.document.claims import Reference
from truedoc.document.defined import normal_name
from truedoc.document.model import Document
from truedoc.document.page import Site
from truedoc.evidence.lookup import Found, Lookup, Missing, Namespace, Unknown, first_not_missing
from truedoc.generators.base.files import linked_path
from truedoc.generators.base.model import SiteNames
from truedoc.generators.catalogue import generator_of
from truedoc.queries.project import Project
from truedoc.sites.assembly import (
    docstring_hosts,
    including_pages,
    is_left_out,
)
from truedoc.sites.ignored_references import why_ignored
from truedoc.sites.labels import untitled_labels
from truedoc.sites.link_labels import resolve_link_label
from truedoc.sites.page_names import resolve_page_name
from truedoc.sites.view import site_names, view_of


def resolve_reference(project: Project, document: Document, reference: Reference) -> Lookup[str] | None:
    """Whether a label, document, target, substitution or footnote is defined.

    None where the reference is of another kind, or only looks like one.
    """
    match reference.kind:
        case "role":
            answer = _role(project, document, reference)
            ignored = why_ignored(document.page.site, reference.target.text) if isinstance(answer, Missing) else None
            return Unknown(ignored) if ignored else answer
        case "label" | "shortcut":
            return resolve_link_label(project, document, reference)
        case "target" | "substitution" | "footnote":
            return resolve_page_name(project, document, reference)
        case "element":
            return _element(project, document, reference.target.text)
    return None


def document_sources(document: Document, reference: Reference) -> list[str]:
    """The paths that the source of a `:doc:` role's document may have."""
    site, name = document.page.site, reference.target.text
    if site is None:
        return []
    stem = linked_path(site.root, document.path, name)
    return [stem + suffix for suffix in site.suffixes] if stem else []


def _role(project: Project, document: Document, reference: Reference) -> Lookup[str] | None:
    """What a role names. None where it refers to the code, or to nothing."""
    role, name, site = reference.role.removeprefix("std:"), reference.target.text, document.page.site
    if name.startswith("!") or role == "citation":
        return None
    if role not in {"ref", "numref", "doc"}:
        return _other_role(project, document, reference)
    if site_names(project, site) is None:
        return Unknown("no known Sphinx site builds this page")
    if "{{" in name:
        return Unknown("the name holds a template")
    answers = [
        _document(project, document, each, names, name) if role == "doc" else _label(project, each, names, reference)
        for each in sites_showing(project, document)
        if (names := site_names(project, each))
    ]
    return _best_of(project, document, answers)


def _best_of(project: Project, document: Document, answers: list[Lookup[str]]) -> Lookup[str]:
    """The first answer that is no miss. A miss counts only on a page that the site builds or includes."""
    answer = first_not_missing(answers)
    if isinstance(answer, Missing) and is_left_out(project, document):
        return Unknown("the site doesn't build this file")
    return answer


def _other_role(project: Project, document: Document, reference: Reference) -> Lookup[str] | None:
    """What a role names that leads to another project, or that the site's settings make a reference."""
    role, name = reference.role, reference.target.text
    sites = sites_showing(project, document) if "{{" not in name else []
    answers = [each for site in sites if (each := generator_of(site).resolve_role(view_of(project, site), role, name))]
    return _best_of(project, document, answers) if answers else None


def _label(project: Project, site: Site, names: SiteNames, reference: Reference) -> Lookup[str]:
    """The page with a label. A reference that states no title needs the label to give it one."""
    answer = names.find_label(reference.target.text)
    name = normal_name(reference.target.text)
    if not isinstance(answer, Found) or reference.label or reference.role.endswith("numref"):
        return answer
    if not generator_of(site).takes_titles_from_labels or name not in untitled_labels(project, site.root):
        return answer
    evidence = f"the label `{name}` stands before no heading or caption, so this is no link without a title"
    return Namespace(open_to=None).lacks(name, evidence)


def _element(project: Project, document: Document, written: str) -> Lookup[str]:
    """The page with the label of a cross-reference. `@Fig-till` only asks for a capital in the link's text."""
    site, label = document.page.site, written[0].lower() + written[1:]
    if site is None or document.owner:
        return Unknown("the label is from whichever page shows this text")
    hosts = including_pages(project, document.path) or [document.path]
    answers = [generator_of(site).find_cross_reference(view_of(project, site), host, label) for host in hosts]
    return first_not_missing(answers)


def sites_showing(project: Project, document: Document) -> list[Site]:
    """A document's own site, and for a docstring also each other one that has an API reference."""
    own = document.page.site
    if own is None:
        return []
    others = all_sites(project) if document.owner else ()
    return [own, *(site for site in others if site.docstrings and site.config != own.config)]


def _document(project: Project, document: Document, site: Site, names: SiteNames, name: str) -> Lookup[str]:
    """The page that a `:doc:` role names, from its own page or from any that shows its text."""
    owner = document.owner
    answer = names.find_document(document.path, name)
    if isinstance(answer, Found) or name.startswith("/"):
        return answer
    if owner:
        hosts = docstring_hosts(project, site, owner.module, owner.qualname, name)
    else:
        hosts = including_pages(project, document.path)
    if owner and not hosts:
        return Unknown("the name is from whichever page shows this docstring")
    answers = [names.find_document(host, name) for host in hosts] or [answer]
    return first_not_missing(answers)

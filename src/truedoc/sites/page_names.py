"""The names that hold for one page: link targets, substitutions and footnotes."""

from __future__ import annotations

import re

from truedoc.document.claims import Reference
from truedoc.document.defined import Definitions, normal_name, why_unseen
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found, Lookup, Missing, Namespace, Unknown
from truedoc.generators.catalogue import generator_of
from truedoc.markup.documents import documents
from truedoc.queries.ordering import in_order
from truedoc.queries.project import Project, query
from truedoc.sites.assembly import (
    assembled,
    including_pages,
    is_left_out,
    rendering_pages,
)
from truedoc.sites.descriptions import joined_pages
from truedoc.sites.labels import labels_outside_pages
from truedoc.sites.meant_names import why_not_supplied
from truedoc.sites.openness import why_directive_may, why_open
from truedoc.sites.readership import why_not_on_github
from truedoc.sites.targets import definitions_of
from truedoc.sites.unknown_sites import unknown_generator
from truedoc.syntax.values import mapping
from truedoc.text.suggest import neighbours

_SPHINX_SUBSTITUTIONS = frozenset({"release", "version", "today", "translation progress"})
_NOUNS = {"target": "link target", "substitution": "substitution", "footnote": "footnote", "label": "link label"}


@query
def _defined_by_docstrings(project: Project, path: str) -> tuple[Definitions, ...]:
    return tuple(definitions_of(project, each) for each in documents(project, path))


@query
def definitions_in_scope(project: Project, document: Document) -> tuple[Definitions, ...]:
    """The definitions that a document sees beside its own: those of every page that it may be part of."""
    site, owner = document.page.site, document.owner
    if owner is None:
        hosts = [*including_pages(project, document.path), *joined_pages(project, document.path)]
        return tuple(part for host in hosts for part in assembled(project, host))
    siblings = _defined_by_docstrings(project, document.path)
    hosts = rendering_pages(project, site, owner.module, owner.qualname) if site else []
    return (*siblings, *(part for host in hosts for part in assembled(project, host)))


def _names(parts: tuple[Definitions, ...], kind: str) -> set[str]:
    if kind == "substitution":
        return {name for part in parts for name in part.substitutions}
    if kind == "footnote":
        return {name.lstrip("#^") for part in parts for name in part.footnotes}
    return {name for part in parts for name in part.targets | part.labels}


@query
def own_names(project: Project, document: Document, kind: str) -> frozenset[str]:
    """The names of this kind that a document defines, with what it includes."""
    parts = (definitions_of(project, document),) if document.owner else assembled(project, document.path)
    return frozenset(_names(parts, kind))


@query
def _names_in_scope(project: Project, document: Document, kind: str) -> frozenset[str]:
    return frozenset(_names(definitions_in_scope(project, document), kind))


def find_name(project: Project, document: Document, kind: str, written: str) -> Lookup[str]:
    """A name of this kind, in the document or in any page that it is part of."""
    name = normal_name(written).lstrip("#^") if kind == "footnote" else normal_name(written)
    own = own_names(project, document, kind)
    if name in own or name in _names_in_scope(project, document, kind):
        return Found(name)
    parts = definitions_in_scope(project, document) + (() if document.owner else assembled(project, document.path))
    if not document.owner and (reason := why_unseen(parts)):
        return Unknown(reason)
    if kind == "substitution" and any(part.has_standard_include for part in parts) and _is_standard(written):
        return Found(name)
    if is_left_out(project, document):
        return Unknown("the site doesn't build this file by itself")
    if (site := document.page.site) and generator_of(site).is_unreadable(site):
        return Unknown(f"{site.config} can't be read, and its extensions may define it")
    namespace = Namespace(open_to=_why_names_open(project, document, parts))
    candidates = neighbours(name, in_order(project, own))
    return namespace.lacks(name, f"the {_NOUNS[kind]} `{written}` is not defined", candidates)


def _why_names_open(project: Project, document: Document, parts: tuple[Definitions, ...]) -> str | None:
    """What may give a page link labels, targets, substitutions or footnotes that none of its parts has."""
    if site := document.page.site:
        return why_open(project, site, "labels") or why_directive_may(project, site, parts, "labels")
    return None if document.owner else why_not_on_github(project, document.path)


def _is_standard(name: str) -> bool:
    """Whether docutils' own files may define it: they hold the character entities of HTML and MathML."""
    from html.entities import html5

    return f"{name};" in html5 or "." in name or name.endswith("gr")


def resolve_page_name(project: Project, document: Document, reference: Reference) -> Lookup[str] | None:
    """Whether a target, substitution or footnote is defined for the page that uses it."""
    page, kind, written = document.page, reference.kind, reference.target.text
    site = page.site
    if page.dialect != "rst" and kind == "substitution":
        known = mapping(site.settings if site else None, "myst_substitutions")
        return Found(written) if written in known else Unknown("it is a template")
    if kind == "substitution" and site and written in _SPHINX_SUBSTITUTIONS:
        return Found(written)
    is_phrase = kind == "target" and document.text.source.text[reference.target.start - 1] in "`<"
    if document.owner and not (site and is_phrase) and normal_name(written) not in own_names(project, document, kind):
        return Unknown("a docstring may use `name_` and `|name|` as plain text")
    answer = find_name(project, document, kind, written)
    if not isinstance(answer, Missing):
        return answer
    if page.dialect == "rst":
        return _unless_supplied(project, document, reference, answer)
    # A regular expression's `[^abc]` looks the same.
    return answer if re.fullmatch(r"\^?\d+", written) or answer.candidates else None


def _unless_supplied(project: Project, document: Document, reference: Reference, answer: Missing) -> Lookup[str]:
    """The miss of a name in reST, unless docutils, the site or a docstring may define it."""
    page, kind, written = document.page, reference.kind, reference.target.text
    site = page.site
    footnotes = (each.name.text for each in document.anchors if each.kind == "footnote")
    if kind == "footnote" and written.isdigit() and any("#" in name for name in footnotes):
        return Unknown("the page numbers its footnotes automatically")
    if site is None:
        is_fragment = written in _SPHINX_SUBSTITUTIONS or not page.path.rpartition("/")[2][:1].isupper()
        return Unknown("an unknown site may define it") if is_fragment and _uses_sphinx(project, document) else answer
    if reason := generator_of(site).why_defined(project, site, page.path, reference):
        return Unknown(reason)
    if reason := generator_of(site).why_shared_markup_unseen(site):
        # Such sites supply many names, and each would be listed as a possible defect.
        if not answer.slip() and not why_not_supplied(project, document, reference):
            return Unknown(reason)
        answer = Namespace(open_to=reason).lacks(answer.name, answer.evidence, answer.candidates)
    if kind == "target" and (document.owner or any(part.api_targets for part in assembled(project, page.path))):
        return _in_docstrings(project, answer)
    return answer


def _in_docstrings(project: Project, answer: Missing) -> Lookup[str]:
    path = labels_outside_pages(project).get(answer.name)
    return Unknown(f"a docstring in {path} may define it") if path else answer


def _uses_sphinx(project: Project, document: Document) -> bool:
    """Whether reST of no known site looks written for one, or for inclusion, rather than for GitHub."""
    has_roles = any(each.kind == "role" and each.role != "citation" for each in document.references)
    is_placed_like_docs = "doc" in document.path or unknown_generator(project, document.path) is not None
    return has_roles or not document.headings or is_placed_like_docs

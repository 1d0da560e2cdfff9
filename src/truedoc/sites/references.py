"""Whether the name in a reference has a definition."""

from __future__ import annotations

import posixpath
import re

from truedoc.discovery.sites import all_sites
from truedoc.document.claims import Reference
from truedoc.document.defined import Definitions, normal_name
from truedoc.document.model import Document
from truedoc.document.page import Site
from truedoc.evidence.lookup import Found, Lookup, Missing, Namespace, Unknown
from truedoc.generators.base.generator import SiteNames
from truedoc.generators.catalogue import generator_of
from truedoc.markup.documents import documents
from truedoc.queries.ordering import in_order
from truedoc.queries.project import Project, query
from truedoc.sites.anchors import page_anchors
from truedoc.sites.assembly import assembled, docstring_hosts, including_pages, is_built, rendering_pages, site_pages
from truedoc.sites.descriptions import joined_pages
from truedoc.sites.ignored_references import why_ignored
from truedoc.sites.labels import labels_outside_pages, untitled_labels
from truedoc.sites.meant_names import why_not_supplied
from truedoc.sites.openness import why_directive_may, why_open
from truedoc.sites.readership import why_not_on_github
from truedoc.sites.targets import definitions_of
from truedoc.sites.unknown_sites import unknown_generator
from truedoc.sites.view import site_names, view_of
from truedoc.syntax.values import mapping, repository_path
from truedoc.text import Fragment
from truedoc.text.paths import is_within
from truedoc.text.regex import regex
from truedoc.text.spelling import is_typo
from truedoc.text.suggest import nearest

_SPHINX_SUBSTITUTIONS = frozenset({"release", "version", "today", "translation progress"})
_NOUNS = {"target": "link target", "substitution": "substitution", "footnote": "footnote", "label": "link label"}
_OBJECT_NAME = regex(r"`?[\w.]*(?:\(\))?`?")
_SPACED_LABEL = regex(r"\]\s{1,20}\[([^\[\]]{1,200})\]")
_DEFINITION = regex(r"(?m)^ {0,3}\[([^\]\n]{1,200})\]:")
_TEMPLATED_DEFINITION = regex(r"(?m)^ {0,3}\[[^\]\n]{1,200}\]:[^\n{]*\{[{%]")
_QUALIFIED_NAME = regex(r"`?[A-Za-z_]\w*(?:(?:\.|::)[A-Za-z_]\w*)+(?:\(\))?`?")
_BARE_WORD = regex(r"[\w.-]+")
_TAG_OR_INDEX = regex(r"""[A-Z]\S*|\w|[-\d.,: ]+|["'].*""")
# Shorter text in lone brackets is like some label by chance.
_SHORTEST_CUT_LABEL = 9
_SHORTEST_MISTYPED_LABEL = 6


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
            return _markdown_label(project, document, reference)
        case "target" | "substitution" | "footnote":
            return _page_name(project, document, reference)
        case "element":
            return _element(project, document, reference.target.text)
    return None


def why_maybe_no_link(project: Project, document: Document, reference: Reference) -> str | None:
    """Why brackets may be something else than a link to one of the page's labels, although they look like one."""
    if reference.kind == "shortcut":
        return "lone brackets may be plain text"
    if reference.kind != "label":
        return None
    text, label = reference.label or reference.target, reference.target
    if _QUALIFIED_NAME.fullmatch(label.text):
        return "it may be a reference into the code, for a tool that builds an API reference"
    are_words = text.start != label.start and all(_BARE_WORD.fullmatch(each.text) for each in (text, label))
    if are_words and not _own_names(project, document, "label"):
        return "two words in brackets may be tags or keys on a page that defines no label"
    return None


def why_label_meant(project: Project, document: Document, written: str) -> str | None:
    """A sign that brackets were meant for one of the page's labels: that one is defined, and nothing uses it."""
    used = {normal_name(each.target.text) for each in document.references if each.kind in {"label", "shortcut"}}
    unused = _own_names(project, document, "label") - used
    is_meant = _resembles_a_label(written, unused)
    return "nothing else on the page uses the label that it resembles" if is_meant else None


def document_sources(document: Document, reference: Reference) -> list[str]:
    """The paths that the source of a `:doc:` role's document may have."""
    site, name = document.page.site, reference.target.text
    if site is None:
        return []
    stem = repository_path(site.root if name.startswith("/") else posixpath.dirname(document.path), name.lstrip("/"))
    return [stem + suffix for suffix in site.suffixes] if stem else []


def _role(project: Project, document: Document, reference: Reference) -> Lookup[str] | None:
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
    answer = next((each for each in answers if not isinstance(each, Missing)), answers[0])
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
    return next((each for each in answers if not isinstance(each, Missing)), answers[0])


def sites_showing(project: Project, document: Document) -> list[Site]:
    """A document's own site, and for a docstring also each other one that has an API reference."""
    own = document.page.site
    if own is None:
        return []
    others = all_sites(project) if document.owner else ()
    return [own, *(site for site in others if site.docstrings and site.config != own.config)]


def _document(project: Project, document: Document, site: Site, names: SiteNames, name: str) -> Lookup[str]:
    owner = document.owner
    answer = names.find_document(document.path, name)
    if isinstance(answer, Found) or name.startswith("/"):
        return answer
    hosts = (
        docstring_hosts(project, site, owner.module, owner.qualname, name)
        if owner
        else including_pages(project, document.path)
    )
    if owner and not hosts:
        return Unknown("the name is from whichever page shows this docstring")
    answers = [names.find_document(host, name) for host in hosts] or [answer]
    return next((each for each in answers if not isinstance(each, Missing)), answers[0])


def is_left_out(project: Project, document: Document) -> bool:
    """Whether a page lies in its site's folder, but is neither built nor included."""
    site, path = document.page.site, document.path
    if site is None or document.owner:
        return False
    return is_within(path, site.root) and not is_built(site, path) and not including_pages(project, path)


@query
def _defined_by_docstrings(project: Project, path: str) -> tuple[Definitions, ...]:
    return tuple(definitions_of(project, each) for each in documents(project, path))


@query
def _in_scope(project: Project, document: Document) -> tuple[Definitions, ...]:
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
def _own_names(project: Project, document: Document, kind: str) -> frozenset[str]:
    parts = (definitions_of(project, document),) if document.owner else assembled(project, document.path)
    return frozenset(_names(parts, kind))


def _defined(project: Project, document: Document, kind: str, written: str) -> Lookup[str]:
    name = normal_name(written).lstrip("#^") if kind == "footnote" else normal_name(written)
    own = _own_names(project, document, kind)
    if name in own or name in _names(_in_scope(project, document), kind):
        return Found(name)
    parts = _in_scope(project, document) + (() if document.owner else assembled(project, document.path))
    if not document.owner and (reason := next((part.unseen for part in parts if part.unseen), None)):
        return Unknown(reason)
    if kind == "substitution" and any(part.has_standard_include for part in parts) and _is_standard(written):
        return Found(name)
    if is_left_out(project, document):
        return Unknown("the site doesn't build this file by itself")
    if (site := document.page.site) and generator_of(site).is_unreadable(site):
        return Unknown(f"{site.config} can't be read, and its extensions may define it")
    namespace = Namespace(open_to=_why_names_open(project, document, parts))
    return namespace.lacks(name, f"the {_NOUNS[kind]} `{written}` is not defined", in_order(project, own))


def _why_names_open(project: Project, document: Document, parts: tuple[Definitions, ...]) -> str | None:
    """What may give a page link labels, targets, substitutions or footnotes that none of its parts has."""
    if site := document.page.site:
        return why_open(project, site, "labels") or why_directive_may(project, site, parts, "labels")
    return None if document.owner else why_not_on_github(project, document.path)


def _is_standard(name: str) -> bool:
    """Whether docutils' own files may define it: they hold the character entities of HTML and MathML."""
    from html.entities import html5

    return f"{name};" in html5 or "." in name or name.endswith("gr")


def _page_name(project: Project, document: Document, reference: Reference) -> Lookup[str] | None:
    """Whether a target, substitution or footnote is defined for the page that uses it."""
    page, kind, written = document.page, reference.kind, reference.target.text
    site = page.site
    if page.dialect != "rst" and kind == "substitution":
        known = mapping(site.settings if site else None, "myst_substitutions")
        return Found(written) if written in known else Unknown("it is a template")
    if kind == "substitution" and site and written in _SPHINX_SUBSTITUTIONS:
        return Found(written)
    is_phrase = kind == "target" and document.text.source.text[reference.target.start - 1] in "`<"
    if document.owner and not (site and is_phrase) and normal_name(written) not in _own_names(project, document, kind):
        return Unknown("a docstring may use `name_` and `|name|` as plain text")
    answer = _defined(project, document, kind, written)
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
    if (
        kind == "footnote"
        and written.isdigit()
        and any("#" in each.name.text for each in document.anchors if each.kind == "footnote")
    ):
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
    return (
        has_roles or bool(unknown_generator(project, document.path)) or not document.headings or "doc" in document.path
    )


def _markdown_label(project: Project, document: Document, reference: Reference) -> Lookup[str] | None:
    written, site = reference.target.text, document.page.site
    if document.page.dialect == "plain" or "{{" in written or not _looks_like_link(project, document, reference):
        return None
    has_autorefs = site is not None and bool({"mkdocstrings", "autorefs", "api-autonav"} & site.extensions.keys())
    if has_autorefs and _OBJECT_NAME.fullmatch(written) and reference.kind == "label":
        return None  # It points into the code.
    answer = _defined(project, document, "label", written)
    if not isinstance(answer, Missing):
        return answer
    if document.page.dialect == "quarto" and _names_a_heading(project, document, answer.name):
        return Found(answer.name)
    if _is_defined_after_a_template(document, answer.name):
        return Unknown("its definition follows one with a template, which is expanded first")
    if site is None:
        return answer
    if reason := generator_of(site).why_defined(project, site, document.path, reference):
        return Unknown(reason)
    if not has_autorefs or reference.kind == "shortcut":
        return answer
    slug = re.sub(r"[^\w\s-]", "", answer.name).replace(" ", "-")
    for path in site_pages(project, site):
        if {written, slug} & page_anchors(project, path, False).ids:
            return Found(written)
    options = str(site.extensions.get("mkdocstrings"))
    if "." in written or "'import'" in options or "'inventories'" in options:
        return Unknown("the API reference or another project's inventory may supply it")
    # Autorefs takes any anchor of the site for a label.
    namespace = Namespace(open_to=answer.open_to or why_open(project, site, "anchors"))
    return namespace.lacks(answer.name, answer.evidence, answer.candidates)


def _names_a_heading(project: Project, document: Document, label: str) -> bool:
    """Whether a label is the text of a heading, which Pandoc takes for its definition."""
    parts = _in_scope(project, document) + assembled(project, document.path)
    titles = (text for part in parts for title in part.titles for text in (title.written, title.plain))
    return label in map(normal_name, titles)


def _is_defined_after_a_template(document: Document, name: str) -> bool:
    """Whether the label's definition is only unread because one like `[shop]: {{< ref "shop" >}}` is above it."""
    text = document.text.text
    first = _TEMPLATED_DEFINITION.search(text)
    return first is not None and name in map(normal_name, _DEFINITION.findall(text, first.start()))


def _looks_like_link(project: Project, document: Document, reference: Reference) -> bool:
    """Whether brackets are meant as a link, and not as an index, a tag, a citation, a checkbox or part of a diagram."""
    target = reference.target
    text, first = target.source.text, reference.label or target
    before, after = text[max(0, first.start - 2) : first.start - 1], text[target.end + 1 : target.end + 3]
    is_in_diagram = "  " in (text[first.start - 2 : first.start], text[target.end : target.end + 2], target.text[:2])
    is_index = re.match(r"[A-Za-z0-9\])\\]", before) or (after[:1] == "[" and after != "[]")
    is_citation = document.page.dialect == "quarto" and first.text.startswith(("@", "-@"))
    if is_in_diagram or is_index or is_citation:
        return False
    defined = _own_names(project, document, "label")
    if reference.kind == "shortcut":
        return not _has_label_after_space(document, target, defined) and _resembles_a_label(target.text, defined)
    if first.start == target.start:
        return True  # `[label][]`
    # `[BUG][UI]` is two tags, but `[Shop][1]` is a link on a page that defines labels.
    are_tags = _TAG_OR_INDEX.fullmatch(first.text) and _TAG_OR_INDEX.fullmatch(target.text)
    return not are_tags or (bool(defined) and first.text[0].isalpha() and target.text.isdigit())


def _has_label_after_space(document: Document, text: Fragment, defined: frozenset[str]) -> bool:
    """Whether lone brackets hold the text of `[text] [label]`, on a site that reads that as one link."""
    site = document.page.site
    if site is None or not generator_of(site).allows_space_before_label:
        return False
    spaced = _SPACED_LABEL.match(text.source.text, text.end)
    return spaced is not None and normal_name(spaced[1]) in defined


def _resembles_a_label(written: str, defined: frozenset[str]) -> bool:
    """Whether it is the first words of a defined label, as `price list` is of `price list 2`, or a typo of one."""
    name = normal_name(written)
    if " " in name and len(name) >= _SHORTEST_CUT_LABEL and any(each.startswith(f"{name} ") for each in defined):
        return True
    near = nearest(name, defined) if defined and len(name) >= _SHORTEST_MISTYPED_LABEL else None
    return near is not None and is_typo(name, near)

"""Whether Markdown's brackets are a link by label, and whether that label is defined."""

from __future__ import annotations

import re

from truedoc.document.claims import Reference
from truedoc.document.defined import normal_name
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found, Lookup, Missing, Unknown
from truedoc.generators.catalogue import generator_of
from truedoc.queries.ordering import in_order
from truedoc.queries.project import Project, query
from truedoc.sites.anchors import page_anchors
from truedoc.sites.assembly import assembled, site_pages
from truedoc.sites.openness import why_open
from truedoc.sites.page_names import definitions_in_scope, find_name, own_names
from truedoc.text import Fragment
from truedoc.text.regex import regex
from truedoc.text.spelling import is_typo
from truedoc.text.suggest import nearest, neighbours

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


def resolve_link_label(project: Project, document: Document, reference: Reference) -> Lookup[str] | None:
    """None where the brackets are no link, or lead into the code."""
    written, site = reference.target.text, document.page.site
    if document.page.dialect == "plain" or "{{" in written or not _looks_like_link(project, document, reference):
        return None
    has_autorefs = site is not None and bool({"mkdocstrings", "autorefs", "api-autonav"} & site.extensions.keys())
    if has_autorefs and _OBJECT_NAME.fullmatch(written) and reference.kind == "label":
        return None  # It points into the code.
    answer = find_name(project, document, "label", written)
    if not isinstance(answer, Missing):
        return answer
    if document.page.dialect == "quarto" and _names_a_heading(project, document, answer.name):
        return Found(answer.name)
    if answer.name in _defined_after_a_template(project, document):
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
    return answer.opened_to(why_open(project, site, "anchors"))


def _names_a_heading(project: Project, document: Document, label: str) -> bool:
    """Whether a label is the text of a heading, which Pandoc takes for its definition."""
    parts = definitions_in_scope(project, document) + assembled(project, document.path)
    titles = (text for part in parts for title in part.titles for text in (title.written, title.plain))
    return label in map(normal_name, titles)


@query
def _defined_after_a_template(project: Project, document: Document) -> frozenset[str]:
    """The labels whose definitions are only unread because one like `[shop]: {{< ref "shop" >}}` is above them."""
    text = document.text.text
    first = _TEMPLATED_DEFINITION.search(text)
    return frozenset(map(normal_name, _DEFINITION.findall(text, first.start()) if first else ()))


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
    defined = own_names(project, document, "label")
    if reference.kind == "shortcut":
        is_spaced = _has_label_after_space(document, target, defined)
        return not is_spaced and _resembles_a_label(project, target.text, defined)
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


def _resembles_a_label(project: Project, written: str, labels: frozenset[str]) -> bool:
    """Whether it is the first words of a defined label, as `price list` is of `price list 2`, or a typo of one."""
    name = normal_name(written)
    defined = neighbours(name, in_order(project, labels))
    if " " in name and len(name) >= _SHORTEST_CUT_LABEL and any(each.startswith(f"{name} ") for each in defined):
        return True
    near = nearest(name, defined) if defined and len(name) >= _SHORTEST_MISTYPED_LABEL else None
    return near is not None and is_typo(name, near)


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
    if are_words and not own_names(project, document, "label"):
        return "two words in brackets may be tags or keys on a page that defines no label"
    return None


@query
def _unused_labels(project: Project, document: Document) -> frozenset[str]:
    used = {normal_name(each.target.text) for each in document.references if each.kind in {"label", "shortcut"}}
    return own_names(project, document, "label") - used


def why_label_meant(project: Project, document: Document, written: str) -> str | None:
    """A sign that brackets were meant for one of the page's labels: that one is defined, and nothing uses it."""
    is_meant = _resembles_a_label(project, written, _unused_labels(project, document))
    return "nothing else on the page uses the label that it resembles" if is_meant else None

"""MyST's substitutions, such as `{{ season }}`, whose values are in a site's settings or a page's front matter."""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.document.claims import Link, Reference
from truedoc.document.model import Document
from truedoc.document.page import Site
from truedoc.evidence.lookup import Found, Lookup, Missing, Namespace, Unknown
from truedoc.queries.project import Project, query
from truedoc.sites.assembly import including_pages
from truedoc.sites.openness import why_open
from truedoc.sites.targets import definitions
from truedoc.syntax.values import mapping, strings
from truedoc.text.regex import regex

_USE = regex(r"\{\{\s*+([A-Za-z_]\w*+)\s*+\}\}")
_SPOILT_LINK = regex(r"\]\(([^\s(){]{0,300}+(\{\{ ++\w++ *+\}\})[^()\n]{0,300}+)\)")
_VALUES = "myst_substitutions"
_EXTENSIONS = "myst_enable_extensions"
_JINJA_NAMES = frozenset({"env", "true", "false", "none", "True", "False", "None"})


def substitutions_in(project: Project, document: Document) -> Iterator[tuple[Reference, Lookup[str]]]:
    """Each substitution in a page's text that is a bare name, with whether it has a value."""
    site = _myst_site(document)
    if site is None or "myst_sub_delimiters" in site.locations:
        return
    for template in document.templates:
        match = _USE.fullmatch(template.text)
        if match and match[1] not in _JINJA_NAMES and (answer := _find(project, document, site, match[1])):
            yield Reference("substitution", template.group(match, 1), None), answer


def links_spoilt_by_substitutions(project: Project, document: Document) -> Iterator[Link]:
    """What is text to MyST for the blanks in a substitution, but was meant for a link: `[a]({{ season }}.md)`."""
    if not document.templates or _myst_site(document) is None:
        return
    starts = {each.start for each in document.templates}
    for match in _SPOILT_LINK.finditer(document.text.text):
        target = document.text.group(match, 1)
        is_in_text = document.text.offset(match.start(2)) in starts
        if is_in_text and unexpanded_in_link(project, document, target.text):
            yield Link(target, None)


def unexpanded_in_link(project: Project, document: Document, target: str) -> Missing | None:
    """The miss of a link whose target holds one of the page's substitutions. MyST expands them only in text."""
    site = _myst_site(document) if "{{" in target else None
    if site is None:
        return None
    used = next((match for match in _USE.finditer(target) if match[1] in _names(project, document, site)), None)
    if used is None:
        return None
    rewriter = why_open(project, site, "markup") or why_open(project, site, "links")
    return Namespace(open_to=rewriter).lacks("", f"MyST doesn't expand `{used[0]}` in a link's target")


def _myst_site(document: Document) -> Site | None:
    site, page = document.page.site, document.page
    is_myst_page = page.dialect == "myst" and page.kind == "text"
    return site if site and is_myst_page and not site.extensions.keys().isdisjoint({"myst_parser", "myst_nb"}) else None


def _find(project: Project, document: Document, site: Site, name: str) -> Lookup[str] | None:
    names = _names(project, document, site)
    namespace = Namespace(open_to=why_open(project, site, "markup") or why_open(project, site, "labels"))
    if site.is_dynamic(_EXTENSIONS) and "substitution" not in strings(site.settings.get(_EXTENSIONS)):
        return None
    if not _is_enabled(project, document, site):
        # Without the extension, other braces are plain text.
        evidence = f"`{name}` isn't expanded, since `{_EXTENSIONS}` lacks `substitution`"
        return namespace.lacks(name, evidence) if name in names else None
    if name in names:
        return Found(name)
    if site.is_dynamic(_VALUES):
        return Unknown(f"`{_VALUES}` is computed")
    return namespace.lacks(name, f"the substitution `{name}` is not defined", tuple(sorted(names)))


def _is_enabled(project: Project, document: Document, site: Site) -> bool:
    stated = [mapping(each, "myst").get("enable_extensions") for each in _front_matters(project, document)]
    return any("substitution" in strings(each) for each in (site.settings.get(_EXTENSIONS), *stated))


@query
def _names(project: Project, document: Document, site: Site) -> frozenset[str]:
    tables = [mapping(site.settings, _VALUES)]
    for front_matter in _front_matters(project, document):
        tables += [mapping(front_matter, "myst", "substitutions"), mapping(front_matter, "substitutions")]
    return frozenset(str(name) for table in tables for name in table)


def _front_matters(project: Project, document: Document) -> list[object]:
    """That of a page, and of each page that includes it."""
    return [
        document.front_matter,
        *(definitions(project, each).routing for each in including_pages(project, document.path)),
    ]

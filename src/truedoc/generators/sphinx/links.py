"""How Sphinx and MyST resolve a link that names no host."""

from __future__ import annotations

import posixpath
import re

from truedoc.evidence.lookup import Found, Missing, Namespace, Unknown
from truedoc.generators.base.links import SiteLink
from truedoc.generators.base.model import FROM_ANOTHER_PROJECT
from truedoc.generators.base.view import Answer, Destination, first_of
from truedoc.generators.sphinx.add_ons import why_may
from truedoc.generators.sphinx.any_name import find_any
from truedoc.generators.sphinx.documents import as_left_out, find_document
from truedoc.generators.sphinx.intersphinx import may_be_anywhere
from truedoc.generators.sphinx.labels import find_label
from truedoc.generators.sphinx.sources import has_myst
from truedoc.syntax.values import mapping
from truedoc.text.regex import regex

_ONLY_URLS = ("all_links_external", "commonmark_only", "gfm_only")
_LOOKS_LIKE_A_FILE = regex(r"/|\.(?:md|rst|py|txt|ipynb|ya?ml|json|toml|sh|pdf|png)$")


def resolve_link(written: SiteLink) -> Answer:
    link = written.link
    if link.form == "html":
        return written.as_url()
    if link.is_image or link.form == "directive":
        return _copied_file(written)
    return _myst_link(written) if written.is_markdown else written.as_url()


def _copied_file(written: SiteLink) -> Answer:
    """Where an image or a download leads. `chart.*` stands for whichever format suits the builder."""
    path = written.source_path()
    if path and path.endswith(".*"):
        folder, start = posixpath.split(path.removesuffix("*"))
        if variant := next((each for each in written.view.project.listing(folder) if each.startswith(start)), None):
            return Found(Destination(posixpath.join(folder, variant), False))
    return written.as_source()


def _myst_link(written: SiteLink) -> Answer:
    site, source = written.view.site, written.as_source()
    if _leaves_links_alone(written):
        return written.as_url()
    if written.path.endswith((".html", "/")):
        return first_of(written.as_url(), source) if isinstance(source, Found) else written.as_url()
    if isinstance(source, Found):
        return _unless_no_document(written, source)
    if not site.has_page_suffix(written.path):
        return _by_name(written, source)
    if isinstance(source, Missing):
        generated = find_document(written.view, written.host, posixpath.splitext(written.path)[0])
        if isinstance(generated, Unknown):
            return generated
    return source


def _leaves_links_alone(written: SiteLink) -> bool:
    """Whether MyST is told to take every link for a URL. A page's front matter outranks the site's settings."""
    site = written.view.site
    on_page = mapping(written.view.front_matter(written.host), "myst")
    return any(on_page.get(name, site.settings.get(f"myst_{name}")) for name in _ONLY_URLS)


def _unless_no_document(written: SiteLink, source: Found[Destination]) -> Answer:
    """A link's file, unless it has a page's suffix and is no document of the site. MyST offers others for download."""
    project, site, path = written.view.project, written.view.site, source.value.path
    if not has_myst(site) or not site.has_page_suffix(path) or project.kind(path) != "file":
        return source
    if site.holds(path):
        return as_left_out(site, path, "") or source
    documents = Namespace(open_to=why_may(project, site, "links"))
    return documents.lacks("", f"`{path}` lies outside `{site.root}`, so MyST finds no such document")


def _by_name(written: SiteLink, source: Answer) -> Answer:
    """Where a link leads that names no file, which MyST takes for a document's name, a label or an object."""
    view, name = written.view, written.path
    named = find_document(view, written.host, name)
    if isinstance(named, Missing):
        named = find_label(view, name)
        if _LOOKS_LIKE_A_FILE.search(name) and not isinstance(named, Found):
            return first_of(source, written.as_url())
    if isinstance(named, Found):
        return Found(Destination(named.value, False, written.fragment))
    if isinstance(named, Unknown):
        return named
    if find_any(view, name):
        return Found(Destination("", False))
    is_open = named.open_to == FROM_ANOTHER_PROJECT or may_be_anywhere(view.project, view.site)
    if is_open and not named.slip():
        return Unknown(FROM_ANOTHER_PROJECT)
    if re.fullmatch(r"[\w.]+", name) and view.site.docstrings:
        return Unknown(f"`{name}` may name an object")
    open_to = named.open_to or why_may(view.project, view.site, "pages")
    return Namespace(open_to=open_to, is_site=True).lacks(
        "", f"the site has no file, document or label `{name}`", site_path=name
    )

"""The documents that `:doc:` and toctrees name."""

from __future__ import annotations

import posixpath
import re

from truedoc.document.page import Site
from truedoc.evidence.lookup import Found, Lookup, Missing, Namespace, Unknown
from truedoc.generators.base.view import SiteView
from truedoc.generators.sphinx.add_ons import why_may
from truedoc.generators.sphinx.builds import built_inventory
from truedoc.generators.sphinx.intersphinx import find_elsewhere, without_own_prefix
from truedoc.generators.sphinx.sources import document_name, excluding_setting, is_excluded
from truedoc.syntax.values import repository_path
from truedoc.text.paths import glob_pattern, is_within, relative_to

BUILT_IN_PAGES = frozenset({"genindex", "modindex", "py-modindex", "search"})


def _stem(site: Site, host: str, written: str) -> str:
    """The path, without a suffix, that a name on the page `host` stands for. Sphinx drops each `..` above its root."""
    here = "/" + posixpath.dirname(relative_to(host, site.root)) if is_within(host, site.root) else "/"
    return posixpath.join(site.root, posixpath.normpath(posixpath.join(here, written)).lstrip("/"))


def find_document(view: SiteView, host: str, written: str) -> Lookup[str]:
    """The source of a document. In `Missing`, the candidate is its name as it should be written."""
    site = view.site
    stem = _stem(site, host, without_own_prefix(site, written))
    sources = [stem + suffix for suffix in site.suffixes]
    present = [path for path in sources if view.project.kind(path) == "file"]
    if built := next((path for path in present if not is_excluded(site, path)), None):
        return Found(built)
    if present and (left_out := as_left_out(site, present[0], written)):
        return left_out
    if present or written.lstrip("/") in BUILT_IN_PAGES:
        return Found(present[0] if present else site.config)
    if relative_to(stem, site.root) in (built_inventory(view) or {}).get("doc", ()):
        return Found(site.config)
    elsewhere = find_elsewhere(view.project, site, written, "doc")
    if not isinstance(elsewhere, Missing):
        return elsewhere
    if reason := elsewhere.open_to or _why_possible(view, stem):
        return Unknown(reason)
    answers = [view.absent_file(path) for path in sources]
    if unknown := next((answer for answer in answers if isinstance(answer, Unknown)), None):
        return unknown
    near = [path for answer in answers if isinstance(answer, Missing) for path in answer.candidates]
    near += [stem, f"{stem}/index.rst", f"{stem}/index.md"]
    meant = next((path for path in near if _is_page(view, path)), None)
    candidates = (_spelled_like(written, site, host, meant),) if meant else ()
    absent = relative_to(stem, site.root)
    return _documents(view).lacks(written, f"the site has no document `{absent}`", candidates, site_path=absent)


def as_left_out(site: Site, path: str, written: str) -> Missing | None:
    """The miss of a source that is there, but that the settings surely keep out of the site."""
    setting = excluding_setting(site, path)
    if setting is None or setting in site.dynamic:
        return None
    return Namespace(open_to=None).lacks(written, f"`{setting}` keeps `{path}` out of the site")


def _documents(view: SiteView) -> Namespace:
    """The site's documents as a namespace. An inventory from `--site` closes it."""
    return Namespace(open_to=why_may(view.project, view.site, "pages") if built_inventory(view) is None else None)


def _is_page(view: SiteView, path: str) -> bool:
    site = view.site
    is_source = is_within(path, site.root) and site.has_page_suffix(path)
    return is_source and not is_excluded(site, path) and view.project.kind(path) == "file"


def _spelled_like(written: str, site: Site, host: str, path: str) -> str:
    """The name of a page: from the site's folder if `written` is, and else from the page `host`."""
    name = f"/{document_name(site, path)}"
    here = f"/{posixpath.dirname(relative_to(host, site.root))}"
    return name if written.startswith("/") else posixpath.relpath(name, here)


def _why_possible(view: SiteView, stem: str) -> str | None:
    """Why the build may have a document at a path without a suffix, although no source of a known format is there."""
    project, site = view.project, view.site
    folder, name = posixpath.split(stem)
    others = (each for each in project.listing(folder) if posixpath.splitext(each)[0] == name)
    other = next((each for each in others if each.endswith((".ipynb", ".md", ".nblink", ".py", ".txt"))), None)
    has_other_formats = site.is_dynamic("source_suffix") or "nbsphinx_custom_formats" in site.locations
    if other and (has_other_formats or why_may(project, site, "pages") or "nbsphinx_link" in site.extensions):
        return f"an extension may read `{other}`"
    return "autosummary may write it" if is_summary_stub(view, stem) else None


def find_matching(view: SiteView, host: str, pattern: str) -> Lookup[str]:
    """The first page that a toctree's glob matches."""
    site = view.site
    whole = _stem(site, host, pattern)
    matcher = glob_pattern(whole)
    for path in view.pages():
        if matcher.match(posixpath.join(site.root, document_name(site, path))) and not as_left_out(site, path, pattern):
            return Found(path)
    sample = re.sub(r"[*?]+", "x", whole)
    folder = posixpath.dirname(sample)
    if view.may_supply(f"{sample}.rst") or is_summary_stub(view, sample) or view.project.real_path(folder) != folder:
        return Unknown(f"the build may supply pages for `{pattern}`")
    return _documents(view).lacks(pattern, f"no document matches `{pattern}`")


def is_summary_stub(view: SiteView, stem: str) -> bool:
    """Whether a page would lie where an `autosummary` with `:toctree:` writes its pages."""
    if view.site.settings.get("autosummary_generate") is False and "autosummary_generate" not in view.site.dynamic:
        return False
    is_dotted = "." in posixpath.basename(stem)
    for path, stated in view.stub_folders().items():
        beside = posixpath.dirname(path)
        for folder in (repository_path(beside, each) for each in stated):
            # Among hand-written pages, only a dotted name tells a stub.
            if folder is not None and is_within(stem, folder) and (is_dotted or folder != beside):
                return True
    return False

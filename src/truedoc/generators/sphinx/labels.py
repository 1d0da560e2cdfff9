"""The labels of `:ref:`."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from truedoc.document.defined import Definitions, Title, normal_name, why_unseen
from truedoc.document.page import Site
from truedoc.evidence.lookup import Found, Lookup, Missing, Namespace, Unknown
from truedoc.generators.base.files import files_under
from truedoc.generators.base.view import SiteView
from truedoc.generators.sphinx.builds import built_inventory, committed_inventory
from truedoc.generators.sphinx.documents import BUILT_IN_PAGES
from truedoc.generators.sphinx.intersphinx import find_elsewhere, inventories, without_own_prefix
from truedoc.generators.sphinx.sources import document_name, is_excluded
from truedoc.queries.project import Project, query, text_of
from truedoc.text.regex import regex

_LABEL = regex(r"(?m)^[ \t]*+(?:\.\. _`?|\()([^\n`()]{1,200}?)(?:`?:|\)=)[ \t]*$")


def labels_in(site: Site, path: str, part: Definitions) -> Iterator[str]:
    yield from sorted(part.labels)
    if not path.endswith((".md", ".ipynb")):
        yield from (citation for citation in sorted(part.footnotes) if citation[:1].isalpha())
    else:
        yield from map(normal_name, sorted(part.ids))
        yield from (normal_name(title.explicit_id) for title in part.titles if title.explicit_id)
    if "sphinx.ext.autosectionlabel" in site.extensions:
        prefixes = _section_prefixes(site, path)
        for title in _labelled_titles(site, part):
            yield from (normal_name(prefix + title.written) for prefix in prefixes)


def _labelled_titles(site: Site, part: Definitions) -> Iterator[Title]:
    """The titles within `autosectionlabel_maxdepth`. That counts nested sections, whatever levels Markdown skips."""
    deepest = site.settings.get("autosectionlabel_maxdepth")
    if not deepest or not isinstance(deepest, int) or "autosectionlabel_maxdepth" in site.dynamic:
        yield from part.titles
        return
    levels: list[int] = []
    for title in part.titles:
        levels = [*(level for level in levels if level < title.level), title.level]
        if len(levels) <= deepest:
            yield title


def _section_prefixes(site: Site, path: str) -> list[str]:
    """What `autosectionlabel` may put before the titles of a page."""
    prefix = f"{document_name(site, path)}:"
    if site.is_dynamic("autosectionlabel_prefix_document"):
        return [prefix, ""]
    return [prefix if site.settings.get("autosectionlabel_prefix_document") else ""]


def find_label(view: SiteView, written: str) -> Lookup[str]:
    """The page with a label; the settings file for one of Sphinx's own, and the inventory for another project's."""
    project, site = view.project, view.site
    name = normal_name(without_own_prefix(site, written))
    labels = view.labels()
    if name in labels or name in BUILT_IN_PAGES or name.endswith("-modindex") or name == "routingtable":
        return Found(labels.get(name, site.config))
    built = built_inventory(view)
    if built is not None and name in built.get("label", ()):
        return Found(site.config)
    page = _page_in_prefix(view, name)
    if built is None and (reason := _why_section_possible(view, page) if page else _why_label_possible(view, name)):
        return Unknown(reason)
    own = Namespace(open_to=view.why_labels_unseen() if built is None else None)
    missing = own.lacks(name, f"no page defines the label `{written}`", tuple(labels))
    if missing.open_to and name in (committed_inventory(view) or {}).get("label", ()):
        return Unknown("a build that is committed has it")
    if page:
        return missing
    elsewhere = find_elsewhere(project, site, name, "label")
    if not isinstance(elsewhere, Missing):
        return elsewhere
    if elsewhere.name != name:
        prefix = written.partition(":")[0]
        return elsewhere.restated(name, tuple(f"{prefix}:{each}" for each in elsewhere.candidates))
    candidates = (*missing.candidates, *elsewhere.candidates)
    return replace(missing, open_to=elsewhere.open_to or missing.open_to, candidates=candidates)


def _page_in_prefix(view: SiteView, name: str) -> str | None:
    """The page that a section's label such as `shop/till:Paying` starts with."""
    prefix, colon, _ = name.partition(":")
    if not colon or prefix in inventories(view.site):
        return None
    return _by_document_name(view.project, view.site, view.pages()).get(prefix)


@query
def _by_document_name(project: Project, site: Site, pages: tuple[str, ...]) -> dict[str, str]:
    return {document_name(site, path).lower(): path for path in pages}


def _why_section_possible(view: SiteView, page: str) -> str | None:
    parts = view.assembled(page)
    if any(part.api_targets for part in parts):
        return f"docstrings may add sections to {page}"
    return why_unseen(parts)


def _why_label_possible(view: SiteView, name: str) -> str | None:
    if name.startswith("sphx_glr_") or ".ipynb" in name:
        return "an extension makes labels of this kind"
    if path := view.labels_outside_pages().get(name):
        return f"{path} may bring it to the site"
    if path := _labels_of_optional_pages(view.project, view.site).get(name):
        return f"some builds may take in {path}"
    return None


@query
def _labels_of_optional_pages(project: Project, site: Site) -> dict[str, str]:
    """The labels of the pages that a computed `exclude_patterns` leaves out of some builds, each with its page."""
    if not site.is_dynamic("exclude_patterns"):
        return {}
    sources = (path for path in files_under(project, site.root) if site.has_page_suffix(path))
    optional = (path for path in sources if is_excluded(site, path))
    return {normal_name(label): path for path in optional for label in _LABEL.findall(text_of(project, path))}

"""The labels of `:ref:`."""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.document.defined import Definitions, normal_name
from truedoc.document.page import Site
from truedoc.evidence.lookup import Found, Lookup, Namespace, Unknown
from truedoc.generators.base.view import SiteView
from truedoc.generators.sphinx.documents import BUILT_IN_PAGES
from truedoc.generators.sphinx.extensions import intersphinx_supplies, inventories
from truedoc.generators.sphinx.sources import document_name
from truedoc.queries.project import Project, query


def labels_in(site: Site, path: str, part: Definitions) -> Iterator[str]:
    yield from sorted(part.labels)
    if path.endswith((".md", ".ipynb")):
        yield from map(normal_name, sorted(part.ids))
        yield from (normal_name(title.explicit_id) for title in part.titles if title.explicit_id)
    if "sphinx.ext.autosectionlabel" in site.extensions:
        depth = site.settings.get("autosectionlabel_maxdepth")
        prefixes = _section_prefixes(site, path)
        for title in part.titles:
            if not isinstance(depth, int) or title.level <= depth:
                yield from (normal_name(prefix + title.written) for prefix in prefixes)


def _section_prefixes(site: Site, path: str) -> list[str]:
    """What `autosectionlabel` may put before the titles of a page."""
    prefix = f"{document_name(site, path)}:"
    if site.is_dynamic("autosectionlabel_prefix_document"):
        return [prefix, ""]
    return [prefix if site.settings.get("autosectionlabel_prefix_document") else ""]


def find_label(view: SiteView, written: str) -> Lookup[str]:
    """The page with a label; the settings file for one of Sphinx's own."""
    name = normal_name(written)
    labels = view.labels()
    if name in labels or name in BUILT_IN_PAGES or name.endswith("-modindex") or name == "routingtable":
        return Found(labels.get(name, view.site.config))
    page = _page_in_prefix(view, name)
    if reason := _why_section_possible(view, page) if page else _why_label_possible(view, name):
        return Unknown(reason)
    is_foreign = not page and intersphinx_supplies(view.project, view.site, name, "label")
    namespace = Namespace(open_to="intersphinx may supply it" if is_foreign else view.why_labels_unseen())
    missing = namespace.lacks(name, f"no page defines the label `{written}`", tuple(labels))
    # Sites use many labels of other projects, and each would be listed as a possible defect.
    return Unknown("intersphinx may supply it") if is_foreign and not missing.slip() else missing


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
    return next((part.unseen for part in parts if part.unseen), None)


def _why_label_possible(view: SiteView, name: str) -> str | None:
    if name.startswith("sphx_glr_") or ".ipynb" in name:
        return "an extension makes labels of this kind"
    if path := view.labels_outside_pages().get(name):
        return f"{path} may bring it to the site"
    return None

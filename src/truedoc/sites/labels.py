"""The labels and documents of a Sphinx site."""

from __future__ import annotations

import posixpath
import re

from truedoc.document.page import Site
from truedoc.evidence.lookup import Found, Lookup, Missing, Unknown
from truedoc.queries.project import Project, ask_each, query, stored_query
from truedoc.sites.assembly import assembled, is_built, is_excluded, site_at, site_definitions, site_pages
from truedoc.sites.nearby import absent_file
from truedoc.sites.targets import definitions, labels_written_in, normal_name
from truedoc.sites.tooling import hidden_names
from truedoc.syntax.values import repository_path, strings
from truedoc.text.paths import is_within, relative_to
from truedoc.text.suggest import nearest

BUILT_IN_PAGES = frozenset({"genindex", "modindex", "py-modindex", "search"})
_MAY_HOLD_LABELS = (".py", ".pyi", ".pyx", ".inc", ".in", ".jinja", ".j2", ".tpl", ".tmpl", ".rst_t", ".template")


def document_name(site: Site, path: str) -> str:
    suffix = max((suffix for suffix in site.suffixes if path.endswith(suffix)), key=len, default="")
    return relative_to(path, site.root).removesuffix(suffix)


def site_labels(project: Project, site: Site) -> dict[str, str]:
    """Each label, with the page that defines it."""
    return _site_labels(project, site.root)


@stored_query
def _site_labels(project: Project, root: str) -> dict[str, str]:
    site = site_at(project, root)
    labels: dict[str, str] = {}
    labels_sections = "sphinx.ext.autosectionlabel" in site.extensions
    depth = site.settings.get("autosectionlabel_maxdepth")
    prefixed = [bool(site.settings.get("autosectionlabel_prefix_document"))]
    if site.is_dynamic("autosectionlabel_prefix_document"):
        prefixed = [True, False]
    for path in ask_each(project, definitions, [path for path in site_pages(project, site) if is_built(site, path)]):
        for part in assembled(project, path):
            labels |= dict.fromkeys(sorted(part.labels), path)
            if path.endswith((".md", ".ipynb")):
                explicit = [*sorted(part.ids), *(title.explicit_id for title in part.titles if title.explicit_id)]
                labels |= dict.fromkeys(map(normal_name, explicit), path)
            for title in part.titles if labels_sections else ():
                if not isinstance(depth, int) or title.level <= depth:
                    names = (f"{document_name(site, path)}:" * prefix + title.written for prefix in prefixed)
                    labels |= dict.fromkeys(map(normal_name, names), path)
    return labels


def find_label(project: Project, site: Site, written: str) -> Lookup[str]:
    """The page with a label of `:ref:`."""
    name = normal_name(written)
    labels = site_labels(project, site)
    if name in labels or name in BUILT_IN_PAGES or name.endswith("-modindex") or name == "routingtable":
        return Found(labels.get(name, site.config))
    prefix, colon, _ = name.partition(":")
    page = _pages_by_name(project, site).get(prefix) if colon else None
    if page and prefix not in _inventories(site):
        parts = assembled(project, page)
        reason = next((part.unseen for part in parts if part.unseen), None)
        if any(part.api_targets for part in parts):
            reason = f"docstrings may add sections to {page}"
    else:
        reason = _why_label_possible(project, site, name)
    return Unknown(reason) if reason else Missing(f"no page defines the label `{written}`", name, tuple(labels))


@query
def _pages_by_name(project: Project, site: Site) -> dict[str, str]:
    return {document_name(site, path).lower(): path for path in site_pages(project, site)}


def _inventories(site: Site) -> list[str]:
    stated = site.settings.get("intersphinx_mapping")
    return [name.lower() for name in stated] if isinstance(stated, dict) else []


def _intersphinx_supplies(project: Project, site: Site, name: str, kind: str) -> bool:
    inventories = _inventories(site)
    # An extension may add inventories, which other settings then give away.
    is_extended = any("intersphinx" in key for key in site.locations) or ":" in name
    is_open = site.is_dynamic("intersphinx_mapping") or (is_extended and hidden_names(project, site) is not None)
    if not inventories and not is_open:
        return False
    if ":" in name and (is_open or name.partition(":")[0].lower() in inventories):
        return True
    disabled = strings(site.settings.get("intersphinx_disabled_reftypes", ["std:doc"]))
    return not {"*", "std:*", f"std:{kind}"} & set(disabled)


def _is_near_miss(name: str, labels: dict[str, str]) -> bool:
    near = nearest(name, labels, cutoff=92)
    return near is not None and re.sub(r"\D", "", near) == re.sub(r"\D", "", name)


def _why_label_possible(project: Project, site: Site, name: str) -> str | None:
    if _intersphinx_supplies(project, site, name, "label"):
        return "intersphinx may supply it"
    # A name that is all but one of the site's own is a slip, whatever its extensions do.
    if (reason := hidden_names(project, site)) and not _is_near_miss(name, site_labels(project, site)):
        return reason
    if name.startswith("sphx_glr_") or ".ipynb" in name:
        return "an extension makes labels of this kind"
    if path := labels_outside_pages(project).get(name):
        return f"{path} may bring it to the site"
    return _why_labels_unseen(project, site.root)


@stored_query
def _why_labels_unseen(project: Project, root: str) -> str | None:
    site = site_at(project, root)
    pages = [path for path in site_pages(project, site) if is_built(site, path)]
    unseen = (part.unseen for path in pages for part in assembled(project, path))
    return next((reason for reason in unseen if reason and "template" not in reason), None)


@stored_query
def labels_outside_pages(project: Project) -> dict[str, str]:
    """Those of docstrings, gallery scripts and templates."""
    paths = (path for path in project.files() if path.endswith(_MAY_HOLD_LABELS) or "README" in path)
    return {label: path for path in paths for label in sorted(labels_written_in(project, path))}


def find_document(project: Project, site: Site, host: str, written: str) -> Lookup[str]:
    """The source of the document that `:doc:` or a toctree of the page `host` names."""
    stem = repository_path(site.root if written.startswith("/") else posixpath.dirname(host), written.lstrip("/"))
    if stem is None or not is_within(stem, site.root):
        return Missing(f"`{written}` lies outside the site's folder `{site.root}`", written)
    sources = [stem + suffix for suffix in site.suffixes]
    present = [path for path in sources if project.kind(path) == "file"]
    if built := next((path for path in present if not is_excluded(site, path)), None):
        return Found(built)
    if present and "exclude_patterns" not in site.dynamic:
        return Missing(f"`exclude_patterns` keeps `{present[0]}` out of the site", written)
    if present or written.lstrip("/") in BUILT_IN_PAGES:
        return Found(present[0] if present else site.config)
    if reason := _why_document_possible(project, site, written, stem):
        return Unknown(reason)
    answers = [absent_file(project, site, path) for path in sources]
    if unknown := next((answer for answer in answers if isinstance(answer, Unknown)), None):
        return unknown
    meant = [path for answer in answers if isinstance(answer, Missing) for path in answer.candidates]
    meant += [stem, f"{stem}/index.rst", f"{stem}/index.md"]
    names = [document_name(site, path) for path in meant if is_built(site, path) and project.kind(path) == "file"]
    here = posixpath.dirname(relative_to(host, site.root))
    spelled = [f"/{name}" if written.startswith("/") else posixpath.relpath(f"/{name}", f"/{here}") for name in names]
    return Missing(f"the site has no document `{relative_to(stem, site.root)}`", written, tuple(spelled[:1]))


def _why_document_possible(project: Project, site: Site, written: str, stem: str) -> str | None:
    if _intersphinx_supplies(project, site, written, "doc"):
        return "intersphinx may supply it"
    folder, name = posixpath.split(stem)
    others = (each for each in project.listing(folder) if posixpath.splitext(each)[0] == name)
    other = next((each for each in others if each.endswith((".ipynb", ".md", ".nblink", ".py", ".txt"))), None)
    if other and (
        hidden_names(project, site) or site.is_dynamic("source_suffix") or "nbsphinx_custom_formats" in site.locations
    ):
        return f"an extension may read `{other}`"
    return "autosummary may write it" if is_summary_stub(project, site, stem) else None


def is_summary_stub(project: Project, site: Site, stem: str) -> bool:
    """Whether a page would lie where an `autosummary` with `:toctree:` writes its pages."""
    for path, folders in _stub_folders(project, site.root).items():
        for stated in folders:
            folder = repository_path(posixpath.dirname(path), stated)
            is_shared = folder == posixpath.dirname(path)
            if (
                folder is not None
                and is_within(stem, folder)
                and not (is_shared and "." not in posixpath.basename(stem))
            ):
                return True
    return False


@stored_query
def _stub_folders(project: Project, root: str) -> dict[str, tuple[str, ...]]:
    defined = site_definitions(project, site_at(project, root))
    return {path: each.stub_folders for path, each in defined.items() if each.stub_folders}

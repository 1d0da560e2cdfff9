"""What is gathered from all the pages of a site, for names that any of them may use."""

from __future__ import annotations

from truedoc.discovery.sites import site_at
from truedoc.document.defined import Definitions
from truedoc.document.page import Site
from truedoc.generators.base.files import files_under
from truedoc.generators.catalogue import generator_of
from truedoc.queries.project import Project, ask_each, stored_query
from truedoc.sites.assembly import assembled, built_pages, site_definitions
from truedoc.sites.openness import add_ons, why_directive_may, why_open
from truedoc.sites.targets import WRITTEN_BY_TEMPLATE, definitions, labels_written_in
from truedoc.sites.themes import template_folders
from truedoc.sites.tooling import why_pages_unseen

_MAY_HOLD_LABELS = (".py", ".pyi", ".pyx", ".inc", ".in", ".jinja", ".j2", ".tpl", ".tmpl", ".rst_t", ".template")


def site_labels(project: Project, site: Site) -> dict[str, str]:
    """Each label, with the page that defines it."""
    return _site_labels(project, site.root)


@stored_query
def _site_labels(project: Project, root: str) -> dict[str, str]:
    site = site_at(project, root)
    labels: dict[str, str] = {}
    for path in ask_each(project, definitions, built_pages(project, site)):
        for part in assembled(project, path):
            labels |= dict.fromkeys(generator_of(site).labels_in(site, path, part), path)
    return labels


@stored_query
def untitled_labels(project: Project, root: str) -> frozenset[str]:
    """The labels that surely give a reference no title, wherever the site defines them."""
    site = site_at(project, root)
    untitled: set[str] = set()
    others: set[str] = set()
    for path in built_pages(project, site):
        for part in assembled(project, path):
            untitled |= part.untitled_labels
            rest = part._replace(labels=part.labels - part.untitled_labels)
            others.update(generator_of(site).labels_in(site, path, rest))
    return frozenset(untitled - others)


@stored_query
def repeated_labels(project: Project, root: str) -> dict[str, tuple[str, ...]]:
    """Each label of a heading or caption that further pages define too, with all its pages in the order of reading."""
    site = site_at(project, root)
    pages: dict[str, list[str]] = {}
    in_reading_order = sorted(built_pages(project, site), key=site.without_suffix)
    for path, defined in ask_each(project, definitions, in_reading_order).items():
        for label in sorted(defined.titled_labels | (defined.untitled_labels & pages.keys())):
            pages.setdefault(label, []).append(path)
    return {label: tuple(paths) for label, paths in pages.items() if len(paths) > 1}


@stored_query
def why_labels_unseen(project: Project, root: str) -> str | None:
    """What may give the site at `root` labels that none of its sources shows."""
    site = site_at(project, root)
    return why_open(project, site, "labels") or _why_written(project, site, _built_parts(project, site))


@stored_query
def why_labels_are_written(project: Project, root: str) -> str | None:
    """Which include, script, template or known directive may write labels. An unknown directive hardly does."""
    site = site_at(project, root)
    known = {name for add_on in add_ons(project, site) for name in add_on.directives}
    parts = [part._replace(directives=part.directives & known) for part in _built_parts(project, site)]
    return _why_written(project, site, parts)


@stored_query
def directives_used(project: Project, root: str) -> frozenset[str]:
    """The names of the directives on all the site's pages."""
    return frozenset(name for part in _built_parts(project, site_at(project, root)) for name in part.directives)


def _built_parts(project: Project, site: Site) -> list[Definitions]:
    return [part for path in built_pages(project, site) for part in assembled(project, path)]


def _why_written(project: Project, site: Site, parts: list[Definitions]) -> str | None:
    """What may write labels into these parts of a site's pages. A template on a page isn't taken to."""
    reasons = (part.unseen for part in parts if part.unseen)
    if reason := next((each for each in reasons if not each.startswith(WRITTEN_BY_TEMPLATE)), None):
        return reason
    writes_titles = why_directive_may(project, site, parts, "anchors") or why_open(project, site, "pages")
    if writes_titles and generator_of(site).makes_titles_labels(site):
        return f"{writes_titles}, and so labels"
    return (
        why_directive_may(project, site, parts, "labels")
        or why_pages_unseen(project, site)
        or _label_template(project, site)
    )


def _label_template(project: Project, site: Site) -> str | None:
    """Which of the site's templates writes labels such as `.. _{{ name }}:`."""
    paths = (
        path for folder in template_folders(site) for path in files_under(project, folder) if path.endswith(".rst")
    )
    writer = next((path for path in paths if any("{" in label for label in labels_written_in(project, path))), None)
    return writer and f"`{writer}` writes labels"


@stored_query
def labels_outside_pages(project: Project) -> dict[str, str]:
    """The labels of docstrings, gallery scripts and templates, each with its file."""
    paths = (path for path in project.files() if path.endswith(_MAY_HOLD_LABELS) or "README" in path)
    return {label: path for path in paths for label in sorted(labels_written_in(project, path))}


@stored_query
def stub_folders(project: Project, root: str) -> dict[str, tuple[str, ...]]:
    """Each page that has `Definitions.stub_folders`, with them."""
    defined = site_definitions(project, site_at(project, root))
    return {path: each.stub_folders for path, each in defined.items() if each.stub_folders}

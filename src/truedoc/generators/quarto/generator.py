"""Quarto's side of the protocol."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from truedoc.document.defined import Definitions
from truedoc.document.page import ALL_SETTINGS, Site
from truedoc.evidence.lookup import Found, Lookup, Namespace, Unknown
from truedoc.generators.base.config import NOT_A_FILE
from truedoc.generators.base.effects import AddOn, hidden_settings, unknown, why_any_may
from truedoc.generators.base.files import copied_files, is_readme
from truedoc.generators.base.generator import Generator
from truedoc.generators.base.model import Entry, FrontMatter
from truedoc.generators.base.slugs import Slugger, titles_in
from truedoc.generators.base.view import SiteView
from truedoc.generators.quarto import ids
from truedoc.generators.quarto.config import (
    NAME,
    SUFFIXES,
    folder_files,
    further_files,
    further_settings,
    is_book,
    quarto_site,
    why_inputs_vary,
    why_unrendered,
)
from truedoc.queries.project import Project, query
from truedoc.syntax.pandoc_formats import page_extensions
from truedoc.syntax.values import as_list, mapping, strings
from truedoc.text.paths import relative_to
from truedoc.text.regex import regex

_OWN_TYPES = (None, "default", "website", "book")
# Quarto's own, quartodoc's for links to objects, and those that only change code blocks or images.
_PLAIN_FILTERS = ("quarto", "interlinks", "include-code-files", "lightbox", "line-highlight", "shinylive")


class Quarto(Generator):
    name = NAME
    config_names = ("_quarto.yml", "_quarto.yaml")
    routing_keys = ("output-file", "format", "from", "md-extensions", "filters")
    redirect_keys = ("aliases",)
    made_urls = regex(r".*_files/.*|site_libs/.*|.*\.(?:pdf|epub|docx|pptx|xml|llms\.md)|(?:search|listings)\.json")
    made_anchors = regex(
        r"(?:ref|cell|tabset|listing|quarto|annotated-cell|callout|toc)-.*|(?:fn|fnref|cb)\d.*|category=.*"
        r"|refs|references|TOC|footnotes|title-block-header"
    )
    has_partials = True

    def read_site(self, project: Project, config: str) -> Site:
        return quarto_site(project, config)

    def settings_files(self, project: Project, site: Site) -> list[str]:
        return [site.config, *further_files(project, site), *folder_files(project, site)]

    def renders(self, project: Project, site: Site, path: str) -> bool:
        inner = relative_to(path, site.root)
        if is_readme(path) or inner.startswith("."):
            return False
        if path.endswith(".qmd"):
            return True
        if site.excluded:
            return "/_" in f"/{inner}" or not self.is_excluded(site, path)
        # Where the site is the whole repository, its plain Markdown is likelier meant for GitHub.
        return bool(site.root) or not path.endswith(".md")

    def is_excluded(self, site: Site, path: str) -> bool:
        return path.endswith(SUFFIXES) and why_unrendered(site, path) is not None

    def built_paths(self, site: Site, path: str, front_matter: FrontMatter) -> list[str]:
        stated = front_matter(path)
        folder, name = posixpath.split(posixpath.splitext(relative_to(path, site.root))[0])
        formats = list(map(mapping, mapping(stated, "format").values()))
        names = [each for scope in (stated, *formats) for each in strings(scope.get("output-file"))]
        if "output-file" not in stated and not (formats and all("output-file" in each for each in formats)):
            names.insert(0, name)
        return [posixpath.join(folder, f"{each.removesuffix('.html')}.html") for each in names]

    def redirected_files(self, folder: str, url: str) -> list[str]:
        """An alias is from its page's folder, and is a folder itself unless it has an ending."""
        path = posixpath.normpath(posixpath.join("/", folder, url.partition("#")[0])).lstrip("/")
        is_file = posixpath.splitext(path)[1] and not url.endswith("/")
        return [path if is_file else posixpath.join(path, "index.html")]

    def static_files(self, project: Project, site: Site) -> dict[str, str]:
        """Any file that a page links to is copied, unless it is rendered."""
        files = {}
        for url, path in copied_files(project, site.root).items():
            is_rendered = path.endswith(SUFFIXES) and not self.is_excluded(site, path)
            if not is_rendered or path.endswith(".ipynb"):
                files[url] = path
            if is_rendered and not (site.has_page_suffix(path) and self.renders(project, site, path)):
                files[f"{posixpath.splitext(url)[0]}.html"] = path
        return files

    def why_served(self, view: SiteView, url: str) -> str | None:
        stem = posixpath.join(view.site.root, url.removesuffix(".html"))
        script = next(filter(view.project.kind, (stem + suffix for suffix in (".py", ".R", ".r", ".jl"))), None)
        return script and f"Quarto may render `{script}`"

    def withheld_files(self, view: SiteView) -> dict[str, str]:
        return {
            f"{posixpath.splitext(url)[0]}.html": f"`{path}` {reason}"
            for url, path in copied_files(view.project, view.site.root).items()
            if path.endswith(SUFFIXES) and (reason := why_unrendered(view.site, path))
        }

    def add_ons(self, project: Project, site: Site) -> Iterator[AddOn]:
        if ALL_SETTINGS in site.dynamic:
            yield hidden_settings(site.config)
        for name, values in [(site.config, site.settings), *further_settings(project, site)]:
            stated = mapping(values, "project")
            if any(map(_has_unknown_filter, (values, *mapping(values, "format").values()))):
                yield unknown(f"a filter in `{name}`")
            if stated.get("type") not in _OWN_TYPES:
                yield unknown(f"the project type `{stated['type']}`")
            for key in ("pre-render", "post-render"):
                if key in stated:
                    yield AddOn(f"a `{key}` script in `{name}`", frozenset({"pages"}))
        if title := why_inputs_vary(project, site):
            yield AddOn(title, frozenset({"pages"}))

    def anchors(self, site: Site, path: str, parts: Sequence[Definitions]) -> set[str]:
        titles = titles_in(parts)
        if is_book(site) and titles and titles[0].level == 1:
            titles = titles[1:]  # A chapter's title has only the id that it states.
        return ids.heading_ids(titles, page_extensions(site, path, parts[0].routing))

    def further_anchors(self, view: SiteView, path: str) -> set[str]:
        """The labels of cross-references, and in a book the slug of a chapter's title, which leads to its top."""
        first = view.assembled(path)[0].titles[:1] if is_book(view.site) else ()
        return ids.labels_on(view, path) | ids.heading_ids(first, ())

    def slugger(self, site: Site) -> Slugger:
        return ids.pandoc_slug

    def why_anchor_possible(self, view: SiteView, path: str, fragment: str) -> str | None:
        if ids.has_label(ids.labels_on(view, path), fragment):
            return "a cell gives each of its outputs an id"
        if wrapper := ids.wrapper_with_id(view, path, fragment):
            return f"`{wrapper}` may put `#{fragment}` on the page"
        return ids.why_labels_unseen(view, path)

    def pages_sharing_ids(self, view: SiteView, path: str) -> list[str]:
        if not is_book(view.site) or self.is_excluded(view.site, path):
            return []
        return [each for each in view.pages() if each != path and not self.is_excluded(view.site, each)]

    def find_cross_reference(self, view: SiteView, host: str, label: str) -> Lookup[str]:
        if self.is_excluded(view.site, host):
            return Unknown("the site doesn't build this file by itself")
        own = _labels_on(view.project, view, host)
        if ids.has_label(own, label):
            return Found(host)
        book = _book_labels(view.project, view) if is_book(view.site) else _BookLabels({}, None)
        if chapter := book.chapters.get(label) or book.chapters.get(ids.without_number(label)):
            return Found(chapter)
        if reason := ids.why_labels_unseen(view, host):
            return Unknown(reason)
        enabled = list(self.add_ons(view.project, view.site))
        open_to = book.open_to or why_any_may(enabled, "labels")
        if is_book(view.site):
            open_to = open_to or why_any_may(enabled, "pages")
        evidence = f"nothing {'in the book' if is_book(view.site) else 'on this page'} has the label `{label}`"
        return Namespace(open_to=open_to).lacks(label, evidence, tuple(sorted(own.union(book.chapters))))

    def navigation(self, view: SiteView) -> Iterator[Entry]:
        site = view.site
        for written in (*site.strings.get("website", ()), *site.strings.get("book", ())):
            entry = written.value
            if site.has_page_suffix(entry) and " " not in entry and not NOT_A_FILE.search(entry):
                yield Entry(written, view.find_entry(entry))


def _has_unknown_filter(metadata: object) -> bool:
    stated = mapping(metadata).get("filters", [])
    return any(each not in _PLAIN_FILTERS for each in as_list(stated))


class _BookLabels(NamedTuple):
    chapters: dict[str, str]
    """Each label, with the first chapter that has it."""
    open_to: str | None


@query
def _labels_on(project: Project, view: SiteView, path: str) -> set[str]:
    return ids.labels_on(view, path) | GENERATOR.anchors(view.site, path, view.assembled(path))


@query
def _book_labels(project: Project, view: SiteView) -> _BookLabels:
    pages = [path for path in view.pages() if not GENERATOR.is_excluded(view.site, path)]
    chapters = {label: path for path in reversed(pages) for label in _labels_on(project, view, path)}
    reasons = (ids.why_labels_unseen(view, path) for path in pages)
    return _BookLabels(chapters, next(filter(None, reasons), None))


GENERATOR = Quarto()

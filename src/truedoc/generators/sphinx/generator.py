"""Sphinx's side of the protocol."""

from __future__ import annotations

import posixpath
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from truedoc.document.claims import Reference
from truedoc.document.defined import Definitions
from truedoc.document.page import Dialect, Site
from truedoc.evidence.lookup import Lookup
from truedoc.generators.base.config import strings_under
from truedoc.generators.base.effects import AddOn
from truedoc.generators.base.files import copied_files, page_name
from truedoc.generators.base.generator import Generator
from truedoc.generators.base.links import SiteLink
from truedoc.generators.base.model import (
    Entry,
    FrontMatter,
    NeededPath,
    Runner,
    SettingLink,
    SiteNames,
    Strictness,
    Versioning,
)
from truedoc.generators.base.view import Answer, SiteView
from truedoc.generators.sphinx import (
    add_ons,
    anchors,
    any_name,
    banners,
    builds,
    docstrings,
    documents,
    execution,
    extensions,
    labels,
    links,
    requirements,
    roles,
    sources,
    strict,
)
from truedoc.generators.sphinx.add_ons import may_copy_to_output
from truedoc.generators.sphinx.config import NAME, is_sphinx_config, jupyter_book_site, sites_by_content, sphinx_site
from truedoc.generators.sphinx.epilog import SHARED_MARKUP
from truedoc.generators.sphinx.intersphinx import fetches_names, inventories
from truedoc.queries.project import Project, text_of
from truedoc.syntax.settings_files import yaml_file
from truedoc.syntax.values import mapping, repository_path, strings
from truedoc.text.regex import regex

# The old page on a line of rediraffe's file, such as `"old.rst" new.rst`.
_REDIRECTED_PAGE = regex(r"""(?m)^["']?([^\s"'#]+)\.\w+""")


class Sphinx(Generator):
    name = NAME
    config_names = ("conf.py",)
    markdown_docstrings = "myst"
    made_urls = regex(r"_(?:images|modules|downloads|sources)/.*|_/.*|.*\.(?:pdf|epub|zip)")
    made_anchors = anchors.MADE_ANCHORS
    is_on_read_the_docs = True
    includes_start_at_host = True
    needs_settings_for_names = True
    setting_choices = requirements.CHOICES
    imports_documented_code = True
    has_directives = True
    takes_titles_from_labels = True
    routing_keys = ("myst", "substitutions")
    build_marks = ("searchindex.js", ".buildinfo", "_static")

    @property
    def detected_by(self) -> tuple[str, ...]:
        return (*self.config_names, "_config.yml", "_config.yaml")

    def detect(self, project: Project, path: str) -> Site | None:
        if path.endswith(".py"):
            return sphinx_site(project, path) if is_sphinx_config(project, path) else None
        return jupyter_book_site(project, path) if "_toc.yml" in project.listing(posixpath.dirname(path)) else None

    def detect_by_content(self, project: Project) -> Iterable[Site]:
        return sites_by_content(project)

    def read_site(self, project: Project, config: str) -> Site:
        return sphinx_site(project, config)

    def dialect_of(self, project: Project, site: Site, path: str) -> Dialect | None:
        if dialect := super().dialect_of(project, site, path):
            return dialect
        # reST that the site doesn't build is there to be included.
        return "rst" if path.endswith((".rst", ".rst.inc")) else None

    def renders(self, project: Project, site: Site, path: str) -> bool:
        return sources.renders(project, site, path)

    def is_excluded(self, site: Site, path: str) -> bool:
        return sources.is_excluded(site, path)

    def adopts(self, project: Project, site: Site, path: str) -> bool:
        return path.lower().endswith(".rst") and path in sources.included_from_outside(project, site.root)

    def built_paths(self, site: Site, path: str, front_matter: FrontMatter) -> list[str]:
        return builds.files_of(site, sources.document_name(site, path))

    def static_files(self, project: Project, site: Site) -> dict[str, str]:
        files: dict[str, str] = {}
        for setting, prefix in (("html_static_path", "_static/"), ("html_extra_path", "")):
            for stated in strings(site.settings.get(setting)):
                files |= copied_files(project, repository_path(posixpath.dirname(site.config), stated), prefix)
        return files

    def sourceless_files(self, project: Project, site: Site) -> list[str]:
        names = [
            sources.document_name(site, posixpath.join(site.root, name))
            for setting in ("redirects", "rediraffe_redirects", "html_additional_pages")
            for name in mapping(site.settings, setting)
        ]
        for listing in strings(site.settings.get("rediraffe_redirects")):
            names += _REDIRECTED_PAGE.findall(text_of(project, posixpath.join(site.root, listing)))
        return [
            built for name in (*names, "genindex", "search", "py-modindex") for built in builds.files_of(site, name)
        ]

    def why_served(self, view: SiteView, url: str) -> str | None:
        site = view.site
        if not site.dynamic.isdisjoint({"html_file_suffix", "html_link_suffix"}):
            return f"{site.config} is computed"
        if url.startswith("_static/") and site.is_dynamic("html_static_path"):
            return "`html_static_path` is computed"
        if may_copy_to_output(view.project, site, url):
            return "the site's own code may copy it into the build"
        stem = posixpath.join(site.root, page_name(url))
        return "autosummary may write it" if documents.is_summary_stub(view, stem) else None

    def url_to_suggest(self, route: str, written: str) -> str:
        """The written URL shows which builder the site uses."""
        return f"{page_name(route)}/" if written.endswith("/") and route.endswith(".html") else route

    def versioning(self, site: Site) -> Versioning:
        return Versioning.USUAL

    def resolve_link(self, written: SiteLink) -> Answer:
        return links.resolve_link(written)

    def link_roles(self, project: Project, site: Site) -> dict[str, str]:
        return roles.link_roles(project, site)

    def find_role(self, project: Project, site: Site, role: str) -> Lookup[str] | None:
        return roles.find_role(project, site, role)

    def resolve_role(self, view: SiteView, role: str, name: str) -> Lookup[str] | None:
        return any_name.find_any(view, name) if role == any_name.ROLE else roles.resolve_role(view, role, name)

    def setting_links(self, view: SiteView) -> Iterable[SettingLink]:
        return banners.theme_links(view)

    def anchors(self, site: Site, path: str, parts: Sequence[Definitions]) -> set[str]:
        return anchors.page_ids(site, path, parts)

    def has_unknown_slugs(self, site: Site) -> bool:
        return "myst_heading_slug_func" in site.locations or "myst_heading_anchors" in site.dynamic

    def why_anchor_possible(self, view: SiteView, path: str, fragment: str) -> str | None:
        return anchors.why_possible(view, path, fragment)

    def why_defined(self, project: Project, site: Site, path: str, reference: Reference) -> str | None:
        is_markdown = reference.kind in {"label", "shortcut"}
        return None if is_markdown else extensions.why_defined_in_rst(site, reference)

    def expands_templates(self, site: Site) -> bool:
        return True

    def shared_markup(self, site: Site) -> str:
        return "\n".join(text for key in SHARED_MARKUP for text in strings(site.settings.get(key)))

    def why_shared_markup_unseen(self, site: Site) -> str | None:
        return "`rst_epilog` or `rst_prolog` is computed" if any(map(site.is_dynamic, SHARED_MARKUP)) else None

    def site_names(self, view: SiteView) -> SiteNames:
        return _Names(view)

    def labels_in(self, site: Site, path: str, part: Definitions) -> Iterable[str]:
        return labels.labels_in(site, path, part)

    def makes_titles_labels(self, site: Site) -> bool:
        return "sphinx.ext.autosectionlabel" in site.extensions

    def navigation(self, view: SiteView) -> Iterator[Entry]:
        """The entries of `_toc.yml`. Toctrees are checked with their pages."""
        site = view.site
        if "sphinx_external_toc" not in site.extensions:
            return
        toc = posixpath.join(site.root, "_toc.yml")
        for written in strings_under(yaml_file(view.project, toc), ("root", "file")):
            yield Entry(written, documents.find_document(view, toc, site.without_suffix(written.value)))

    def needed_paths(self, view: SiteView) -> Iterable[NeededPath]:
        return requirements.needed_paths(view)

    def template_folders(self, site: Site) -> list[str]:
        return strings(site.settings.get("templates_path")) + strings(site.settings.get("html_theme_path"))

    def add_ons(self, project: Project, site: Site) -> Iterable[AddOn]:
        return add_ons.add_ons(project, site)

    def build_scripts(self, project: Project, site: Site) -> dict[str, str]:
        own = {f"{name}.py": text for name, text in add_ons.own_extensions(project, site).items()}
        return own | {site.config: banners.without_addresses(site, text_of(project, site.config))}

    def strictness(self, site: Site, recipes: Mapping[str, str]) -> Strictness | None:
        return strict.strictness(site, recipes)

    def preamble(self, site: Site, runner: Runner) -> str | None:
        return execution.preamble(site, runner)

    def stops_at_error(self, site: Site, runner: Runner, recipes: Mapping[str, str]) -> bool:
        return execution.stops_at_error(site, runner, recipes)

    def shows_constructors(self, site: Site) -> bool:
        return docstrings.shows_constructors(site)

    def stubs_show_members(self, project: Project, site: Site) -> bool:
        return docstrings.stubs_show_members(project, site)

    def fetches_names(self, site: Site) -> bool:
        return fetches_names(site)

    def other_projects(self, site: Site) -> Iterable[str]:
        return inventories(site)

    def may_drop_pages(self, site: Site) -> bool:
        return site.is_dynamic("exclude_patterns") or "include_patterns" in site.dynamic


class _Names(NamedTuple):
    view: SiteView

    def find_label(self, written: str) -> Lookup[str]:
        return labels.find_label(self.view, written)

    def find_document(self, host: str, written: str) -> Lookup[str]:
        return documents.find_document(self.view, host, written)

    def find_matching(self, host: str, pattern: str) -> Lookup[str]:
        return documents.find_matching(self.view, host, pattern)


GENERATOR = Sphinx()

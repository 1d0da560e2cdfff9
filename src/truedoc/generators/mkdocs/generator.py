"""MkDocs's side of the protocol."""

from __future__ import annotations

import posixpath
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from truedoc.config.patterns import verdict
from truedoc.document.claims import Reference
from truedoc.document.defined import Definitions
from truedoc.document.page import Site
from truedoc.generators.base.effects import AddOn
from truedoc.generators.base.files import LANGUAGE_FOLDER, in_english, is_readme
from truedoc.generators.base.generator import Generator
from truedoc.generators.base.links import SiteLink
from truedoc.generators.base.model import Entry, FrontMatter, NeededPath, Strictness, Versioning
from truedoc.generators.base.slugs import Slugger
from truedoc.generators.base.view import Answer, SiteView
from truedoc.generators.mkdocs import add_ons, blog, files, hooks, links, monorepo, navigation, requirements, strict
from truedoc.generators.mkdocs.config import NAME, inherited_files, mkdocs_site, sites_by_content
from truedoc.generators.mkdocs.slugs import default_slug, may_be_of_a_tab, page_ids, stated_slugger
from truedoc.queries.project import Project
from truedoc.syntax.values import mapping, repository_path, strings
from truedoc.text.paths import is_within, relative_to
from truedoc.text.regex import regex


class MkDocs(Generator):
    name = NAME
    config_names: tuple[str, ...] = ("mkdocs.yml", "mkdocs.yaml", "properdocs.yml", "properdocs.yaml")
    routing_keys = blog.ROUTING_KEYS
    made_urls = regex(r"search(?:/.*|\.html)|assets/(?:images/(?:social|favicon)|external).*")
    made_anchors = regex(r"__.*|fn(?:ref\d*)?:.*")
    is_on_read_the_docs = True
    allows_space_before_label = True
    needs_settings_for_names = True
    build_marks: tuple[str, ...] = ("sitemap.xml.gz", "404.html", "search")
    follows_redirected_sources = False
    """A page's old source may still be named, although it is only the old URL that redirects."""

    def read_site(self, project: Project, config: str) -> Site:
        return mkdocs_site(project, config)

    def detect_by_content(self, project: Project) -> Iterable[Site]:
        return sites_by_content(project, self.config_names)

    def settings_files(self, project: Project, site: Site) -> list[str]:
        return [site.config, *inherited_files(project, site.config), *navigation.folder_files(project, site)]

    def translations(self, project: Project, site: Site) -> list[Site]:
        """The folders beside `en`, which a script builds with the same settings."""
        above, english, below = f"/{site.root}/".partition("/en/")
        if not english:
            return []
        languages = filter(LANGUAGE_FOLDER.fullmatch, project.listing(above[1:]))
        roots = filter(project.kind, (f"{above}/{language}/{below}".strip("/") for language in languages))
        return [replace(site, root=root, locations={}, strings={}, docstrings=None, url=None) for root in roots]

    def renders(self, project: Project, site: Site, path: str) -> bool:
        if files.is_beside_index(project, path):
            return False
        # Other excluded Markdown is likely there to be included.
        return not (verdict(site.excluded, relative_to(path, site.root)) and (is_readme(path) or not site.root))

    def is_excluded(self, site: Site, path: str) -> bool:
        return files.is_excluded(site, path)

    def built_paths(self, site: Site, path: str, front_matter: FrontMatter) -> list[str]:
        return files.built_paths(site, path, front_matter)

    def static_files(self, project: Project, site: Site) -> dict[str, str]:
        assets = self.assets_in(project, site, site.root)
        copied = {files.copied_name(site, inner): path for inner, path in assets.items()}
        for folder in self.template_folders(site)[:1]:
            copied |= self.assets_in(project, site, repository_path(posixpath.dirname(site.config), folder))
        return copied

    def sourceless_files(self, project: Project, site: Site) -> list[str]:
        indexes = [f"{each.folder}index.md" for each in blog.blogs_of(site)]
        return [files.built_name(site, name) for name in (*links.redirected_pages(site), *indexes)]

    def withheld_files(self, view: SiteView) -> dict[str, str]:
        left_out = (path for path in view.pages() if self.is_excluded(view.site, path))
        return {
            files.built_name(view.site, relative_to(path, view.site.root)): f"its settings exclude `{path}`"
            for path in left_out
        }

    def why_served(self, view: SiteView, url: str) -> str | None:
        if "use_directory_urls" in view.site.dynamic:
            return f"{view.site.config} is computed"
        return blog.why_listed(view.site, url)

    def versioning(self, site: Site) -> Versioning:
        return Versioning.BY_RELEASE if "mike" in site.extensions else Versioning.POSSIBLE

    def resolve_link(self, written: SiteLink) -> Answer:
        if _is_left_as_written(written):
            return written.as_url()
        return links.to_source(written) or written.as_source_or_url()

    def anchors(self, site: Site, path: str, parts: Sequence[Definitions]) -> set[str]:
        return page_ids(site, parts, self.slugger(site))

    def slugger(self, site: Site) -> Slugger:
        return stated_slugger(site) or default_slug

    def has_unknown_slugs(self, site: Site) -> bool:
        return stated_slugger(site) is None

    def may_write_anchor(self, project: Project, site: Site, path: str, fragment: str) -> bool:
        return hooks.names_page(project, site, path) or hooks.may_expand_to(project, site, path, fragment)

    def why_anchor_possible(self, view: SiteView, path: str, fragment: str) -> str | None:
        if may_be_of_a_tab(view.site, view.assembled(path), fragment):
            return "tabs have ids of their own"
        if fragment.startswith("tag:") and any(name.endswith("tags") for name in view.site.extensions):
            return "a listing of tags has an id for each"
        return None

    def why_defined(self, project: Project, site: Site, path: str, reference: Reference) -> str | None:
        defines_any = reference.kind == "label" and hooks.writes_definitions(project, site)
        if defines_any or hooks.may_expand_to(project, site, path, reference.target.text):
            return "a hook of the site's own may define it"
        return None

    def expands_templates(self, site: Site) -> bool:
        return "hooks" in site.settings

    def navigation(self, view: SiteView) -> Iterable[Entry]:
        return navigation.entries(view, follows_redirects=self.follows_redirected_sources)

    def needed_paths(self, view: SiteView) -> Iterable[NeededPath]:
        return requirements.needed_paths(view)

    def template_folders(self, site: Site) -> list[str]:
        return strings(mapping(site.settings, "theme").get("custom_dir"))

    def add_ons(self, project: Project, site: Site) -> Iterable[AddOn]:
        return add_ons.add_ons(project, site)

    def build_scripts(self, project: Project, site: Site) -> dict[str, str]:
        return hooks.scripts(project, site)

    def why_supplied(self, project: Project, site: Site, path: str) -> str | None:
        if not site.holds(path) and (whole := monorepo.whole_of(project, site.config)):
            return f"`{whole}` builds this site as a part of its own"
        original = posixpath.join(in_english(site.root), relative_to(path, site.root))
        if is_within(path, site.root) and project.kind(original):
            return "a translation falls back on the original"
        return blog.why_listed(site, relative_to(path, site.root)) if is_within(path, site.root) else None

    def may_drop_pages(self, site: Site) -> bool:
        return "draft_docs" in site.locations or any(each.drops_pages for each in add_ons.plugins(site))

    def strictness(self, site: Site, recipes: Mapping[str, str]) -> Strictness | None:
        return strict.strictness(site, recipes)


def _is_left_as_written(written: SiteLink) -> bool:
    """Whether MkDocs leaves the link's target alone, as it does in raw HTML outside notebooks."""
    is_raw_html = written.link.form == "html" and not written.host.endswith(".ipynb")
    return is_raw_html or links.is_url_from_root(written)


GENERATOR = MkDocs()

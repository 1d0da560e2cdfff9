"""MkDocs's side of the protocol."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from truedoc.config.patterns import verdict
from truedoc.document.claims import Reference
from truedoc.document.defined import Definitions
from truedoc.document.page import Site
from truedoc.evidence.lookup import Found, Lookup, Missing, Namespace, Unknown
from truedoc.generators.base.config import NOT_A_FILE
from truedoc.generators.base.effects import AddOn, why_any_may
from truedoc.generators.base.files import LANGUAGE_FOLDER, as_folder, in_english, is_readme
from truedoc.generators.base.generator import Entry, FrontMatter, Generator, NeededPath, Strictness, Versioning
from truedoc.generators.base.links import SiteLink
from truedoc.generators.base.slugs import Slugger, heading_ids, titles_in, typeset_ids
from truedoc.generators.base.view import Answer, Destination, SiteView
from truedoc.generators.mkdocs import add_ons, hooks, requirements, strict
from truedoc.generators.mkdocs.config import NAME, mkdocs_site, sites_by_content
from truedoc.generators.mkdocs.slugs import default_slug, stated_slugger
from truedoc.queries.project import Project
from truedoc.syntax.values import mapping, repository_path, strings
from truedoc.text.paths import is_within, matches_glob, relative_to
from truedoc.text.regex import regex


class MkDocs(Generator):
    name = NAME
    config_names = ("mkdocs.yml", "mkdocs.yaml", "properdocs.yml", "properdocs.yaml", "zensical.toml")
    made_urls = regex(r"search(?:/.*|\.html)|assets/(?:images/(?:social|favicon)|external).*")
    made_anchors = regex(r"__.*|fn(?:ref\d*)?:.*")
    is_on_read_the_docs = True
    allows_space_before_label = True
    needs_settings_for_names = True
    build_marks = ("sitemap.xml.gz", "404.html", "search")

    def read_site(self, project: Project, config: str) -> Site:
        return mkdocs_site(project, config)

    def detect_by_content(self, project: Project) -> Iterable[Site]:
        return sites_by_content(project, self.config_names)

    def translations(self, project: Project, site: Site) -> list[Site]:
        """The folders beside `en`, which a script builds with the same settings."""
        above, english, below = f"/{site.root}/".partition("/en/")
        if not english:
            return []
        languages = filter(LANGUAGE_FOLDER.fullmatch, project.listing(above[1:]))
        roots = filter(project.kind, (f"{above}/{language}/{below}".strip("/") for language in languages))
        return [replace(site, root=root, locations={}, strings={}, docstrings=None, url=None) for root in roots]

    def renders(self, project: Project, site: Site, path: str) -> bool:
        if is_readme(path) and project.kind(posixpath.join(posixpath.dirname(path), "index.md")):
            return False
        # Other excluded Markdown is likely there to be included.
        return not (verdict(site.excluded, relative_to(path, site.root)) and (is_readme(path) or not site.root))

    def is_excluded(self, site: Site, path: str) -> bool:
        inner = relative_to(path, site.root)
        globs = tuple(glob.replace("*", "**") for glob in strings(site.extensions.get("exclude", {}).get("glob")))
        return bool(verdict(site.excluded, inner)) or matches_glob(globs, inner)

    def built_paths(self, site: Site, path: str, front_matter: FrontMatter) -> list[str]:
        return [_built_path(site, path)]

    def static_files(self, project: Project, site: Site) -> dict[str, str]:
        files = self.assets_in(project, site, site.root)
        for folder in self.template_folders(site)[:1]:
            files |= self.assets_in(project, site, repository_path(posixpath.dirname(site.config), folder))
        return files

    def sourceless_files(self, project: Project, site: Site) -> list[str]:
        return [_built_path(site, posixpath.join(site.root, name)) for name in _redirected_pages(site)]

    def why_served(self, view: SiteView, url: str) -> str | None:
        return f"{view.site.config} is computed" if "use_directory_urls" in view.site.dynamic else None

    def versioning(self, site: Site) -> Versioning:
        return Versioning.BY_RELEASE if "mike" in site.extensions else Versioning.POSSIBLE

    def resolve_link(self, written: SiteLink) -> Answer:
        project, site = written.view.project, written.view.site
        if _is_left_as_written(written):
            return written.as_url()
        path = written.source_path()
        if not path:
            return written.as_source_or_url()
        if project.kind(path) != "file":
            return _stand_in(project, site, path) or written.as_source_or_url()
        if not is_within(path, site.root):
            if isinstance(url := written.as_url(), Found):
                return url
            return _served_files(project, site).lacks(
                "", f"`{path}` is outside `{site.root}`, so the site doesn't have it"
            )
        if self.is_excluded(site, path) and not self.is_excluded(site, written.host):
            return _served_files(project, site).lacks("", f"the site's settings exclude `{path}`")
        if translated := _in_language_of(written, path):
            return Found(Destination(translated, False, written.fragment))
        return written.as_source()

    def anchors(self, site: Site, path: str, parts: Sequence[Definitions]) -> set[str]:
        titles, slugger = titles_in(parts), self.slugger(site)
        return heading_ids(titles, slugger, joiner="_") | typeset_ids(titles, slugger)

    def slugger(self, site: Site) -> Slugger:
        return stated_slugger(site) or default_slug

    def has_unknown_slugs(self, site: Site) -> bool:
        return stated_slugger(site) is None

    def may_write_anchor(self, project: Project, site: Site, path: str, fragment: str) -> bool:
        return hooks.names_page(project, site, path) or hooks.may_expand_to(project, site, path, fragment)

    def why_anchor_possible(self, view: SiteView, path: str, fragment: str) -> str | None:
        has_tab_slugs = view.site.extensions.get("pymdownx.tabbed", {}).get("slugify")
        if has_tab_slugs and any("tab" in part.directives for part in view.assembled(path)):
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

    def navigation(self, view: SiteView) -> Iterator[Entry]:
        for written in view.site.strings.get("nav", ()):
            if not NOT_A_FILE.search(written.value):
                yield Entry(written, _find_entry(view, written.value.partition("#")[0]))

    def needed_paths(self, view: SiteView) -> Iterable[NeededPath]:
        return requirements.needed_paths(view)

    def template_folders(self, site: Site) -> list[str]:
        return strings(mapping(site.settings, "theme").get("custom_dir"))

    def add_ons(self, project: Project, site: Site) -> Iterable[AddOn]:
        return add_ons.add_ons(project, site)

    def build_scripts(self, project: Project, site: Site) -> dict[str, str]:
        return hooks.scripts(project, site)

    def why_supplied(self, project: Project, site: Site, path: str) -> str | None:
        original = posixpath.join(in_english(site.root), relative_to(path, site.root))
        if is_within(path, site.root) and project.kind(original):
            return "a translation falls back on the original"
        return None

    def may_drop_pages(self, site: Site) -> bool:
        return "draft_docs" in site.locations or any(each.drops_pages for each in add_ons.plugins(site))

    def strictness(self, site: Site, recipes: Mapping[str, str]) -> Strictness | None:
        return strict.strictness(site, recipes)


def _served_files(project: Project, site: Site) -> Namespace:
    """For a file that the repository has, but that MkDocs by itself wouldn't serve."""
    enabled = add_ons.add_ons(project, site)
    may_add_it = (each for each in enabled if not each.keeps_to_a_folder)
    return Namespace(open_to=why_any_may(enabled, "links") or why_any_may(may_add_it, "pages"))


def _built_path(site: Site, path: str) -> str:
    stem = re.sub(r"(?<![^/])README$", "index", posixpath.splitext(relative_to(path, site.root))[0])
    return f"{stem}.html" if site.settings.get("use_directory_urls") is False else as_folder(stem)


def _redirected_pages(site: Site) -> Iterable[str]:
    return mapping(site.extensions.get("redirects"), "redirect_maps")


def _is_left_as_written(written: SiteLink) -> bool:
    """Whether MkDocs leaves the link's target alone.

    It does so in raw HTML, except under Zensical and in notebooks, and for an absolute path, unless `validation` says
    otherwise.
    """
    site = written.view.site
    if written.link.form == "html" and not site.config.endswith(".toml") and not written.host.endswith(".ipynb"):
        return True
    return written.path.startswith("/") and "relative_to_docs" not in str(site.settings.get("validation"))


def _in_language_of(written: SiteLink, path: str) -> str | None:
    """The translation that the `i18n` plugin puts in a target's place: `pay.de.md` for `pay.md`, from `index.de.md`."""
    language = posixpath.splitext(posixpath.splitext(written.host)[0])[1]
    if not language or "i18n" not in written.view.site.extensions:
        return None
    stem, suffix = posixpath.splitext(path)
    translated = stem + language + suffix
    return translated if written.view.project.kind(translated) == "file" else None


def _stand_in(project: Project, site: Site, path: str) -> Answer | None:
    """What a plugin puts in the place of a file that isn't there: a redirect, or the page in another language."""
    inner = relative_to(path, site.root)
    if inner in _redirected_pages(site):
        return Found(Destination("", False))
    if "i18n" not in site.extensions:
        return None
    folder, name = posixpath.split(path)
    stem, suffix = posixpath.splitext(name)
    others = [posixpath.join(folder, each) for each in project.listing(folder) if each.startswith(f"{stem}.")]
    # With a folder for each language, a path may have another language's folder or none.
    below = inner.partition("/")[2]
    others += [posixpath.join(site.root, each, below) for each in ("", *project.listing(site.root))]
    others += [
        posixpath.join(site.root, each, inner) for each in project.listing(site.root) if LANGUAGE_FOLDER.fullmatch(each)
    ]
    translated = next((each for each in others if each.endswith(suffix) and project.kind(each) == "file"), None)
    return Found(Destination(translated, False)) if translated else None


def _find_entry(view: SiteView, entry: str) -> Lookup[str]:
    answer = view.find_entry(entry)
    if not isinstance(answer, Missing):
        return answer
    if _stand_in(view.project, view.site, posixpath.join(view.site.root, entry)) or view.serves(entry):
        return Found(entry)
    if not entry.endswith((*view.site.suffixes, ".ipynb", ".py")):
        return Unknown(f"`{entry}` is a URL, not a source file")
    return answer


GENERATOR = MkDocs()

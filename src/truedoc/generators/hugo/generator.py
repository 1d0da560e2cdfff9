"""Hugo.

Beside the merged settings, `Site.settings` holds `home`, the folder in which Hugo runs; `files`, those of the settings;
`content`, its mounts; `bundles` and `sections`, the folders with an `index.md` or an `_index.md`; `layouts`;
`body_uses`; `own_shortcodes`, which the reader asks for; and `has_other_base`, where the build overrides `baseURL`.
"""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from truedoc.document.defined import Definitions
from truedoc.document.page import ALL_SETTINGS, Site
from truedoc.generators.base.config import text_setting
from truedoc.generators.base.effects import AddOn
from truedoc.generators.base.files import copied_files, files_under, is_readme
from truedoc.generators.base.generator import Generator
from truedoc.generators.base.links import SiteLink
from truedoc.generators.base.model import BodyUse, FrontMatter, SettingLink
from truedoc.generators.base.slugs import Slugger, skeleton, titles_in
from truedoc.generators.base.view import Answer, SiteView
from truedoc.generators.hugo import builds, layouts, links, menus, slugs, unlisted, urls
from truedoc.generators.hugo.config import CONFIG_NAMES, Config, home_of, is_hugos, read_config
from truedoc.generators.hugo.content import CONTENT, MARKDOWN, content_mounts, folders_with, listings, place_of, places
from truedoc.generators.hugo.mounts import mounts_of, themes_of
from truedoc.queries.project import Project, query, text_of
from truedoc.syntax.values import mapping, strings
from truedoc.text.paths import is_within
from truedoc.text.regex import regex

_KEPT_SETTINGS = (
    *("assetdir", "baseurl", "builddrafts", "cascade", "defaultcontentlanguage", "defaultcontentlanguageinsubdir"),
    *("disablepathtolower", "frontmatter", "ignorefiles", "languages", "layoutdir", "markup", "menu", "menus"),
    *("module", "outputformats", "outputs", "permalinks", "removepathaccents", "roles", "staticdir", "taxonomies"),
    *("canonifyurls", "paginatepath", "pagination", "relativeurls", "theme", "themesdir", "uglyurls", "versions"),
)
_ROUTING_OF_A_LANGUAGE = ("baseurl", "permalinks", "uglyurls", "taxonomies")
_MAKE_PAGES = (".gotmpl", ".Rmd", ".qmd", ".ipynb")
"""Content adapters, and sources that another tool turns into content before Hugo runs."""
_REFERENCE = regex(r"\{\{[<%]\s*(?:rel)?ref\s")
_MOVES_ITSELF = regex(r"(?im)^\W{0,2}(?:url|slug|aliases)\W?\s*[:=]")
_CALL = regex(r"\{\{[<%][^{}]*[>%]\}\}|\b(?:id|name)=\S+")


class Hugo(Generator):
    name = "hugo"
    config_names = CONFIG_NAMES
    routing_keys = (
        *("url", "slug", "title", "date", "draft", "headless", "build", "_build", "aliases", "cascade"),
        *unlisted.USUAL_TAXONOMIES,
    )
    made_urls = regex(r"(?:.*/)?(?:index\.(?!html|md)\w+|sitemap\.xml|_print(?:/.*)?)|robots\.txt|.*_hu[\w.]+")
    made_anchors = regex(r"fn(?:ref\d*)?:\d+|TableOfContents|hl-\d+-\d+")
    build_marks = ("index.xml", "sitemap.xml", "categories", "tags")
    has_directives = True

    def detect(self, project: Project, path: str) -> Site | None:
        if not is_hugos(project, path):
            return None
        home = home_of(path)
        site = _site(project, home, read_config(project, home))
        has_pages = any(each.endswith(MARKDOWN) for folder in _folders(site) for each in files_under(project, folder))
        return site if has_pages else None

    def detect_by_content(self, project: Project) -> Iterator[Site]:
        """Content whose site lives in another repository: a tree under an `_index.md` whose pages use `ref`."""
        tops: list[str] = []
        indexes = (path for path in project.files() if path.endswith("/_index.md"))
        for index in sorted(indexes, key=lambda path: path.count("/")):
            folder = posixpath.dirname(index)
            if any(is_within(folder, top) for top in tops):
                continue
            tops.append(folder)
            pages = (path for path in files_under(project, folder) if path.endswith(MARKDOWN))
            if not _has_settings_above(project, folder) and any(_REFERENCE.search(text_of(project, p)) for p in pages):
                yield _site(project, folder, Config({"contentdir": "."}, (index,), is_whole=False))

    def read_site(self, project: Project, config: str) -> Site:
        home = home_of(config)
        stated = posixpath.basename(config) if home == posixpath.dirname(config) else None
        return _site(project, home, read_config(project, home, stated))

    def settings_files(self, project: Project, site: Site) -> Iterable[str]:
        return strings(site.settings["files"])

    def renders(self, project: Project, site: Site, path: str) -> bool:
        """Hugo builds a README too, but one without front matter is meant for GitHub."""
        return not is_readme(path) or text_of(project, path).startswith(("---", "+++"))

    def is_excluded(self, site: Site, path: str) -> bool:
        place = place_of(site, path)
        return place is None or place.kind == "resource" or unlisted.is_ignored(site, path)

    def add_ons(self, project: Project, site: Site) -> Iterator[AddOn]:
        yield from super().add_ons(project, site)
        yield from layouts.add_ons(project, site)
        if writer := next(_unseen_pages(project, site), None):
            yield AddOn(writer, frozenset({"pages"}))
        if mapping(site.settings, "markup", "goldmark", "parser").get("autodefinitiontermid"):
            yield AddOn("the setting `autoDefinitionTermID`", frozenset({"anchors"}))

    def template_folders(self, site: Site) -> list[str]:
        home = posixpath.dirname(site.config)
        return [posixpath.relpath(f"/{each}", f"/{home}") for each in site.settings["layouts"]]

    def use_of_body(self, site: Site, shortcode: str) -> BodyUse | None:
        use: BodyUse | None = site.settings["body_uses"].get(shortcode.lower())
        return use

    # Routes

    def built_paths(self, site: Site, path: str, front_matter: FrontMatter) -> list[str]:
        place, stated = place_of(site, path), front_matter(path)
        if place is None or place.kind == "resource" or not urls.is_rendered(site, stated):
            return []
        return strings(urls.built_file(site, place, stated))

    def static_files(self, project: Project, site: Site) -> dict[str, str]:
        home = site.settings["home"]
        files: dict[str, str] = {}
        for theme in themes_of(project, site.settings, home):
            files |= copied_files(project, theme.folder and posixpath.join(theme.folder, "static"))
        for source, target, _ in mounts_of(site.settings, home, "static"):
            if source and project.kind(source) == "file":
                files[target] = source
            else:
                files |= copied_files(project, source, f"{target}/" if target else "")
        for path, place in places(project, site).items():
            if place.kind == "resource" and not path.endswith(CONTENT):
                folder, name = posixpath.split(place.path)
                files[posixpath.join(urls.folder_url(site, place.language, folder), name)] = path
            elif place.kind != "resource" and not _is_read(project, site, path):
                files |= dict.fromkeys(strings(urls.built_file(site, place, {})), path)
        return files

    def sourceless_files(self, project: Project, site: Site) -> Iterable[str]:
        lists = (urls.built_file(site, each, {}) for each in sorted(listings(project, site)))
        return ["index.html", *filter(None, lists)]

    def why_served(self, view: SiteView, url: str) -> str | None:
        if setting := _unmodelled_setting(view.site.settings):
            return f"the setting `{setting}` may change the site's addresses"
        if view.site.settings.keys() & {"outputformats", "outputs"} and posixpath.basename(url).startswith("index."):
            return "one of the site's output formats may write it"
        return unlisted.why_served(view, url)

    def withheld_files(self, view: SiteView) -> dict[str, str]:
        return unlisted.withheld_files(view.project, view)

    def setting_links(self, view: SiteView) -> Iterator[SettingLink]:
        return menus.links(view)

    # Links

    def resolve_link(self, written: SiteLink) -> Answer:
        return links.resolve(written)

    # Anchors

    def anchors(self, site: Site, path: str, parts: Sequence[Definitions]) -> set[str]:
        return slugs.ids_of(site, parts)

    def slugger(self, site: Site) -> Slugger:
        return slugs.slugger_of(site) or super().slugger(site)

    def has_unknown_slugs(self, site: Site) -> bool:
        return ALL_SETTINGS in site.dynamic or slugs.slugger_of(site) is None

    def why_anchor_possible(self, view: SiteView, path: str, fragment: str) -> str | None:
        if self.is_excluded(view.site, path) or not urls.is_rendered(view.site, view.front_matter(path)):
            return "the page is shown only within others, if at all"
        older_ids, arguments = _hints_of_ids(view.project, view, path)
        if fragment in older_ids:
            return "an older Hugo makes the id from the heading's markup"
        if layout := layouts.making_id(view.project, view.site, path, fragment):
            return f"`{layout}` may make the id from the page's front matter"
        return f"a shortcode may make `#{fragment}` of its argument" if skeleton(fragment) in arguments else None


@query
def _hints_of_ids(project: Project, view: SiteView, path: str) -> tuple[set[str], set[str]]:
    """The slugs of a page's headings as they are written, and the skeletons of its shortcodes' arguments."""
    slugger = GENERATOR.slugger(view.site)
    older_ids = {slugger(title.written) for title in titles_in(view.assembled(path)) if not title.explicit_id}
    calls = (call for call in _CALL.findall(text_of(project, path)) if not _REFERENCE.match(call))
    return older_ids, {skeleton(word) for call in calls for word in re.findall(r'"[^"]*"|[\w-]+', call)}


def _site(project: Project, home: str, config: Config) -> Site:
    values = config.values
    mounts = mounts_of(values, home, "content")
    # A mount of the whole repository would take in what is meant for GitHub.
    folders = [each.source for each in mounts if each.source and project.kind(each.source) == "folder"]
    root, *more = dict.fromkeys(folders or [posixpath.join(home, "content")])
    settings = {key: values[key] for key in _KEPT_SETTINGS if key in values} | {
        "home": home,
        "files": list(config.files),
        "content": list(map(list, mounts)),
        "bundles": folders_with(project, mounts, "index"),
        "layouts": layouts.layout_folders(project, values, home),
        "own_shortcodes": sorted(layouts.shortcodes_of(project, values, home)),
        "body_uses": layouts.body_uses(project, values, home),
    }
    flags = builds.build_flags(project, home)
    if flags & {"-D", "--buildDrafts"}:
        settings["builddrafts"] = True
    settings["has_other_base"] = bool(flags & {"-b", "--baseURL"})
    is_overridden = bool(flags & {"-c", "--contentDir", "--config", "--configDir"})
    url = text_setting(values.get("baseurl"))
    site = Site(
        Hugo.name,
        root,
        next(iter(config.files), posixpath.join(home, CONFIG_NAMES[0])),
        settings,
        dynamic=frozenset({ALL_SETTINGS} if is_overridden or not config.is_whole else ()),
        suffixes=dict.fromkeys(MARKDOWN, "hugo"),
        folders=tuple(more),
        url=url if re.match(r"https?://(?!example\.(?:org|com)|localhost)", url) else None,
    )
    sections = (place_of(site, f"{folder}/_index.md") for folder in folders_with(project, mounts, "_index"))
    return replace(site, settings=settings | {"sections": {place.path: None for place in sections if place}})


def _is_read(project: Project, site: Site, path: str) -> bool:
    """Whether truedoc reads a page as the site's, and so knows its front matter."""
    return path.endswith(MARKDOWN) and site.holds(path) and GENERATOR.renders(project, site, path)


def _folders(site: Site) -> tuple[str, ...]:
    return site.root, *site.folders


def _has_settings_above(project: Project, folder: str) -> bool:
    """Whether a site that is found by its settings holds the folder."""
    configs = (path for path in project.files() if path.endswith(CONFIG_NAMES))
    sites = (GENERATOR.detect(project, path) for path in configs if posixpath.basename(path) in CONFIG_NAMES)
    return any(site and (site.holds(folder) or is_within(site.root, folder)) for site in sites)


def _unmodelled_setting(settings: dict[str, Any]) -> str | None:
    """A setting that changes routes in a way that isn't modelled."""
    for language in mapping(settings, "languages").values():
        if key := next((key for key in _ROUTING_OF_A_LANGUAGE if key in mapping(language)), None):
            return key
    if isinstance(settings.get("permalinks"), list):
        return "permalinks"
    if unlisted.moves_pages(settings.get("cascade")):
        return "cascade"
    if ":filename" in str(settings.get("frontmatter")):
        return "frontmatter"
    if any("path" in mapping(each) for each in mapping(settings, "outputformats").values()):
        return "outputFormats"
    return next((key for key in ("versions", "roles") if isinstance(settings.get(key), dict)), None)


def _unseen_pages(project: Project, site: Site) -> Iterator[str]:
    """What may give the site pages, or addresses, that aren't worked out."""
    for mount in content_mounts(site):
        if not mount.source or project.kind(mount.source) is None:
            yield f"a mount in `{site.config}`"
    for path, place in places(project, site).items():
        is_unread = place.kind != "resource" and not _is_read(project, site, path)
        if path.endswith(_MAKE_PAGES) or (is_unread and _MOVES_ITSELF.search(text_of(project, path))):
            yield f"`{path}`"


GENERATOR = Hugo()

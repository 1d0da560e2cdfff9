"""mystmd, which Jupyter Book 2 is built on.

`Site.settings` holds `urls`, which maps each page to its URL, and `parts`, the files that are shown on every page.
The reader asks it for `has_loose_directives`.
"""

from __future__ import annotations

import posixpath
from collections.abc import Iterable, Iterator, Sequence
from types import MappingProxyType
from typing import Any

from truedoc.document.defined import Definitions
from truedoc.document.page import ALL_SETTINGS, Site
from truedoc.evidence.lookup import Found, Lookup, Missing, Namespace, Unknown
from truedoc.generators.base import slugs
from truedoc.generators.base.config import located
from truedoc.generators.base.effects import AddOn, unknown
from truedoc.generators.base.files import is_readme
from truedoc.generators.base.generator import Generator
from truedoc.generators.base.links import SiteLink
from truedoc.generators.base.model import Entry, FrontMatter, NeededPath, SiteNames
from truedoc.generators.base.strict import recipes_near
from truedoc.generators.base.view import Answer, Destination, SiteView, first_of
from truedoc.generators.mystmd import labels
from truedoc.generators.mystmd.config import read_config
from truedoc.generators.mystmd.contents import SUFFIXES, listed_in, pages_of, urls_of
from truedoc.queries.project import Project, query, text_of
from truedoc.syntax.values import Written, as_list, mapping, repository_path, written_strings
from truedoc.text.paths import FULL_URL, is_within
from truedoc.text.regex import regex

_OWN_KEYS = frozenset({"project", "site", "extends", "extend"})
_BUILDS_SITE = regex(r"\b(?:myst|jupyter[ -]book) build\b.*--(?:html|site)")
_OWN_MARKUP = regex(r"(?m)^(?:(?:```+|:::+) ?\{[a-z]|\([\w:.-]+\)=$)")
_OUTPUT = regex(r"""\boutput: ++["']?([^\s"',}\\]+)""")
_NEEDED_PATHS = (
    ("extends",),
    ("project", "bibliography"),
    ("project", "plugins"),
    *(("site", "options", key) for key in ("logo", "logo_dark", "favicon", "style")),
)


class Mystmd(Generator):
    name = "mystmd"
    config_names = ("myst.yml",)
    outranks_others = True
    routing_keys = ("label", "title")
    made_urls = regex(r"build/.*|[\w.-]+\.json|robots\.txt|favicon\.ico")
    made_anchors = regex(r"fn(?:ref)?-.*|references|footnotes|cite-.*|skip-to-.*")
    build_marks = ("myst.xref.json", "myst.search.json")
    owns_root_links = True
    cites_any_label = True
    link_attributes = MappingProxyType(dict.fromkeys(("card", "grid-item-card"), ("link", "url")))

    def detect(self, project: Project, path: str) -> Site | None:
        layers = read_config(project, path).layers
        if layers and _OWN_KEYS.isdisjoint(layers[0].values):
            return None
        # Beside Sphinx, it may only export PDFs, or be a trial.
        is_beside_sphinx = "conf.py" in project.listing(posixpath.dirname(path))
        if is_beside_sphinx and not any(map(_BUILDS_SITE.search, recipes_near(project, path).values())):
            return None
        return self.read_site(project, path)

    def read_site(self, project: Project, config: str) -> Site:
        root, settings = posixpath.dirname(config), read_config(project, config)
        pages = pages_of(project, settings, root)
        stated = [*settings.stated("site", "parts"), *settings.stated("project", "parts")]
        parts = (repository_path(folder, each) for folder, value in stated for each in written_strings(value))
        return Site(
            self.name,
            root,
            config,
            {
                "urls": urls_of(settings, root, pages),
                "parts": [each for each in parts if each and project.kind(each)],
                "has_loose_directives": True,
            },
            dynamic=frozenset() if settings.is_whole else frozenset({ALL_SETTINGS}),
            suffixes={".md": "myst", ".ipynb": "myst"},
            folders=tuple(path for path in pages if not is_within(path, root) and not is_readme(path)),
        )

    def settings_files(self, project: Project, site: Site) -> Iterable[str]:
        return read_config(project, site.config).files

    def renders(self, project: Project, site: Site, path: str) -> bool:
        """Whether a file is a page or may be included in one. At the repository's top, that takes MyST's markup."""
        if path in site.settings["urls"] or path in site.settings["parts"]:
            return True
        return (bool(site.root) and not is_readme(path)) or _OWN_MARKUP.search(text_of(project, path)) is not None

    def is_excluded(self, site: Site, path: str) -> bool:
        return path not in site.settings["urls"]

    def add_ons(self, project: Project, site: Site) -> Iterator[AddOn]:
        yield from super().add_ons(project, site)
        for _, plugins in read_config(project, site.config).stated("project", "plugins"):
            for plugin in as_list(plugins):
                yield unknown(f"the plugin `{mapping(plugin).get('path', plugin)}`")
        if built := next((path for path in site.settings["urls"] if path.endswith(".myst.json")), None):
            yield AddOn(f"`{built}`", frozenset({"anchors", "labels"}))

    # Routes

    def built_paths(self, site: Site, path: str, front_matter: FrontMatter) -> list[str]:
        url = site.settings["urls"].get(path)
        return [] if url is None else [posixpath.join(url, "index.html")]

    def static_files(self, project: Project, site: Site) -> dict[str, str]:
        """Every page's file, since truedoc reads no `.tex` page. mystmd copies other files under made-up names."""
        return {posixpath.join(url, "index.html"): path for path, url in site.settings["urls"].items()}

    def why_served(self, view: SiteView, url: str) -> str | None:
        settings = read_config(view.project, view.site.config)
        if settings.stated("site", "projects"):
            return "the site puts its projects under slugs of their own"
        if settings.stated("project", "static_files") and posixpath.splitext(url)[1]:
            return "it may be one of the site's `static_files`"
        index = posixpath.splitext(posixpath.basename(next(iter(view.site.settings["urls"]), "")))[0]
        return "the index may be served under its name too" if url.strip("/") in {"index", index.lower()} else None

    def why_supplied(self, project: Project, site: Site, path: str) -> str | None:
        return "the project exports it" if path in _exported_files(project, site) else None

    def url_to_suggest(self, route: str, written: str) -> str:
        return route.removesuffix("index.html").rstrip("/")

    # Links

    def resolve_link(self, written: SiteLink) -> Answer:
        """A target is tried as a file, then as a label, and then as a URL."""
        view, project = written.view, written.view.project
        path = written.source_path()
        if source := labels.source_at(project, path):
            # A file that is no page is offered for download.
            return Found(Destination(source, False, written.fragment if source in view.site.settings["urls"] else ""))
        is_folder_on_github = path is not None and _is_read_on_github(written.host) and project.kind(path)
        if written.path.endswith(".*") or is_folder_on_github:
            return Unknown("it names no single file")
        if page := labels.project_labels(project, view).get(labels.identifier(written.path)):
            return Found(Destination(page, False))
        served = _as_url(written)
        if isinstance(served, Found) or (path and project.kind(path)):
            return served
        return _as_missing_source(written, served)

    def resolve_scheme(self, view: SiteView, target: str) -> Answer | None:
        """`xref:key/page#label` needs its key among the project's `references`."""
        scheme, _, rest = target.partition(":")
        if scheme != "xref":
            return None
        key = rest.partition("#")[0].partition("/")[0]
        stated = read_config(view.project, view.site.config).stated("project", "references")
        keys = tuple(str(name) for _, references in stated for name in mapping(references))
        if key in keys or ALL_SETTINGS in view.site.dynamic or "{" in key:
            return Unknown("it leads into another project's docs")
        return Namespace(open_to=None, is_site=True).lacks(key, f"the site has no `{key}` among its `references`")

    # Anchors and names

    def anchors(self, site: Site, path: str, parts: Sequence[Definitions]) -> set[str]:
        return set()

    def further_anchors(self, view: SiteView, path: str) -> Iterable[str]:
        """A label leads to its own page, whichever page the link names. A browser also finds the page's own ids."""
        own = labels.labels_of(view.project, view, path)
        titles = [title.plain for title in view.assembled(path)[0].titles[:1] if title.level == 1]
        return {*labels.project_labels(view.project, view), *own, *map(labels.html_id, [*own, *titles])}

    def slugger(self, site: Site) -> slugs.Slugger:
        return labels.html_id

    def why_anchor_possible(self, view: SiteView, path: str, fragment: str) -> str | None:
        if labels.identifier(fragment) in labels.project_labels(view.project, view):
            return "mystmd ignores the case of a label"
        if fragment in _ids_elsewhere(view.project, view, path):
            return "a heading may have that id on GitHub, or as a repeated one"
        return labels.why_label_possible(view, fragment)

    def find_cross_reference(self, view: SiteView, host: str, label: str) -> Lookup[str]:
        return labels.find_cross_reference(view, label)

    def resolve_role(self, view: SiteView, role: str, name: str) -> Lookup[str] | None:
        if role == "term":
            return labels.find_term(view, name)
        return labels.Names(view).find_label(name) if role in {"eq", "prf:ref"} else None

    def site_names(self, view: SiteView) -> SiteNames:
        return labels.Names(view)

    # Settings

    def navigation(self, view: SiteView) -> Iterator[Entry]:
        root = view.site.root
        for entry in listed_in(view.project, read_config(view.project, view.site.config), root) or ():
            if isinstance(entry.written, Written) and not entry.is_pattern:
                suffixes = ("",) if entry.written.endswith(SUFFIXES) else (*SUFFIXES, "")
                yield Entry(located(entry.written), view.find_entry(entry.written, suffixes))

    def needed_paths(self, view: SiteView) -> Iterator[NeededPath]:
        settings = read_config(view.project, view.site.config)
        for keys in _NEEDED_PATHS:
            for folder, value in settings.stated(*keys):
                for path in filter(_is_local_path, _paths_in(value)):
                    answer = view.find_stated([folder, view.site.root], path.lstrip("/"), before_build=True)
                    yield NeededPath(".".join(keys), located(path), answer)


def _as_missing_source(written: SiteLink, served: Answer) -> Answer:
    """The answer for a link that names nothing in the repository, given what the site has at its URL."""
    view, path = written.view, written.source_path()
    names_file = written.link.is_image or posixpath.splitext(written.path)[1] not in {"", ".html"}
    if names_file:
        return written.as_source()
    as_page = view.at_path(path and f"{path}.md")
    # No other tool publishes a folder of the project's own sources.
    folder = posixpath.dirname(path or "")
    is_among_sources = folder != view.site.root and folder in map(posixpath.dirname, view.site.settings["urls"])
    is_doubted = isinstance(served, Missing) and served.open_to
    return as_page if is_among_sources and is_doubted else first_of(served, as_page)


def _is_read_on_github(path: str) -> bool:
    """Whether it is a file such as `README.md` or `CONTRIBUTING.md`, whose first readers are on GitHub."""
    return is_readme(path) or posixpath.basename(path).partition(".")[0].isupper()


@query
def _ids_elsewhere(project: Project, view: SiteView, path: str) -> set[str]:
    """The ids of repeated headings, which no label has, and GitHub's for a page that is read there."""
    titles = slugs.titles_in(view.assembled(path))
    numbered = slugs.heading_ids(titles, labels.html_id) - {labels.html_id(title.plain) for title in titles}
    return numbered | slugs.heading_ids(titles, slugs.github) if _is_read_on_github(path) else numbered


@query
def _exported_files(project: Project, site: Site) -> set[str | None]:
    """What the `exports` of the settings and of pages' front matter write."""
    files = (*read_config(project, site.config).files, *site.settings["urls"])
    outputs = ((path, name) for path in files for name in _OUTPUT.findall(text_of(project, path)))
    return {repository_path(posixpath.dirname(path), name) for path, name in outputs}


def _paths_in(value: Any) -> list[Written]:
    items = (mapping(item).get("path", item) for item in as_list(value))
    return [item for item in items if isinstance(item, Written)]


def _is_local_path(text: str) -> bool:
    return not FULL_URL.match(text) and bool(posixpath.splitext(text)[1])


def _as_url(written: SiteLink) -> Answer:
    """Where a browser goes. A server may put a slash after the page's own URL, or not."""
    view = written.view
    folder = posixpath.dirname(view.site.settings["urls"].get(written.host, ""))
    url = posixpath.normpath(posixpath.join("/", folder, written.path)).lstrip("/")
    beside, within = view.at_url(url, written.fragment), written.as_url()
    return within if isinstance(beside, Missing) and isinstance(within, Found) else beside


GENERATOR = Mystmd()

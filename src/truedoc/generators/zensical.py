"""Zensical. It takes MkDocs's settings, also as TOML, and differs in its defaults and in how it rewrites links."""

from __future__ import annotations

import posixpath
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from truedoc.document.page import Site
from truedoc.evidence.lookup import Found, Missing
from truedoc.generators.base.links import SiteLink
from truedoc.generators.base.model import BuildFault, Strictness
from truedoc.generators.base.strict import commands_in, recipes_near
from truedoc.generators.base.view import Answer
from truedoc.generators.mkdocs import links
from truedoc.generators.mkdocs.config import inherited_values, plugin_entries, site_with, written_values
from truedoc.generators.mkdocs.files import built_name, is_beside_index
from truedoc.generators.mkdocs.generator import MkDocs
from truedoc.generators.mkdocs.strict import STRICT_FLAG
from truedoc.queries.project import Project, text_of
from truedoc.syntax.values import mapping
from truedoc.text.paths import is_within, relative_to
from truedoc.text.regex import regex

_OWN_SETTINGS = "zensical.toml"
_RUNS_ZENSICAL = regex(r"""zensical["', ]+(?:build|serve)""")
_RUNS_MKDOCS = regex(r"""(?:mkdocs|properdocs)["', ]+(?:build|serve|gh-deploy)|(?m:^mkdocs:)""")
_REQUIRES_ZENSICAL = regex(r"""(?m)(?:^|["'])zensical(?![\w.-])""")
_REQUIRES_MKDOCS = regex(r"""(?m)(?:^|["'])(?:mkdocs(?:-material)?|properdocs)(?![\w.-])""")
_REQUIREMENTS = regex(r".*requirements.*\.(?:txt|in)")
_DOCS_SCRIPT = regex(r".*doc.*\.py")

_PYMDOWNX_DEFAULTS = (
    *("arithmatex", "betterem", "caret", "details", "emoji", "highlight", "inlinehilite", "keys", "magiclink"),
    *("mark", "smartsymbols", "tabbed", "tasklist", "tilde"),
)
_DEFAULT_EXTENSIONS = (
    *("abbr", "admonition", "attr_list", "def_list", "footnotes", "md_in_html"),
    *(f"pymdownx.{name}" for name in _PYMDOWNX_DEFAULTS),
)
_ALWAYS_ON = ("toc", "tables", "pymdownx.superfences")
_PACKAGES = ("pymdownx", "pymdownx.blocks", "zensical", "zensical.extensions")
# Its own extensions that stand for MkDocs's add-ons.
_COUNTERPARTS = {
    "autorefs": "autorefs",
    "glightbox": "glightbox",
    "include_markdown": "include-markdown",
    "macros": "macros",
    "markdownextradata": "markdownextradata",
    "media": "mkdocs-video",
    "mkdocstrings": "mkdocstrings",
    "preview": "material.extensions.preview",
    "table_reader": "table-reader",
}


class Zensical(MkDocs):
    name = "zensical"
    config_names = (_OWN_SETTINGS, "mkdocs.yml", "mkdocs.yaml")
    outranks_others = True
    follows_redirected_sources = True
    build_marks = ("404.html", "search.json", "sitemap.xml")

    def detect(self, project: Project, path: str) -> Site | None:
        """The site, unless MkDocs builds it.

        `zensical.toml` counts unless it lies beside a `mkdocs.yml` and the project uses only MkDocs. A `mkdocs.yml`
        counts if it lies alone and the project uses only Zensical.
        """
        beside = project.listing(posixpath.dirname(path))
        if posixpath.basename(path) == _OWN_SETTINGS:
            has_rival = any(name in beside for name in self.config_names[1:])
            is_ours = not has_rival or _in_use(project, path) != _InUse(zensical=False, mkdocs=True)
        else:
            is_ours = _OWN_SETTINGS not in beside and _in_use(project, path) == _InUse(zensical=True, mkdocs=False)
        return self.read_site(project, path) if is_ours else None

    def detect_by_content(self, project: Project) -> Iterable[Site]:
        return ()

    def read_site(self, project: Project, config: str) -> Site:
        is_toml = config.endswith(".toml")
        values = written_values(project, config) if is_toml else inherited_values(project, config)
        settings = None if values is None else _with_defaults(values)
        return site_with(self.name, config, settings, page_suffixes=(".md",))

    def resolve_link(self, written: SiteLink) -> Answer:
        """Where a link leads. Each relative one is from its source's folder, in raw HTML too, found or not."""
        view, path = written.view, written.source_path()
        site = view.site
        if links.is_url_from_root(written):
            return written.as_url()
        if path is None or not is_within(path, site.root):
            return links.to_source(written) or written.as_url()
        if not is_beside_index(view.project, path) and (answer := links.to_source(written)):
            return answer
        inner = relative_to(path, site.root)
        is_page = inner.endswith(".md")
        url = built_name(site, inner) if is_page else inner + ("/" if inner and written.path.endswith("/") else "")
        answer = view.at_url(url, written.fragment)
        if isinstance(answer, Found) or posixpath.splitext(inner)[1] in {"", ".html"}:
            return answer
        source = written.as_source()
        return source if isinstance(source, Missing) or is_page else answer

    def strictness(self, site: Site, recipes: Mapping[str, str]) -> Strictness | None:
        commands = (path for path, command in commands_in(recipes, _RUNS_ZENSICAL) if STRICT_FLAG.search(command))
        stated_in = site.config if site.settings.get("strict") is True else next(commands, None)
        if stated_in is None or site.settings.get("validation") is False:
            return None
        levels = mapping(site.settings, "validation") | mapping(site.settings, "validation", "links")
        faults: set[BuildFault] = {"import"}
        if levels.get("invalid_links", levels.get("not_found") != "ignore"):
            faults.add("file")
        if levels.get("invalid_link_anchors", levels.get("anchors") != "ignore"):
            faults.add("anchor")
        if levels.get("unresolved_references"):
            faults.add("label")
        return Strictness(stated_in, frozenset(faults))


class _InUse(NamedTuple):
    zensical: bool
    mkdocs: bool


def _in_use(project: Project, config: str) -> _InUse:
    """Which of the two the project's scripts run. Where they run neither, which of them it requires."""
    home = posixpath.dirname(config)
    texts = recipes_near(project, config)
    for folder in dict.fromkeys(("", home, posixpath.join(home, "docs"), "scripts")):
        names = (name for name in project.listing(folder) if _REQUIREMENTS.fullmatch(name) or _DOCS_SCRIPT.match(name))
        texts |= {path: text_of(project, path) for path in (posixpath.join(folder, name) for name in names)}
    runs_zensical, runs_mkdocs = (any(commands_in(texts, program)) for program in (_RUNS_ZENSICAL, _RUNS_MKDOCS))
    if runs_zensical or runs_mkdocs:
        return _InUse(runs_zensical, runs_mkdocs)
    return _InUse(
        zensical=any(map(_REQUIRES_ZENSICAL.search, texts.values())),
        mkdocs=any(map(_REQUIRES_MKDOCS.search, texts.values())),
    )


def _with_defaults(values: dict[str, Any]) -> dict[str, Any]:
    stated = values.get("markdown_extensions", list(_DEFAULT_EXTENSIONS))
    if stated is not None and not isinstance(stated, (list, dict)):
        return values
    extensions: dict[str, Any] = {name: {} for name in _ALWAYS_ON}
    for name, options in _flattened(plugin_entries(stated)):
        extensions[_COUNTERPARTS.get(name.removeprefix("zensical.extensions."), name)] = options
    return values | {"markdown_extensions": extensions}


def _flattened(entries: Iterable[tuple[str, dict[str, Any]]]) -> Iterator[tuple[str, dict[str, Any]]]:
    """TOML reads the dots of `pymdownx.tabbed` as nesting."""
    for name, options in entries:
        if name in _PACKAGES:
            yield from _flattened((f"{name}.{inner}", mapping(each)) for inner, each in options.items())
        else:
            yield name, options


GENERATOR = Zensical()

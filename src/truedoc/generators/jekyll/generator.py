"""Jekyll's side of the protocol."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from truedoc.document.defined import Definitions
from truedoc.document.page import Site
from truedoc.evidence.lookup import Found, Missing
from truedoc.generators.base import slugs
from truedoc.generators.base.config import site_from, strings_under, text_setting
from truedoc.generators.base.effects import AddOn
from truedoc.generators.base.files import files_under
from truedoc.generators.base.generator import Generator
from truedoc.generators.base.links import SiteLink
from truedoc.generators.base.model import COMMON_REDIRECT_KEYS, Entry, FrontMatter
from truedoc.generators.base.view import Answer, SiteView
from truedoc.generators.jekyll import add_ons, layouts, links, outputs, permalinks, sources
from truedoc.queries.project import Project, query
from truedoc.syntax.settings_files import optional_yaml, yaml_file
from truedoc.syntax.values import mapping, repository_path, strings
from truedoc.text.paths import relative_to, split_target
from truedoc.text.regex import regex

_MARKDOWN_ENDINGS = "md,markdown,mkdown,mkdn,mkd"
_ALWAYS_EXCLUDED = ("node_modules", "vendor/bundle/", "Gemfile")
_BASE = regex(r"\{\{-?\s*site\.(?:baseurl|url|github\.url)\s*-?\}\}")
_FILTERED = regex(
    r"""\{\{-?\s*["']([^"']*)["']\s*(?:\|\s*(?:(?:relative|absolute)_url|prepend: *site\.\w+)\s*)+-?\}\}"""
)
_TAG = regex(r"""\{%-?\s*(link|post_url)\s+["']?([^\s"'{}]+)["']?\s*-?%\}""")


class Jekyll(Generator):
    name = "jekyll"
    config_names = ("_config.yml", "_config.yaml")
    yields_to_others = True
    routing_keys = (*outputs.ROUTING_KEYS, "layout")
    redirect_keys = COMMON_REDIRECT_KEYS
    made_urls = regex(r"(?:.*/)?(?:page/?\d+|tags?|categor(?:y|ies))(?:/.*)?")
    made_anchors = regex(r"fn(?:ref)?:.*|markdown-toc.*|main|content|footer|page-title|site-nav")
    has_partials = True
    serves_plain_markdown = True
    allows_space_before_label = True
    navigation_lists_urls = True

    def detect(self, project: Project, path: str) -> Site | None:
        is_jupyter_book = "_toc.yml" in project.listing(posixpath.dirname(path))
        return None if is_jupyter_book else self.read_site(project, path)

    def read_site(self, project: Project, config: str) -> Site:
        folder = posixpath.dirname(config)
        site = site_from(self.name, folder, config, optional_yaml(project, config))
        settings = site.settings
        host = text_setting(settings.get("url"))
        if not host and (cname := project.source(posixpath.join(folder, "CNAME"))):
            host = f"https://{cname.text.strip()}"
        endings = text_setting(settings.get("markdown_ext"), _MARKDOWN_ENDINGS).split(",")
        excluded = (pattern.removeprefix("./").lstrip("/") for pattern in strings(settings.get("exclude")))
        return replace(
            site,
            root=repository_path(folder, text_setting(settings.get("source"), ".")) or folder,
            extensions={name: {} for name in strings(settings.get("plugins") or settings.get("gems"))},
            suffixes={f".{ending.strip()}": "jekyll" for ending in endings if ending.strip()},
            excluded=(*excluded, *_ALWAYS_EXCLUDED),
            url=host.rstrip("/") + text_setting(settings.get("baseurl")) if host else None,
        )

    def renders(self, project: Project, site: Site, path: str) -> bool:
        if sources.is_listed_out(site, path):
            return False
        is_partial = relative_to(path, site.root).startswith("_includes/")
        return is_partial or sources.type_of(site, path) == sources.POSTS or outputs.has_front_matter(project, path)

    def is_excluded(self, site: Site, path: str) -> bool:
        return sources.is_listed_out(site, path) or sources.is_hidden(site, path)

    def built_paths(self, site: Site, path: str, front_matter: FrontMatter) -> list[str]:
        stated = front_matter(path)
        return [] if permalinks.why_unwritten(site, path, stated) else permalinks.output_files(site, path, stated)

    def static_files(self, project: Project, site: Site) -> dict[str, str]:
        paths = (path for path in files_under(project, site.root) if not self.is_excluded(site, path))
        return {built: path for path in paths for built in outputs.other_files(project, site, path)}

    def why_served(self, view: SiteView, url: str) -> str | None:
        if add_ons.has_own_plugins(view.project, view.site):
            return "the site has plugins of its own"
        if url.startswith("assets/") and add_ons.themes(view.site):
            return "the theme may supply it"
        return None

    def withheld_files(self, view: SiteView) -> dict[str, str]:
        return outputs.held_back(view.project, view.site)

    def add_ons(self, project: Project, site: Site) -> Iterable[AddOn]:
        return add_ons.add_ons(project, site)

    def base_path(self, site: Site) -> str | None:
        stated = site.settings.get("baseurl")
        return str(stated) if stated else None

    def resolve_link(self, written: SiteLink) -> Answer:
        return links.resolve(written)

    def tagged_source(self, project: Project, site: Site, target: str) -> tuple[str, str] | None:
        """The file and fragment of `{% link shop/till.md %}` or `{% post_url 2020-01-01-launch %}`."""
        tag = _TAG.search(target)
        if tag is None:
            return None
        fragment = target[tag.end() :].partition("#")[2]
        if tag[1] == "link":
            folders = (site.root, posixpath.join(site.root, str(site.settings.get("collections_dir", ""))))
            paths = [posixpath.join(folder, tag[2].lstrip("/")) for folder in folders]
            return next(filter(project.kind, paths), paths[0]), fragment
        found = _posts_by_name(project, site).get(posixpath.basename(tag[2]))
        return found or posixpath.join(site.root, "_posts", f"{tag[2]}.md"), fragment

    def why_withheld(self, project: Project, site: Site, path: str) -> str | None:
        return outputs.why_held_back(project, site, path)

    def without_base(self, target: str) -> str:
        """Both `{{ site.baseurl }}/shop/` and `{{ "shop/" | relative_url }}` are `/shop/`."""
        bare = _FILTERED.sub(lambda match: "/" + match[1].lstrip("/"), _BASE.sub("/", target))
        return target if bare == target else re.sub(r"^/+", "/", bare)

    def anchors(self, site: Site, path: str, parts: Sequence[Definitions]) -> set[str]:
        options = mapping(site.settings, "kramdown")
        if options.get("auto_ids") is False:
            return set()
        ids = super().anchors(site, path, parts)
        if self.slugger(site) is _kramdown_slug:
            # Its own parser takes the heading's markup for text, a link's target too.
            as_written = [title._replace(plain=title.written) for title in slugs.titles_in(parts)]
            ids |= slugs.heading_ids(as_written, _kramdown_slug)
        return {text_setting(options.get("auto_id_prefix")) + each for each in ids}

    def slugger(self, site: Site) -> slugs.Slugger:
        reads_github_markdown = str(mapping(site.settings, "kramdown").get("input", "GFM")).upper() == "GFM"
        return slugs.github if reads_github_markdown else _kramdown_slug

    def has_unknown_slugs(self, site: Site) -> bool:
        return bool(mapping(site.settings, "kramdown").get("transliterated_header_ids"))

    def why_anchor_possible(self, view: SiteView, path: str, fragment: str) -> str | None:
        template = layouts.making_id(view, path, fragment)
        return f"`{template}` computes ids, and may make `#{fragment}`" if template else None

    def template_folders(self, site: Site) -> list[str]:
        return layouts.template_folders(site)

    def navigation(self, view: SiteView) -> Iterator[Entry]:
        """The entries of `_data/navigation.yml`, where Jekyll's manual and most themes keep the menu."""
        menu = yaml_file(view.project, posixpath.join(view.site.root, "_data/navigation.yml"))
        for written in strings_under(menu, ("url", "link")):
            if not written.value.startswith("/") or written.value.startswith("//"):
                continue
            answer = view.at_url(split_target(written.value)[0][1:])
            if isinstance(answer, Missing):
                meant = tuple(f"/{url}" for url in answer.candidates)
                yield Entry(written, answer.restated(written.value, meant))
            else:
                yield Entry(written, Found(answer.value.path) if isinstance(answer, Found) else answer)


@query
def _posts_by_name(project: Project, site: Site) -> dict[str, str]:
    """Each post's name without its ending, with the first file that has it."""
    posts = (path for path in reversed(files_under(project, site.root)) if "_posts/" in path)
    return {posixpath.splitext(posixpath.basename(path))[0]: path for path in posts}


def _kramdown_slug(title: str) -> str:
    return re.sub(r"[^a-zA-Z0-9 -]", "", re.sub(r"^[^a-zA-Z]+", "", title)).replace(" ", "-").lower() or "section"


GENERATOR = Jekyll()

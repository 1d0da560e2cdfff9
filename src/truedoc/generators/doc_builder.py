"""Hugging Face's doc-builder."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from truedoc.document.defined import Definitions
from truedoc.document.page import Site
from truedoc.generators.base.config import site_from, strings_under
from truedoc.generators.base.files import page_name
from truedoc.generators.base.generator import Generator
from truedoc.generators.base.links import SiteLink
from truedoc.generators.base.model import Entry, Platform, Versioning
from truedoc.generators.base.slugs import titles_in
from truedoc.generators.base.view import Answer, SiteView
from truedoc.queries.project import Project
from truedoc.syntax.settings_files import yaml_file
from truedoc.syntax.values import mapping
from truedoc.text.regex import regex

_MARKUP_EDGE = regex(r"[`*]|<[^<>]*>|\]\([^()]*\)")


class DocBuilder(Generator):
    name = "doc-builder"
    config_names = ("_toctree.yml",)
    platform = Platform("https://huggingface.co", "the Hub")
    made_anchors = regex(r"fn(?:ref)?-.*")

    def read_site(self, project: Project, config: str) -> Site:
        site = site_from(self.name, posixpath.dirname(config), config, {"toctree": yaml_file(project, config)})
        return replace(site, suffixes={".md": "doc-builder", ".mdx": "doc-builder"}, docstrings="doc-builder")

    def sourceless_files(self, project: Project, site: Site) -> list[str]:
        redirects = mapping(yaml_file(project, posixpath.join(site.root, "_redirects.yml")))
        return [f"{name}.html" for name in redirects]

    def fallback_files(self, url: str) -> list[str]:
        return [re.sub(r"\.mdx?$|/$", ".html", url)]

    def url_to_suggest(self, route: str, written: str) -> str:
        return page_name(route)

    def versioning(self, site: Site) -> Versioning:
        return Versioning.USUAL

    def customary_urls(self, site: Site, distribution: str) -> list[str]:
        if not site.root.endswith(("/source", "/en")):
            return []  # A translation is served under the English site's address.
        return [f"https://{host}/docs/{distribution}" for host in ("huggingface.co", "hf.co")]

    def site_serving(self, site: Site, url: str, sites: Sequence[Site]) -> tuple[Site, str]:
        """The language follows the version, and each is built from a folder beside `en`."""
        language, _, rest = url.partition("/")
        if language == "en":
            return site, rest
        root = f"{site.root.rpartition('/')[0]}/{language}"
        return next(((each, rest) for each in sites if each.root == root), (site, url))

    def resolve_link(self, written: SiteLink) -> Answer:
        return written.as_source_or_url() if written.link.is_image else written.as_url()

    def anchors(self, site: Site, path: str, parts: Sequence[Definitions]) -> set[str]:
        titles = [title for title in titles_in(parts) if not title.explicit_id]
        # It joins a heading's pieces of markup with spaces.
        spaced = {_slug(_MARKUP_EDGE.sub(" ", title.written)) for title in titles}
        return spaced | {_slug(title.plain) for title in titles}

    def navigation(self, view: SiteView) -> Iterator[Entry]:
        for written in strings_under(yaml_file(view.project, view.site.config), ("local",)):
            yield Entry(written, view.find_entry(written.value, (".md", ".mdx", ".rst", ".ipynb")))


def _slug(title: str) -> str:
    return re.sub(r"[^\w-]|_", "", "-".join(title.lower().split()))


GENERATOR = DocBuilder()

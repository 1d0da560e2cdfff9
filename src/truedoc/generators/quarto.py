"""Quarto."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace

from truedoc.document.page import Site
from truedoc.generators.base.config import NOT_A_FILE, site_from, text_setting
from truedoc.generators.base.effects import AddOn, unknown
from truedoc.generators.base.files import is_readme
from truedoc.generators.base.generator import COMMON_REDIRECT_KEYS, Entry, Generator
from truedoc.generators.base.slugs import Slugger
from truedoc.generators.base.view import SiteView
from truedoc.queries.project import Project
from truedoc.syntax.settings_files import yaml_file
from truedoc.syntax.values import mapping, strings
from truedoc.text.paths import matches_glob, relative_to
from truedoc.text.regex import regex


class Quarto(Generator):
    name = "quarto"
    config_names = ("_quarto.yml", "_quarto.yaml")
    redirect_keys = COMMON_REDIRECT_KEYS
    made_urls = regex(r".*_files/.*|site_libs/.*|.*\.(?:pdf|epub|docx|xml)")
    made_anchors = regex(r"(?:fig|tbl|lst|eq|ref|thm|cell|tabset|nte|tip)-.*|(?:fn|fnref|cb)\d.*|refs|TOC|footnotes")
    has_partials = True

    def read_site(self, project: Project, config: str) -> Site:
        site = site_from(self.name, posixpath.dirname(config), config, yaml_file(project, config) or {})
        published = mapping(site.settings, "website") or mapping(site.settings, "book")
        return replace(
            site,
            suffixes={".qmd": "quarto", ".md": "quarto", ".ipynb": "quarto"},
            docstrings="quarto" if "quartodoc" in site.settings else None,
            url=text_setting(published.get("site-url")) or None,
        )

    def renders(self, project: Project, site: Site, path: str) -> bool:
        inner = relative_to(path, site.root)
        if not path.endswith(".qmd") and (listed := strings(mapping(site.settings, "project").get("render"))):
            return matches_glob(tuple(listed), inner)
        if is_readme(path) or inner.startswith("."):
            return False
        # Where the site is the whole repository, its plain Markdown is likelier meant for GitHub.
        return bool(site.root) or not path.endswith(".md")

    def add_ons(self, project: Project, site: Site) -> Iterator[AddOn]:
        yield from super().add_ons(project, site)
        if "filters" in site.settings:
            yield unknown(f"a filter in `{site.config}`")
        if "pre-render" in mapping(site.settings, "project"):
            yield AddOn(f"a `pre-render` script in `{site.config}`", frozenset({"pages"}))

    def slugger(self, site: Site) -> Slugger:
        return _pandoc_slug

    def navigation(self, view: SiteView) -> Iterator[Entry]:
        site = view.site
        for written in (*site.strings.get("website", ()), *site.strings.get("book", ())):
            entry = written.value
            if entry.endswith(tuple(site.suffixes)) and " " not in entry and not NOT_A_FILE.search(entry):
                yield Entry(written, view.find_entry(entry))


def _pandoc_slug(title: str) -> str:
    words = "-".join(re.sub(r"[^\w\s.-]", "", title.lower()).split())
    return re.sub(r"^[\W\d_]+", "", words) or "section"


GENERATOR = Quarto()

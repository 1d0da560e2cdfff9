"""Where Material's plugin `blog` puts its posts."""

from __future__ import annotations

import posixpath
import re
from typing import Any, NamedTuple

from truedoc.document.page import Site
from truedoc.generators.base.config import text_setting
from truedoc.generators.base.model import FIRST_HEADING
from truedoc.generators.mkdocs.config import plugin_entries
from truedoc.generators.mkdocs.slugs import lowered_slug
from truedoc.syntax.values import mapping, strings
from truedoc.text.regex import regex

ROUTING_KEYS = ("title", "slug", "date", "categories", "draft")

_DATE = regex(r"(\d{4})-(\d\d)-(\d\d)")
_NUMERIC_DATE_FORMAT = regex(r"(?:yyyy|yy|MM?(?!M)|dd?|[/_.-])*")
_UNMODELLED_OPTION = regex(r"(?:post|categories)_slugify.*|(?!post_).*_url_format")
_LISTINGS = regex(r"(?:archive|category|author|page)/.*|index\.md")


class Blog(NamedTuple):
    """One instance of the plugin. Each path here is from the site's folder."""

    options: dict[str, Any]

    @property
    def folder(self) -> str:
        """Empty, or ending in a slash."""
        return _as_prefix(text_setting(self.options.get("blog_dir"), "blog"))

    @property
    def posts(self) -> str:
        return _as_prefix(text_setting(self.options.get("post_dir"), "{blog}/posts").replace("{blog}", self.folder))

    @property
    def _date_format(self) -> str:
        return text_setting(self.options.get("post_url_date_format"), "yyyy/MM/dd")

    @property
    def is_modelled(self) -> bool:
        """Whether all of its pages are either known posts or `is_listing`."""
        has_others = any(map(_UNMODELLED_OPTION.fullmatch, self.options)) or None in self.options.values()
        return not has_others and _NUMERIC_DATE_FORMAT.fullmatch(self._date_format) is not None

    def is_listing(self, path: str) -> bool:
        """Whether a source or a URL may be one of the lists of posts that it writes."""
        return path.startswith(self.folder) and _LISTINGS.fullmatch(path.removeprefix(self.folder)) is not None

    def is_draft(self, front_matter: dict[str, Any]) -> bool:
        return front_matter.get("draft") == "True" and self.options.get("draft", False) is False

    def moved_post(self, path: str, front_matter: dict[str, Any]) -> str | None:
        """The source that a post is built as. None where that isn't known."""
        stated = front_matter.get("date")
        day = _DATE.match(str(mapping(stated).get("created", stated)))
        if day is None or not self.is_modelled:
            return None
        name = posixpath.splitext(posixpath.basename(path))[0]
        title = front_matter.get("title") or front_matter.get(FIRST_HEADING) or re.sub("[-_]", " ", name)
        most = self.options.get("post_url_max_categories")
        categories = strings(front_matter.get("categories"))[: most if isinstance(most, int) else 1]
        fields = {
            "categories": "/".join(map(lowered_slug, categories)),
            "date": _formatted(self._date_format, *day.groups()),
            "file": name,
            "slug": str(front_matter.get("slug") or lowered_slug(str(title))),
        }
        template = text_setting(self.options.get("post_url_format"), "{date}/{slug}")
        url = re.sub(r"\{(\w+)\}", lambda field: fields.get(field[1], ""), template)
        return f"{self.folder}{posixpath.normpath(url.strip('/'))}.md"


def _as_prefix(folder: str) -> str:
    return f"{posixpath.normpath(folder.lstrip('/') or '.')}/".removeprefix("./")


def _formatted(form: str, year: str, month: str, day: str) -> str:
    fields = {"yyyy": year, "yy": year[2:], "MM": month, "M": month.lstrip("0"), "dd": day, "d": day.lstrip("0")}
    return re.sub("|".join(fields), lambda field: fields[field[0]], form)


def blogs_of(site: Site) -> list[Blog]:
    if "blog" not in site.extensions:
        return []
    return [Blog(options) for name, options in plugin_entries(site.settings.get("plugins")) if name == "blog"]


def blog_with_post(site: Site, path: str) -> Blog | None:
    return next((blog for blog in blogs_of(site) if path.startswith(blog.posts)), None)


def why_listed(site: Site, path: str) -> str | None:
    """Why a source or a URL may be there although no file is."""
    return "the blog may list its posts there" if any(blog.is_listing(path) for blog in blogs_of(site)) else None

"""Where Jekyll writes a file, if it does."""

from __future__ import annotations

import posixpath
import re
import unicodedata
from datetime import date, timedelta
from typing import Any
from urllib.parse import unquote

from truedoc.document.page import Site
from truedoc.generators.jekyll.sources import POSTS, collection_of, defaults, inner_path, type_of
from truedoc.syntax.values import as_list
from truedoc.text.regex import regex

_STYLES = {
    "date": "/:categories/:year/:month/:day/:title:output_ext",
    "pretty": "/:categories/:year/:month/:day/:title/",
    "ordinal": "/:categories/:year/:y_day/:title:output_ext",
    "weekdate": "/:categories/:year/W:week/:short_day/:title:output_ext",
    "none": "/:categories/:title:output_ext",
}
_DATE_FORMATS = {
    "year": "%Y",
    "short_year": "%y",
    "month": "%m",
    "short_month": "%b",
    "long_month": "%B",
    "day": "%d",
    "y_day": "%j",
    "w_year": "%G",
    "week": "%V",
    "w_day": "%u",
    "short_day": "%a",
    "long_day": "%A",
}
_DATE = regex(r"(\d{4}|\d\d)-(\d\d?)-(\d\d?)")
_DATED_NAME = regex(r"\d{2,4}-\d\d?-\d\d?-(.*)")
_PLACEHOLDER = regex(r":([a-z_]*[a-z])")
_KEPT_IN_A_TITLE = "._~!$&'()+,;=@"
# A post that is due soon may be out by the time that its link is read, or that a stored answer is used.
_FAR_AHEAD = timedelta(days=365)


def why_unwritten(site: Site, path: str, front_matter: dict[str, Any]) -> str | None:
    """Why Jekyll writes no page for a file that it reads, as a clause about that file."""
    collection = collection_of(site, path)
    # A plain page is asked for its own `published`, never for the default.
    values = front_matter if collection is None else defaults(site, path) | front_matter
    if str(values.get("published", True)) in {"False", "None"} and not site.settings.get("unpublished"):
        return "has `published: false`"
    if collection is None:
        return None
    if not collection.get("output"):
        return "is in a collection without `output: true`"
    if "/_posts/" in f"/{path}" and not _DATED_NAME.fullmatch(posixpath.basename(path)):
        return "has no date in its name"
    day = _date_of(path, values)
    if day and day > date.today() + _FAR_AHEAD and not site.settings.get("future"):
        return "is dated in the future"
    return None


def output_files(site: Site, path: str, front_matter: dict[str, Any]) -> list[str]:
    """The file that a page becomes. There are three where its date may fall on another day in the site's time zone."""
    values = defaults(site, path) | front_matter
    suffix = posixpath.splitext(path)[1]
    stated_suffix = posixpath.splitext(str(values.get("permalink") or ""))[1]
    ending = stated_suffix or (".html" if suffix in site.suffixes else suffix)
    if collection_of(site, path) is None:
        return [_as_file(_page_url(site, path, values, ending), ending)]
    fields = _document_fields(site, path, front_matter) | {"output_ext": ending}
    template = str(values.get("permalink") or _collection_template(site, path))
    urls = (_filled(template, fields | _date_fields(day)) for day in _possible_days(site, path, values))
    return list(dict.fromkeys(_as_file(url, ending) for url in urls))


def copied_to(site: Site, path: str) -> str:
    """Where a file without front matter is copied. In a collection, it follows the permalink of the pages."""
    inner = inner_path(site, path)
    if collection_of(site, path) is None:
        return inner
    stem, suffix = posixpath.splitext(inner.partition("/")[2])
    fields = {"collection": type_of(site, path), "path": stem, "name": posixpath.basename(stem)}
    url = _filled(_collection_template(site, path), fields | {"title": "", "output_ext": ""})
    return posixpath.join(posixpath.dirname(_tidy(url).rstrip("/")), posixpath.basename(stem) + suffix)


def _style(site: Site) -> str:
    stated = str(site.settings.get("permalink") or "date")
    return _STYLES.get(stated, stated)


def _usual_ending(site: Site) -> str:
    return "/" if _style(site).endswith("/") else ":output_ext"


def _page_url(site: Site, path: str, values: dict[str, Any], ending: str) -> str:
    folder, name = posixpath.split(posixpath.splitext(inner_path(site, path))[0])
    if ending not in {".html", ".htm", ".xhtml"}:
        template = "/:path/:basename:output_ext"
    elif name == "index":
        template = "/:path/"
    else:
        template = f"/:path/:basename{_usual_ending(site)}"
    return _filled(str(values.get("permalink") or template), {"path": folder, "basename": name, "output_ext": ending})


def _collection_template(site: Site, path: str) -> str:
    usual = _style(site) if type_of(site, path) == POSTS else f"/:collection/:path{_usual_ending(site)}"
    return str((collection_of(site, path) or {}).get("permalink") or usual)


def _document_fields(site: Site, path: str, front_matter: dict[str, Any]) -> dict[str, str]:
    inner, given = inner_path(site, path), defaults(site, path)
    stem = posixpath.splitext(inner)[0]
    name = posixpath.basename(stem)
    dated = _DATED_NAME.fullmatch(name)
    slug = str((given | front_matter).get("slug") or (dated[1] if dated else name).rstrip("."))
    categories = _categories(inner, given, front_matter)
    return {
        "collection": type_of(site, path),
        "path": stem.replace(f"_{type_of(site, path)}", "", 1),
        "name": _slug(name).lower(),
        "title": _slug(slug, kept=_KEPT_IN_A_TITLE),
        "slug": _slug(slug).lower(),
        "categories": "/".join(dict.fromkeys(each.lower() for each in categories)),
        "slugified_categories": "/".join(dict.fromkeys(_slug(each).lower() for each in categories)),
    }


def _categories(inner: str, given: dict[str, Any], front_matter: dict[str, Any]) -> list[str]:
    """The folders above `_posts`, then those that are stated. Only a string under `categories` is split."""
    above, posts, _ = f"/{inner}".partition("/_posts/")
    categories: list[Any] = above.split("/") if posts else []
    for stated in (given.get("categories"), front_matter.get("categories")):
        categories += stated.split() if isinstance(stated, str) else as_list(stated)
    categories += as_list((given | front_matter).get("category"))
    return [str(each) for each in categories if each not in ("", None)]


def _date_of(path: str, values: dict[str, Any]) -> date | None:
    match = _DATE.match(str(values.get("date"))) or _DATE.match(posixpath.basename(path))
    if match is None:
        return None
    try:
        return date(int(match[1].rjust(3, "0").rjust(4, "2")), int(match[2]), int(match[3]))
    except ValueError:
        return None


def _possible_days(site: Site, path: str, values: dict[str, Any]) -> list[date | None]:
    day = _date_of(path, values)
    has_time = len(str(values.get("date"))) > len("2000-01-01")
    may_shift = has_time or ("date" in values and "timezone" in site.settings)
    if day is None or not may_shift or day in (date.min, date.max):
        return [day]
    return [day + timedelta(days) for days in (0, -1, 1)]


def _date_fields(day: date | None) -> dict[str, str]:
    if day is None:
        return {}
    fields = {name: day.strftime(form) for name, form in _DATE_FORMATS.items()}
    return fields | {"i_month": str(day.month), "i_day": str(day.day)}


def _slug(text: str, kept: str = "") -> str:
    spaced = "".join(each if each in kept or _is_of_a_word(each) else " " for each in text)
    return "-".join(spaced.split())


def _is_of_a_word(character: str) -> bool:
    return unicodedata.category(character).startswith(("L", "M", "Nd"))


def _filled(template: str, fields: dict[str, str]) -> str:
    return _PLACEHOLDER.sub(lambda match: fields.get(match[1], match[0]), unquote(template))


def _tidy(url: str) -> str:
    return re.sub(r"/+", "/", url.replace("..", "/").replace("./", "")).lstrip("/")


def _as_file(url: str, ending: str) -> str:
    url = _tidy(url)
    if not url or url.endswith("/"):
        url += "index"
    return url if url.endswith(ending) else url + ending

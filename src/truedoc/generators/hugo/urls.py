"""Where a page is served: by its place, its `slug` or `url`, the site's `permalinks`, and its language."""

from __future__ import annotations

import posixpath
import re
import unicodedata
from typing import Any

from truedoc.document.page import Site
from truedoc.generators.base.config import is_true, text_setting
from truedoc.generators.hugo.content import Place, default_language, without_language
from truedoc.syntax.values import mapping
from truedoc.text.paths import folders_above
from truedoc.text.regex import regex

_TOKEN = regex(r"(?<!\\):(\w+(?:\[[^\[\]]*\])?)")
_DATE = regex(r"(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)")
_SLICE = regex(r"sections\[(\d{0,3}|last)(:?)(\d{0,3}|last)\]")
_CERTAIN_TOKEN = regex(rf"sections?|title|(?:slugor)?(?:filename|contentbasename)|slug|{_SLICE.pattern}")
_KEPT_IN_PATHS = "./\\_#+~-@"


def is_draft(site: Site, front_matter: dict[str, Any]) -> bool:
    return is_true(front_matter.get("draft")) and not is_true(site.settings.get("builddrafts"))


def is_rendered(site: Site, front_matter: dict[str, Any]) -> bool:
    render = (mapping(front_matter, "build") or mapping(front_matter, "_build")).get("render")
    is_hidden = is_true(front_matter.get("headless")) or str(render).lower() in {"never", "link", "false"}
    return not is_hidden and not is_draft(site, front_matter)


def urlized(site: Site, text: str) -> str:
    """`Pay & Go/Now!` is `pay-go/now`."""
    if is_true(site.settings.get("removepathaccents")):
        text = "".join(each for each in unicodedata.normalize("NFD", text) if not unicodedata.combining(each))
    kept = (each for each in text if unicodedata.category(each)[0] in "LMN" or each in _KEPT_IN_PATHS or each.isspace())
    words = re.sub(r"\s*-\s*|\s+", "-", " ".join("".join(kept).split()))
    return words if is_true(site.settings.get("disablepathtolower")) else words.lower()


def language_prefix(site: Site, language: str) -> str:
    is_on_top = language == default_language(site) and not is_true(site.settings.get("defaultcontentlanguageinsubdir"))
    return "" if is_on_top else language


def folder_url(site: Site, language: str, path: str) -> str:
    """Where a place is served if nothing moves it."""
    spelled = path if is_true(site.settings.get("disablepathtolower")) else path.replace(" ", "-")
    return posixpath.join(language_prefix(site, language), urlized(site, spelled)).strip("/")


def built_file(site: Site, place: Place, front_matter: dict[str, Any]) -> str | None:
    """A page's file in the built site. None where its pattern has a token that isn't known."""
    prefix = language_prefix(site, place.language)
    if stated := text_setting(front_matter.get("url")):
        url = _expanded(site, place, front_matter, stated)
        return url and _as_file(url if stated.startswith("/") else f"{prefix}/{url}")
    if pattern := _permalink(site, place):
        url = _expanded(site, place, front_matter, pattern)
        if url is None:
            return None
        url = f"{prefix}/{urlized(site, url)}"
    elif place.kind != "section" and (slug := text_setting(front_matter.get("slug"))):
        url = f"{folder_url(site, place.language, posixpath.dirname(place.path))}/{urlized(site, slug)}"
    else:
        url = folder_url(site, place.language, place.path)
    url = posixpath.normpath(f"/{url.strip('/')}").lstrip("/")
    if _is_ugly(site, place) and place.kind != "section":
        return f"{url}.html"
    return url if pattern and url.endswith(".html") else f"{url}/index.html".lstrip("/")


def _as_file(url: str) -> str:
    path = posixpath.normpath(f"/{url.lstrip('/')}").lstrip("/")
    is_file = not url.endswith("/") and posixpath.splitext(path)[1]
    return path if is_file else f"{path}/index.html".lstrip("/")


def _is_ugly(site: Site, place: Place) -> bool:
    stated = site.settings.get("uglyurls")
    return is_true(stated.get(place.path.partition("/")[0].lower()) if isinstance(stated, dict) else stated)


def _permalink(site: Site, place: Place) -> str | None:
    """The pattern that `permalinks` has for a page's section, if any."""
    section = place.path.partition("/")[0].lower() if "/" in place.path or place.kind == "section" else "/"
    stated = mapping(site.settings, "permalinks")
    by_section = mapping(stated, "section") if place.kind == "section" else stated | mapping(stated, "page")
    return text_setting(by_section.get(section)) or None


def _expanded(site: Site, place: Place, front_matter: dict[str, Any], pattern: str) -> str | None:
    """A permalink's pattern with its tokens filled in. None where one of them isn't known."""
    values = {token: _value(site, place, front_matter, token) for token in _TOKEN.findall(pattern)}
    if None in values.values():
        return None
    return _TOKEN.sub(lambda token: urlized(site, values[token[1]] or ""), pattern)


def _value(site: Site, place: Place, front_matter: dict[str, Any], token: str) -> str | None:
    """What a permalink's token, such as `slug`, stands for on a page. None where that isn't known."""
    slug, title = text_setting(front_matter.get("slug")), text_setting(front_matter.get("title"))
    name = posixpath.basename(place.path)
    match token:
        case "year" | "month" | "day":
            date = _DATE.match(text_setting(front_matter.get("date")))
            return date[token] if date else None
        case "slug":
            return slug or title
        case "title":
            return title
        case "filename" | "contentbasename":
            return name
        case "slugorfilename" | "slugorcontentbasename":
            return slug or name
        case "section":
            return "".join(_sections(site, place)[:1])
        case "sections":
            return "/".join(_sections(site, place))
    return _sliced(_sections(site, place), token)


def _sections(site: Site, place: Place) -> list[str]:
    """The folders down to the nearest one with an `_index.md`. A folder at the top needs none."""
    folder = place.path if place.kind == "section" else posixpath.dirname(place.path)
    sections = (each for each in folders_above(folder) if "/" not in each or each in site.settings["sections"])
    return list(filter(None, next(sections).split("/")))


def _sliced(sections: list[str], token: str) -> str | None:
    """The value of a token such as `sections[1:]` or `sections[last]`. None for any other token."""
    match = _SLICE.fullmatch(token)
    if match is None:
        return None
    start, end = (len(sections) - 1 if each == "last" else int(each or 0) for each in (match[1], match[3]))
    if not match[2]:
        end = start + 1
    elif not match[3]:
        end = len(sections)
    return "/".join(sections[start:end])


def why_pattern_may_serve(site: Site, url: str) -> str | None:
    """Which permalink may give a URL to a page whose own isn't known: a term, or one that is dated from elsewhere."""
    stated = mapping(site.settings, "permalinks")
    patterns = [*stated.values(), *(each for kind in stated.values() for each in mapping(kind).values())]
    for pattern in filter(None, map(text_setting, patterns)):
        if not all(map(_CERTAIN_TOKEN.fullmatch, _TOKEN.findall(pattern))) and fits(site, pattern, url):
            return f"the permalink `{pattern}` may give a page this address"
    return None


def fits(site: Site, pattern: str, url: str) -> bool:
    """Whether a URL, in any language, starts as those of a pattern do."""
    start, token, *_ = (*_TOKEN.split(pattern.strip("/").lower(), maxsplit=1), "")
    inner = without_language(site, url.lower())
    is_dated = token in {"year", "2006", "06"}
    return inner.startswith(start) and (not is_dated or inner[len(start) :][:1].isdigit())

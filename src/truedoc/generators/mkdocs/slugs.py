"""The ids that Python-Markdown gives headings, and that PyMdown's extensions give tabs."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from truedoc.document.defined import Definitions, Title
from truedoc.document.page import ALL_SETTINGS, Site
from truedoc.generators.base.slugs import Slugger, heading_ids, skeleton, titles_in, to_ascii, typeset_ids
from truedoc.syntax.values import mapping
from truedoc.text.regex import regex

_TAB_EXTENSIONS = ("pymdownx.tabbed", "pymdownx.blocks.tab")
_CASINGS: dict[str, Callable[[str], str]] = {
    "lower": str.lower,
    "fold": str.casefold,
    "lower-ascii": lambda text: re.sub(r"[A-Z]+", lambda match: match[0].lower(), text),
}
# What the functions of earlier releases stand for.
_PYMDOWNX_OPTIONS: dict[str, dict[str, Any]] = {
    "pymdownx.slugs.slugify": {},
    "pymdownx.slugs.uslugify": {"case": "lower"},
    "pymdownx.slugs.uslugify_cased": {},
    "pymdownx.slugs.gfm": {"case": "lower-ascii"},
}
_INLINE_LANGUAGE = regex(r"`((?:#!|:::)[\w+-]+ +)")
_NUMBERED = regex(r"(.*)_([0-9]{1,9})")
_ICON_OR_TAG = regex(r":[\w+-]+:(?:\{[^{}]*\})?|<[^<>]*>|&#?\w+;|\]\([^()]*\)")
_MARKUP_IN_A_LABEL = regex(r"[<&\[{]|:[\w+-]+:|--|\(|(?<![^\W_])_")


def stated_slugger(site: Site) -> Slugger | None:
    """The slugger that the `toc` settings ask for. None where they name an unknown function, or may do so."""
    toc = site.extensions.get("toc") or site.extensions.get("markdown.extensions.toc") or {}
    if "slugify" in toc:
        return _slugger(toc)
    return None if ALL_SETTINGS in site.dynamic else partial(default_slug, separator=_separator(toc))


def _separator(options: dict[str, Any]) -> str:
    return str(options.get("separator") or "-")


def _slugger(options: dict[str, Any]) -> Slugger | None:
    """The function under `slugify`: a name, a call in YAML, or a table of its `object` and `kwds`."""
    stated, separator = options["slugify"], _separator(options)
    is_call = isinstance(stated, dict)
    name = str(stated.get("apply") or stated.get("object", "pymdownx.slugs.slugify") if is_call else stated)
    if name == "markdown.extensions.toc.slugify":
        return partial(default_slug, separator=separator)
    if name == "markdown.extensions.toc.slugify_unicode":
        return partial(_unicode_slug, separator=separator)
    if name not in _PYMDOWNX_OPTIONS:
        return None
    keywords = _PYMDOWNX_OPTIONS[name] | mapping(stated, "kwds")
    is_known = keywords.get("normalize", "NFC") in ("NFC", "NFD", "NFKC", "NFKD") and None not in keywords.values()
    return partial(_pymdownx_slug, separator=separator, keywords=keywords) if is_known else None


def default_slug(title: str, separator: str = "-") -> str:
    return _unicode_slug(to_ascii(title), separator)


def _unicode_slug(title: str, separator: str) -> str:
    words = re.sub(r"[^\w\s-]", "", title).strip().lower()
    return re.sub(rf"[{re.escape(separator)}\s]+", lambda _: separator, words)


def lowered_slug(title: str) -> str:
    """The slug of PyMdown's `slugify(case="lower")`."""
    return _pymdownx_slug(title, "-", {"case": "lower"})


def _pymdownx_slug(title: str, separator: str, keywords: dict[str, Any]) -> str:
    text = unicodedata.normalize(keywords.get("normalize", "NFC"), title).strip()
    text = _CASINGS.get(str(keywords.get("case")), str)(text)
    # With `percent_encode`, a browser still finds the id by the fragment as it is here.
    return re.sub(r"[^\w\- ]", "", text).replace(" ", separator)


def page_ids(site: Site, parts: Sequence[Definitions], slugger: Slugger) -> set[str]:
    """The ids of a page's headings and tabs."""
    titles = titles_in(parts)
    if "pymdownx.inlinehilite" in site.extensions:
        titles = list(map(_without_languages, titles))
    stated = {each for part in parts for each in part.ids} | {each.explicit_id or "" for each in titles}
    taken = _Ids(stated)
    of_titles = [title.explicit_id or taken.add(slugger(title.plain)) for title in titles]
    with_tags = [title for title in titles if "<" in title.written or "![" in title.written]
    ids = set(of_titles) | heading_ids(with_tags, slugger, joiner="_") | typeset_ids(titles, slugger)
    for options in _tab_options(site):
        if tab_slugger := _slugger(options):
            taken = _Ids(stated | set(of_titles))
            ids |= set(map(taken.add, _tab_slugs(parts, of_titles, tab_slugger, options)))
    return ids


def _without_languages(title: Title) -> Title:
    """The heading as it shows once `#!python` has left its inline code."""
    plain = title.plain
    for marker in _INLINE_LANGUAGE.findall(title.written):
        plain = plain.replace(marker, "", 1)
    return title._replace(plain=plain)


class _Ids:
    """Makes ids unique as the `toc` extension does: `notes` is followed by `notes_1`, and `step_1` by `step_2`."""

    def __init__(self, stated: set[str]) -> None:
        self._taken = stated | {""}
        self._counts: dict[str, int] = {}

    def add(self, slug: str) -> str:
        unique = slug
        numbered = _NUMBERED.fullmatch(slug)
        stem, count = (numbered[1], int(numbered[2])) if numbered else (slug, 0)
        while unique in self._taken:
            self._counts[slug] = self._counts.get(slug, count) + 1
            unique = f"{stem}_{self._counts[slug]}"
        self._taken.add(unique)
        return unique


def _tab_options(site: Site) -> list[dict[str, Any]]:
    """The options of each extension that gives tabs slugs in place of numbers."""
    return [site.extensions[name] for name in _TAB_EXTENSIONS if "slugify" in site.extensions.get(name, {})]


def _tab_slugs(
    parts: Sequence[Definitions], of_titles: Sequence[str], slugger: Slugger, options: dict[str, Any]
) -> Iterator[str]:
    first_title = 0
    for part in parts:
        for tab in part.tabs:
            slug = slugger(tab.label)
            if options.get("combine_header_slug") and tab.heading is not None:
                slug = of_titles[first_title + tab.heading] + _separator(options) + slug
            yield slug
        first_title += len(part.titles)


def may_be_of_a_tab(site: Site, parts: Sequence[Definitions], fragment: str) -> bool:
    """Whether a tab whose id can't be worked out exactly may have this one.

    That is so under an unknown function, where its label holds markup, and where an include or an API entry may put
    another heading above it.
    """
    tabs = [tab for part in parts for tab in part.tabs]
    stated = _tab_options(site)
    if not tabs or not stated:
        return False
    if not all(map(_slugger, stated)):
        return True
    is_pieced = any(part.includes or part.api_targets for part in parts) or stated_slugger(site) is None
    labels = (tab.label for tab in tabs if is_pieced or _MARKUP_IN_A_LABEL.search(tab.label))
    wanted = skeleton(re.sub(r"_\d+$", "", fragment))
    return any(wanted.endswith(skeleton(_ICON_OR_TAG.sub("", label))) for label in labels)

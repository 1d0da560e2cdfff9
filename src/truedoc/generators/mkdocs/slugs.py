"""How the `toc` extension turns a heading into an id."""

from __future__ import annotations

import re
import unicodedata
from functools import partial

from truedoc.document.page import ALL_SETTINGS, Site
from truedoc.generators.base.slugs import Slugger, to_ascii
from truedoc.syntax.values import mapping


def stated_slugger(site: Site) -> Slugger | None:
    """The slugger that the `toc` settings ask for. None where they name an unknown function, or may do so."""
    toc = site.extensions.get("toc") or site.extensions.get("markdown.extensions.toc") or {}
    separator = str(toc.get("separator") or "-")
    stated = toc.get("slugify")
    name = str(stated.get("apply") if isinstance(stated, dict) else stated)
    if "slugify" not in toc or name == "markdown.extensions.toc.slugify":
        return None if ALL_SETTINGS in site.dynamic else partial(default_slug, separator=separator)
    if name == "markdown.extensions.toc.slugify_unicode":
        return partial(_unicode_slug, separator=separator)
    options = mapping(stated, "kwds")
    if name in {"pymdownx.slugs.slugify", "pymdownx.slugs.uslugify"} and options.keys() <= {"case"}:
        return partial(_pymdownx_slug, separator=separator, lowers="case" in options or name.endswith("uslugify"))
    return None


def default_slug(title: str, separator: str = "-") -> str:
    return _unicode_slug(to_ascii(title), separator)


def _unicode_slug(title: str, separator: str) -> str:
    words = re.sub(r"[^\w\s-]", "", title).strip().lower()
    return re.sub(rf"[{re.escape(separator)}\s]+", lambda _: separator, words)


def _pymdownx_slug(title: str, separator: str, *, lowers: bool) -> str:
    text = unicodedata.normalize("NFC", title).strip()
    return re.sub(r"[^\w\- ]", "", text.lower() if lowers else text).replace(" ", separator)

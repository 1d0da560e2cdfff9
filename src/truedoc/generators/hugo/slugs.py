"""The ids of headings, by the setting `autoHeadingIDType`."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence

from truedoc.document.defined import Definitions, Title
from truedoc.document.page import Site
from truedoc.generators.base.slugs import Slugger, heading_ids, titles_in
from truedoc.syntax.values import mapping


def _github(title: str) -> str:
    kept = (each for each in title.strip().lower() if each.isalpha() or each.isdecimal() or each in "_- ")
    return "".join(kept).replace(" ", "-") or "heading"


def _github_ascii(title: str) -> str:
    return _github(unicodedata.normalize("NFD", title)).encode("ascii", "ignore").decode() or "heading"


def _blackfriday(title: str) -> str:
    return re.sub(r"[\W_]+", "-", title.lower()).strip("-") or "heading"


_SLUGGERS: dict[str, Slugger] = {
    "github": _github,
    "github-ascii": _github_ascii,
    "blackfriday": _blackfriday,
}


def slugger_of(site: Site) -> Slugger | None:
    """None where the settings name one that isn't known."""
    parser = mapping(site.settings, "markup", "goldmark", "parser")
    return _SLUGGERS.get(str(parser.get("autoidtype") or parser.get("autoheadingidtype") or "github"))


def ids_of(site: Site, parts: Sequence[Definitions]) -> set[str]:
    """The ids with dashes typeset and without, since code, the settings and Hugo's version each decide that."""
    slugger, titles = slugger_of(site) or _github, titles_in(parts)
    return heading_ids(titles, slugger) | heading_ids(list(map(_typeset, titles)), slugger)


def _typeset(title: Title) -> Title:
    return title._replace(plain=re.sub(r"-{2,3}|:[a-z\d_+-]+:", "\u2013", title.plain))

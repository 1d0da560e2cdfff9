"""The references of which a site's settings say that they lead nowhere."""

from __future__ import annotations

from truedoc.document.page import Site
from truedoc.text.foreign_patterns import foreign_match
from truedoc.text.regex import regex

# A pattern that starts with a name is about particular references, unlike `.*`.
_STARTS_WITH_NAME = regex(r"\^?\w")


def why_ignored(site: Site | None, *names: str) -> str | None:
    """Which setting lists one of these spellings of a reference's target."""
    if any(each in names for each in _targets(site, "nitpick_ignore")):
        return "`nitpick_ignore` lists it"
    if any(_matches(pattern, name) for pattern in _targets(site, "nitpick_ignore_regex") for name in names):
        return "`nitpick_ignore_regex` covers it"
    return None


def _targets(site: Site | None, setting: str) -> list[str]:
    pairs = site.settings.get(setting) if site else None
    listed = (pair for pair in pairs if isinstance(pair, list) and len(pair) == 2) if isinstance(pairs, list) else ()
    return [target for _, target in listed if isinstance(target, str)]


def _matches(pattern: str, name: str) -> bool:
    return bool(_STARTS_WITH_NAME.match(pattern) and foreign_match(pattern, name, is_whole=True))

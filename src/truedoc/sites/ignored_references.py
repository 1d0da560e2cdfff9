"""The references of which a site's settings say that they lead nowhere."""

from __future__ import annotations

import re

from truedoc.document.page import Site
from truedoc.text.regex import regex

# It starts with a name, so it is about particular references; and it repeats no group, so it can't match for long.
_PLAIN_PATTERN = regex(r"\^?\w(?:[^)]|\)(?![*+{]))*+")
_MOST_REPEATS = 3
_LONGEST_NAME = 150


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
    is_plain = _PLAIN_PATTERN.fullmatch(pattern) and sum(map(pattern.count, "*+{?|")) <= _MOST_REPEATS
    try:
        return bool(is_plain and len(name) <= _LONGEST_NAME and re.fullmatch(pattern, name))
    except (re.error, OverflowError):
        return False

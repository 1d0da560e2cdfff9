"""The `redirects` setting, whose sources may hold wildcards: `/old/:slug`, `/old/:slug*`, `/old/page-*`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from truedoc.document.page import Site
from truedoc.generators.base.config import mappings_of
from truedoc.queries.project import Project, query
from truedoc.syntax.values import mapping
from truedoc.text.regex import regex

_WILDCARD = regex(r"(/?:\w+[*+?]?(?:\([^()]*\))?|\(\.\*\)|\*)")
# Matching takes time that grows with the power of their number.
_MAX_OPEN_WILDCARDS = 2


def redirects_in(settings: dict[str, Any] | None) -> Iterator[tuple[str, str]]:
    """Each redirect's source and destination."""
    for redirect in mappings_of(mapping(settings).get("redirects")):
        source, destination = redirect.get("source"), redirect.get("destination")
        if isinstance(source, str) and isinstance(destination, str):
            yield source, destination


def has_wildcard(path: str) -> bool:
    return _WILDCARD.search(path) is not None


def forwarded(project: Project, site: Site, url: str) -> str | None:
    """Where the first matching redirect with a wildcard sends a URL. What can't be filled in stays a wildcard."""
    path = "/" + url.strip("/")
    for pattern, source, destination in _with_wildcards(project, site):
        if match := pattern.fullmatch(path):
            return _filled(destination, dict(zip(_WILDCARD.findall(source), match.groups(), strict=False)))
    return None


@query
def _with_wildcards(project: Project, site: Site) -> list[tuple[re.Pattern[str], str, str]]:
    """The pattern, source and destination of each such redirect."""
    redirects = (each for each in redirects_in(site.settings) if has_wildcard(each[0]))
    return [(_pattern("/" + source.strip("/")), source, destination) for source, destination in redirects]


def _filled(destination: str, taken: dict[str, str]) -> str:
    return _WILDCARD.sub(lambda wildcard: taken.get(wildcard[0], wildcard[0]), destination)


def _pattern(source: str) -> re.Pattern[str]:
    parts = _WILDCARD.split(source)
    groups = [_group(wildcard) for wildcard in parts[1::2]]
    if sum(not group.startswith("(/[") for group in groups) > _MAX_OPEN_WILDCARDS:
        return re.compile(re.escape(parts[0]) + ".*")
    parts[0::2], parts[1::2] = map(re.escape, parts[0::2]), groups
    return re.compile("".join(parts), re.IGNORECASE)


def _group(wildcard: str) -> str:
    if re.fullmatch(r"/:\w+", wildcard):
        return "(/[^/]++)"
    return "(/.*|)" if wildcard.startswith("/") else "(.*)"

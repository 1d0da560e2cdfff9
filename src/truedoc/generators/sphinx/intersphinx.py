"""The names that intersphinx takes from other projects' inventories."""

from __future__ import annotations

import posixpath
from typing import Any

from truedoc.document.page import ALL_SETTINGS, Site
from truedoc.evidence.lookup import Found, Lookup, Namespace, Unknown
from truedoc.generators.base.generator import FROM_ANOTHER_PROJECT
from truedoc.generators.sphinx.add_ons import may_load, why_may
from truedoc.generators.sphinx.inventory import FILE_NAME, inventory_at
from truedoc.queries.project import Project
from truedoc.syntax.values import mapping, repository_path, strings
from truedoc.text.paths import FULL_URL

_MAPPING = "intersphinx_mapping"
_DISABLED = "intersphinx_disabled_reftypes"


def find_elsewhere(project: Project, site: Site, name: str, kind: str) -> Lookup[str]:
    """The inventory with a name that the site itself lacks. `kind` is `label`, `doc` or that of a custom object.

    It is unknown if it starts with the name of a project whose inventory is out of sight. Any other miss is open to
    `FROM_ANOTHER_PROJECT` where there is such an inventory to look in.
    """
    if not may_load(project, site, "sphinx.ext.intersphinx"):
        return Namespace(open_to=None).lacks(name, "the site doesn't use intersphinx")
    prefix, colon, rest = name.partition(":")
    if colon and prefix.lower() in inventories(site):
        return find_external(project, site, prefix, rest, kind)
    may_have_more = _may_have_more(project, site, has_prefix=bool(colon))
    if colon and may_have_more:
        return Unknown(FROM_ANOTHER_PROJECT)
    if _is_disabled(site, kind):
        return Namespace(open_to=None).lacks(name, f"`{_DISABLED}` keeps intersphinx from looking for it")
    return _find_in(project, site, list(inventories(site).values()), name, kind, is_open=may_have_more)


def find_external(project: Project, site: Site, other: str, name: str, kind: str) -> Lookup[str]:
    """The inventory with a name that is said to be another project's: that of `other`, or with none, any."""
    known = inventories(site)
    may_have_more = _may_have_more(project, site, has_prefix=True)
    if other and other.lower() not in known:
        if may_have_more or other == site.settings.get("intersphinx_resolve_self"):
            return Unknown(FROM_ANOTHER_PROJECT)
        return Namespace(open_to=None).lacks(other, f"`{_MAPPING}` has no project `{other}`")
    stated = [known[other.lower()]] if other else list(known.values())
    answer = _find_in(project, site, stated, name, kind, is_open=may_have_more and not other)
    return answer if isinstance(answer, Found) or _is_closed(answer) else Unknown(FROM_ANOTHER_PROJECT)


def inventories(site: Site) -> dict[str, Any]:
    """The setting for each project that intersphinx is known to look in, by its name in lower case."""
    return {name.lower(): stated for name, stated in mapping(site.settings, _MAPPING).items()}


def without_own_prefix(site: Site, written: str) -> str:
    """`paying` for `shop:paying`, on a site that calls itself `shop` to be shared with others."""
    own = site.settings.get("intersphinx_resolve_self")
    return written.removeprefix(f"{own}:") if own and isinstance(own, str) else written


def _is_closed(answer: Lookup[str]) -> bool:
    return not isinstance(answer, (Found, Unknown)) and answer.open_to is None


def _may_have_more(project: Project, site: Site, *, has_prefix: bool) -> bool:
    # An extension may add inventories, which other settings then give away.
    is_extended = has_prefix or any("intersphinx" in key for key in site.locations)
    return site.is_dynamic(_MAPPING) or (is_extended and why_may(project, site, "labels") is not None)


def _is_disabled(site: Site, kind: str) -> bool:
    if _DISABLED in site.dynamic or (ALL_SETTINGS in site.dynamic and kind != "doc" and _DISABLED not in site.settings):
        return False
    return not {"*", "std:*", f"std:{kind}"}.isdisjoint(strings(site.settings.get(_DISABLED, ["std:doc"])))


def _find_in(project: Project, site: Site, stated: list[Any], name: str, kind: str, *, is_open: bool) -> Lookup[str]:
    names: set[str] = set()
    for locations in map(_locations, stated):
        paths = [None if FULL_URL.match(each) else repository_path(site.root, each) for each in locations]
        read = {path: found for path in paths if path and (found := inventory_at(project, path)) is not None}
        for path, inventory in read.items():
            if name in inventory.get(kind, ()):
                return Found(path)
            names |= inventory.get(kind, frozenset())
        # The first location that answers is used. A copy further down the list may be older than what is fetched.
        is_open |= not paths or paths[0] not in read
    namespace = Namespace(open_to=FROM_ANOTHER_PROJECT if is_open else None)
    return namespace.lacks(name, f"no inventory has the {kind} `{name}`", tuple(sorted(names)))


def _locations(stated: Any) -> list[str]:
    """Where an entry of the mapping, `(URL, LOCATIONS)`, has its inventory looked for. `None` stands for the URL."""
    match stated:
        case [str(url), list(locations)]:
            return [each if isinstance(each, str) else posixpath.join(url, FILE_NAME) for each in locations]
        case [str(url), location]:
            return _locations([url, [location]])
    return []

"""The names that intersphinx takes from other projects' inventories."""

from __future__ import annotations

import posixpath
from typing import Any, NamedTuple

from truedoc.document.page import ALL_SETTINGS, Site
from truedoc.evidence.lookup import Found, Lookup, Missing, Namespace, Unknown
from truedoc.generators.base.model import FROM_ANOTHER_PROJECT
from truedoc.generators.sphinx.add_ons import may_load, why_may
from truedoc.generators.sphinx.inventory import FILE_NAME, Inventory, inventory_at
from truedoc.queries.project import Project, query
from truedoc.syntax.values import mapping, repository_path, strings
from truedoc.text.paths import FULL_URL
from truedoc.text.spelling import first_typo_of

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
    answer = _find_in(project, site, list(inventories(site)), name, kind, is_open=may_have_more)
    if colon and isinstance(answer, Missing) and (meant := first_typo_of(prefix.lower(), list(inventories(site)))):
        return answer.restated(name, (f"{meant}:{rest}",))
    return answer


def find_external(project: Project, site: Site, other: str, name: str, kind: str) -> Lookup[str]:
    """The inventory with a name that is said to be another project's: that of `other`, or with none, any."""
    known = inventories(site)
    may_have_more = _may_have_more(project, site, has_prefix=True)
    if other and other.lower() not in known:
        if may_have_more or other == site.settings.get("intersphinx_resolve_self"):
            return Unknown(FROM_ANOTHER_PROJECT)
        return Namespace(open_to=None).lacks(other, f"`{_MAPPING}` has no project `{other}`")
    others = [other.lower()] if other else list(known)
    answer = _find_in(project, site, others, name, kind, is_open=may_have_more and not other)
    return answer if isinstance(answer, Found) or _is_closed(answer) else Unknown(FROM_ANOTHER_PROJECT)


def inventories(site: Site) -> dict[str, Any]:
    """The setting for each project that intersphinx is known to look in, by its name in lower case."""
    return {name.lower(): stated for name, stated in mapping(site.settings, _MAPPING).items()}


def may_be_anywhere(project: Project, site: Site) -> bool:
    """Whether the site is known to look in an inventory that is out of sight, whatever types are disabled."""
    is_loaded = may_load(project, site, "sphinx.ext.intersphinx")
    return is_loaded and not all(_committed(project, site, other).is_current for other in inventories(site))


def fetches_names(site: Site) -> bool:
    return bool(site.settings.get(_MAPPING)) or site.is_dynamic(_MAPPING)


def without_own_prefix(site: Site, written: str) -> str:
    """`paying` for `shop:paying`, on a site that calls itself `shop` to be shared with others."""
    own = site.settings.get("intersphinx_resolve_self")
    return written.removeprefix(f"{own}:") if own and isinstance(own, str) else written


def _is_closed(answer: Lookup[str]) -> bool:
    """Whether it is a miss that nothing else could supply."""
    return not isinstance(answer, (Found, Unknown)) and answer.open_to is None


def _may_have_more(project: Project, site: Site, *, has_prefix: bool) -> bool:
    """Whether intersphinx may look in projects that the settings don't show. `has_prefix`: the name starts with one."""
    # An extension may add inventories, which other settings then give away.
    is_extended = has_prefix or any("intersphinx" in key for key in site.locations)
    return site.is_dynamic(_MAPPING) or (is_extended and why_may(project, site, "labels") is not None)


def _is_disabled(site: Site, kind: str) -> bool:
    """Whether `intersphinx_disabled_reftypes` surely keeps intersphinx from names of this kind."""
    if _DISABLED in site.dynamic or (ALL_SETTINGS in site.dynamic and kind != "doc" and _DISABLED not in site.settings):
        return False
    return not {"*", "std:*", f"std:{kind}"}.isdisjoint(strings(site.settings.get(_DISABLED, ["std:doc"])))


def _find_in(project: Project, site: Site, others: list[str], name: str, kind: str, *, is_open: bool) -> Lookup[str]:
    """The inventory of one of these projects that has the name."""
    committed = [_committed(project, site, other) for other in others]
    for each in committed:
        for path, inventory in each.inventories.items():
            if name in inventory.get(kind, ()):
                return Found(path)
    is_open |= not all(each.is_current for each in committed)
    namespace = Namespace(open_to=FROM_ANOTHER_PROJECT if is_open else None)
    return namespace.lacks(name, f"no inventory has the {kind} `{name}`", _names(project, site, tuple(others), kind))


class _Committed(NamedTuple):
    inventories: dict[str, Inventory]
    """By path."""
    is_current: bool
    """The first location that answers is used. A copy further down the list may be older than what is fetched."""


@query
def _committed(project: Project, site: Site, other: str) -> _Committed:
    """The copies of another project's inventory that the repository holds."""
    locations = _locations(inventories(site)[other])
    paths = [None if FULL_URL.match(each) else repository_path(site.root, each) for each in locations]
    read = {path: found for path in paths if path and (found := inventory_at(project, path)) is not None}
    return _Committed(read, bool(paths) and paths[0] in read)


@query
def _names(project: Project, site: Site, others: tuple[str, ...], kind: str) -> tuple[str, ...]:
    read = (each for other in others for each in _committed(project, site, other).inventories.values())
    return tuple(sorted({name for inventory in read for name in inventory.get(kind, ())}))


def _locations(stated: Any) -> list[str]:
    """Where an entry of the mapping, `(URL, LOCATIONS)`, has its inventory looked for. `None` stands for the URL."""
    match stated:
        case [str(url), list(locations)]:
            return [each if isinstance(each, str) else posixpath.join(url, FILE_NAME) for each in locations]
        case [str(url), location]:
            return _locations([url, [location]])
    return []

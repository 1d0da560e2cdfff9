"""Why a site, or one of its pages, may hold more than its sources show. Each answer suits `Namespace.open_to`."""

from __future__ import annotations

from collections.abc import Sequence

from truedoc.document.defined import Definitions
from truedoc.document.page import Site
from truedoc.generators.base.effects import EVERY_EFFECT, PHRASES, AddOn, Effect, why_any_may
from truedoc.generators.catalogue import generator_of
from truedoc.queries.project import Project, query


def why_open(project: Project, site: Site, effect: Effect) -> str | None:
    """What may have this effect anywhere on the site, as in "the plugin `shelves` may add anchors"."""
    return why_any_may(add_ons(project, site), effect)


def why_directive_may(project: Project, site: Site, parts: Sequence[Definitions], effect: Effect) -> str | None:
    """Which of a page's directives may have this effect, as in "the `shelf` directive may add anchors"."""
    for name in sorted({name for part in parts for name in part.directives}):
        if effect in directive_effects(project, site, name):
            owner = next((each for each in _owners(project, site, name) if effect in each.directives[name]), None)
            subject = f"a directive of {owner.title}" if owner else f"the `{name}` directive"
            return f"{subject} may {PHRASES[effect]}"
    return None


def directive_effects(project: Project, site: Site, name: str) -> frozenset[Effect]:
    """What a directive may do where it is used. One that no add-on is known to own may do anything."""
    owners = _owners(project, site, name)
    if not owners and generator_of(site).has_directives:
        return EVERY_EFFECT
    return frozenset(effect for owner in owners for effect in owner.directives[name])


def _owners(project: Project, site: Site, name: str) -> list[AddOn]:
    return [add_on for add_on in add_ons(project, site) if name in add_on.directives]


@query
def add_ons(project: Project, site: Site) -> tuple[AddOn, ...]:
    """All that takes part in the site's build."""
    return tuple(generator_of(site).add_ons(project, site))

"""Why a site, or one of its pages, may hold more than its sources show. Each answer suits `Namespace.open_to`."""

from __future__ import annotations

from collections.abc import Sequence

from truedoc.document.defined import Definitions
from truedoc.document.page import Site
from truedoc.generators.base.effects import EVERY_EFFECT, PHRASES, AddOn, Effect
from truedoc.generators.catalogue import generator_of
from truedoc.queries.project import Project, query


def why_open(project: Project, site: Site, effect: Effect) -> str | None:
    """What may have this effect anywhere on the site, as in "the plugin `shelves` may add anchors"."""
    return next(filter(None, (add_on.why(effect) for add_on in _add_ons(project, site))), None)


def why_page_open(project: Project, site: Site, parts: Sequence[Definitions], effect: Effect) -> str | None:
    """What may have this effect on the page of these parts: one of its directives, or else what may anywhere."""
    return why_directive_may(project, site, parts, effect) or why_open(project, site, effect)


def why_directive_may(project: Project, site: Site, parts: Sequence[Definitions], effect: Effect) -> str | None:
    """Which of a page's directives may have this effect, as in "the `shelf` directive may add anchors"."""
    names = {name for part in parts for name in part.directives}
    name = min((name for name in names if effect in directive_effects(project, site, name)), default=None)
    return f"the `{name}` directive may {PHRASES[effect]}" if name else None


def directive_effects(project: Project, site: Site, name: str) -> frozenset[Effect]:
    """What a directive may do where it is used. One that no add-on is known to own may do anything."""
    if not generator_of(site).has_directives:
        return frozenset()
    owner = directive_owner(project, site, name)
    return owner.directives[name] if owner else EVERY_EFFECT


def directive_owner(project: Project, site: Site, name: str) -> AddOn | None:
    """The add-on that is known to give the site this directive."""
    return next((add_on for add_on in _add_ons(project, site) if name in add_on.directives), None)


@query
def _add_ons(project: Project, site: Site) -> tuple[AddOn, ...]:
    return tuple(generator_of(site).add_ons(project, site))

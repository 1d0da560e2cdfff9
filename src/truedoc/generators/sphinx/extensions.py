"""The names that `conf.py` and other projects' inventories may supply."""

from __future__ import annotations

from truedoc.document.claims import Reference
from truedoc.document.page import Site
from truedoc.generators.sphinx.add_ons import why_may
from truedoc.queries.project import Project
from truedoc.syntax.values import mapping, strings


def why_defined_in_rst(site: Site, reference: Reference) -> str | None:
    """A sign that the settings define a target or substitution which no source of its page does."""
    name = reference.target.text
    if site.is_dynamic("rst_epilog") or site.is_dynamic("rst_prolog"):
        return "`rst_epilog` or `rst_prolog` is computed"
    if name in mapping(site.settings, "global_substitutions"):
        return "`global_substitutions` defines it"
    is_emoji = reference.kind == "substitution" and name.startswith(":")
    return "it is an emoji" if is_emoji and any("emoji" in each for each in site.extensions) else None


def inventories(site: Site) -> list[str]:
    """The names of the other projects that intersphinx is known to look in."""
    stated = site.settings.get("intersphinx_mapping")
    return [name.lower() for name in stated] if isinstance(stated, dict) else []


def intersphinx_supplies(project: Project, site: Site, name: str, kind: str) -> bool:
    """Whether another project's inventory may hold a name of this kind, `label` or `doc`."""
    known = inventories(site)
    # An extension may add inventories, which other settings then give away.
    is_extended = any("intersphinx" in key for key in site.locations) or ":" in name
    is_open = site.is_dynamic("intersphinx_mapping") or (is_extended and why_may(project, site, "labels") is not None)
    if not known and not is_open:
        return False
    if ":" in name and (is_open or name.partition(":")[0].lower() in known):
        return True
    disabled = strings(site.settings.get("intersphinx_disabled_reftypes", ["std:doc"]))
    return not {"*", "std:*", f"std:{kind}"} & set(disabled)

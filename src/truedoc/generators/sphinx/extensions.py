"""The substitutions that well-known extensions define for every page."""

from __future__ import annotations

from truedoc.document.claims import Reference
from truedoc.document.page import Site
from truedoc.syntax.values import mapping


def why_defined_in_rst(site: Site, reference: Reference) -> str | None:
    """A sign that the settings define a target or substitution which no source of its page does."""
    name = reference.target.text
    if name in mapping(site.settings, "global_substitutions"):
        return "`global_substitutions` defines it"
    is_emoji = reference.kind == "substitution" and name.startswith(":")
    return "it is an emoji" if is_emoji and any("emoji" in each for each in site.extensions) else None

"""What a site's extensions, plugins, hooks and themes may do. `effects.toml` lists the well-known ones."""

from __future__ import annotations

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

Effect = Literal["pages", "anchors", "labels", "objects", "markup", "links"]
"""What may happen to a site that its sources don't show.

- `pages`: it has a page or file that the repository lacks.
- `anchors`: a page has an id that none of its headings or targets gives it.
- `labels`: a label, link definition, target or substitution is defined, or a reference without one is resolved.
- `objects`: an object of the API reference is defined, or a reference without one is resolved.
- `markup`: a page's text is rewritten, or read with a syntax that truedoc doesn't know.
- `links`: a link's target is rewritten, or resolved in another way.
"""

PHRASES: Mapping[Effect, str] = MappingProxyType(
    {
        "pages": "add pages",
        "anchors": "add anchors",
        "labels": "add labels",
        "objects": "add objects",
        "markup": "rewrite markup",
        "links": "rewrite links",
    }
)
EVERY_EFFECT = frozenset(PHRASES)
NO_EFFECT: frozenset[Effect] = frozenset()


class AddOn(NamedTuple):
    """An extension, plugin, hook or theme, or the generator itself."""

    title: str
    """As the subject of a clause: "the plugin `shelves`"."""
    effects: frozenset[Effect]
    """What it may do on any page."""
    directives: Mapping[str, frozenset[Effect]] = MappingProxyType({})
    """Those that it is known to own, each with what it may do where it is used."""

    def why(self, effect: Effect) -> str | None:
        return f"{self.title} may {PHRASES[effect]}" if effect in self.effects else None


def listed(table: str, name: str, title: str) -> AddOn | None:
    """The entry for a name in one table of the data file."""
    entry = known_add_ons().get(table, {}).get(name)
    if entry is None:
        return None
    return AddOn(title, frozenset(entry.get("effects", ())))


def listed_or_unknown(table: str, name: str, title: str) -> AddOn:
    """One that isn't listed may do anything."""
    return listed(table, name, title) or AddOn(title, EVERY_EFFECT)


@cache
def known_add_ons() -> dict[str, dict[str, dict[str, Any]]]:
    """The whole data file: each table, with its entries by name."""
    return tomllib.loads(Path(__file__).with_name("effects.toml").read_text(encoding="utf-8"))

"""What a site's extensions, plugins, hooks and themes may do. `effects.toml` lists the well-known ones."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

from truedoc.text.regex import regex

Effect = Literal["pages", "anchors", "labels", "objects", "markup", "links", "docstrings"]
"""What may happen to a site that its sources don't show.

- `pages`: it has a page or file that the repository lacks.
- `anchors`: a page has an id that none of its headings or targets gives it.
- `labels`: a label, link definition, target or substitution is defined, or a reference without one is resolved.
- `objects`: an object of the API reference is defined, or a reference without one is resolved.
- `markup`: a page's text is rewritten, or read with a syntax that truedoc doesn't know.
- `links`: a link's target is rewritten, or resolved in another way.
- `docstrings`: a docstring is rewritten before it is read as markup.
"""

PHRASES: Mapping[Effect, str] = MappingProxyType(
    {
        "pages": "add pages",
        "anchors": "add anchors",
        "labels": "add labels",
        "objects": "add objects",
        "markup": "rewrite markup",
        "links": "rewrite links",
        "docstrings": "rewrite docstrings",
    }
)
EVERY_EFFECT = frozenset(PHRASES)

WRITES_FILES = regex(
    r"""write_text|(?:write|output|copy)File|\.write\(|copy(?:file|tree|2)?\(|symlink|File\.generated|["']w[bt+]?["']"""
)
"""A sign that Python or JavaScript writes files."""

Signs = Iterable[tuple[re.Pattern[str], Iterable[Effect]]]
"""Patterns in the source of a site's own code, each with the effects that it shows."""


class AddOn(NamedTuple):
    """An extension, plugin, hook or theme, or the generator itself."""

    title: str
    """As the subject of a clause: "the plugin `shelves`"."""
    effects: frozenset[Effect]
    """What it may do on any page."""
    directives: Mapping[str, frozenset[Effect]] = MappingProxyType({})
    """Those that it is known to own, each with what it may do where it is used."""
    loads: tuple[str, ...] = ()
    """The names of the add-ons that it turns on."""
    is_listed: bool = False
    """The data file has it, so its effects are what it is there for, not just what can't be ruled out."""
    keeps_to_a_folder: bool = False
    """The pages that it adds lie in a folder of their own."""
    drops_pages: bool = False
    roles: tuple[str, ...] | None = None
    """All the roles that it defines, where `*` stands for any text. None where they aren't known."""


def why_any_may(add_ons: Iterable[AddOn], effect: Effect) -> str | None:
    """The first that may have the effect on any page, as in "the plugin `shelves` may add anchors"."""
    return next((f"{each.title} may {PHRASES[effect]}" for each in add_ons if effect in each.effects), None)


def unknown(title: str) -> AddOn:
    """One of which nothing is known, so it may do anything."""
    return AddOn(title, EVERY_EFFECT, drops_pages=True)


def hidden_settings(config: str) -> AddOn:
    """Stands for the settings of a file that can't be read whole. They may do anything."""
    return unknown(f"a setting that `{config}` doesn't show")


def effects_shown(source: str, signs: Signs) -> frozenset[Effect]:
    """The effects of which some code of the site's own shows signs."""
    return frozenset(effect for pattern, effects in signs if pattern.search(source) for effect in effects)


def with_loaded(names: Iterable[str], add_on_named: Callable[[str], AddOn]) -> Iterator[AddOn]:
    """The add-on of each name, then those that they turn on."""
    reached = list(names)
    for name in reached:
        add_on = add_on_named(name)
        reached += [loaded for loaded in add_on.loads if loaded not in reached]
        yield add_on


def listed(table: str, name: str, title: str) -> AddOn | None:
    """The entry for a name in one table of the data file."""
    entry = known_add_ons().get(table, {}).get(name)
    if entry is None:
        return None
    return AddOn(
        title,
        frozenset(entry.get("effects", ())),
        _by_directive(entry.get("directives", {})),
        loads=tuple(entry.get("loads", ())),
        is_listed=True,
        keeps_to_a_folder=entry.get("keeps-to-a-folder", False),
        drops_pages=entry.get("drops-pages", False),
        roles=tuple(entry["roles"]) if "roles" in entry else None,
    )


def _by_directive(by_effect: dict[str, list[str]]) -> dict[str, frozenset[Effect]]:
    """Each directive with its effects, from the data file's lists of directives by effect."""
    names = (name for group in by_effect.values() for name in group)
    anything = by_effect.get("anything", [])
    return {
        name: frozenset(effect for effect in EVERY_EFFECT if name in anything or name in by_effect.get(effect, ()))
        for name in names
    }


@cache
def known_add_ons() -> dict[str, dict[str, dict[str, Any]]]:
    """The whole data file: each table, with its entries by name."""
    import tomllib

    return tomllib.loads(Path(__file__).with_name("effects.toml").read_text(encoding="utf-8"))

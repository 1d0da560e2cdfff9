"""Reads the values of a settings file."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from truedoc.document.page import ALL_SETTINGS, SettingString, Site
from truedoc.syntax.javascript.model import objects_in
from truedoc.syntax.values import COMPUTED, Written, plain, written_strings
from truedoc.text import Location
from truedoc.text.regex import regex

NOT_A_FILE = regex(r"^[a-zA-Z][\w+.-]*:|^/|[*|{]|^\.\.\.|^!|^#")
"""Marks an entry of a navigation that is a URL, a pattern or a plugin's own syntax, such as `... | api/*.md`."""


def site_from(generator: str, root: str, config: str, values: Any) -> Site:
    """A site with only its settings filled in. Values that are no mapping stand for an unreadable file."""
    if not isinstance(values, dict):
        return Site(generator, root, config, dynamic=frozenset({ALL_SETTINGS}))
    settings: dict[str, Any] = {}
    locations: dict[str, Location] = {}
    strings: dict[str, tuple[SettingString, ...]] = {}
    dynamic = set()
    for key, value in values.items():
        name = str(key)
        known, is_complete = plain(value)
        if known is not COMPUTED:
            settings[name] = known
        if not is_complete:
            dynamic.add(name)
        if written := next((item for item in (value, key) if isinstance(item, Written)), None):
            locations[name] = written.location
        if literals := tuple(map(located, written_strings(value))):
            strings[name] = literals
    return Site(generator, root, config, settings, frozenset(dynamic), locations, strings=strings)


def text_setting(value: Any, default: str = "") -> str:
    """A setting that should be a string, or the default where it is anything else."""
    return value if isinstance(value, str) else default


def located(text: Written) -> SettingString:
    """A literal of a settings file, as the plain data that the cache can store."""
    return SettingString(str(text), text.location)


def strings_under(tree: Any, keys: tuple[str, ...]) -> list[SettingString]:
    """The strings under these keys, at any depth of a YAML file."""
    members = (member for holder in objects_in(tree) for member in holder.items())
    return [located(value) for key, value in members if key in keys and isinstance(value, Written)]


def is_true(value: Any) -> bool:
    """Whether a setting is `true`. Front matter may hold that as a string."""
    return str(value).lower() == "true"


def merged(base: dict[str, Any], overrides: dict[str, Any]) -> dict[str, Any]:
    """The settings of `base` with `overrides` on top. Mappings are merged at every depth, and lists replaced."""
    # A key remembers where it is written, so that of the override is kept.
    values = {key: value for key, value in base.items() if key not in overrides}
    for key, value in overrides.items():
        both_nest = isinstance(value, dict) and isinstance(base.get(key), dict)
        values[key] = merged(base[key], value) if both_nest else value
    return values


def mappings_of(value: Any) -> list[dict[str, Any]]:
    """A setting that should be a list of mappings, as one. Anything else is dropped."""
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def mappings_in(tree: Any) -> Iterator[dict[str, Any]]:
    """Each mapping at any depth of a JSON or YAML file, in the order of the file."""
    pending = [tree]
    while pending:
        item = pending.pop()
        if isinstance(item, dict):
            yield item
            pending += reversed(item.values())
        elif isinstance(item, list):
            pending += reversed(item)

"""Reads the values of a settings file."""

from __future__ import annotations

from typing import Any

from truedoc.document.page import ALL_SETTINGS, SettingString, Site
from truedoc.syntax.values import COMPUTED, Written, mapping, plain, written_strings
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
    return value if isinstance(value, str) else default


def located(text: Written) -> SettingString:
    return SettingString(str(text), text.location)


def strings_under(tree: Any, keys: tuple[str, ...]) -> list[SettingString]:
    """The strings under these keys, at any depth of a YAML file."""
    found: list[Written] = []
    pending, seen = [tree], set()
    for item in pending:
        # An alias may lead back to what holds it.
        if isinstance(item, (list, dict)) and id(item) not in seen:
            seen.add(id(item))
            pending += item.values() if isinstance(item, dict) else item
            found += [value for key, value in mapping(item).items() if key in keys and isinstance(value, Written)]
    return list(map(located, found))

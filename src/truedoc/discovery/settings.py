"""Turns the evaluated values of a settings file into a `Site`."""

from __future__ import annotations

from typing import Any

from truedoc.document.page import ALL_SETTINGS, Generator, SettingString, Site
from truedoc.syntax.values import COMPUTED, Written, plain, written_strings
from truedoc.text import Location


def site_from(generator: Generator, root: str, config: str, values: Any) -> Site:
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
        if literals := tuple(SettingString(str(text), text.location) for text in written_strings(value)):
            strings[name] = literals
    return Site(generator, root, config, settings, frozenset(dynamic), locations, strings=strings)


def text_setting(value: Any, default: str = "") -> str:
    return value if isinstance(value, str) else default

"""VitePress' `rewrites`, whose patterns are those of path-to-regexp 6: `packages/:name/docs/:rest*`."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import lru_cache

from truedoc.text.regex import regex

_PARAMETER = regex(r"(?P<slash>/?)(?::(?P<name>\w+)(?P<any>\(\.\*\))?|(?P<unnamed>\(\.\*\)))(?P<repeat>[*+?]?)")
_OTHER_SYNTAX = regex(r"[(){}*+?^\\:]")
_MOST_PARAMETERS = 4
"""Each may multiply the time that a match takes."""


def is_plain(pattern: str) -> bool:
    """Whether it has only plain parameters, and `(.*)`."""
    literal, count = _PARAMETER.subn("", pattern)
    return count <= _MOST_PARAMETERS and not _OTHER_SYNTAX.search(literal)


def rewritten(rules: Mapping[str, str], page: str) -> str:
    """A page's path after the first rule that matches it."""
    for pattern, replacement in rules.items():
        if match := _compiled(pattern).fullmatch(page):
            return _filled(replacement, dict(zip(_names(pattern), match.groups(), strict=True)))
    return page


def _names(pattern: str) -> list[str]:
    """Parameters without a name go by their number."""
    numbers = map(str, range(len(pattern)))
    return [each["name"] or next(numbers) for each in _PARAMETER.finditer(pattern)]


@lru_cache(maxsize=1024)
def _compiled(pattern: str) -> re.Pattern[str]:
    pieces, position = [], 0
    for each in _PARAMETER.finditer(pattern):
        spans_folders = each["any"] or each["unnamed"] or each["repeat"] in ("*", "+")
        group = f"(?:{each['slash']}({'.*' if spans_folders else '[^/]+?'}))"
        pieces += [re.escape(pattern[position : each.start()]), group, "?" if each["repeat"] in ("*", "?") else ""]
        position = each.end()
    return re.compile("".join(pieces) + re.escape(pattern[position:]), re.IGNORECASE)


def _filled(replacement: str, values: Mapping[str, str | None]) -> str:
    names = iter(_names(replacement))

    def value(parameter: re.Match[str]) -> str:
        text = values.get(next(names))
        return parameter["slash"] + text if text else ""

    return _PARAMETER.sub(value, replacement).lstrip("/")

"""Globs as Node's libraries read them: `{a,b}` is a choice, and `**/` may stand for no folder at all."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache

from truedoc.text.paths import glob_pattern
from truedoc.text.regex import regex

_CHOICE = regex(r"\{([^{}]*)\}")
_MOST_STEPS = 128
"""Each choice multiplies the spellings of a pattern, so only this many are taken apart."""


def are_plain_globs(patterns: Iterable[str]) -> bool:
    """Whether `matches_globs` knows all their syntax, which it doesn't for `!draft.md` or `+(a|b)`."""
    return not any(each.startswith("!") or "(" in each for each in patterns)


def matches_globs(patterns: Iterable[str], path: str) -> bool:
    """Whether a pattern matches the path or a folder above it."""
    return any(each.match(path) for pattern in patterns for each in _compiled(pattern))


def spellings_of(pattern: str) -> list[str]:
    """The patterns for `glob_pattern` that together mean this one: `*.md` and `*.mdx` for `*.{md,mdx}`."""
    pending = [pattern.replace("**/", "{,**/}")]
    spellings = []
    for _ in range(_MOST_STEPS):
        if not pending:
            break
        text = pending.pop()
        if choice := _CHOICE.search(text):
            pending += [text[: choice.start()] + each + text[choice.end() :] for each in choice[1].split(",")]
        else:
            spellings.append(text)
    return spellings


@lru_cache(maxsize=256)
def _compiled(pattern: str) -> list[re.Pattern[str]]:
    return [glob_pattern(each, "(?:/|$)") for each in spellings_of(pattern.removeprefix("./").rstrip("/"))]

"""File patterns, written as in `.gitignore`."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from truedoc.text.regex import regex

_WILDCARDS = regex(r"(?s)^\./|\[.*\]|\\.")
_PLAIN_TEXT = regex(r"[\w.-]+")


def matches(patterns: tuple[str, ...], path: str) -> bool:
    return bool(verdict(patterns, path))


def verdict(patterns: tuple[str, ...], path: str) -> bool | None:
    """True where the patterns take in the path, False where a `!pattern` takes it out, None where none applies."""
    # Most paths lack a word of nearly every pattern, and a pattern is slow to compile and to match.
    possible = patterns and tuple([pattern for word, pattern in _with_needed_words(patterns) if word in path])
    return _compile(possible)(path) if possible else None


@lru_cache(maxsize=512)
def _with_needed_words(patterns: tuple[str, ...]) -> list[tuple[str, str]]:
    """Pairs each pattern with the longest text that a path must hold to match it. The text comes first."""
    active = (pattern for pattern in patterns if pattern.strip() and not pattern.startswith("#"))
    return [(max(_PLAIN_TEXT.findall(_WILDCARDS.sub(" ", each)), key=len, default=""), each) for each in active]


@lru_cache(maxsize=2048)
def _compile(patterns: tuple[str, ...]) -> Callable[[str], bool | None]:
    from pathspec import GitIgnoreSpec

    valid: list[Any] = []
    for pattern in patterns:
        pattern = "/" + pattern[2:] if pattern.startswith("./") else pattern
        try:
            with warnings.catch_warnings(action="ignore"):  # `re` remarks on a set such as `[[]`
                valid += GitIgnoreSpec.from_lines([pattern]).patterns
        except Exception:  # git skips a malformed pattern too; pathspec raises several types for one
            continue
    spec = GitIgnoreSpec(valid)
    return lambda path: spec.check_file(path).include

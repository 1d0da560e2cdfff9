"""File patterns, written as in `.gitignore`."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import Any


def matches(patterns: tuple[str, ...], path: str) -> bool:
    return bool(verdict(patterns, path))


def verdict(patterns: tuple[str, ...], path: str) -> bool | None:
    """True where the patterns take in the path, False where a `!pattern` takes it out, None where none applies."""
    return _compile(patterns)(path) if patterns else None


@lru_cache(maxsize=512)
def _compile(patterns: tuple[str, ...]) -> Callable[[str], bool | None]:
    from pathspec import GitIgnoreSpec

    valid: list[Any] = []
    for pattern in patterns:
        pattern = "/" + pattern[2:] if pattern.startswith("./") else pattern
        try:
            valid += GitIgnoreSpec.from_lines([pattern]).patterns
        except Exception:  # git skips a malformed pattern too; pathspec raises several types for one
            continue
    spec = GitIgnoreSpec(valid)
    return lambda path: spec.check_file(path).include

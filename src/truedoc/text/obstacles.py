"""Says where in the source the obstacle lies that keeps something from being known.

The place is part of the reason, so it is passed on as any reason is, through caches and workers too.
"""

from __future__ import annotations

from truedoc.text.regex import regex

_PLACE = regex(r" \(`([^`]+):(\d+)`\)")


def placed(reason: str, path: str, line: int) -> str:
    """`it is copied (`shop/cli.py:12`)`. A reason that has a place keeps that one."""
    return reason if place_in(reason) else f"{reason} (`{path}:{line}`)"


def place_in(reason: str) -> tuple[str, int] | None:
    found = _PLACE.search(reason)
    return (found[1], int(found[2])) if found else None


def without_place(reason: str) -> str:
    return _PLACE.sub("", reason)

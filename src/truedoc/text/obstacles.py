"""Says where the obstacle lies that keeps something from being known: at a place in the source, or in a package.

That is part of the reason, so it is passed on as any reason is, through caches and workers too.
"""

from __future__ import annotations

from truedoc.text.regex import regex

_PLACE = regex(r" \(`([^`]+):(\d+)`\)")
_PACKAGE = regex(r"`(\w+)` is not (?:in )?one of the project's packages|`(\w+)[\w.]*`, whose source we don't have")
_PYTHONS_OWN = "` is Python's own"


def placed(reason: str, path: str, line: int) -> str:
    """The reason with its place appended, as in "it is copied (`shop/cli.py:12`)". One that has a place keeps that."""
    return reason if place_in(reason) else f"{reason} (`{path}:{line}`)"


def place_in(reason: str) -> tuple[str, int] | None:
    found = _PLACE.search(reason)
    return (found[1], int(found[2])) if found else None


def without_place(reason: str) -> str:
    return _PLACE.sub("", reason)


def outside_package(package: str) -> str:
    return f"`{package}` is not one of the project's packages"


def unread_base(cls: str, base: str) -> str:
    return f"`{cls}` derives from `{base}`, whose source we don't have"


def package_in(reason: str) -> str | None:
    """The package whose source would have been needed, whatever else the reason says."""
    found = _PACKAGE.search(reason)
    return (found[1] or found[2]) if found else None


def pythons_own(name: str) -> str:
    return f"`{name}{_PYTHONS_OWN}"


def is_of_pythons_own(reason: str) -> bool:
    return reason.endswith(_PYTHONS_OWN)

"""The versions of Python that a distribution supports."""

from __future__ import annotations

from truedoc.packaging.model import Distribution

_VERSIONS = [(2, 7), *((3, minor) for minor in range(40))]
_FIRST_AND_LAST_PATCH = (0, 99)


def supported_versions(target: Distribution) -> list[tuple[int, int]]:
    """The minor versions of which some release satisfies its `requires-python`. Empty where it states none."""
    if not target.requires_python:
        return []
    from packaging.specifiers import InvalidSpecifier, SpecifierSet

    try:
        allowed = SpecifierSet(target.requires_python)
    except InvalidSpecifier:
        return []
    return [
        (major, minor)
        for major, minor in _VERSIONS
        if any(f"{major}.{minor}.{patch}" in allowed for patch in _FIRST_AND_LAST_PATCH)
    ]

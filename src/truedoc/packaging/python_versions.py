"""The versions of Python that a distribution supports."""

from __future__ import annotations

from truedoc.packaging.model import Distribution


def supported_versions(target: Distribution) -> list[tuple[int, int]]:
    """The minor versions of which some release satisfies its `requires-python`. None where it states none."""
    if not target.requires_python:
        return []
    from packaging.specifiers import InvalidSpecifier, SpecifierSet

    try:
        allowed = SpecifierSet(target.requires_python)
    except InvalidSpecifier:
        return []
    versions = [(2, 7), *((3, minor) for minor in range(40))]
    return [(major, minor) for major, minor in versions if any(f"{major}.{minor}.{p}" in allowed for p in (0, 99))]

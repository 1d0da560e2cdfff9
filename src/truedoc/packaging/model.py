"""What the repository distributes and requires, what is installed, and what its docs build installs."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from truedoc.text import Location

Metadata = Literal["name", "version", "dependencies", "extras", "requires-python", "entry-points"]


def canonical_name(name: str) -> str:
    """A distribution, extra or group name as installers compare it."""
    return re.sub(r"[-_.]+", "-", name).lower()


class Requirement(NamedTuple):
    name: str
    """Canonical."""
    extras: tuple[str, ...] = ()
    specifier: str = ""
    marker: str = ""
    """The condition after its `;`."""


class EntryPoint(NamedTuple):
    group: str
    """`console_scripts` for a command, also one from `gui_scripts`."""
    name: str
    target: str
    """`module:attribute`, or a module; in the group `scripts`, the path of a file that is installed as it is."""
    location: Location


@dataclass(frozen=True, eq=False, slots=True)
class Distribution:
    """One of the repository's own, merged from the `pyproject.toml`, `setup.cfg` and `setup.py` of a folder."""

    folder: str
    name: str | None = None
    """As written. None where it is computed, or where the folder only declares dependency groups."""
    version: str | None = None
    requires_python: str | None = None
    dependencies: tuple[Requirement, ...] = ()
    extras: dict[str, tuple[Requirement, ...]] = field(default_factory=dict)
    """By canonical name."""
    groups: dict[str, tuple[Requirement, ...]] = field(default_factory=dict)
    """Dependency groups, also those of Poetry, PDM and uv, by canonical name."""
    entry_points: tuple[EntryPoint, ...] = ()
    urls: dict[str, str] = field(default_factory=dict)
    """By label in lower case."""
    dynamic: frozenset[Metadata] = frozenset()
    """What is computed in whole or in part. For `extras`, there may be more extras than those listed."""
    open_extras: frozenset[str] = frozenset()
    """Extras that may require more than is listed."""
    locations: dict[str, Location] = field(default_factory=dict)
    """Where each kind of `Metadata`, and `groups`, is declared."""


class LocalTarget(NamedTuple):
    """A folder of the repository to install."""

    folder: str
    extras: tuple[str, ...]


class RequirementsFile(NamedTuple):
    """A requirements file with all that it includes."""

    requirements: tuple[Requirement, ...]
    local: tuple[LocalTarget, ...]
    is_complete: bool
    """Every line was understood."""
    is_lock: bool
    """A tool compiled it, so it lists the requirements of its requirements too."""
    files: frozenset[str]
    """The paths of all the requirements files that were read."""


class InstalledDistribution(NamedTuple):
    name: str
    """Canonical."""
    version: str
    metadata: str
    """Its `.dist-info` or `.egg-info` folder."""


class DocsEnvironment(NamedTuple):
    """What a site's build installs."""

    recipe: Location
    """Where the recipe is stated."""
    requirements_file: str | None
    """The file to which a missing requirement would be added."""
    distributions: frozenset[str]
    is_locked: bool
    """`distributions` holds the requirements of requirements too, so what is missing is surely missing."""
    installs_project: bool

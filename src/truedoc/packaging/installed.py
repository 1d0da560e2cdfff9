"""The distributions of the environment that `--python` names."""

from __future__ import annotations

from truedoc.packaging.model import EntryPoint, InstalledDistribution, canonical_name
from truedoc.queries.project import SITE_PACKAGES, Project, stored_query
from truedoc.text import Location


@stored_query
def installed_distributions(project: Project) -> tuple[InstalledDistribution, ...]:
    """The distributions whose metadata lies under `SITE_PACKAGES`."""
    found = []
    for folder in project.listing(SITE_PACKAGES):
        stem, _, suffix = folder.rpartition(".")
        if suffix in {"dist-info", "egg-info"}:
            name, _, rest = stem.partition("-")
            version = rest.partition("-")[0]
            found.append(InstalledDistribution(canonical_name(name), version, f"{SITE_PACKAGES}/{folder}"))
    return tuple(found)


@stored_query
def installed_entry_points(project: Project, metadata: str) -> tuple[EntryPoint, ...]:
    """The entry points in an `InstalledDistribution.metadata` folder."""
    source = project.source(f"{metadata}/entry_points.txt")
    if source is None:
        return ()
    found = []
    for group, lines in entry_point_sections(source.text).items():
        found += [entry_point(group, line, Location.of_line(source.path)) for line in lines]
    return tuple(filter(None, found))


def entry_point_sections(text: str) -> dict[str, list[str]]:
    """The lines under each `[group]` of an `entry_points.txt`."""
    sections: dict[str, list[str]] = {}
    lines: list[str] = []
    for line in map(str.strip, text.split("\n")):
        if line.startswith("["):
            lines = sections.setdefault(line.strip("[]"), [])
        else:
            lines.append(line)
    return sections


def entry_point(group: str, line: str, location: Location) -> EntryPoint | None:
    """The entry point in a line such as `name = module:attribute [extra]`. None for any other line."""
    name, equals, target = line.partition("=")
    if not equals or line.lstrip().startswith("#"):
        return None
    group = "console_scripts" if group == "gui_scripts" else group
    return EntryPoint(group, name.strip(), target.partition("[")[0].replace(" ", "").strip(), location)

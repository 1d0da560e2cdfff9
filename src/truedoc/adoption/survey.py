"""What truedoc makes of a project before it checks a claim: sites, packages, programs and the roles of pages."""

from __future__ import annotations

import posixpath
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from truedoc.commands.programs import providers, snapshot_names
from truedoc.context.model import Role
from truedoc.context.roles import roles_at
from truedoc.discovery.checked import older_pages
from truedoc.discovery.pages import page_at
from truedoc.discovery.sites import all_sites
from truedoc.document.page import Page
from truedoc.findings import Report
from truedoc.generators.catalogue import generator_of
from truedoc.markup.documents import documents
from truedoc.packaging.packages import packages
from truedoc.queries.project import Project
from truedoc.text import Unreadable
from truedoc.text.paths import folders_above
from truedoc.text.plurals import counted

CURRENT = "current"
OLDER_VERSION = "of an older version"
GENERATED = "generated"

# A page with several roles goes under the first. The others are those of regions.
_LABELS: dict[Role, str] = {
    "older version": OLDER_VERSION,
    "generated": GENERATED,
    "rewritten": GENERATED,
    "raw": "for coding agents",
    "migration": "about the past",
    "history": "about the past",
    "record": "about the past",
    "proposal": "with plans",
    "archive": "archived",
    "unread": "that no reader comes to",
}
_MOST_PLACES = 3
_MOST_ROWS = 8


class Survey(NamedTuple):
    pages: tuple[Page, ...]
    """The pages and notebooks, with those of older versions that the run left out."""
    by_role: dict[str, list[str]]
    """Their paths, under a label for the role."""


def survey_of(project: Project, report: Report) -> Survey:
    older = older_pages(project)
    found = (page_at(project, path) for path in sorted({*report.verified_by_file, *older}))
    pages = tuple(page for page in found if page and page.kind in ("text", "notebook"))
    by_role = defaultdict(list)
    for page in pages:
        by_role[OLDER_VERSION if page.path in older else _label(project, page)].append(page.path)
    return Survey(pages, {label: by_role[label] for label in (CURRENT, *_LABELS.values()) if label in by_role})


def described(project: Project, report: Report, survey: Survey) -> dict[str, list[str]]:
    """The rows to show under each heading."""
    listed = {
        "Sites": list(_sites(project, survey)),
        "Packages": list(_packages(project)),
        "Programs": list(_programs(project, report)),
    }
    return {heading: _shortened(rows) for heading, rows in listed.items()} | {"Pages": list(_roles(survey))}


def places_of(paths: Collection[str], others: Iterable[str]) -> list[str]:
    """The paths, with each largest folder that holds several of them and none of the others in their place.

    A folder ends in `/`. The places that stand for the most paths come first.
    """
    mixed = {folder for path in others for folder in folders_above(posixpath.dirname(path))} | {""}
    sizes = Counter(folder for path in paths for folder in folders_above(posixpath.dirname(path)))

    def place(path: str) -> str:
        outermost_first = reversed(folders_above(posixpath.dirname(path)))
        return next((f"{each}/" for each in outermost_first if each not in mixed and sizes[each] > 1), path)

    return [each for each, _ in Counter(map(place, paths)).most_common()]


def _label(project: Project, page: Page) -> str:
    try:
        read = documents(project, page.path)
    except (Unreadable, RecursionError, MemoryError):  # the check has reported it
        return CURRENT
    kinds = {sign.kind for document in read[:1] for sign in roles_at(project, document, document.text.start)}
    return next((label for role, label in _LABELS.items() if role in kinds), CURRENT)


def _sites(project: Project, survey: Survey) -> Iterator[str]:
    sizes = Counter(page.site.root for page in survey.pages if page.site)
    for site in sorted(all_sites(project), key=lambda site: -sizes[site.root]):
        name = generator_of(site).name
        yield f"{name} in {site.root or '.'}/, by {site.config}: {counted(sizes[site.root], 'page')}"


def _packages(project: Project) -> Iterator[str]:
    for name, path, kind, *_ in packages(project):
        yield f"{name} in {path}" if kind == "module" else f"{name} in {path or '.'}/"


def _programs(project: Project, report: Report) -> Iterator[str]:
    unread = {program.name for program in report.unread_programs}
    for name, provider in providers(project).items():
        if provider.is_installed:
            continue
        if name in unread:
            yield f"{name}, which can't be read from its source: `truedoc snapshot {name}` records it"
        elif name in snapshot_names(project):
            yield f"{name}, from its snapshot"
        else:
            yield f"{name} ({provider.entry.target})"


def _roles(survey: Survey) -> Iterator[str]:
    for label, paths in survey.by_role.items():
        if label == CURRENT:
            yield f"{len(paths):,} {label}"
            continue
        places = places_of(paths, {page.path for page in survey.pages}.difference(paths))
        more = ", …" if len(places) > _MOST_PLACES else ""
        yield f"{len(paths):,} {label}: {', '.join(places[:_MOST_PLACES])}{more}"


def _shortened(rows: Sequence[str]) -> list[str]:
    if len(rows) <= _MOST_ROWS:
        return list(rows)
    return [*rows[: _MOST_ROWS - 1], f"and {len(rows) - _MOST_ROWS + 1:,} more"]

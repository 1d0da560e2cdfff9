"""Gives their cures to the reasons that many rules pass on: an unread package or module, and an unbuilt site.

A rule states any other gap itself. A cure is named only where applying it can have the claim checked.
"""

from __future__ import annotations

import posixpath
from collections.abc import Sequence
from functools import cache

from truedoc.context.lexicon.python_names import EVERYDAY_NAMES
from truedoc.context.stand_ins import is_stand_in
from truedoc.discovery.file_names import paths_ending
from truedoc.findings.coverage import UNCONFIRMED, Cure, Gap, Unchecked
from truedoc.markup.documents import documents
from truedoc.packaging.packages import module_name
from truedoc.python.modules import may_be_installed
from truedoc.queries.project import SITE_PACKAGES, Project
from truedoc.references.shown import is_shown
from truedoc.sites.built.prospects import would_settle
from truedoc.sites.tooling import submodules
from truedoc.syntax.python.invalid import blame_module, blamed_module
from truedoc.syntax.python.standard_names import STANDARD_MODULES
from truedoc.text import Location
from truedoc.text.obstacles import outside_package, package_in
from truedoc.text.path_kinds import is_in_tests

_SETTLED_BY_A_BUILD = ("broken-link", "broken-anchor", "undefined-label")
_BUILD_IT = Cure("site", "build the site, and pass its folder with `--site`")


def with_gaps(project: Project, claims: Sequence[Unchecked]) -> tuple[Unchecked, ...]:
    """The claims, each with the gap that explains it best."""

    @cache
    def of_reason(reason: str) -> Gap | None:
        if path := blamed_module(reason):
            return Gap(blame_module(path), Cure("edit", f"mend the syntax of `{path}`"))
        package = package_in(reason)
        if package is None or package in STANDARD_MODULES:
            return None
        return Gap(outside_package(package), _way_to_read(project, package))

    def gap_of(claim: Unchecked) -> Gap | None:
        if claim.topic is None or (claim.gap and claim.gap.cure):
            return claim.gap
        if claim.rule in _SETTLED_BY_A_BUILD:
            return _of_link(project, claim)
        return of_reason(claim.reason) or claim.gap

    return tuple(claim._replace(gap=gap_of(claim)) for claim in claims)


def _of_link(project: Project, claim: Unchecked) -> Gap | None:
    # Of the possible findings, a build settles those whose namespace is open.
    is_open = claim.gap is None or claim.gap.reason != UNCONFIRMED
    is_path = claim.rule == "broken-link"
    if is_open and would_settle(project, claim.location, is_path=is_path) and _is_on_site(project, claim.location):
        return (claim.gap or Gap(claim.reason))._replace(cure=_BUILD_IT)
    return claim.gap


def _is_on_site(project: Project, place: Location) -> bool:
    """Whether some page shows the text at a place, which of a docstring isn't a given."""
    around = (each for each in documents(project, place.path) if each.text.location().overlaps(place))
    return any(is_shown(project, document) for document in around)


def _way_to_read(project: Project, package: str) -> Cure | None:
    """How to let truedoc see a package. None for the reader's own, and for a module that lies beside the examples."""
    homes = _stray_homes(project, package)
    if len(homes) == 1 and posixpath.basename(homes[0]) == "__init__.py":
        root = posixpath.dirname(posixpath.dirname(homes[0])) or "."
        return Cure("setting", f"list `{root}` in the setting `source-roots`, with the folders of the other packages")
    is_local = bool(homes) or package in project.listing("") or package in submodules(project)
    is_readers = is_stand_in(package) or package in EVERYDAY_NAMES
    if is_local or is_readers or not may_be_installed(project, package):
        return None
    if project.kind(SITE_PACKAGES):
        return Cure("python", f"install `{package}` in the environment, or pass one that has it with `--python`")
    return Cure("python", f"pass an environment that has `{package}` with `--python`")


def _stray_homes(project: Project, name: str) -> list[str]:
    """The files of the repository that `import name` would find, if their folder were on the path."""

    def is_top_level(path: str, ending: str) -> bool:
        return not project.kind(f"{path.removesuffix(ending)}__init__.py") and module_name(project, path) is None

    endings = (f"{name}/__init__.py", f"{name}.py")
    found = [path for ending in endings for path in paths_ending(project, ending) if is_top_level(path, ending)]
    return [path for path in found if not is_in_tests(path)]

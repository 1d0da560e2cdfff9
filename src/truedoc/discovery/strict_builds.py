"""Whether a project's own build fails on a warning, so that it would have caught a defect before truedoc did."""

from __future__ import annotations

from truedoc.discovery.sites import is_built
from truedoc.document.page import Site
from truedoc.generators.base.model import BuildFault, Runner, Strictness
from truedoc.generators.base.strict import recipes_near
from truedoc.generators.catalogue import generator_of
from truedoc.queries.project import Project, query


def why_build_would_fail(project: Project, site: Site | None, path: str, fault: BuildFault) -> str | None:
    """The reason for a `model` doubt about a fault in the file at `path`. None where the build lets it pass.

    Only the site's settings and the pages that it builds count. It may never read a docstring or another file.
    """
    if site is None or not (path == site.config or is_built(site, path)):
        return None
    strictness = _strictness(project, site)
    if strictness is None or fault not in strictness.faults:
        return None
    return f"`{strictness.stated_in}` makes the project's own build fail on this, so truedoc may be misreading it"


@query
def stops_at_error(project: Project, site: Site, runner: Runner) -> bool:
    """Whether an exception in a block that the runner runs fails the site's build, or its tests."""
    return generator_of(site).stops_at_error(site, runner, recipes_near(project, site.config))


@query
def _strictness(project: Project, site: Site) -> Strictness | None:
    return generator_of(site).strictness(site, recipes_near(project, site.config))

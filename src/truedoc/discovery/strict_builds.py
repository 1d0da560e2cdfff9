"""Whether a project's own build fails on a warning, so that it would have caught a defect before truedoc did."""

from __future__ import annotations

import posixpath

from truedoc.document.page import Site
from truedoc.generators.base.files import text_of
from truedoc.generators.base.generator import Fault, Runner, Strictness
from truedoc.generators.catalogue import generator_of
from truedoc.queries.project import Project, query
from truedoc.text.regex import regex

_RECIPE = regex(
    r"(?i)makefile|justfile|noxfile\.py|tasks\.py|tox\.(?:ini|toml)|(?:pyproject|hatch|pixi)\.toml|.*\.sh"
    r"|\.?readthedocs\.ya?ml|\.gitlab-ci\.yml"
)
_WORKFLOWS = ".github/workflows"


def why_build_would_fail(project: Project, site: Site | None, path: str, fault: Fault) -> str | None:
    """The reason for a `model` doubt about a fault in the file at `path`. None where the build lets it pass.

    Only the site's settings and the pages that it builds count. It may never read a docstring or another file.
    """
    if site is None or not (path == site.config or _is_built(site, path)):
        return None
    strictness = _strictness(project, site)
    if strictness is None or fault not in strictness.faults:
        return None
    return f"`{strictness.stated_in}` makes the project's own build fail on this, so truedoc may be misreading it"


def _is_built(site: Site, path: str) -> bool:
    return site.holds(path) and path.endswith(tuple(site.suffixes)) and not generator_of(site).is_excluded(site, path)


@query
def stops_at_error(project: Project, site: Site, runner: Runner) -> bool:
    """Whether an exception in a block that the runner runs fails the site's build, or its tests."""
    return generator_of(site).stops_at_error(site, runner, _recipes(project, site))


@query
def _strictness(project: Project, site: Site) -> Strictness | None:
    return generator_of(site).strictness(site, _recipes(project, site))


def _recipes(project: Project, site: Site) -> dict[str, str]:
    """The files that may run the site's build, each with its text."""
    home = posixpath.dirname(site.config)
    folders = dict.fromkeys((home, posixpath.dirname(home), "", "scripts"))
    paths = [posixpath.join(folder, name) for folder in folders for name in project.listing(folder)]
    recipes = [path for path in paths if _RECIPE.fullmatch(posixpath.basename(path))]
    recipes += [f"{_WORKFLOWS}/{name}" for name in project.listing(_WORKFLOWS)]
    return {path: text_of(project, path) for path in recipes}

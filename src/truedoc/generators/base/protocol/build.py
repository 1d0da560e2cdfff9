"""What a generator's settings name, and what takes part in its build."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from types import MappingProxyType

from truedoc.document.page import ALL_SETTINGS, Site
from truedoc.generators.base.effects import AddOn, hidden_settings, unknown
from truedoc.generators.base.model import Entry, NeededPath, Runner, Strictness
from truedoc.generators.base.view import SiteView
from truedoc.queries.project import Project


class Build:
    # Settings

    setting_choices: Mapping[str, tuple[str, ...]] = MappingProxyType({})
    """The settings that take one of a few values, each with them."""
    navigation_lists_urls = False
    """The entries of `navigation` are URLs, not source files."""

    def navigation(self, view: SiteView) -> Iterable[Entry]:
        """Each page that the site's settings list."""
        return ()

    def needed_paths(self, view: SiteView) -> Iterable[NeededPath]:
        """Each other path in the site's settings."""
        return ()

    def template_folders(self, site: Site) -> list[str]:
        """The folders of the site's own HTML templates, from the folder of its settings."""
        return []

    # Docstrings

    def shows_constructors(self, site: Site) -> bool:
        """Whether a constructor's docstring is shown with its class."""
        return True

    def stubs_show_members(self, project: Project, site: Site) -> bool:
        """Whether the page that is generated for an object in a summary holds its members' docstrings."""
        return False

    # The build

    imports_documented_code = False
    """The build imports each module of an `autodoc` or `autosummary` entry."""
    build_marks: tuple[str, ...] = ()
    """Files and folders at the top of its output. With none, the `site` rules leave its builds alone."""
    has_directives = False
    """Add-ons give it directives, which may write anything into the page that uses them."""

    def add_ons(self, project: Project, site: Site) -> Iterable[AddOn]:
        """All that takes part in the site's build. Settings that can't be read count as one that may do anything."""
        if ALL_SETTINGS in site.dynamic:
            yield hidden_settings(site.config)
        for name in site.extensions:
            yield unknown(f"the plugin `{name}`")

    def build_scripts(self, project: Project, site: Site) -> dict[str, str]:
        """The repository's own code that the settings have the build run: each file's name, with its text."""
        return {}

    def why_supplied(self, project: Project, site: Site, path: str) -> str | None:
        """Why the build may have a source file that the repository lacks."""
        return None

    def fetches_names(self, site: Site) -> bool:
        """Whether a build takes labels from other projects, so that one without a network leaves them unresolved."""
        return False

    def other_projects(self, site: Site) -> Iterable[str]:
        """The names, in lower case, of those projects as far as they are known."""
        return ()

    def may_drop_pages(self, site: Site) -> bool:
        """Whether a build may leave out, on purpose, a page that isn't excluded."""
        return True

    def strictness(self, site: Site, recipes: Mapping[str, str]) -> Strictness | None:
        """What makes its build fail on a warning. `recipes` are the files that may run it, each with its text."""
        return None

    def preamble(self, site: Site, runner: Runner) -> str | None:
        """The Python that the runner runs before a page's first block. None where the settings compute it."""
        return ""

    def stops_at_error(self, site: Site, runner: Runner, recipes: Mapping[str, str]) -> bool:
        """Whether an exception in one of the runner's blocks fails the project's own checks."""
        return True

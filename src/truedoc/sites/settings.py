"""The paths that a site's settings, and those of its host, need to exist."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator

from truedoc.discovery.sites import all_sites
from truedoc.document.page import Site
from truedoc.generators.base.config import located, mappings_of
from truedoc.generators.base.hosting import hosting_settings
from truedoc.generators.base.model import NeededPath
from truedoc.generators.catalogue import generator_of, read_the_docs_keys
from truedoc.queries.project import Project
from truedoc.sites.stated_paths import find_stated
from truedoc.sites.view import view_of
from truedoc.syntax.values import Written, mapping, written_strings


def needed_paths(project: Project, site: Site) -> Iterator[NeededPath]:
    """The paths that a site's settings need.

    Those of `.readthedocs.yaml` come with the first site that it can build.
    """
    yield from generator_of(site).needed_paths(view_of(project, site))
    if site is next((each for each in all_sites(project) if generator_of(each).is_on_read_the_docs), None):
        yield from _hosting_paths(project)


def _hosting_paths(project: Project) -> Iterator[NeededPath]:
    hosting = hosting_settings(project)
    stated = [(f"{key}.configuration", mapping(hosting, key).get("configuration")) for key in read_the_docs_keys()]
    stated.append(("conda.environment", mapping(hosting, "conda").get("environment")))
    steps = mappings_of(mapping(hosting, "python").get("install"))
    stated += [("python.install", step.get("requirements")) for step in steps]
    # A command of the build may write a file that it names.
    commands = " ".join(written_strings(hosting.get("build")))
    for setting, text in stated:
        if isinstance(text, Written) and posixpath.basename(text) not in commands:
            yield NeededPath(setting, located(text), find_stated(project, None, [""], text))

"""The HTML templates that a site keeps in the repository, and the ids that they put on its pages."""

from __future__ import annotations

import posixpath

from truedoc.document.page import Site
from truedoc.generators.base.computed_ids import fixed_start
from truedoc.generators.base.files import files_under
from truedoc.generators.catalogue import generator_of
from truedoc.queries.project import Project, query
from truedoc.syntax.values import repository_path
from truedoc.text.regex import regex

_ID = regex(r"""\sid=(?:"([^"\n]{1,200})"|'([^'\n]{1,200})')""")


def template_folders(site: Site) -> list[str]:
    """The folders of the site's own templates, from the repository's root."""
    home = posixpath.dirname(site.config)
    folders = (repository_path(home, name) for name in generator_of(site).template_folders(site))
    return [folder for folder in folders if folder]


@query
def template_files(project: Project, site: Site) -> tuple[str, ...]:
    """The HTML files in those folders."""
    paths = (path for folder in template_folders(site) for path in files_under(project, folder))
    return tuple(path for path in paths if path.endswith(".html"))


@query
def _template_ids(project: Project, site: Site) -> dict[str, str]:
    sources = filter(None, map(project.source, template_files(project, site)))
    return {double or single: source.path for source in sources for double, single in _ID.findall(source.text)}


def template_with_id(project: Project, site: Site, page: str, fragment: str) -> str | None:
    """The template that has this id, makes one from the name of the page, or computes one that starts the same."""
    ids = _template_ids(project, site)
    if fragment in ids:
        return ids[fragment]
    name = posixpath.splitext(page)[0].removeprefix(f"{site.root}/")
    is_name_of_page = fragment in (name, name.replace("/", "-"))
    for written, path in ids.items():
        start = fixed_start(written)
        if (is_name_of_page and "pagename" in written) or (start and fragment.startswith(start)):
            return path
    return None

"""The ids that a site's layouts and includes compute with Liquid."""

from __future__ import annotations

import posixpath

from truedoc.document.page import Site
from truedoc.generators.base.computed_ids import computes_ids, is_in_front_matter
from truedoc.generators.base.config import text_setting
from truedoc.generators.base.files import files_under
from truedoc.generators.base.slugs import skeleton
from truedoc.generators.base.view import SiteView
from truedoc.generators.jekyll.sources import defaults
from truedoc.queries.project import Project, query, text_of
from truedoc.syntax.values import repository_path
from truedoc.text.regex import regex

_LOOP = regex(r"\{%-?\s*for\s")


def template_folders(site: Site) -> list[str]:
    """The folders of layouts and of includes, from that of the settings."""
    source = text_setting(site.settings.get("source"))
    names = (text_setting(site.settings.get(f"{kind}_dir"), f"_{kind}") for kind in ("layouts", "includes"))
    return [posixpath.join(source, name) for name in names]


def making_id(view: SiteView, path: str, fragment: str) -> str | None:
    """A template that may give a page this id.

    The page's own layout may make any id in a loop, as a list of posts by category does. Any other template needs the
    id's words from somewhere: the page's front matter, or the site's data.
    """
    project, site = view.project, view.site
    templates = _templates_with_computed_ids(project, site)
    if not templates:
        return None
    layout = (defaults(site, path) | view.front_matter(path)).get("layout")
    for template in templates:
        name = posixpath.splitext(posixpath.basename(template))[0]
        if name == layout and _LOOP.search(text_of(project, template)):
            return template
    has_words = is_in_front_matter(project, path, fragment) or skeleton(fragment) in _data_skeleton(project, site)
    return templates[0] if has_words else None


@query
def _templates_with_computed_ids(project: Project, site: Site) -> list[str]:
    home = posixpath.dirname(site.config)
    folders = filter(None, (repository_path(home, name) for name in template_folders(site)))
    paths = (path for folder in folders for path in files_under(project, folder))
    return [path for path in paths if computes_ids(text_of(project, path))]


@query
def _data_skeleton(project: Project, site: Site) -> str:
    """The letters and digits of all the files in `_data`."""
    folder = posixpath.join(site.root, text_setting(site.settings.get("data_dir"), "_data"))
    return "\n".join(skeleton(text_of(project, path)) for path in files_under(project, folder))

"""Which docstrings Sphinx shows beyond those that an entry names."""

from __future__ import annotations

import posixpath

from truedoc.document.page import Site
from truedoc.queries.project import Project, query
from truedoc.syntax.values import mapping, strings
from truedoc.text.regex import regex

_SHOWS_MEMBERS = regex(r":(?:members|inherited-members|toctree):|automethod::")


def shows_constructors(site: Site) -> bool:
    """Sphinx joins a constructor's docstring to its class's only on request."""
    contents = [site.settings.get(key) for key in ("autoclass_content", "autoapi_python_class_content")]
    contents.append(mapping(site.settings, "autodoc_default_options").get("class-doc-from"))
    return "both" in contents or "init" in contents or site.settings.get("napoleon_include_init_with_doc") is True


@query
def stubs_show_members(project: Project, site: Site) -> bool:
    """Autosummary's own templates give only the first line of each member's docstring."""
    if mapping(site.settings, "autodoc_default_options").get("members", False) is not False:
        return True
    for templates in strings(site.settings.get("templates_path")):
        root = posixpath.normpath(posixpath.join(posixpath.dirname(site.config), templates))
        for folder in (root, f"{root}/autosummary"):
            sources = (project.source(f"{folder}/{name}") for name in project.listing(folder) if name.endswith(".rst"))
            if any(source and _SHOWS_MEMBERS.search(source.text) for source in sources):
                return True
    return False

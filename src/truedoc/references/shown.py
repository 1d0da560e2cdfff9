"""Whether a docstring reaches a site, or is only ever read in the source."""

from __future__ import annotations

import re

from truedoc.document.model import Document
from truedoc.document.page import Site
from truedoc.generators.catalogue import generator_of
from truedoc.python.survey import homes_of
from truedoc.python.symbols import full_name
from truedoc.queries.project import Project, query, stored_query
from truedoc.references.rendered import rendered_objects
from truedoc.syntax.python.standard_names import CONSTRUCTORS
from truedoc.syntax.values import mapping
from truedoc.text.regex import regex

_WRITE_A_WHOLE_REFERENCE = frozenset(
    {
        "autoapi.extension",
        "autodoc2",
        "sphinx.ext.apidoc",
        "sphinxcontrib.apidoc",
        "api-autonav",
        "mkapi",
        "mkdocs-autoapi",
    }
)
_WRITES_ENTRIES = regex(r"""(?m)^[^#\n]*(?:import [^#\n]*apidoc|apidoc import|["']sphinx-apidoc[ "']|::: \{)""")


def is_shown(project: Project, document: Document) -> bool:
    """Whether readers see it on a site: every page, and a docstring of which something shows that it is rendered."""
    owner, site = document.owner, document.page.site
    if owner is None:
        return True
    if site is None:
        return False
    name = f"{owner.module}.{owner.qualname}".rstrip(".")
    holder, _, last = name.rpartition(".")
    if last in CONSTRUCTORS and generator_of(site).shows_constructors(site) and has_entry(project, site, holder):
        return True
    return has_entry(project, site, name)


def is_public(project: Project, document: Document) -> bool:
    """Whether it is the docstring of something that users can import by a path with no private part."""
    if document.owner is None or "<locals>" in document.owner.qualname:
        return False
    module, inner = document.owner.module, document.owner.qualname.removesuffix(".__init__")
    top = inner.partition(".")[0]
    exported = (home for home, symbol in homes_of(project, top) if full_name(symbol) == f"{module}.{top}")
    return "._" not in f".{inner}" and any("._" not in f".{path}" for path in (module, *exported))


def has_entry(project: Project, site: Site, definition: str) -> bool:
    """Whether the reference renders the docstring of the object that is defined under this dotted name."""
    tools = _tools_that_render(project, definition)
    if tools - {"stub"} or (tools and generator_of(site).stubs_show_members(project, site)):
        return True
    if "._" in definition or "<locals>" in definition:
        return False
    return _generates_reference(project, site) or definition.rpartition(".")[2] in _listed_in_settings(project, site)


@stored_query
def _tools_that_render(project: Project, definition: str) -> frozenset[str]:
    """The tools of its entries, with `stub` where it is only a member of what an autosummary lists."""
    return frozenset(
        "stub" if each.tool == "autosummary" and not each.is_named else each.tool
        for each in rendered_objects(project).get(definition, ())
        if each.tool != "manual"
    )


@query
def _generates_reference(project: Project, site: Site) -> bool:
    """Whether an add-on or a script of the build writes an entry for every public module."""
    scripts = generator_of(site).build_scripts(project, site).values()
    return not _WRITE_A_WHOLE_REFERENCE.isdisjoint(site.extensions) or any(map(_WRITES_ENTRIES.search, scripts))


@query
def _listed_in_settings(project: Project, site: Site) -> frozenset[str]:
    """The last names of the objects that quartodoc is told to render."""
    return frozenset(re.findall(r"\w+", str(mapping(site.settings, "quartodoc").get("sections", ""))))

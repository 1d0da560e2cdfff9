"""What `conf.py` and a site's extensions may do out of sight."""

from __future__ import annotations

from truedoc.document.claims import Reference
from truedoc.document.page import ALL_SETTINGS, Site
from truedoc.generators.base.files import text_of
from truedoc.queries.project import Project, query
from truedoc.syntax.values import mapping, strings
from truedoc.text.regex import regex

# Sphinx extensions that define no labels or substitutions of their own accord.
_PLAIN_EXTENSION = regex(
    r"sphinx\.ext\..*|myst_(?:parser|nb)|recommonmark|m2r2?|numpydoc|nbsphinx.*|.*theme.*|furo|alabaster|IPython\..*"
    r"|notfound\.extension|hoverxref\.extension|sphinxext\..*|matplotlib\.sphinxext\..*|sphinxarg\.ext|enum_tools\..*|jupyter_sphinx"
    r"|sphinx_(?:copybutton|design|tabs\.tabs|inline_tabs|togglebutton|panels|sitemap|reredirects|autodoc_typehints"
    r"|issues|markdown_tables|favicon|search\.extension|rtd_dark_mode|paramlinks|external_toc|codeautolink|mdinclude"
    r"|removed_in|last_updated_by_git|prompt|thebe|comments|gallery\..*)|sphinx-prompt|sphinxemoji.*"
    r"|sphinxcontrib[._](?:mermaid|spelling|jquery|log_cabinet|napoleon|katex|youtube|video|plantuml|httpdomain|bibtex"
    r"|autodoc_pydantic|googleanalytics|towncrier.*|trio|asyncio|rsvgconverter|inkscapeconverter)"
)
_DEFINES_NAMES = regex(
    r"""labels["'\]]|\.(?:anon)?labels\b|note_explicit_target|note_hyperlink_target|\.\. _[{%]|missing-reference"""
    r"|substitution_def|\.\. \|[{%]|intersphinx_mapping\W+(?:update|setdefault)"
)
_REWRITES_SOURCE = regex(r"source-read|include-read|missing-reference")


@query
def local_extensions(project: Project, site: Site) -> dict[str, str | None]:
    """The source of each extension that isn't known to be plain; None where it isn't in the repository."""
    sources: dict[str, str | None] = {}
    for name in site.extensions:
        if not _PLAIN_EXTENSION.fullmatch(name):
            stem = "/" + name.replace(".", "/")
            endings = (f"{stem}.py", f"{stem}/__init__.py")
            paths = [path for path in project.files() if f"/{path}".endswith(endings)]
            sources[name] = "\n".join(text_of(project, path) for path in paths) if paths else None
    return sources


@query
def hidden_names(project: Project, site: Site) -> str | None:
    """Why a site may have labels and substitutions that none of its sources shows."""
    if ALL_SETTINGS in site.dynamic:
        return f"{site.config} takes settings from elsewhere"
    if _DEFINES_NAMES.search(text_of(project, site.config)):
        return f"{site.config} defines names as it runs"
    for name, source in local_extensions(project, site).items():
        if source is None or _DEFINES_NAMES.search(source):
            return f"the extension `{name}` may define it"
    return "the site's extensions are computed" if site.is_dynamic("extensions") else None


@query
def rewrites_sources(project: Project, site: Site) -> bool:
    """Whether the site's own code handles an event in which it may change a page or resolve its links."""
    scripts = [text_of(project, site.config), *filter(None, local_extensions(project, site).values())]
    return any(map(_REWRITES_SOURCE.search, scripts))


def why_defined_in_rst(project: Project, site: Site, reference: Reference) -> str | None:
    """Why a target, substitution or footnote may be defined although no source of its page does so."""
    name = reference.target.text
    if site.is_dynamic("rst_epilog") or site.is_dynamic("rst_prolog"):
        return "`rst_epilog` or `rst_prolog` is computed"
    if name in mapping(site.settings, "global_substitutions") or rewrites_sources(project, site):
        return "the site's own code may define it"
    if reference.kind != "substitution":
        return None
    if reason := hidden_names(project, site):
        return reason
    return "it is an emoji" if name.startswith(":") and any("emoji" in each for each in site.extensions) else None


def inventories(site: Site) -> list[str]:
    """The names of the other projects that intersphinx is known to look in."""
    stated = site.settings.get("intersphinx_mapping")
    return [name.lower() for name in stated] if isinstance(stated, dict) else []


def intersphinx_supplies(project: Project, site: Site, name: str, kind: str) -> bool:
    """Whether another project's inventory may hold a name of this kind, `label` or `doc`."""
    known = inventories(site)
    # An extension may add inventories, which other settings then give away.
    is_extended = any("intersphinx" in key for key in site.locations) or ":" in name
    is_open = site.is_dynamic("intersphinx_mapping") or (is_extended and hidden_names(project, site) is not None)
    if not known and not is_open:
        return False
    if ":" in name and (is_open or name.partition(":")[0].lower() in known):
        return True
    disabled = strings(site.settings.get("intersphinx_disabled_reftypes", ["std:doc"]))
    return not {"*", "std:*", f"std:{kind}"} & set(disabled)

"""Which files Sphinx reads, and by which names it knows them."""

from __future__ import annotations

from truedoc.document.page import Site
from truedoc.generators.base.files import files_under, is_readme, linked_path
from truedoc.queries.project import Project, stored_query, text_of
from truedoc.syntax.values import strings
from truedoc.text.paths import glob_pattern, matches_glob, relative_to
from truedoc.text.regex import regex

_NOT_PROSE = regex(r"(?i)(?:^|/)(?:[^/]*(?:requirements|constraints|wordlist)[^/]*|robots|cmakelists|llms)\.txt$")
_SIGN_OF_RST = regex(r"(?m)^\.\. \S|^[^#\n].*\n(?:={3,}|-{3,}|#{3,}|\*{3,})$")
_NO_SOURCES = ("templates_path", "html_static_path", "html_extra_path")
_OUTWARD_INCLUDE = regex(r"include::[ \t]+(/?\.\./\S+)")


def document_name(site: Site, path: str) -> str:
    """`shop/till` for `docs/shop/till.rst`."""
    suffix = max((suffix for suffix in site.suffixes if path.endswith(suffix)), key=len, default="")
    return relative_to(path, site.root).removesuffix(suffix)


def has_myst(site: Site) -> bool:
    """Whether MyST is what reads the site's Markdown."""
    return "myst_parser" in site.extensions or "myst_nb" in site.extensions


def is_excluded(site: Site, path: str) -> bool:
    return excluding_setting(site, path) is not None


def excluding_setting(site: Site, path: str) -> str | None:
    """The setting for which Sphinx doesn't take a file of its folder for a document."""
    inner = relative_to(path, site.root)
    if matches_glob(site.excluded, inner):
        return "exclude_patterns"
    included = site.settings.get("include_patterns")
    is_limited = isinstance(included, list) and "include_patterns" not in site.dynamic
    if is_limited and not any(glob_pattern(pattern).match(inner) for pattern in strings(included)):
        return "include_patterns"
    return next((each for each in _NO_SOURCES if matches_glob(tuple(strings(site.settings.get(each))), inner)), None)


def renders(project: Project, site: Site, path: str) -> bool:
    inner = relative_to(path, site.root)
    if path.endswith((".md", ".ipynb")):
        # Other excluded Markdown is likely there to be included.
        is_for_github = is_excluded(site, path) and (is_readme(path) or not site.root)
        return not is_for_github and not inner.startswith(".")
    return not (is_excluded(site, path) or _is_a_list(project, path) or inner.startswith(("_static/", "_templates/")))


def _is_a_list(project: Project, path: str) -> bool:
    """Whether a `.txt` file is data, such as pip's requirements, and no page that happens to have such a name."""
    source = project.source(path) if _NOT_PROSE.search(path) else None
    return source is not None and not _SIGN_OF_RST.search(source.text)


@stored_query
def included_from_outside(project: Project, root: str) -> frozenset[str]:
    """The files that pages near a site's top include from above their folder, as many do with the changelog."""
    included = set()
    for path in files_under(project, root):
        if path.endswith(".rst") and relative_to(path, root).count("/") <= 1:
            for target in _OUTWARD_INCLUDE.findall(text_of(project, path)):
                included.add(linked_path(root, path, target) or "")
    return frozenset(included)

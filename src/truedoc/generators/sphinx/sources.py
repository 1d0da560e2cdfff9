"""Which files Sphinx reads, and by which names it knows them."""

from __future__ import annotations

import posixpath

from truedoc.document.page import Site
from truedoc.generators.base.files import files_under, is_readme, text_of
from truedoc.queries.project import Project, stored_query
from truedoc.syntax.values import repository_path
from truedoc.text.paths import matches_glob, relative_to
from truedoc.text.regex import regex

_NOT_PROSE = regex(r"(?i)(?:^|/)(?:[^/]*(?:requirements|constraints|wordlist)[^/]*|robots|cmakelists|llms)\.txt$")
_SIGN_OF_RST = regex(r"(?m)^\.\. \S|^[^#\n].*\n(?:={3,}|-{3,}|#{3,}|\*{3,})$")
_OUTWARD_INCLUDE = regex(r"include::[ \t]+(/?\.\./\S+)")


def document_name(site: Site, path: str) -> str:
    """`shop/till` for `docs/shop/till.rst`."""
    suffix = max((suffix for suffix in site.suffixes if path.endswith(suffix)), key=len, default="")
    return relative_to(path, site.root).removesuffix(suffix)


def is_excluded(site: Site, path: str) -> bool:
    return matches_glob(site.excluded, relative_to(path, site.root))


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
                folder = root if target.startswith("/") else posixpath.dirname(path)
                included.add(repository_path(folder, target.lstrip("/")) or "")
    return frozenset(included)

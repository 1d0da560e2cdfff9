"""How each file is read: as which kind of docs, in which markup, for which site."""

from __future__ import annotations

import posixpath

from truedoc.config.patterns import matches, verdict
from truedoc.discovery.past import is_history
from truedoc.discovery.sites import all_sites
from truedoc.document.page import Dialect, Page, Site
from truedoc.packaging.packages import module_name
from truedoc.queries.project import Project, query, stored_query
from truedoc.syntax.values import mapping, repository_path, strings
from truedoc.text.paths import is_within, matches_glob, relative_to
from truedoc.text.regex import regex

_STANDALONE: dict[str, Dialect] = {
    ".md": "github",
    ".markdown": "github",
    ".mdx": "mdx",
    ".qmd": "quarto",
    ".rst": "rst",
    ".ipynb": "github",
}
_NOT_PROSE = regex(r"(?i)(?:^|/)(?:[^/]*(?:requirements|constraints|wordlist)[^/]*|robots|cmakelists|llms)\.txt$")
_SIGN_OF_RST = regex(r"(?m)^\.\. \S|^[^#\n].*\n(?:={3,}|-{3,}|#{3,}|\*{3,})$")
_OUTWARD_INCLUDE = regex(r"include::[ \t]+(/?\.\./\S+)")


@query
def page_at(project: Project, path: str) -> Page | None:
    """How a file is read, also one that isn't checked. None where it is no kind of docs."""
    if matches(project.config.example_scripts, path) and path.endswith(".py"):
        return Page(path, "script", "plain")
    if path.endswith((".py", ".pyi")):
        return _module(project, path)
    standalone = _STANDALONE.get(posixpath.splitext(path)[1].lower())
    if standalone is None and not path.endswith(_site_suffixes(project)):
        return None
    site, dialect = _renderer(project, path)
    if site is None and standalone == "rst":
        site = _including_site(project, path)
    dialect = dialect or standalone
    if dialect is None:
        return None
    return Page(path, "notebook" if path.endswith(".ipynb") else "text", dialect, site, is_history(project, path))


@query
def _site_suffixes(project: Project) -> tuple[str, ...]:
    return tuple(suffix for site in all_sites(project) for suffix in site.suffixes)


@query
def _folders(project: Project) -> tuple[tuple[str, Site | None], ...]:
    """Each folder of pages with its site, the deepest first."""
    owners: list[tuple[str, Site | None]] = [
        (repository_path("", stated.root) or "", None)
        for stated in project.config.sites
        if stated.generator == "github"
    ]
    owners += [(folder, site) for site in all_sites(project) for folder in (site.root, *site.folders)]
    return tuple(sorted(owners, key=lambda owner: -len(owner[0])))


def _renderer(project: Project, path: str) -> tuple[Site | None, Dialect | None]:
    for folder, site in _folders(project):
        if not is_within(path, folder):
            continue
        if site is None:
            break
        inner = relative_to(path, folder)
        dialect = next((dialect for suffix, dialect in site.suffixes.items() if path.endswith(suffix)), None)
        if dialect and _renders(project, site, path, inner):
            return site, dialect
        if site.generator == "sphinx" and path.endswith((".rst", ".rst.inc")):
            return site, "rst"  # It is there to be included.
    return None, None


@stored_query
def _has_front_matter(project: Project, path: str) -> bool:
    source = project.source(path)
    return source is not None and source.text.lstrip().startswith("---")


def _renders(project: Project, site: Site, path: str, inner: str) -> bool:
    """Whether a site builds the file, or may include it in a page that it builds."""
    is_readme = posixpath.basename(path).lower().startswith("readme.")
    match site.generator:
        case "sphinx":
            is_excluded = matches_glob(site.excluded, inner)
            if path.endswith((".md", ".ipynb")):
                return not (is_excluded and (is_readme or not site.root)) and not inner.startswith(".")
            return (
                not is_excluded and not _is_a_list(project, path) and not inner.startswith(("_static/", "_templates/"))
            )
        case "mkdocs":
            if is_readme and project.kind(posixpath.join(posixpath.dirname(path), "index.md")):
                return False
            return not (verdict(site.excluded, inner) and (is_readme or not site.root))
        case "jekyll":
            if matches_glob(site.excluded, inner):
                return False
            return inner.startswith(("_posts/", "_includes/")) or _has_front_matter(project, path)
        case "quarto":
            if not path.endswith(".qmd") and (listed := strings(mapping(site.settings, "project").get("render"))):
                return matches_glob(tuple(listed), inner)
            return not is_readme and not inner.startswith(".") and (bool(site.root) or not path.endswith(".md"))
    return True


def _is_a_list(project: Project, path: str) -> bool:
    """Whether a `.txt` file is data, such as pip's requirements, and no page that happens to have such a name."""
    source = project.source(path) if _NOT_PROSE.search(path) else None
    return source is not None and not _SIGN_OF_RST.search(source.text)


def _including_site(project: Project, path: str) -> Site | None:
    """The Sphinx site that includes a reST file from outside its folder, as many do with the changelog."""
    sphinx_sites = (site for site in all_sites(project) if site.generator == "sphinx")
    return next((site for site in sphinx_sites if path in _included_from_outside(project, site.root)), None)


@stored_query
def _included_from_outside(project: Project, root: str) -> frozenset[str]:
    included = set()
    for path in project.files():
        is_near_top = path.endswith(".rst") and is_within(path, root) and relative_to(path, root).count("/") <= 1
        if is_near_top and (source := project.source(path)):
            for target in _OUTWARD_INCLUDE.findall(source.text):
                folder = root if target.startswith("/") else posixpath.dirname(path)
                included.add(repository_path(folder, target.lstrip("/")) or "")
    return frozenset(included)


def _module(project: Project, path: str) -> Page | None:
    if module_name(project, path) is None:
        return None
    with_api = [site for site in all_sites(project) if site.docstrings]
    site = max(with_api, key=lambda site: _closeness(site, path), default=None)
    dialect = site.docstrings if site and site.docstrings else "plain"
    match project.config.docstring_markup:
        case "none":
            dialect = "plain"
        case "rst":
            dialect = "rst"
        case "markdown" if dialect in {"plain", "rst"}:
            dialect = "myst" if site and site.generator == "sphinx" else "github"
    return Page(path, "module", dialect, site)


def _closeness(site: Site, path: str) -> tuple[int, bool, int]:
    """In a monorepo, a package's site is the one beside it. Among translations, it is the English one."""
    shared = posixpath.commonprefix([site.config, path]).count("/")
    return shared, "en" in site.root.split("/"), -site.config.count("/")

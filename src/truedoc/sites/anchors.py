"""The fragments that a page answers to, on its site or on GitHub."""

from __future__ import annotations

import posixpath
import re
from functools import partial
from typing import Any, NamedTuple

from truedoc.discovery.pages import page_at
from truedoc.document.page import Page, Site
from truedoc.evidence.lookup import Found, Lookup, Missing, Unknown
from truedoc.queries.ordering import in_order
from truedoc.queries.project import Project, query
from truedoc.sites import slugs
from truedoc.sites.assembly import assembled
from truedoc.sites.labels import labels_outside_pages
from truedoc.sites.targets import Definitions, Title, definitions
from truedoc.sites.themes import template_with_id
from truedoc.sites.tooling import hook_may_define, is_rewritten
from truedoc.sites.unknown_sites import unknown_generator
from truedoc.syntax.values import mapping
from truedoc.text import Location
from truedoc.text.regex import regex

_SHORTCODE = regex(r":[a-z0-9_+-]+:")
_MARKUP_EDGE = regex(r"[`*]|<[^<>]*>|\]\([^()]*\)")
_EXPANDED = regex(r"(?::[\w:-]+:|\{[\w:-]+\})`|\|[\w -]+\|")
_ALWAYS = regex(r"(?i)top|:~:.*|[!/].*|.*[=&].*")
_DOTTED = regex(r"\w+(?:\.\w+)+")
_LINES = regex(r"L(\d{1,9})(?:C\d+)?(?:-L?\d+(?:C\d+)?)?")
_MADE_BY_GENERATOR = {
    "github": regex(r"readme(?:-ov-file)?|.*-ov-file|start-of-content|(?:user-content-)?fn(?:ref)?-.*"),
    "sphinx": regex(
        r"id\d+|(?:index|footnote|equation|module|term|cmdoption|envvar|confval|std|grammar)[-:].*"
        r"|(?:tab|panel|sd-tab-item)-\d.*|search(?:box|label)|sidebar-top|ethical-ad-placement"
    ),
    "mkdocs": regex(r"__.*|fn(?:ref\d*)?:.*"),
    "jekyll": regex(r"fn(?:ref)?:.*|markdown-toc.*|main|content|footer|page-title|site-nav"),
    "docusaurus": regex(r"__.*|(?:user-content-)?fn(?:ref)?-.*"),
    "quarto": regex(r"(?:fig|tbl|lst|eq|ref|thm|cell|tabset|nte|tip)-.*|(?:fn|fnref|cb)\d.*|refs|TOC|footnotes"),
    "doc-builder": regex(r"fn(?:ref)?-.*"),
}
# Directives that add no ids but those that a page's definitions show.
_PLAIN_DIRECTIVE = regex(
    r"(?:literal)?include|toctree|image|figure|raw|contents|only|rubric|container|highlight|math|meta|index|topic|sidebar"
    r"|admonition|attention|caution|danger|error|hint|important|note|seealso|tip|todo|warning|version\w+|deprecated"
    r"|(?:csv-|list-)?table|(?:group-|code-)?tabs?|tab-.*|grid.*|card|dropdown|mermaid|replace|unicode|currentmodule"
    r"|eval-rst|rst-class|epigraph|parsed-literal|glossary|option|envvar|program|module|code.*|hlist|centered"
    r"|(?:auto|py:)?(?:class|function|method|attribute|data|exception|property|decorator)|autosummary"
)


class Anchors(NamedTuple):
    ids: frozenset[str]
    unseen: str | None
    """Why there may be others."""
    is_approximate: bool = False
    """The generator's way with headings isn't known, so any slug of a heading may be the one."""


def find_anchor(project: Project, path: str, fragment: str, *, on_github: bool) -> Lookup[str] | None:
    """Looks for a percent-decoded fragment. None where the target is no page, so that fragments are its own affair."""
    if not fragment or _ALWAYS.fullmatch(fragment):
        return None
    if project.kind(path) == "folder" or not path:
        readme = next((name for name in project.listing(path) if name.lower().startswith("readme.")), "")
        path = posixpath.join(path, readme)
    if lines := _LINES.fullmatch(fragment):
        source = project.source(path)
        fits = source is not None and int(lines[1]) <= len(source.line_starts)
        return Found(fragment) if fits else Unknown(f"{path} is shorter than that now")
    page = page_at(project, path)
    if page is None or page.kind not in {"text", "notebook"}:
        return None
    site = None if on_github else page.site
    anchors = page_anchors(project, path, site is None)
    spellings = {fragment} if site else {fragment, fragment.lower().removeprefix("user-content-")}
    if spellings & anchors.ids:
        return Found(fragment)
    if site and site.is_unreadable:
        return Unknown(f"{site.config} can't be read, and its extensions may add anchors")
    if reason := anchors.unseen or _why_possible(project, page, site, fragment, anchors):
        return Unknown(reason)
    return Missing(
        f"`{path}` has no anchor `#{fragment}`", fragment, in_order(project, anchors.ids), Location.of_line(path)
    )


def _why_possible(project: Project, page: Page, site: Site | None, fragment: str, anchors: Anchors) -> str | None:
    generator = site.generator if site else "github"
    if _MADE_BY_GENERATOR[generator].fullmatch(fragment):
        return f"`#{fragment}` is of a kind that {generator} makes up"
    if anchors.is_approximate:
        skeletons = {slugs.skeleton(each).lstrip("0123456789") for each in anchors.ids}
        if (
            slugs.skeleton(re.sub(r"[-_]\d+$", "", fragment)).lstrip("0123456789") in skeletons
            or not fragment.isascii()
        ):
            return "the site makes its own slugs"
    if site is None:
        return None
    if template := template_with_id(project, site, page.path, fragment):
        return f"{template} may put `#{fragment}` on the page"
    if is_rewritten(project, site, page.path) or hook_may_define(project, site, page.path, fragment):
        return f"a hook of the site's own edits {page.path}"
    parts = assembled(project, page.path)
    targets = [target for part in parts for target in part.api_targets]
    if targets and "." in fragment and _names_nothing(project, fragment, targets):
        return None
    if targets and ("." in fragment or "--" in fragment or any(map(fragment.startswith, targets))):
        return f"the API reference may make `#{fragment}`"
    if generator == "sphinx":
        names = (name for part in parts for name in part.directives if not _PLAIN_DIRECTIVE.fullmatch(name))
        if directive := min(names, default=""):
            return f"the `{directive}` directive may make `#{fragment}`"
        if any(_may_expand_to(title, fragment) for part in parts for title in part.titles):
            return f"a role or a substitution in a heading may make `#{fragment}`"
        if targets and fragment in map(slugs.docutils, labels_outside_pages(project)):
            return f"a docstring may make `#{fragment}`"
    if generator == "mkdocs" and site.extensions.get("pymdownx.tabbed", {}).get("slugify"):
        return "tabs have ids of their own" if any("tab" in part.directives for part in parts) else None
    return None


def _may_expand_to(title: Title, fragment: str) -> bool:
    """Whether the fragment has a heading's own words, with more where a role such as `:pep:` adds text."""
    pieces = _EXPANDED.split(title.written)
    rest = slugs.skeleton(fragment)
    if len(pieces) == 1 or not rest.startswith(slugs.skeleton(pieces[0]).lstrip("0123456789")):
        return False
    return all(slugs.skeleton(piece) in rest for piece in pieces[1:])


def _names_nothing(project: Project, fragment: str, targets: list[str]) -> bool:
    """Whether a fragment is the dotted name of an object that neither the code nor the page has."""
    if not _DOTTED.fullmatch(fragment) or ".params." in fragment:
        return False
    # A hand-written entry gets its id whether or not the code has the current module.
    if any(fragment.endswith(f".{target}") for target in targets):
        return False
    from truedoc.python.inference import resolve

    answer = resolve(project, fragment)
    if not isinstance(answer, Missing) or any(answer.name in target.split(".") for target in targets):
        return False
    # Some generators give each parameter an id under its function's.
    owner = resolve(project, fragment.rpartition(".")[0])
    return not isinstance(owner, Found) or not _mentions(project, answer)


def _mentions(project: Project, missing: Missing) -> bool:
    source = project.source(missing.where.path) if missing.where else None
    return source is None or re.search(rf"\b{re.escape(missing.name)}\b", source.text) is not None


@query
def page_anchors(project: Project, path: str, on_github: bool) -> Anchors:
    page = page_at(project, path)
    site = page.site if page and not on_github else None
    parts = assembled(project, path) if site else (definitions(project, path),)
    titles = [title for part in parts for title in part.titles]
    ids = {each for part in parts for each in part.ids} | {title.explicit_id for title in titles if title.explicit_id}
    unseen = next((part.unseen for part in parts if part.unseen), None)
    is_approximate = False
    if path.endswith(".ipynb"):
        ids |= _heading_ids(titles, slugs.jupyter) | _heading_ids(titles, slugs.github)
        is_approximate = site is not None
    if site is None:
        ids |= _heading_ids(titles, slugs.github) | {each.lower() for each in ids}
        ids |= {each.replace("\ufe0f", "") for each in ids}
        ids |= _docutils_ids(titles, parts) if page and page.dialect == "rst" else set()
        is_approximate = bool(page and page.site is None and unknown_generator(project, path))
    elif site.generator == "sphinx":
        ids |= _docutils_ids(titles, parts) | _myst_ids(site, titles, is_markdown=path.endswith((".md", ".ipynb")))
        is_approximate |= "myst_heading_slug_func" in site.locations or "myst_heading_anchors" in site.dynamic
    elif site.generator == "mkdocs":
        slugger = _mkdocs_slugger(site)
        is_approximate |= slugger is None
        ids |= _heading_ids(titles, slugger or slugs.python_markdown, "_", respelled=True)
    else:
        ids |= _other_ids(site, titles)
    return Anchors(frozenset(ids - {""}), unseen, is_approximate)


def _heading_ids(
    titles: list[Title], slugger: slugs.Slugger, joiner: str = "-", *, respelled: bool = False
) -> set[str]:
    """With `respelled`, also the slugs after the generator has replaced emoji codes and dashes."""
    texts = [title.plain for title in titles if not title.explicit_id]
    ids = slugs.numbered(map(slugger, texts), joiner)
    # An image or a tag at a heading's edge leaves its space behind.
    for title in titles:
        if "<" in title.written or "![" in title.written:
            text = title.plain.strip()
            ids |= {slugger(each) for each in (text, f" {text}", f"{text} ", f" {text} ")}
    if respelled:
        ids |= {
            slugger(re.sub(r"-{2,3}>?|\((?:c|r|tm)\)", "", _SHORTCODE.sub("", text)))
            for text in texts
            if "`" not in text and re.search(r":\S+:|--|\(", text)
        }
    return ids


def _docutils_ids(titles: list[Title], parts: tuple[Definitions, ...]) -> set[str]:
    names = [title.plain for title in titles] + [name for part in parts for name in part.labels | part.targets]
    return {slugs.docutils(name) for name in names} | {target for part in parts for target in part.api_targets}


def _myst_ids(site: Site, titles: list[Title], *, is_markdown: bool) -> set[str]:
    """MyST accepts GitHub's slugs down to the level of `myst_heading_anchors`, and rewrites them to its own ids."""
    depth = site.settings.get("myst_heading_anchors", 0) if site.extensions.keys() & {"myst_parser", "myst_nb"} else 6
    depth = 6 if site.is_dynamic("myst_heading_anchors") or not isinstance(depth, int) else depth
    return _heading_ids([title for title in titles if title.level <= depth], slugs.myst) if is_markdown else set()


def _mkdocs_slugger(site: Site) -> slugs.Slugger | None:
    toc = site.extensions.get("toc") or site.extensions.get("markdown.extensions.toc") or {}
    separator = str(toc.get("separator") or "-")
    stated: Any = toc.get("slugify")
    name = str(stated.get("apply") if isinstance(stated, dict) else stated)
    if "slugify" not in toc or name == "markdown.extensions.toc.slugify":
        return None if "*" in site.dynamic else partial(slugs.python_markdown, separator=separator)
    if name == "markdown.extensions.toc.slugify_unicode":
        return partial(slugs.python_markdown, separator=separator, keeps_unicode=True)
    options = mapping(stated, "kwds")
    if name in {"pymdownx.slugs.slugify", "pymdownx.slugs.uslugify"} and options.keys() <= {"case"}:
        return partial(slugs.pymdownx, separator=separator, lowers="case" in options or name.endswith("uslugify"))
    return None


def _other_ids(site: Site, titles: list[Title]) -> set[str]:
    if site.generator == "quarto":
        return _heading_ids(titles, slugs.pandoc, respelled=True)
    if site.generator == "doc-builder":
        # It joins a heading's pieces of markup with spaces.
        spaced = {slugs.doc_builder(_MARKUP_EDGE.sub(" ", title.written)) for title in titles if not title.explicit_id}
        return spaced | {slugs.doc_builder(title.plain) for title in titles if not title.explicit_id}
    is_kramdown = str(mapping(site.settings, "kramdown").get("input", "GFM")).upper() != "GFM"
    return _heading_ids(titles, slugs.kramdown if is_kramdown else slugs.github, respelled=True)

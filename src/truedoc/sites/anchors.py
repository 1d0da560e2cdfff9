"""The fragments that a page answers to, on its site or on GitHub."""

from __future__ import annotations

import posixpath
import re
import string
from typing import NamedTuple

from truedoc.config.schema import NO_SITE
from truedoc.discovery.pages import page_at
from truedoc.document.defined import Definitions, why_unseen
from truedoc.document.page import Page, Site
from truedoc.evidence.lookup import Found, Lookup, Missing, Namespace, Unknown
from truedoc.generators.base import slugs
from truedoc.generators.base.computed_ids import fixed_start
from truedoc.generators.base.files import is_readme
from truedoc.generators.base.slugs import FOOTNOTE_IDS
from truedoc.generators.catalogue import generator_of
from truedoc.queries.ordering import in_order
from truedoc.queries.project import Project, query
from truedoc.sites.assembly import assembled
from truedoc.sites.doxygen import why_doxygen_may_know
from truedoc.sites.gitlab import gitlab_ids, is_on_gitlab
from truedoc.sites.openness import why_open
from truedoc.sites.targets import definitions
from truedoc.sites.themes import template_with_id
from truedoc.sites.unknown_sites import unknown_generator
from truedoc.sites.view import view_of
from truedoc.sites.written_anchors import generator_blocks, why_page_writes_anchors
from truedoc.text import Location
from truedoc.text.regex import regex

NEEDS_NO_ID = regex(r"(?i)top|:~:.*|[!/].*|.*[=&].*|gh-(?:dark|light)-mode-only|only-(?:dark|light)")
"""A fragment for the browser, a script or a style: `#top`, a text to scroll to, a route, parameters or a scheme."""
_DOTTED = regex(r"\w+(?:\.\w+)+")
_LINES = regex(r"L(\d{1,9})(?:C\d+)?(?:-L?\d+(?:C\d+)?)?")
_MADE_BY_GITHUB = regex(rf"readme(?:-ov-file)?|.*-ov-file|start-of-content|{FOOTNOTE_IDS}")


class Anchors(NamedTuple):
    ids: frozenset[str]
    unseen: str | None
    """Why there may be others."""
    is_approximate: bool = False
    """The generator's way with headings isn't known, so any slug of a heading may be the one."""


def find_anchor(project: Project, path: str, fragment: str, *, on_github: bool) -> Lookup[str] | None:
    """Looks for a percent-decoded fragment. None where the target is no page, so that fragments are its own affair."""
    if not fragment or NEEDS_NO_ID.fullmatch(fragment):
        return None
    if project.kind(path) == "folder" or not path:
        path = _shown_readme(project, path)
        if not path:
            return None
    if lines := _LINES.fullmatch(fragment):
        source = project.source(path)
        fits = source is not None and int(lines[1]) <= len(source.line_starts)
        return Found(fragment) if fits else Unknown(f"{path} is shorter than that now")
    page = page_at(project, path)
    if page is None or page.kind not in {"text", "notebook"}:
        return None
    site = None if on_github else page.site
    anchors = page_anchors(project, path, site is None)
    spellings = {fragment} if site else {fragment, _plain_on_github(fragment)}
    if spellings & anchors.ids:
        return Found(fragment)
    if site and generator_of(site).is_unreadable(site):
        return Unknown(f"{site.config} can't be read, and its extensions may add anchors")
    if reason := anchors.unseen or _why_possible(project, page, site, fragment, anchors):
        return Unknown(reason)
    open_to = (why_page_writes_anchors(project, path) or why_open(project, site, "anchors")) if site else None
    namespace = Namespace(open_to=open_to, where=Location.of_line(path))
    return namespace.lacks(fragment, f"`{path}` has no anchor `#{fragment}`", in_order(project, anchors.ids))


def _plain_on_github(fragment: str) -> str:
    """The fragment without GitHub's prefix, and without the joiners that GitHub keeps of a compound emoji."""
    return fragment.lower().removeprefix("user-content-").replace("\u200d", "")


def _shown_readme(project: Project, folder: str) -> str:
    """The README that GitHub shows for a folder; empty where there is none. `README.de.md` is never it."""
    for home in (folder,) if folder else (".github", "", "docs"):
        names = [name for name in project.listing(home) if is_readme(name) and name.count(".") == 1]
        if names:
            return posixpath.join(home, min(names, key=lambda name: not name.lower().endswith(".md")))
    return ""


def may_be_made_elsewhere(project: Project, path: str, fragment: str) -> bool:
    """Whether some generator may make the fragment of a heading or its `{#id}`, on a page of no known site."""
    return _is_stated(project, path, fragment) or _may_be_a_slug(project, path, fragment, on_github=True)


def _is_stated(project: Project, path: str, fragment: str) -> bool:
    """Whether a heading asks for this id in any generator's way: `{#id}`, `{: #id }`, `[#id]` or `[[id]]`."""
    stated = re.compile(rf"(?:[{{\[][^#]*#|\[\[){re.escape(fragment)}(?![\w-])")
    return any(stated.search(title.written) for title in definitions(project, path).titles if fragment in title.written)


def _why_possible(project: Project, page: Page, site: Site | None, fragment: str, anchors: Anchors) -> str | None:
    """Why a page may have an id that `anchors` lacks. With no site, it is read on GitHub."""
    maker = generator_of(site).name if site else NO_SITE
    made = generator_of(site).made_anchors if site else _MADE_BY_GITHUB
    if made and made.fullmatch(fragment):
        return f"`#{fragment}` is of a kind that {maker} makes up"
    if anchors.is_approximate and _may_be_a_slug(project, page.path, fragment, on_github=site is None):
        return "the site makes its own slugs"
    if anchors.is_approximate and _is_stated(project, page.path, fragment):
        return "the site may take the id that the heading states"
    if any(block.title == slugs.skeleton(fragment) for block in generator_blocks(project, page.path) if block.title):
        return f"a component's title may make `#{fragment}`"
    if site is None:
        return why_doxygen_may_know(project, page.path, fragment)
    starts = (fixed_start(each) for each in anchors.ids)
    if any(start is not None and fragment.startswith(start) for start in starts):
        return f"a template computes an id on {page.path}"
    if template := template_with_id(project, site, page.path, fragment):
        return f"{template} may put `#{fragment}` on the page"
    if generator_of(site).may_write_anchor(project, site, page.path, fragment):
        return f"a hook of the site's own edits {page.path}"
    targets = [target for part in assembled(project, page.path) for target in part.api_targets]
    if targets and "." in fragment and _names_nothing(project, fragment, targets):
        return None
    if targets and ("." in fragment or "--" in fragment or any(map(fragment.startswith, targets))):
        return f"the API reference may make `#{fragment}`"
    return generator_of(site).why_anchor_possible(view_of(project, site), page.path, fragment)


def _may_be_a_slug(project: Project, path: str, fragment: str, *, on_github: bool) -> bool:
    """Whether some slug of a heading may be the fragment, with or without a number at either end."""
    return slugs.gist(slugs.unnumbered(fragment)).lstrip(string.digits) in _gists(project, path, on_github)


@query
def _gists(project: Project, path: str, on_github: bool) -> frozenset[str]:
    """The gist of each id of a page, and of each heading that an id of only ASCII would have lost letters of."""
    titles = [title.plain for title in slugs.titles_in(assembled(project, path)) if not title.plain.isascii()]
    names = (*page_anchors(project, path, on_github).ids, *titles, *map(slugs.github, titles))
    whole = (slugs.gist(each).lstrip(string.digits) for each in names)
    unnumbered = (slugs.gist(slugs.unnumbered(slugs.github(each))).lstrip(string.digits) for each in titles)
    return frozenset((*whole, *unnumbered))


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
    """Whether the file that should define a missing name spells it somewhere, or can't be read."""
    source = project.source(missing.where.path) if missing.where else None
    return source is None or re.search(rf"\b{re.escape(missing.name)}\b", source.text) is not None


@query
def page_anchors(project: Project, path: str, on_github: bool) -> Anchors:
    """The ids of a page on its site, or with `on_github` as GitHub shows it."""
    page = page_at(project, path)
    site = page.site if page and not on_github else None
    parts = assembled(project, path) if site else (definitions(project, path),)
    titles = slugs.titles_in(parts)
    ids = {each for part in parts for each in part.ids} | {title.explicit_id for title in titles if title.explicit_id}
    unseen = why_unseen(parts)
    is_notebook = path.endswith(".ipynb")
    if is_notebook:
        ids |= slugs.heading_ids(titles, slugs.jupyter) | slugs.heading_ids(titles, slugs.github)
    if site:
        ids |= generator_of(site).anchors(site, path, parts)
        ids.update(generator_of(site).further_anchors(view_of(project, site), path))
        is_approximate = is_notebook or generator_of(site).has_unknown_slugs(site)
    else:
        ids = _on_github(ids, parts, is_rst=page is not None and page.dialect == "rst")
        if is_on_gitlab(project):
            ids |= gitlab_ids(titles)
        is_approximate = bool(page and page.site is None and unknown_generator(project, path))
    return Anchors(frozenset(ids - {""}), unseen, is_approximate)


def _on_github(stated: set[str], parts: tuple[Definitions, ...], *, is_rst: bool) -> set[str]:
    """The ids that a page answers to on GitHub, which include each in lower case and without emoji selectors."""
    ids = stated | {each.lower() for each in stated} | slugs.heading_ids(slugs.titles_in(parts), slugs.github)
    ids |= {each.replace("\ufe0f", "") for each in ids}
    return ids | slugs.docutils_ids(parts) if is_rst else ids

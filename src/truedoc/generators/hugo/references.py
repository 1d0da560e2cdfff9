"""Finds the page that `ref`, `relref`, a menu's `pageRef` or a render hook names."""

from __future__ import annotations

import posixpath
from collections import defaultdict
from collections.abc import Collection

from truedoc.document.page import ALL_SETTINGS, Site
from truedoc.evidence.lookup import Found, Missing, Namespace, Unknown
from truedoc.generators.base.view import Answer, Destination, SiteView
from truedoc.generators.hugo.content import (
    CONTENT,
    Place,
    content_mounts,
    default_language,
    languages_of,
    listings,
    places,
    taxonomies,
)
from truedoc.generators.hugo.unlisted import may_be_term
from truedoc.generators.hugo.urls import is_draft
from truedoc.queries.project import Project, query
from truedoc.text.paths import is_within


def find_page(view: SiteView, host: str | None, written: str, fragment: str = "") -> Answer:
    """The page at a path from the host's folder, else from the top, else the only one of that name."""
    project, site = view.project, view.site
    top = Place(default_language(site), "", "section")
    here = places(project, site).get(host or "", top)
    by_key = _pages(project, site)
    keys = [_key(site, posixpath.join("/", start, written)) for start in _starts(here, written)]
    found = next((key for key in keys if key in by_key), None)
    if found is None and "/" not in written.rstrip("/"):
        namesakes = _namesakes(project, site).get(_key(site, written), [])
        namesakes = [key for key in namesakes if here.language in by_key[key]] or namesakes
        published = [key for key in namesakes if not _is_draft(view, _source(by_key[key], here))]
        if len(published) > 1:
            return Namespace(open_to=None, is_site=True).lacks(
                written, f"the site has several pages named `{written}`", site_path=written
            )
        found = next(iter(published or namesakes), None)
    if found is None and ALL_SETTINGS in site.dynamic:
        found = _under_a_mount(site, written, by_key)
    if found is None:
        return _absent(view, host, written, keys)
    source = _source(by_key[found], here)
    if _is_draft(view, source):
        return Namespace(open_to=None, is_site=True).lacks(written, f"the site leaves out `{source}`, which is a draft")
    return Found(Destination(source, False, fragment if source else ""))


def _under_a_mount(site: Site, written: str, keys: Collection[str]) -> str | None:
    """The page, if settings that aren't known mount the content under the name of its folder."""
    top, _, key = _key(site, written).partition("/")
    return key if top == posixpath.basename(site.root).lower() and key in keys else None


def _starts(here: Place, written: str) -> list[str]:
    """The folders from which a reference on a page may start, in the order in which Hugo tries them."""
    beside = [here.folder, posixpath.dirname(here.path)] if here.kind == "bundle" else [here.folder]
    return beside if written.startswith(".") else [*beside, ""]


def _source(by_language: dict[str, str], here: Place) -> str:
    """A page's source in the host's language, or else in any: a mount or a template may fall back on another."""
    return by_language.get(here.language, next(iter(by_language.values())))


def _is_draft(view: SiteView, source: str) -> bool:
    return bool(source) and is_draft(view.site, view.front_matter(source))


def _key(site: Site, path: str) -> str:
    """`docs/pay-now` for `/Docs/Pay now.md` and `docs/pay-now/_index.de.md`."""
    key = posixpath.normpath(f"/{path.strip('/')}").lower().replace(" ", "-")
    for endings in (CONTENT, [f".{code}" for code in languages_of(site)]):
        key = next((key.removesuffix(ending) for ending in endings if key.endswith(ending)), key)
    return key.removesuffix("/_index").removesuffix("/index").strip("/")


@query
def _pages(project: Project, site: Site) -> dict[str, dict[str, str]]:
    """Each page's key, with its source in each language. A page that needs no file has an empty one."""
    pages: defaultdict[str, dict[str, str]] = defaultdict(dict)
    without_file = [("", each) for each in sorted(listings(project, site))]
    for path, place in (*without_file, *places(project, site).items()):
        if place.kind != "resource":
            pages[place.path.lower().replace(" ", "-")][place.language] = path
    return dict(pages)


@query
def _namesakes(project: Project, site: Site) -> dict[str, list[str]]:
    """The last part of each page's key, with all the keys that end in it."""
    keys: defaultdict[str, list[str]] = defaultdict(list)
    for key in _pages(project, site):
        keys[posixpath.basename(key)].append(key)
    return dict(keys)


def _absent(view: SiteView, host: str | None, written: str, keys: list[str]) -> Answer:
    """The answer for a reference that no page fits. `keys` are those under which it was looked for."""
    site = view.site
    if any((top := key.partition("/")[0]) in taxonomies(site) and may_be_term(view, top, key) for key in keys):
        return Unknown("it may name a term of a taxonomy")
    tops = (each.source for each in content_mounts(site) if each.source and not each.target)
    start = next((each for each in tops if host and is_within(host, each)), site.root)
    first = written.partition("/")[0]
    is_from_top = written.startswith("/") or ("/" in written and view.project.kind(posixpath.join(start, first)))
    if host and (written.startswith(".") or not is_from_top):
        start = posixpath.dirname(host)
    suffix = "" if written.endswith(CONTENT) else ".md"
    path = posixpath.normpath(posixpath.join(start, written.strip("/") + suffix))
    if not site.holds(path) or view.project.kind(path):
        is_open = ALL_SETTINGS in site.dynamic
        namespace = Namespace(open_to="settings that aren't known may mount it" if is_open else None, is_site=True)
        return namespace.lacks(written, f"the site has no page `{written}`", site_path=written)
    answer = view.absent_file(path)
    if isinstance(answer, Missing) and ALL_SETTINGS in site.dynamic and suffix and not answer.candidates:
        return Unknown("it may name a page from outside the repository")
    if isinstance(answer, Missing) and suffix:
        return answer.restated(
            path.removesuffix(suffix), tuple(each.removesuffix(suffix) for each in answer.candidates)
        )
    return answer

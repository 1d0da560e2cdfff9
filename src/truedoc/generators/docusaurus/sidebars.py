"""What a Docusaurus site's sidebars, navigation bar and footer name, and the pages that its categories get."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from truedoc.evidence.lookup import Found, Lookup, Namespace, Unknown
from truedoc.generators.base import slugs
from truedoc.generators.base.config import located
from truedoc.generators.base.files import files_under
from truedoc.generators.base.menus import entry_at, local_path
from truedoc.generators.base.model import Entry
from truedoc.generators.base.view import SiteView
from truedoc.generators.docusaurus.collections import Collection, collections_of
from truedoc.generators.docusaurus.links import from_top
from truedoc.generators.docusaurus.routes import doc_id, without_numbers
from truedoc.queries.project import Project
from truedoc.syntax.javascript.model import is_computed, objects_in, option
from truedoc.syntax.settings_files import javascript_file, json_file, yaml_file
from truedoc.syntax.values import COMPUTED, Written, mapping
from truedoc.text.paths import is_within
from truedoc.text.suggest import Likeness, if_akin, nearest

_CATEGORY_FILES = ("/_category_.json", "/_category_.yml", "/_category_.yaml")


def sidebar_items(project: Project, collection: Collection) -> list[Any]:
    """The items at any depth, each a page's id, an object with a `type`, or `COMPUTED`."""
    if collection.sidebars is None:
        return []
    found, seen = [], set()
    pending = [javascript_file(project, collection.sidebars) if collection.sidebars else COMPUTED]
    for each in pending:
        if not isinstance(each, (list, dict)):
            found.append(COMPUTED if is_computed(each) else each)
        elif id(each) not in seen:
            seen.add(id(each))
            if isinstance(each, dict) and "type" in each:
                found.append(each)
                pending += [each.get("items"), each.get("link")]
            elif isinstance(each, dict):  # Without a type, it maps names or labels to lists of items.
                pending += [value for value in each.values() if not isinstance(value, str)]
            else:
                pending += each
    return found


def _category_files(project: Project, collection: Collection) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each folder that has settings of its own, with them."""
    for path in files_under(project, collection.folder):
        if path.endswith(_CATEGORY_FILES):
            # Docusaurus reads either as YAML, which takes a comma before a closing bracket.
            yield posixpath.dirname(path), mapping(json_file(project, path) or yaml_file(project, path))


def generated_indexes(project: Project, collection: Collection) -> Iterator[str]:
    """The URL of each page that lists a category."""
    categories = [each for each in sidebar_items(project, collection) if isinstance(each, dict)]
    for folder, stated in _category_files(project, collection):
        name = posixpath.basename(folder)
        categories.append({"label": without_numbers(name) if collection.strips_numbers else name} | stated)
    labels: list[str] = []
    for category in categories:
        link = mapping(category, "link")
        if link.get("type") != "generated-index":
            continue
        if isinstance(link.get("slug"), str):
            yield f"{collection.route}/{link['slug'].lstrip('/')}"
        elif isinstance(category.get("label"), (str, int, float)):
            labels.append(str(category["label"]))
    for slug in slugs.with_repeats_numbered(map(slugs.github, labels)):
        yield f"{collection.route}/category/{slug}"


def has_unseen_categories(project: Project, collection: Collection) -> bool:
    """Whether code computes some of the sidebars' items, or the label of a category with a page."""
    listed = sidebar_items(project, collection)
    labels = (option(each, "label") for each in listed if isinstance(each, dict) and "link" in each)
    return COMPUTED in listed or any(map(is_computed, labels))


def entries(view: SiteView) -> Iterator[Entry]:
    """Each page, sidebar and URL of the site that a sidebar, the navigation bar or the footer names."""
    project = view.project
    theme = option(javascript_file(project, view.site.config), "themeConfig")
    menu_items = objects_in([option(theme, "navbar", "items"), option(theme, "footer", "links")])
    links: list[Any] = [each.get("to") for each in menu_items]
    docs = [each for each in collections_of(view.site) if each.kind == "docs" and not each.locale]
    ids = {each.folder: _pages_by_id(view, each) for each in docs}
    for collection in docs:
        listed = sidebar_items(project, collection)
        named = [each.get("id") if _is_of_type(each, "doc", "ref") else each for each in listed]
        yield from _doc_entries(view, collection, named, ids[collection.folder])
        links += [each.get("href") for each in listed if _is_of_type(each, "link") and _is_from_top(each.get("href"))]
    for item in menu_items:
        # An item leads to whichever version has its page or its sidebar.
        versions = [each for each in docs if each.plugin == item.get("docsPluginId", "default")]
        if "docId" in item and versions:
            known = {name: path for each in versions for name, path in ids[each.folder].items()}
            yield from _doc_entries(view, versions[0], [item["docId"]], known)
        if isinstance(sidebar := item.get("sidebarId"), Written):
            yield Entry(located(sidebar), _find_sidebar(project, versions, sidebar))
    for link in links:
        if path := local_path(link):
            yield entry_at(link, from_top(view, f"/{unquote(path).lstrip('/')}", ""))


def _find_sidebar(project: Project, versions: list[Collection], name: str) -> Lookup[str]:
    files = {each.sidebars: javascript_file(project, each.sidebars) for each in versions if each.sidebars}
    if holder := next((path for path, stated in files.items() if name in mapping(stated)), None):
        return Found(holder)
    is_listed = all(isinstance(stated, dict) and COMPUTED not in stated for stated in files.values())
    if not files or not is_listed or not all(each.sidebars for each in versions):
        return Unknown("the site's sidebars are computed")
    names = [str(each) for stated in files.values() for each in stated]
    meant = names[0] if len(set(names)) == 1 else nearest(name, names)
    evidence = f"`{next(iter(files))}` has no sidebar `{name}`"
    return Namespace(open_to=None).lacks(name, evidence, (meant,) if meant else ())


def _is_of_type(item: Any, *types: str) -> bool:
    return isinstance(item, dict) and item.get("type") in types


def _is_from_top(href: Any) -> bool:
    return isinstance(href, str) and href.startswith("/")


def _pages_by_id(view: SiteView, collection: Collection) -> dict[str, str]:
    """Each page's id, with its file. Drafts count, since a sidebar may list one and Docusaurus then leaves it out."""
    pages = (path for path in view.pages() if is_within(path, collection.folder) and collection.builds(path))
    return {doc_id(collection, path, view.front_matter(path)): path for path in pages}


def _doc_entries(view: SiteView, collection: Collection, named: list[Any], known: dict[str, str]) -> Iterator[Entry]:
    for name in named:
        if isinstance(name, Written):
            yield Entry(located(name), _find_doc(view, collection, name, known))


def _find_doc(view: SiteView, collection: Collection, name: str, known: dict[str, str]) -> Lookup[str]:
    """The page with an id, among the `known` ids. In `Missing`, the candidate is the id that was likely meant."""
    # Older releases wrote a version's name before each id of its sidebars.
    name = name.removeprefix(f"{posixpath.basename(collection.folder)}/") if name.startswith("version-") else name
    if name in known:
        return Found(known[name])
    if collection.route is None or not known:
        return Unknown(f"`{view.site.config}` doesn't show which pages the site has")
    stem = posixpath.join(collection.folder, name)
    for identifier, path in known.items():
        if stem in (path, posixpath.splitext(path)[0]):
            return Namespace(open_to=None).lacks(name, f"the id of `{path}` is `{identifier}`", (identifier,))
    answer = view.absent_file(f"{stem}.md")
    if isinstance(answer, Unknown) or view.may_supply(f"{stem}.mdx") or view.may_supply(f"{stem}.api.mdx"):
        return Unknown(f"the build may supply `{name}`")
    namesakes = [each for each in known if posixpath.basename(each) == posixpath.basename(name)]
    meant = namesakes[0] if len(namesakes) == 1 else if_akin(name, nearest(name, known, cutoff=Likeness.SAME_PATH))
    evidence = f"no page in `{collection.folder or '.'}` has the id `{name}`"
    return Namespace(open_to=answer.open_to).lacks(name, evidence, (meant,) if meant else ())

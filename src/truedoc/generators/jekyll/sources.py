"""Which files of its folder Jekyll reads, into which collection, and with which front matter."""

from __future__ import annotations

import posixpath
from fnmatch import fnmatchcase
from typing import Any

from truedoc.document.page import Site
from truedoc.generators.base.config import mappings_of
from truedoc.syntax.values import mapping, strings
from truedoc.text.paths import matches_glob, relative_to

POSTS = "posts"
PAGES = "pages"
"""The type of what belongs to no collection."""

_HIDDEN_STARTS = (".", "_", "#", "~")


def collections(site: Site) -> dict[str, dict[str, Any]]:
    """Each collection's label, with its settings."""
    stated = site.settings.get("collections")
    listed = {label: mapping(stated, label) for label in (*strings(stated), *mapping(stated))}
    return listed | {POSTS: listed.get(POSTS, {}) | {"output": True}}


def inner_path(site: Site, path: str) -> str:
    """A file's path from the site's folder, or from `collections_dir` where it lies in a collection there."""
    inner = relative_to(path, site.root)
    home = str(site.settings.get("collections_dir") or "").strip("/")
    below = inner.removeprefix(f"{home}/")
    return below if "/_" in f"/{below}" else inner


def type_of(site: Site, path: str) -> str:
    """The label of a file's collection, or `PAGES`."""
    inner = inner_path(site, path)
    if site.settings.get("collections_dir") and inner == relative_to(path, site.root):
        return PAGES
    folders = inner.split("/")[:-1]
    if "_posts" in folders or ("_drafts" in folders and site.settings.get("show_drafts")):
        return POSTS
    label = folders[0][1:] if folders and inner.startswith("_") else None
    return label if label and label in collections(site) else PAGES


def is_listed_out(site: Site, path: str) -> bool:
    """Whether `exclude` names a file or a folder above it, and `include` doesn't bring it back."""
    inner = relative_to(path, site.root)
    included = _included(site)
    excluded = [pattern for pattern in site.excluded if pattern not in included]
    if not excluded or inner in included:
        return False
    parts = inner.split("/")
    places = ("/".join(parts[: depth + 1]) for depth in range(len(parts)))
    return any(_is_named(excluded, place) and not _is_named(included, posixpath.basename(place)) for place in places)


def is_hidden(site: Site, path: str) -> bool:
    """Whether a name on its path starts with `_` or `.`, and is neither a collection's nor in `include`."""
    inner, kind = inner_path(site, path), type_of(site, path)
    included = _included(site)
    if inner in included:
        return False
    own_folders = {f"_{kind}"} if collection_of(site, path) is not None else set()
    if kind == POSTS and site.settings.get("show_drafts"):
        own_folders.add("_drafts")
    special = (name for name in inner.split("/") if name.startswith(_HIDDEN_STARTS) or name.endswith("~"))
    return any(name not in own_folders and not _is_named(included, name) for name in special)


def collection_of(site: Site, path: str) -> dict[str, Any] | None:
    """The settings of a file's collection. None for a plain page, although a collection may be called `pages` too."""
    kind = type_of(site, path)
    if kind == PAGES and not inner_path(site, path).startswith(f"_{PAGES}/"):
        return None
    return collections(site).get(kind)


def _included(site: Site) -> list[str]:
    return [pattern.removeprefix("./").lstrip("/") for pattern in strings(site.settings.get("include", ".htaccess"))]


def _is_named(patterns: list[str], place: str) -> bool:
    """As in Jekyll, `*` crosses folders, and a pattern also takes whatever starts with it."""
    return any(f"{place}/".startswith(pattern) or fnmatchcase(place, pattern) for pattern in patterns if pattern)


def defaults(site: Site, path: str) -> dict[str, Any]:
    """The front matter that `defaults` gives a file. The longer path wins, then a scope with a type, then the later."""
    sets = [each for each in mappings_of(site.settings.get("defaults")) if _applies(site, path, each)]
    sets.sort(key=lambda each: (len(_scope_path(each)), "type" in mapping(each, "scope")))
    return {key: value for each in sets for key, value in mapping(each, "values").items()}


def _scope_path(stated: Any) -> str:
    return str(mapping(stated, "scope").get("path") or "").lstrip("/")


def _applies(site: Site, path: str, stated: Any) -> bool:
    kind = type_of(site, path)
    if mapping(stated, "scope").get("type", kind) not in (kind, {POSTS: "post", PAGES: "page"}.get(kind, kind)):
        return False
    folder = _scope_path(stated)
    from_top = relative_to(path, site.root)
    if "*" in folder:
        return matches_glob((folder.rstrip("/"),), from_top)
    return from_top.startswith(folder) or inner_path(site, path).startswith(folder)

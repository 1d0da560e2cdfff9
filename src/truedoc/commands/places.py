"""Where a page's reader may stand, and which of the repository's files a path names from there."""

from __future__ import annotations

import posixpath
import re
from typing import NamedTuple

from truedoc.context.stand_ins import has_stand_in
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found, Lookup, Missing, Namespace, Unknown
from truedoc.packaging.model import canonical_name
from truedoc.packaging.own import distributions
from truedoc.queries.project import Project, query
from truedoc.sites.tooling import submodules
from truedoc.text.paths import folders_above, is_within
from truedoc.text.regex import regex

_LONGEST_PATH = 4096
_NO_PLAIN_PATH = regex(r"[?$|\\%\[\]\s]")
# The labels of PEP 753 for the project itself. Under any other, a link may lead to a sister project.
_OWN_URL = regex(r"home|source|repo|code|git(?:hub|lab)|download|^url$")

READERS_OWN = Unknown("it may be the reader's own")
_CREATED = Unknown("the page creates it")
_FEWEST_TELLING_PARTS = 3
"""A path with so many parts that exists in the repository is no coincidence, wherever the reader is."""
_LONGEST_JUDGED_START = 400


class Place(NamedTuple):
    """Where the reader may be when they run a command."""

    folders: tuple[str, ...]
    """Folders of the repository, the likeliest first. Empty once the reader has left it."""
    is_certain: bool = False
    """The page has led them to the first of these."""
    clones: tuple[str, ...] = ()
    """The folders into which the page has cloned this repository."""
    foreign: tuple[str, ...] = ()
    """The names of the files and folders that the page has created, other clones among them."""
    may_have_more: bool = False
    """The page has fetched or unpacked files that it doesn't name."""
    has_other_checkout: bool = False
    """The page has cloned another repository, or another version of this one."""
    pushed: tuple[tuple[str, ...], ...] = ()
    """The `folders` that each `popd` goes back to, with those for the next `popd` last."""


@query
def repository_names(project: Project) -> frozenset[str]:
    """What a clone of this repository may be called, as `canonical_name` writes it."""
    urls = [project.config.repository] if project.config.repository else list(project.remotes())
    names = {clone_name(url) for url in urls}
    for distribution in distributions(project):
        names |= {
            clone_name(url)
            for label, url in distribution.urls.items()
            if _OWN_URL.search(label) and re.search(r"git(?:hub|lab)\.com/[^/]+/[^/]+/?$", url)
        }
        names |= {distribution.name} if distribution.name and distribution.folder.count("/") == 0 else set()
    return frozenset(canonical_name(name) for name in names if name)


def is_other_repository(project: Project, url: str) -> bool:
    hosted = re.match(r"https?://(?:github|gitlab|gitee|gitcode)\.com/[\w.-]+/([\w.-]+)", url)
    return bool(hosted and canonical_name(hosted[1].removesuffix(".git")) not in repository_names(project))


def clone_name(url: str) -> str:
    return re.split(r"[/:]", url.rstrip("/"))[-1].removesuffix(".git")


def starting_place(document: Document) -> Place:
    above = folders_above(posixpath.dirname(document.path))[:-1]
    return Place((*above, "") if document.page.site is None else ("", *above))


def locate(project: Project, place: Place, path: str) -> Lookup[str]:
    """The file or folder of the repository that a path in a command names.

    `Missing.name` is where it would have to be. That takes evidence that the path is meant to be in the repository.
    """
    start = path[:_LONGEST_JUDGED_START]
    if not path or _NO_PLAIN_PATH.search(start) or has_stand_in(start):
        return Unknown("it is a placeholder")
    if len(path) > _LONGEST_PATH:
        return Unknown("it is too long for a path")
    parts = posixpath.normpath(path).split("/")
    inside = _within_clone(project, place, path)
    if inside is None:
        return _from_readers_folder(project, place, path, parts)
    if parts[-1] in place.foreign:
        return _CREATED
    return _first_present(project, place, parts, [inside or "."]) or absent_path(inside)


def _from_readers_folder(project: Project, place: Place, path: str, parts: list[str]) -> Lookup[str]:
    """Locates a path that leads through no clone, and so starts where the reader is."""
    # A page that clones this repository beside its dependencies often leaves out the way back to it.
    has_wandered_off = not place.folders and (bool(place.clones) or not place.has_other_checkout)
    if has_wandered_off and len(parts) >= _FEWEST_TELLING_PARTS and project.kind(path):
        return Found("/".join(parts))
    if path.startswith(("/", "~", "-")) or ":" in path or not place.folders:
        return Unknown("it is outside the repository")
    if parts[-1] in place.foreign or parts[0] in place.foreign:
        return _CREATED
    joined = [posixpath.normpath(posixpath.join(folder, path)) for folder in place.folders]
    candidates = [each for each in joined if not each.startswith("..")]
    if answer := _first_present(project, place, parts, candidates):
        return answer
    for folder in place.folders if len(parts) > 1 and parts[0] != ".." else ():
        if project.kind(posixpath.join(folder, parts[0])) == "folder":
            return absent_path(posixpath.join(folder, *parts))
    if place.is_certain and not place.may_have_more and joined[0] in candidates:
        return absent_path(joined[0])
    return READERS_OWN


def _first_present(project: Project, place: Place, parts: list[str], candidates: list[str]) -> Lookup[str] | None:
    """The first candidate that exists, or else why one may come to exist. None where all are plainly absent."""
    for candidate in candidates:
        if project.kind(candidate):
            return Found("" if candidate == "." else candidate)
    if set(parts) & set(place.foreign) or any(_is_generated(project, each) for each in candidates):
        return Unknown("it is created or generated")
    return None


def absent_path(path: str, candidates: tuple[str, ...] = (), *, open_to: str | None = None) -> Missing:
    """The answer for a path that the repository lacks. `open_to` says what else may put it there."""
    return Namespace(open_to=open_to).lacks(path, "the repository doesn't have it", candidates, path=path)


def leads_through_clone(project: Project, place: Place, path: str) -> bool:
    """Whether a path names a clone of this repository, so that it doesn't matter where the reader stands."""
    return _within_clone(project, place, path) is not None


def _is_generated(project: Project, path: str) -> bool:
    """Whether git ignores it, or it lies in a submodule or behind a link."""
    folder = posixpath.dirname(path)
    while folder and not project.kind(folder):
        folder = folder.rpartition("/")[0]
    following = path[len(folder) :].lstrip("/").partition("/")[0]
    is_linked = following in project.listing(folder)
    return is_linked or project.is_ignored(path) or any(is_within(path, each) for each in submodules(project))


def _within_clone(project: Project, place: Place, path: str) -> str | None:
    """The rest of a path that leads through a clone of this repository: `docs` for `shop/docs`. Else None."""
    parts = [part for part in path.split("/") if part not in ("", ".")]
    for index, part in enumerate(parts):
        rest = parts[index + 1 :]
        if part in place.foreign or part in ("site-packages", "dist-packages") or ".." in rest:
            return None
        # No clone lies in one of the repository's own folders, as `shop` does in `src/shop`.
        if index and not path.startswith(("/", "~")) and project.kind("/".join(parts[: index + 1])):
            return None
        if part in place.clones and _may_enter_clone(project, place, part, rest, is_first=not index):
            return "/".join(rest)
        if rest and canonical_name(part) in repository_names(project) and project.kind(rest[0]) == "folder":
            # A package is often called what its repository is.
            is_package = not index and project.kind(f"{part}/{rest[0]}")
            if not is_package:
                return "/".join(rest) if not index or path.startswith(("/", "~")) else None
    return None


def _may_enter_clone(project: Project, place: Place, name: str, rest: list[str], *, is_first: bool) -> bool:
    """Whether a part of a path that is named like the page's clone means that clone, and no folder inside it."""
    if not is_first:
        return not rest or bool(project.kind(rest[0]))
    if place.is_certain and project.kind(posixpath.join(place.folders[0], name)):
        return False
    # From the clone's root, the same name may lead into the package.
    return not (rest and project.kind(f"{name}/{rest[0]}") and not project.kind("/".join(rest)))

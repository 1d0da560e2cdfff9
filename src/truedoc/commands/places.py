"""Follows a page's reader through `git clone`, `cd` and the files that the page has them create."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from truedoc.context.stand_ins import has_stand_in
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found, Lookup, Missing, Namespace, Unknown
from truedoc.packaging.model import canonical_name
from truedoc.packaging.own import distributions
from truedoc.queries.project import Project, query
from truedoc.syntax.shell.model import Command, Word
from truedoc.text.paths import folders_above
from truedoc.text.regex import regex

_LONGEST_PATH = 4096
_NO_PLAIN_PATH = regex(r"[?$|\\%\[\]\s]")
# The labels of PEP 753 for the project itself. Under any other, a link may lead to a sister project.
_OWN_URL = regex(r"home|source|repo|code|git(?:hub|lab)|download|^url$")
_CLONE_OPTIONS = ("-b", "--branch", "--depth", "-o", "--origin", "-c", "--config", "--filter", "-j", "--jobs")
_DEFAULT_BRANCHES = ("main", "master", "develop", "dev", "trunk", "HEAD")
_COPYING = frozenset({"cp", "mv", "ln", "scp", "rsync"})
_CREATING = frozenset({"touch", "wget", "curl", "vi", "vim", "nano", "code", "emacs"})
_OUTPUT_OPTIONS = ("-o", "--out", "--output", "--output-file")
_IN_AN_ENVIRONMENT = ("bin/activate", "bin/python", "bin/pip")
_UNPACKING = frozenset({"tar", "unzip", "cookiecutter", "copier", "cmake", "./configure", "sphinx-quickstart"})

READERS_OWN = Unknown("it may be the reader's own")
_CREATED = Unknown("the page creates it")
_FEWEST_TELLING_PARTS = 3
"""A path with so many parts that exists in the repository is no coincidence, wherever the reader is."""
_MOST_FOREIGN = 200
_MOST_PUSHED = 20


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
    """The `folders` to which each `popd` leads back, the next one last."""


@query
def repository_names(project: Project) -> frozenset[str]:
    """What a clone of this repository may be called, as `canonical_name` writes it."""
    urls = [project.config.repository] if project.config.repository else list(project.remotes())
    names = {_clone_name(url) for url in urls}
    for distribution in distributions(project):
        names |= {
            _clone_name(url)
            for label, url in distribution.urls.items()
            if _OWN_URL.search(label) and re.search(r"git(?:hub|lab)\.com/[^/]+/[^/]+/?$", url)
        }
        names |= {distribution.name} if distribution.name and distribution.folder.count("/") == 0 else set()
    return frozenset(canonical_name(name) for name in names if name)


def is_other_repository(project: Project, url: str) -> bool:
    hosted = re.match(r"https?://(?:github|gitlab|gitee|gitcode)\.com/[\w.-]+/([\w.-]+)", url)
    return bool(hosted and canonical_name(hosted[1].removesuffix(".git")) not in repository_names(project))


def _clone_name(url: str) -> str:
    return re.split(r"[/:]", url.rstrip("/"))[-1].removesuffix(".git")


def starting_place(document: Document) -> Place:
    above = folders_above(posixpath.dirname(document.path))[:-1]
    return Place((*above, "") if document.page.site is None else ("", *above))


def locate(project: Project, place: Place, path: str) -> Lookup[str]:
    """The file or folder of the repository that a path in a command names.

    `Missing.name` is where it would have to be. That takes evidence that the path is meant to be in the repository.
    """
    if not path or _NO_PLAIN_PATH.search(path[:400]) or has_stand_in(path[:400]):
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
    return Namespace(open_to=open_to).lacks(path, "the repository doesn't have it", candidates)


def leads_through_clone(project: Project, place: Place, path: str) -> bool:
    """Whether a path names a clone of this repository, so that it doesn't matter where the reader stands."""
    return _within_clone(project, place, path) is not None


def _is_generated(project: Project, path: str) -> bool:
    """Whether git ignores it, or it lies in a submodule or behind a link."""
    folder = posixpath.dirname(path)
    while folder and not project.kind(folder):
        folder = folder.rpartition("/")[0]
    modules = project.source(".gitmodules")
    submodules = re.findall(r"(?m)^\s*path\s*=\s*(\S+)", modules.text) if modules else []
    following = path[len(folder) :].lstrip("/").partition("/")[0]
    is_linked = following in project.listing(folder)
    return is_linked or project.is_ignored(path) or any(f"{path}/".startswith(f"{each}/") for each in submodules)


def _within_clone(project: Project, place: Place, path: str) -> str | None:
    """The rest of a path that leads through a clone of this repository."""
    parts = [part for part in path.split("/") if part not in ("", ".")]
    for index, part in enumerate(parts):
        rest = parts[index + 1 :]
        if part in place.foreign or part in ("site-packages", "dist-packages") or ".." in rest:
            return None
        # No clone lies in one of the repository's own folders, as `shop` does in `src/shop`.
        if index and not path.startswith(("/", "~")) and project.kind("/".join(parts[: index + 1])):
            return None
        is_cloned = part in place.clones and not (
            place.is_certain and not index and project.kind(posixpath.join(place.folders[0], part))
        )
        # From the clone's root, the same name may lead into the package.
        if not index and rest and project.kind(f"{part}/{rest[0]}") and not project.kind("/".join(rest)):
            is_cloned = False
        if is_cloned and (not index or not rest or project.kind(rest[0])):
            return "/".join(rest)
        # A package is often called what its repository is.
        is_named = rest and canonical_name(part) in repository_names(project)
        if is_named and not (index == 0 and project.kind(f"{part}/{rest[0]}")) and project.kind(rest[0]) == "folder":
            return "/".join(rest) if not index or path.startswith(("/", "~")) else None
    return None


def after(project: Project, place: Place, command: Command) -> Place:
    """Where the reader is once a command has run."""
    words = command.words[1:] if command.name == "sudo" else command.words
    name = words[0].value if words else ""
    created = [word.value for word in command.written_files] + _created_by(name, [word.value for word in words[1:]])
    # Opening a file of the repository in an editor doesn't make it the page's own.
    names = [
        posixpath.basename(each.rstrip("/")) for each in created if not isinstance(locate(project, place, each), Found)
    ]
    if names or name in _UNPACKING:
        foreign = (*place.foreign, *names)[-_MOST_FOREIGN:]
        place = place._replace(foreign=foreign, may_have_more=place.may_have_more or name in _UNPACKING)
    if name == "pushd":
        place = place._replace(pushed=(*place.pushed, place.folders)[-_MOST_PUSHED:])
    if name == "popd" and place.pushed:
        place = place._replace(folders=place.pushed[-1], pushed=place.pushed[:-1])
    if name in ("cd", "pushd"):
        return _moved(project, place, words[1:])
    values = [word.value for word in words]
    if name == "popd" or _enters_other_machine(values):
        return place._replace(is_certain=False)
    if values[:2] == ["git", "clone"] or values[:3] == ["gh", "repo", "clone"]:
        return _cloned(project, place, words[values.index("clone") + 1 :])
    if values[:2] in (["git", "checkout"], ["git", "switch"]) and len(words) == 3 and _is_other_version(words[2]):
        return place._replace(
            folders=(), is_certain=False, foreign=place.foreign + place.clones, clones=(), has_other_checkout=True
        )
    return place


def _enters_other_machine(words: list[str]) -> bool:
    return words[:1] == ["ssh"] or (words[:1] in (["docker"], ["podman"], ["kubectl"]) and "-it" in words)


def _created_by(name: str, arguments: list[str]) -> list[str]:
    operands = [each for each in arguments[:50] if not each.startswith("-")]
    if name in _COPYING and operands:
        # Into a folder, the files keep their names.
        return [operands[-1], *(posixpath.join(operands[-1], posixpath.basename(each)) for each in operands[:-1])]
    if name == "mkdir":
        return [folder for each in operands for folder in (each, posixpath.dirname(each.rstrip("/"))) if folder]
    if operands[-1:] == ["."] and {"venv", "virtualenv"} & {name, *operands}:
        return list(_IN_AN_ENVIRONMENT)
    return operands if name in _CREATING else _outputs(arguments[:50])


def _outputs(arguments: list[str]) -> list[str]:
    """The files that options tell any program to write, as in `uv export -o locked.txt`."""
    words = [part for each in arguments for part in (each.split("=", 1) if each.startswith("--") else [each])]
    return [path for option, path in pairwise(words) if option in _OUTPUT_OPTIONS and posixpath.splitext(path)[1]]


def _is_other_version(word: Word) -> bool:
    return word.is_literal and word.value not in _DEFAULT_BRANCHES and not word.value.startswith(("|", "-"))


def _moved(project: Project, place: Place, words: Sequence[Word]) -> Place:
    path = words[0].value if words else "~"
    if path == "-":
        return place._replace(folders=place.folders[1:] + place.folders[:1], is_certain=False)
    is_upward = not path.strip("./")
    found = locate(project, place._replace(folders=place.folders[:1]) if is_upward else place, path)
    if isinstance(found, Found) and project.kind(found.value) == "folder":
        folders = tuple(dict.fromkeys((found.value, *place.folders, "")))
        is_certain = place.is_certain or not is_upward
        return place._replace(folders=folders, is_certain=is_certain, may_have_more=False)
    is_named_as_ours = canonical_name(posixpath.basename(path.rstrip("/"))) in repository_names(project)
    if is_named_as_ours and set(path.split("/")).isdisjoint(place.foreign):
        return place._replace(folders=("",), is_certain=False)
    return place._replace(folders=(), is_certain=False)


def _cloned(project: Project, place: Place, words: Sequence[Word]) -> Place:
    operands, is_other = [], False
    for before, word in zip([None, *words], words, strict=False):
        if before and before.value in _CLONE_OPTIONS:
            is_other |= before.value in ("-b", "--branch") and _is_other_version(word)
        elif not word.value.startswith("-"):
            operands.append(word.value)
    if not operands:
        return place
    name = _clone_name(operands[0])
    folder = posixpath.basename(operands[1].rstrip("/")) if operands[1:] else name
    if canonical_name(name) in repository_names(project) and not is_other:
        return place._replace(clones=(*place.clones, folder))
    # Pages often leave out the `cd` that follows.
    return place._replace(
        foreign=(*place.foreign, folder), folders=place.folders if place.is_certain else (), has_other_checkout=True
    )

"""Follows a page's reader through `git clone`, `cd` and the files that the page has them create."""

from __future__ import annotations

import posixpath
from collections.abc import Sequence
from itertools import pairwise

from truedoc.commands.places import Place, clone_name, locate, repository_names
from truedoc.evidence.lookup import Found
from truedoc.packaging.model import canonical_name
from truedoc.queries.project import Project
from truedoc.syntax.shell.model import Command, Word
from truedoc.syntax.shell.programs import copy_destinations

_CLONE_OPTIONS = ("-b", "--branch", "--depth", "-o", "--origin", "-c", "--config", "--filter", "-j", "--jobs")
_DEFAULT_BRANCHES = ("main", "master", "develop", "dev", "trunk", "HEAD")
_COPYING = frozenset({"cp", "mv", "ln", "scp", "rsync"})
_CREATING = frozenset({"touch", "wget", "curl", "vi", "vim", "nano", "code", "emacs"})
_OUTPUT_OPTIONS = ("-o", "--out", "--output", "--output-file")
_IN_AN_ENVIRONMENT = ("bin/activate", "bin/python", "bin/pip")
_UNPACKING = frozenset({"tar", "unzip", "cookiecutter", "copier", "cmake", "./configure", "sphinx-quickstart"})
_MOST_FOREIGN = 200
_MOST_PUSHED = 20
_MOST_ARGUMENTS = 50


def after(project: Project, place: Place, command: Command) -> Place:
    """Where the reader is once a command has run."""
    words = command.words[1:] if command.name == "sudo" else command.words
    name = words[0].value if words else ""
    place = _with_new_files(project, place, command, name, [word.value for word in words[1:]])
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


def _with_new_files(project: Project, place: Place, command: Command, program: str, arguments: list[str]) -> Place:
    created = [word.value for word in command.written_files] + _created_by(program, arguments[:_MOST_ARGUMENTS])
    # Opening a file of the repository in an editor doesn't make it the page's own.
    new = [each for each in created if not isinstance(locate(project, place, each), Found)]
    if not new and program not in _UNPACKING:
        return place
    foreign = (*place.foreign, *(posixpath.basename(each.rstrip("/")) for each in new))
    return place._replace(foreign=foreign[-_MOST_FOREIGN:], may_have_more=place.may_have_more or program in _UNPACKING)


def _enters_other_machine(words: list[str]) -> bool:
    return words[:1] == ["ssh"] or (words[:1] in (["docker"], ["podman"], ["kubectl"]) and "-it" in words)


def _created_by(name: str, arguments: list[str]) -> list[str]:
    """The files and folders that a program may create with these arguments."""
    operands = [each for each in arguments if not each.startswith("-")]
    if name in _COPYING and operands:
        return copy_destinations(operands)
    if name == "mkdir":
        return [folder for each in operands for folder in (each, posixpath.dirname(each.rstrip("/"))) if folder]
    if operands[-1:] == ["."] and {"venv", "virtualenv"} & {name, *operands}:
        return list(_IN_AN_ENVIRONMENT)
    return operands if name in _CREATING else _outputs(arguments)


def _outputs(arguments: list[str]) -> list[str]:
    """The files that options tell any program to write, as in `uv export -o locked.txt`."""
    words = [part for each in arguments for part in (each.split("=", 1) if each.startswith("--") else [each])]
    return [path for option, path in pairwise(words) if option in _OUTPUT_OPTIONS and posixpath.splitext(path)[1]]


def _is_other_version(word: Word) -> bool:
    return word.is_literal and word.value not in _DEFAULT_BRANCHES and not word.value.startswith(("|", "-"))


def _moved(project: Project, place: Place, words: Sequence[Word]) -> Place:
    """Where the reader is after `cd` or `pushd` with these arguments."""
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
    """Where the reader is after `git clone` with these arguments."""
    operands, is_other = [], False
    for before, word in zip([None, *words], words, strict=False):
        if before and before.value in _CLONE_OPTIONS:
            is_other |= before.value in ("-b", "--branch") and _is_other_version(word)
        elif not word.value.startswith("-"):
            operands.append(word.value)
    if not operands:
        return place
    name = clone_name(operands[0])
    folder = posixpath.basename(operands[1].rstrip("/")) if operands[1:] else name
    if canonical_name(name) in repository_names(project) and not is_other:
        return place._replace(clones=(*place.clones, folder))
    # Pages often leave out the `cd` that follows.
    return place._replace(
        foreign=(*place.foreign, folder), folders=place.folders if place.is_certain else (), has_other_checkout=True
    )

"""Which file a runner's command reads, and whether that has its targets."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator
from dataclasses import replace
from importlib import import_module
from typing import NamedTuple

from truedoc.commands.places import Place, locate
from truedoc.commands.runners.model import Answer, Request, Runner, RunnerFile
from truedoc.commands.steps import Step, steps
from truedoc.discovery.file_names import paths_ending
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found, Lookup, Missing, Unknown
from truedoc.queries.project import Project, query
from truedoc.text import Fragment, Location
from truedoc.text.path_kinds import is_vendored
from truedoc.text.paths import folders_above

_MODULES = {"make": "make", "just": "just", "tox": "tox", "nox": "nox", "npm": "npm", "pnpm": "npm"}
"""The module of this package that knows each program."""
_ENGLISH_WORDS = ("make", "just")
_MOST_FILES = 200

NO_FILE = Unknown("the repository has no file for its runner")


class Target(NamedTuple):
    """A target that a page asks for."""

    step: Step
    runner: Runner
    name: Fragment
    found: Lookup[Location]
    file: str | None = None
    """The file that the runner is taken to read."""


def is_runner(step: Step) -> bool:
    return step.launch.kind in ("program", "module") and step.launch.program in _MODULES


@query
def targets(project: Project, document: Document) -> tuple[Target, ...]:
    found: list[Target] = []
    for step in filter(is_runner, steps(project, document)):
        runner: Runner = import_module(f"{__package__}.{_MODULES[step.launch.program]}").RUNNER
        request = runner.request(step.launch.arguments)
        asked = list(_targets(project, step, runner, request)) if request.words else []
        # A block with no label may hold a sentence that starts with "make" or "just".
        may_be_prose = step.script.origin == "guessed" and step.launch.program in _ENGLISH_WORDS
        found += [each for each in asked if not may_be_prose or isinstance(each.found, Found)]
    return tuple(found)


def _targets(project: Project, step: Step, runner: Runner, request: Request) -> Iterator[Target]:
    """Looks up a command's targets in each file that it may read.

    The first file that has them all is the one meant. Otherwise the answers are those of the likeliest file, and a
    target that another file may have is excused.
    """
    place = step.place
    is_stated = request.folder is not None or request.file is not None
    is_ours = _reads_our_file(step, runner)
    in_reach = _files_in_reach(project, runner, place, request) if is_ours else []
    everywhere = _all_files(project, runner) if is_ours and not is_stated else ()
    files = in_reach or list(everywhere)
    if not files or len(everywhere) > _MOST_FILES:
        is_absent = is_ours and not is_stated and not files
        unknown = NO_FILE if is_absent else Unknown(f"its {runner.file_noun} may not be one of the repository's")
        yield from (Target(step, runner, word.content, unknown) for word in request.words[:1])
        return
    is_explicit = is_stated or (place.is_certain and files[0].folder == place.folders[0])
    read = [list(runner.answers(project, file, request)) for file in files]
    for file, answers in zip(files, read, strict=True):
        if all(isinstance(found, Found) for _, found in answers):
            yield from (Target(step, runner, name, found, file.path) for name, found in answers)
            return
    others = [each for answers in read[1:] for each in answers]
    for name, found in read[0]:
        if not isinstance(found, Found):
            found = _in_others(name, others, only_found=is_explicit) or found
        if isinstance(found, Missing) and not is_explicit:
            elsewhere = [each for file in everywhere for each in runner.answers(project, file, request)]
            if _in_others(name, elsewhere, only_found=True):
                found = Unknown(f"another {runner.file_noun} of the repository has it")
            else:
                found = replace(found, open_to=f"the reader may be in a folder with another {runner.file_noun}")
        if isinstance(found, Missing) and not in_reach:
            evidence = f"no {runner.file_noun} of the repository has `{name.text}`"
            found = replace(found.restated(found.name, ()), evidence=evidence, where=None)
        yield Target(step, runner, name, found, files[0].path)


def _reads_our_file(step: Step, runner: Runner) -> bool:
    """Whether the command runs in the repository, on a page that hasn't made or fetched a file for the runner."""
    place = step.place
    if not place.folders or step.launch.is_elsewhere or place.may_have_more:
        return False
    return set(runner.file_names).isdisjoint(place.foreign)


def _in_others(name: Fragment, answers: list[Answer], *, only_found: bool) -> Lookup[Location] | None:
    """The answer for a target from the other files: `Found`, or unless `only_found` also `Unknown`. Else None."""
    own = [found for other, found in answers if other.start == name.start]
    unknown = next((each for each in own if isinstance(each, Unknown) and not only_found), None)
    return next((each for each in own if isinstance(each, Found)), unknown)


def _files_in_reach(project: Project, runner: Runner, place: Place, request: Request) -> list[RunnerFile]:
    """Each file that the command may read from where the reader may be, the likeliest first."""
    folders = place.folders
    if request.folder is not None:
        found = locate(project, place, request.folder)
        folders = (found.value,) if isinstance(found, Found) else ()
    files = []
    for folder in folders:
        stated = posixpath.normpath(posixpath.join(folder, request.file)) if request.file else None
        if stated and project.kind(stated) == "file":
            files.append(RunnerFile(stated, folder))
        elif stated:
            files += _file_in(project, runner, "" if stated == "." else stated)
        else:
            searched = folders_above(folder) if runner.searches_upward and request.folder is None else [folder]
            paths = [file.path for each in searched for file in _file_in(project, runner, each)]
            files += [RunnerFile(path, folder) for path in paths[:1]]
    return files


def _file_in(project: Project, runner: Runner, folder: str) -> list[RunnerFile]:
    """The file that the runner picks in a folder, if there is one."""
    for path in (posixpath.join(folder, name) for name in runner.file_names):
        if project.kind(path) == "file" and (runner.reads is None or runner.reads(project, path)):
            return [RunnerFile(path, folder)]
    return []


@query
def _all_files(project: Project, runner: Runner) -> tuple[RunnerFile, ...]:
    """The runner's files in the whole repository, the shallowest first."""
    paths = [path for name in runner.file_names for path in paths_ending(project, name) if not is_vendored(path)]
    folders = sorted(set(map(posixpath.dirname, paths)), key=lambda each: (bool(each), each.count("/"), each))
    return tuple(file for folder in folders for file in _file_in(project, runner, folder))

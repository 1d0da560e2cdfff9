"""What `npm run` or `pnpm run` asks for, and whether a `package.json` or one of its workspaces has it."""

from __future__ import annotations

import json
import posixpath
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from truedoc.commands.runners.model import Answer, Request, Runner, RunnerFile, is_named
from truedoc.discovery.file_names import paths_ending
from truedoc.evidence.lookup import Found, Lookup, Unknown
from truedoc.queries.project import Project, stored_query
from truedoc.syntax.shell.model import Word
from truedoc.syntax.values import mapping, repository_path, strings
from truedoc.text import Location
from truedoc.text.paths import glob_pattern, is_within

_RUN = ("run", "run-script")
_SHORTCUTS = ("test", "start", "stop")
"""Scripts that need no `run`."""
_FOLDER_OPTIONS = ("--prefix", "-C", "--dir")
_WORKSPACE_OPTIONS = ("-w", "--workspace")
_EVERY_WORKSPACE = ("-ws", "--ws", "--workspaces")
_FLAGS = ("-s", "--silent", "-q", "--quiet", "--verbose", "--ignore-scripts")


class Manifest(NamedTuple):
    name: str | None
    scripts: tuple[str, ...]
    workspaces: tuple[str, ...]
    """Patterns of folders."""


def _request(arguments: Sequence[Word]) -> Request:
    operands: list[Word] = []
    folder, workspaces = None, []
    words = iter(arguments)
    for word in words:
        name, equals, value = word.value.partition("=")
        if name == "--":
            break
        if name in _FOLDER_OPTIONS:
            folder = value if equals else next(words, word).value
        elif name in _WORKSPACE_OPTIONS:
            workspaces.append(("-w", value if equals else next(words, word).value))
        elif name in _EVERY_WORKSPACE:
            workspaces.append(("-w", ""))
        elif name == "--if-present":
            return Request()
        elif not name.startswith("-"):
            operands.append(word)
        elif name not in _FLAGS and not _script_among(operands):
            return Request()  # the option may take a value, or choose other packages
    return Request(list(filter(is_named, _script_among(operands))), folder=folder, options=tuple(workspaces))


def _script_among(operands: list[Word]) -> list[Word]:
    if operands and operands[0].value in _RUN:
        return operands[1:2]
    return [word for word in operands[:1] if word.value in _SHORTCUTS]


def _answers(project: Project, file: RunnerFile, request: Request) -> Iterator[Answer]:
    paths = [path for _, name in request.options for path in _workspaces(project, file.path, name)]
    for word in request.words:
        if request.options and not paths:
            yield word.content, Unknown(f"its workspace isn't one that `{file.path}` lists")
            continue
        answers = [_script(project, file._replace(path=path), word.value) for path in paths or [file.path]]
        # With several workspaces, one that has the script shows that the name is right.
        yield word.content, next((each for each in answers if isinstance(each, Found)), answers[0])


def _script(project: Project, file: RunnerFile, name: str) -> Lookup[Location]:
    declared = manifest(project, file.path)
    if declared is None:
        return Unknown(f"`{file.path}` can't be parsed")
    has_server = project.kind(posixpath.join(posixpath.dirname(file.path), "server.js"))
    if name in declared.scripts or name in ("env", "restart") or (name == "start" and has_server):
        return Found(Location.of_line(file.path))
    return file.lacks("script", name, declared.scripts)


def _workspaces(project: Project, root: str, wanted: str) -> Iterator[str]:
    """The manifests of the workspaces that `-w` picks by a package's name or a folder. All of them for `""`."""
    declared, home = manifest(project, root), posixpath.dirname(root)
    patterns = list(filter(None, (repository_path(home, each) for each in (declared.workspaces if declared else ()))))
    wanted_folder = repository_path(home, wanted)
    for path in paths_ending(project, "package.json"):
        folder = posixpath.dirname(path)
        if any(glob_pattern(pattern).match(folder) for pattern in patterns) and (own := manifest(project, path)):
            is_inside = wanted_folder is not None and is_within(folder, wanted_folder)
            if own.name == wanted or is_inside:
                yield path


@stored_query
def manifest(project: Project, path: str) -> Manifest | None:
    source = project.source(path)
    try:
        table = json.loads(source.text) if source else None
    except (ValueError, RecursionError):
        return None
    if not isinstance(table, dict):
        return None
    workspaces = strings(table.get("workspaces")) or strings(mapping(table, "workspaces").get("packages"))
    return Manifest(next(iter(strings(table.get("name"))), None), tuple(mapping(table, "scripts")), tuple(workspaces))


RUNNER = Runner("`package.json`", ("package.json",), _request, _answers, searches_upward=True, is_run_by_users=True)

"""Follows the install commands of a docs build."""

from __future__ import annotations

import posixpath
from collections.abc import Iterable
from typing import NamedTuple

from truedoc.packaging.install_commands import (
    Options,
    Unfollowable,
    by_program_name,
    installs_nothing,
    replaces_files,
    speaks_of_installing,
    split_options,
    steps_of,
)
from truedoc.packaging.local import (
    declared_in,
    from_elsewhere,
    selected_requirements,
    workspace_members,
    workspace_root,
)
from truedoc.packaging.locks import locked_closure
from truedoc.packaging.model import Distribution, Requirement, canonical_name
from truedoc.packaging.requirements import local_target, may_apply, read_requirements, requirements_file
from truedoc.packaging.selection import (
    Selection,
    as_install,
    named,
    selected_by_pdm,
    selected_by_poetry,
    selected_by_uv,
)
from truedoc.packaging.tox import tox_environment
from truedoc.queries.project import Project
from truedoc.syntax.values import repository_path
from truedoc.text.regex import regex

HOSTED_ENVIRONMENT = "$READTHEDOCS_VIRTUALENV_PATH"
"""The environment in which Read the Docs runs `pip` and builds the site."""

_TOX_ENVIRONMENT = regex(r" -e ?([\w-]+)(?: |$)")
_UV_SWITCHES = {"UV_NO_DEV": "--no-dev", "UV_NO_DEFAULT_GROUPS": "--no-default-groups"}
_TRUE = ("1", "true")
_TOOLS = frozenset({"pip", "uv", "tox", "tox-uv", "poetry", "pdm", "setuptools", "wheel"})


class _Export(NamedTuple):
    """A requirements file that uv, Poetry or PDM writes."""

    wanted: set[Requirement]
    lock: str


class Recipe:
    """Gathers the distributions that the steps of a build install.

    A distribution counts whichever environment it goes to. Only a step that surely empties the build's own environment
    takes any away.
    """

    def __init__(self, project: Project) -> None:
        self.project = project
        self.locked: set[str] = set()
        """The distributions that come from a lock file, and so with all that they require."""
        self.unlocked: set[str] = set()
        """The others, which may bring along distributions that aren't listed."""
        self.requirements_file: str | None = None
        self.installs_project = False
        self.variables: dict[str, str] = {}
        """The environment variables of the step in hand."""
        self.platform: dict[str, str] = {}
        """The variables of markers that are known for the machine of the build."""
        self._has_own_environment = False
        """Some step has used another environment than the host's, so emptying one may leave the build's as it is."""
        self._in_tox = False
        self._written: dict[str, _Export | None] = {}
        """The files that steps have written, each with the requirements in it where those are known."""

    @property
    def is_locked(self) -> bool:
        """Whether all that is installed comes from lock files, apart from the installers themselves."""
        return bool(self.locked) and self.unlocked <= self.locked | _TOOLS

    def install(self, lines: list[str]) -> None:
        """Installs the lines of a requirements file."""
        for line in lines:
            path = repository_path("", line[2:].strip()) if line.startswith("-r") else None
            if export := self._written.get(path or ""):
                self._add_locked(export.wanted, export.lock)
                continue
            stated = read_requirements(self.project, [line])
            if not stated.is_complete or not self._written.keys().isdisjoint(stated.files):
                raise Unfollowable(f"`{line}` can't be followed")
            self.requirements_file = self.requirements_file or path
            if path and requirements_file(self.project, path).is_lock:
                self.locked |= _names(each for each in stated.requirements if may_apply(each, self.platform))
            else:
                self.unlocked |= _names(self._foreign(stated.requirements, ""))
            for folder, extras in stated.local:
                self._install_folder(folder, Selection(extras=frozenset(extras)))

    def run(self, script: str) -> None:
        """Follows a shell script."""
        outer, has_moved = self.variables, False
        for step in steps_of(script):
            self.variables = outer | step.variables
            words, written = by_program_name(step.words), [*step.outputs, *replaces_files(step.words)]
            if words[:1] == ["cd"]:
                has_moved = True
                continue
            if has_moved and (written or not installs_nothing(words)):
                raise Unfollowable(f"`{' '.join(words)}` runs in another folder")
            export, outputs = self._export(words)
            if export is None:
                self._run(step.words)
            for path in filter(None, (repository_path("", each) for each in (*outputs, *written))):
                self._written[path] = export if step.is_whole else None
        self.variables = outer

    def run_tox(self, name: str) -> None:
        environment = None if self._in_tox else tox_environment(self.project, name)
        if environment is None:
            raise Unfollowable(f"the tox environment `{name}` can't be followed")
        self._in_tox = self._has_own_environment = True
        self.install(environment.deps)
        self._install_groups(environment.groups)
        if environment.installs_project:
            self._install_folder("", Selection(extras=frozenset(map(canonical_name, environment.extras))))
        for command in environment.commands:
            if speaks_of_installing(command):
                self.run(command)
        self._in_tox = False

    def sync_uv(self, options: Options, *, is_exact: bool) -> None:
        """Installs a project as uv does. An exact sync removes all else from its environment."""
        selected = self._selected_by_uv(options)
        self._enter_environment("UV_PROJECT_ENVIRONMENT", is_emptied=is_exact)
        self._add_locked(selected.wanted, selected.lock, but=named(options, "--no-install-package"))

    def _selected_by_uv(self, options: Options) -> _Export:
        if "--script" in options:
            raise Unfollowable("`uv` installs what a script requires")
        if "UV_PROJECT" in self.variables:
            options = {"--project": [self.variables["UV_PROJECT"]]} | options
        options = options | {flag: [] for name, flag in _UV_SWITCHES.items() if self.variables.get(name) in _TRUE}
        folder = self._folder(options, "--directory", "--project")
        root = workspace_root(self.project, folder)
        wanted: set[Requirement] = set()
        for own in self._synced_members(folder, root, options):
            wanted |= self._required(own, selected_by_uv(self.project, own, options))
        if "--package" in options:
            # The groups that are named may be those of the workspace's root.
            groups = named(options, "--group", "--only-group")
            wanted |= self._required(declared_in(self.project, root), Selection(has_main=False, groups=groups))
        return _Export(wanted, posixpath.join(root, "uv.lock"))

    def _synced_members(self, folder: str, root: str, options: Options) -> list[Distribution]:
        """The members of a workspace whose requirements uv installs. A root that is no project stands for all."""
        own = declared_in(self.project, folder)
        members = [declared_in(self.project, each) for each in workspace_members(self.project, root)] or [own]
        if packages := named(options, "--package"):
            chosen = [each for each in members if canonical_name(each.name or "") in packages]
            if len(chosen) != len(packages):
                raise Unfollowable("`uv` installs a package that the workspace doesn't show")
            return chosen
        return members if "--all-packages" in options or own.name is None else [own]

    def _run(self, typed: list[str]) -> None:
        words = by_program_name(typed)
        command = " ".join(words)
        match words:
            case ["pip" | "pip3", "install", *rest] | ["uv", "pip", "install" | "sync", *rest]:
                self._pip(*split_options("pip" if words[0] != "uv" else "uv", rest))
            case ["uv", "sync", *rest]:
                options, _ = split_options("uv", rest)
                self.sync_uv(options, is_exact="--inexact" not in options)
            case ["uv", "run", *rest]:
                self._uv_run(*split_options("uv", rest, stop_at_operand=True))
            case ["uvx", *rest] | ["uv", "tool", "run", *rest]:
                self._uv_tool(*split_options("uv", rest, stop_at_operand=True))
            case ["uv", "tool", "install", *rest] if "--with" in command and _TOOLS.isdisjoint(rest):
                self._has_own_environment = True
                self._pip(*split_options("uv", rest))
            case ["poetry" | "pdm" as tool, "install" | "sync" as verb, *rest]:
                self._sync(tool, verb, split_options(tool, rest)[0])
            case ["poetry" | "pdm", "run", *rest]:
                self._run(rest)
            case ["tox", *_] if name := _TOX_ENVIRONMENT.search(command):
                self.run_tox(name[1])
            case _ if not installs_nothing(words):
                raise Unfollowable(f"`{command}` may install anything")

    def _pip(self, options: Options, lines: list[str]) -> None:
        if not options.keys().isdisjoint({"--directory", "--project"}):
            raise Unfollowable("`uv pip` runs in another folder")
        if "--no-deps" in options:
            lines = [line for line in lines if line.startswith("-r") or not local_target("", line)]
        for line in lines:
            if line.startswith("-r") and posixpath.basename(line[2:].strip()) == "pyproject.toml":
                own = declared_in(self.project, self._path(posixpath.dirname(line[2:].strip())))
                extras = frozenset(own.extras) if "--all-extras" in options else named(options, "--extra")
                self._install_folder(own.folder, Selection(extras=extras))
            elif line.endswith((".toml", "setup.py", "setup.cfg")):
                raise Unfollowable(f"`{line}` can't be followed")
            else:
                self.install([line])
        self._install_groups(options.get("--group", []))
        self._install_beside(options)

    def _uv_run(self, options: Options, program: list[str]) -> None:
        if options.keys().isdisjoint({"--no-sync", "--no-project"}):
            self.sync_uv(options, is_exact="--exact" in options)
        self._install_beside(options)
        self._run(program)

    def _uv_tool(self, options: Options, program: list[str]) -> None:
        self.install(options.get("--from", []))
        self._install_beside(options)
        self._run(program)

    def _install_beside(self, options: Options) -> None:
        """Installs what uv's `--with` and its kin add to a program's environment."""
        lines = [line for flag in ("--with", "-w", "--with-editable") for line in options.get(flag, ())]
        for line in lines:
            # A comma separates requirements, unless it may be inside extras or a range of versions.
            self.install([line] if set("[<>=") & set(line) else line.split(","))
        self.install([f"-r {path}" for path in options.get("--with-requirements", ())])

    def _sync(self, tool: str, verb: str, options: Options) -> None:
        """Installs a project as Poetry or PDM does."""
        selected = self._selected_by(tool, options)
        self._enter_environment("VIRTUAL_ENV", is_emptied=tool == "poetry" and (verb == "sync" or "--sync" in options))
        self._add_locked(selected.wanted, selected.lock)

    def _selected_by(self, tool: str, options: Options) -> _Export:
        if tool == "uv":
            return self._selected_by_uv(options)
        if tool == "poetry":
            own = declared_in(self.project, self._folder(options, "--directory", "-C", "--project", "-P"))
            selection = selected_by_poetry(self.project, own, options)
        else:
            if not options.keys().isdisjoint({"--lockfile", "-L"}):
                raise Unfollowable("`pdm` installs from another lock file")
            own = declared_in(self.project, self._folder(options, "--project", "-p"))
            selection = selected_by_pdm(self.project, own, options)
        return _Export(self._required(own, selection), posixpath.join(own.folder, f"{tool}.lock"))

    def _export(self, words: list[str]) -> tuple[_Export | None, list[str]]:
        """What a command such as `uv export` lists, and the files that its options send that to."""
        match words:
            case ["uv" | "poetry" | "pdm" as tool, "export", *rest]:
                options, _ = split_options(tool, rest)
                outputs = [path for flag in ("-o", "--output", "--output-file") for path in options.get(flag, ())]
                return self._selected_by(tool, as_install(tool, options)), outputs
        return None, []

    def _enter_environment(self, variable: str, *, is_emptied: bool) -> None:
        """Notes which environment a tool takes from this variable, and forgets what the tool removes from it."""
        is_hosted = self.variables.get(variable, "").replace("{", "").rstrip("}/") == HOSTED_ENVIRONMENT
        self._has_own_environment |= not is_hosted
        if is_emptied and not self._has_own_environment:
            self.locked.clear()
            self.unlocked.clear()
            self.requirements_file = None

    def _add_locked(self, wanted: set[Requirement], lock: str, but: frozenset[str] = frozenset()) -> None:
        """Adds the requirements with all that the lock file says they require, or alone if it doesn't say."""
        closure = locked_closure(self.project, lock, wanted)
        if closure:
            self.locked |= closure - but
        else:
            self.unlocked |= _names(wanted) - but
        self.requirements_file = self.requirements_file or posixpath.join(posixpath.dirname(lock), "pyproject.toml")

    def _install_groups(self, groups: list[str]) -> None:
        """Installs dependency groups, each written as `docs` or `till/pyproject.toml:docs`."""
        for written in groups:
            path, _, group = written.rpartition(":")
            selection = Selection(has_main=False, groups=frozenset({canonical_name(group)}))
            self._install_folder(self._path(posixpath.dirname(path)), selection)

    def _install_folder(self, folder: str, selection: Selection) -> None:
        own = declared_in(self.project, folder)
        self.unlocked |= _names(self._required(own, selection))
        places = (own.locations[kind].path for kind in ("groups", "extras", "dependencies") if kind in own.locations)
        self.requirements_file = self.requirements_file or next(places, None)

    def _required(self, own: Distribution, selection: Selection) -> set[Requirement]:
        self.installs_project |= selection.has_main
        return self._foreign(selected_requirements(self.project, own, selection), own.folder)

    def _foreign(self, wanted: Iterable[Requirement], folder: str) -> set[Requirement]:
        foreign, has_own = from_elsewhere(self.project, wanted, folder, self.platform)
        self.installs_project |= has_own
        return foreign

    def _folder(self, options: Options, *flags: str) -> str:
        """The folder that these options lead to, each from the one before it."""
        return self._path(posixpath.join("", *(options[flag][-1] for flag in flags if options.get(flag))))

    def _path(self, written: str) -> str:
        folder = repository_path("", written)
        if folder is None:
            raise Unfollowable(f"`{written}` lies outside the repository")
        return folder


def _names(requirements: Iterable[Requirement]) -> set[str]:
    return {each.name for each in requirements}

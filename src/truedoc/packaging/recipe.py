"""Follows the install commands of a docs build."""

from __future__ import annotations

import posixpath
import re

from truedoc.packaging.install_commands import (
    Options,
    by_program_name,
    installs_nothing,
    speaks_of_installing,
    split_options,
    steps_of,
)
from truedoc.packaging.locks import locked_closure
from truedoc.packaging.model import Distribution, Requirement, canonical_name
from truedoc.packaging.own import distribution_in
from truedoc.packaging.requirements import read_requirements, requirements_file
from truedoc.packaging.tox import tox_environment
from truedoc.queries.project import Project
from truedoc.syntax.settings_files import toml_file
from truedoc.syntax.values import mapping, repository_path, strings
from truedoc.text.regex import regex

_TOX_ENVIRONMENT = regex(r" -e ?([\w-]+)(?: |$)")
_TOOLS = frozenset({"pip", "uv", "tox", "tox-uv", "poetry", "pdm", "setuptools", "wheel"})


class Unfollowable(Exception):
    """A step of the recipe may install anything. The message says which."""


class Recipe:
    """Gathers the distributions that the steps of a build install."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.locked: set[str] = set()
        self.unlocked: set[str] = set()
        self.requirements_file: str | None = None
        self.installs_project = False
        self._in_tox = False

    @property
    def is_locked(self) -> bool:
        return bool(self.locked) and self.unlocked <= self.locked | _TOOLS

    def install(self, lines: list[str]) -> None:
        """Installs the lines of a requirements file."""
        for line in lines:
            stated = read_requirements(self.project, [line])
            if not stated.is_complete:
                raise Unfollowable(f"`{line}` can't be followed")
            path = repository_path("", line[2:].strip()) if line.startswith("-r") else None
            is_lock = bool(path and requirements_file(self.project, path).is_lock)
            self.requirements_file = self.requirements_file or path
            (self.locked if is_lock else self.unlocked).update(each.name for each in stated.requirements)
            for folder, extras in stated.local:
                self.unlocked |= self._own(folder, extras)

    def install_groups(self, groups: list[str]) -> None:
        self.unlocked |= self._own("", (), groups, with_project=False)

    def run(self, script: str) -> None:
        """Follows a shell script."""
        for words in steps_of(script):
            self._run(words)

    def run_tox(self, name: str) -> None:
        environment = None if self._in_tox else tox_environment(self.project, name)
        if environment is None:
            raise Unfollowable(f"the tox environment `{name}` can't be followed")
        self._in_tox = True
        self.install(environment.deps)
        self.install_groups(environment.groups)
        if environment.installs_project:
            self.unlocked |= self._own("", tuple(map(canonical_name, environment.extras)))
        for command in environment.commands:
            if speaks_of_installing(command):
                self.run(command)
        self._in_tox = False

    def _run(self, typed: list[str]) -> None:
        words = by_program_name(typed)
        if installs_nothing(words):
            return
        command = " ".join(words)
        match words:
            case ["pip" | "pip3", "install", *rest] | ["uv", "pip", "install" | "sync", *rest]:
                self._pip(rest)
            case ["uv", "sync" | "run" as verb, *rest]:
                options, program = split_options(rest, stop_at_operand=verb == "run")
                self.sync("uv", options)
                self._run(program)
            case ["poetry" | "pdm" as tool, "install" | "sync", *rest]:
                self.sync(tool, split_options(rest)[0])
            case ["poetry" | "pdm", "run", *rest] | ["uvx", *rest]:
                self._run(rest)
            case ["tox", *_] if name := _TOX_ENVIRONMENT.search(command):
                self.run_tox(name[1])
            case _:
                raise Unfollowable(f"`{command}` may install anything")

    def _pip(self, words: list[str]) -> None:
        options, lines = split_options(words)
        if "--no-deps" in options:
            lines = [line for line in lines if not line.startswith(".")]
        if {"--extra", "--all-extras"} & set(options) or any(line.endswith(".toml") for line in lines):
            raise Unfollowable("it installs from a `pyproject.toml` by name")
        self.install(lines)
        self.install_groups(options.get("--group", []))

    def sync(self, tool: str, options: Options) -> None:
        """Installs the root project as uv, Poetry or PDM does."""
        if "--no-sync" in options:
            return
        if {"--all-packages", "--package", "--project", "--directory", "-C", "--with-requirements"} & set(options):
            raise Unfollowable(f"`{tool}` installs from another folder")
        own = self._distribution("")

        def named(*flags: str) -> list[str]:
            return [canonical_name(n) for f in flags for value in options.get(f, ()) for n in re.split("[, ]", value)]

        only = named("--only-group", "--only")
        groups = only + named("--group", "-G") + (named("--with") if tool == "poetry" else [])
        if "--all-groups" in options or (tool != "uv" and not only):
            groups += own.groups
        elif not only and not {"--no-dev", "--no-default-groups"} & set(options):
            default = mapping(toml_file(self.project, "pyproject.toml"), "tool", "uv").get("default-groups", ["dev"])
            groups += own.groups if default == "all" else strings(default)
        extras = own.extras if {"--all-extras", "-G"} & set(options) else named("--extra", "--extras", "-E")
        names = self._own("", tuple(extras), groups, with_project=not only or "main" in only)
        if tool == "uv":
            self.install(options.get("--with", []))
        closure = locked_closure(self.project, f"{tool}.lock", names, canonical_name(own.name or ""))
        (self.locked if closure else self.unlocked).update(closure or names)

    def _distribution(self, folder: str) -> Distribution:
        own = distribution_in(self.project, folder)
        if own is None:
            raise Unfollowable(f"it installs `{posixpath.join('.', folder)}`, which declares no requirements")
        return own

    def _own(
        self, folder: str, extras: tuple[str, ...], groups: list[str] | None = None, *, with_project: bool = True
    ) -> set[str]:
        """What a folder of the repository requires, with its extras and dependency groups."""
        if not with_project and not groups:
            return set()
        own = self._distribution(folder)
        own_name = canonical_name(own.name or "")
        self.requirements_file = self.requirements_file or next(
            (own.locations[kind].path for kind in ("groups", "extras", "dependencies") if kind in own.locations), None
        )
        wanted = [each for group in groups or () for each in own.groups.get(canonical_name(group), ())]
        wanted += [Requirement(own_name, extras)] if with_project else []
        taken: set[str | None] = set()
        for requirement in wanted:
            if requirement.name != own_name:
                continue
            self.installs_project = True
            for extra in {None, *requirement.extras} - taken:
                taken.add(extra)
                wanted += _requirements_of(own, extra)
        return {requirement.name for requirement in wanted} - {own_name}


def _requirements_of(own: Distribution, extra: str | None) -> tuple[Requirement, ...]:
    """What an extra requires; with no extra, what the distribution itself does."""
    if extra is None:
        listed, is_computed = own.dependencies, "dependencies" in own.dynamic
    else:
        listed = own.extras.get(extra, ())
        is_computed = extra in own.open_extras or (extra not in own.extras and "extras" in own.dynamic)
    if is_computed:
        raise Unfollowable("it installs the project, whose requirements are computed")
    return listed

"""Finds the files that run a site's build, and reads whether they make it fail on a warning."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator, Mapping

from truedoc.queries.project import Project, text_of
from truedoc.text.regex import regex

# A command goes on after a backslash, and a call's arguments after a comma or an opening bracket.
_CONTINUATION = regex(r"(?<=[\\,(\[])[ \t]*\n")
_HOSTING_FILE = regex(r"(?:.*/)?\.?readthedocs\.ya?ml")
_FAILS_ON_WARNING = regex(r"(?m)^[ \t]+fail_on_warning:[ \t]*[Tt]rue")
_RECIPE = regex(
    r"(?i)makefile|justfile|noxfile\.py|tasks\.py|tox\.(?:ini|toml)|(?:pyproject|hatch|pixi)\.toml|.*\.sh"
    r"|\.?readthedocs\.ya?ml|\.gitlab-ci\.yml"
)
_WORKFLOWS = ".github/workflows"


def recipes_near(project: Project, config: str) -> dict[str, str]:
    """The files that may run the build of a settings file, each with its text."""
    home = posixpath.dirname(config)
    folders = dict.fromkeys((home, posixpath.dirname(home), "", "scripts"))
    paths = [posixpath.join(folder, name) for folder in folders for name in project.listing(folder)]
    recipes = [path for path in paths if _RECIPE.fullmatch(posixpath.basename(path))]
    recipes += [f"{_WORKFLOWS}/{name}" for name in project.listing(_WORKFLOWS)]
    return {path: text_of(project, path) for path in recipes}


def commands_in(recipes: Mapping[str, str], program: re.Pattern[str]) -> Iterator[tuple[str, str]]:
    """Each command that names the program and is no comment, after the path of its file."""
    for path, text in recipes.items():
        if program.search(text):
            lines = _CONTINUATION.sub(" ", text).split("\n")
            yield from ((path, line) for line in lines if program.search(line) and not line.lstrip().startswith("#"))


def strict_hosting(recipes: Mapping[str, str], config: str) -> str | None:
    """The settings of Read the Docs, where they have `fail_on_warning` and name no other site."""
    for path, text in recipes.items():
        is_for_site = config in text or "configuration:" not in text
        if _HOSTING_FILE.fullmatch(path) and is_for_site and _FAILS_ON_WARNING.search(text):
            return path
    return None

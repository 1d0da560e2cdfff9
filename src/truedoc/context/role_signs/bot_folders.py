"""What shows that a bot writes a folder of pages anew, although no page says so."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator, Mapping

from truedoc.context.model import Sign
from truedoc.document.page import Page
from truedoc.generators.base.strict import commands_in, recipes_near
from truedoc.queries.project import Project, stored_query
from truedoc.text.paths import is_within
from truedoc.text.regex import regex

_DELETES = regex(r"\brm +-\w*r\w* ([^&|;\n]+)")
_STAGES = regex(r"\b(?:git add|add-paths:|file_pattern:) ([^&|;\n]+)")
_WHOLE_FOLDER = regex(r"(?:/\*+(?:\.\w+)?)*/?$")


def bot_folder_sign(project: Project, page: Page) -> Sign | None:
    if page.site is None:
        return None
    for folder, workflow in _bot_folders(project, page.site.config).items():
        # A workflow that publishes a site may wipe and commit all of it.
        if is_within(page.path, folder) and not is_within(page.site.root, folder):
            return Sign("rewritten", f"`{workflow}` writes `{folder}` anew")
    return None


@stored_query
def _bot_folders(project: Project, config: str) -> dict[str, str]:
    """Each folder that a recipe deletes and a workflow commits, with the path of that workflow."""
    recipes = recipes_near(project, config)
    deleted = {folder for _, folder in _arguments(recipes, _DELETES)}
    staged = _arguments(recipes, _STAGES)
    return {folder: path for path, folder in staged if folder in deleted and path.startswith(".github/")}


def _arguments(recipes: Mapping[str, str], command: re.Pattern[str]) -> Iterator[tuple[str, str]]:
    """The recipe and the path, for each path that the command is given. `api/*.md` counts as `api`."""
    for recipe, line in commands_in(recipes, command):
        for word in " ".join(command.findall(line)).split():
            yield recipe, posixpath.normpath(_WHOLE_FOLDER.sub("", word.strip("\"'")))

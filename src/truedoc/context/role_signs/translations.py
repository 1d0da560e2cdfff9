"""What shows that a script writes a translated page, so that its mistakes are mended in the original."""

from __future__ import annotations

import posixpath

from truedoc.context.lexicon.roles import TRANSLATOR_PATH
from truedoc.context.model import Sign
from truedoc.generators.base.files import LANGUAGE_FOLDER
from truedoc.queries.project import Project, stored_query


def machine_translation_sign(project: Project, path: str) -> Sign | None:
    original = _original_of(project, path)
    if original and (script := _translator(project)):
        return Sign("generated", f"`{script}` may write this translation of `{original}`")
    return None


def _original_of(project: Project, path: str) -> str | None:
    """The page whose path has `en`, or no folder at all, where this one names another language."""
    for language in LANGUAGE_FOLDER.finditer(posixpath.dirname(path)):
        above, below = path[: language.start()], path[language.end() + 1 :]
        for original in (f"{above}en/{below}", above + below) if language[0] != "en" else ():
            if project.kind(original) == "file":
                return original
    return None


@stored_query
def _translator(project: Project) -> str | None:
    return next(filter(TRANSLATOR_PATH.search, project.files()), None)

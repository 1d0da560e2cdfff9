"""Sites that the plugin `monorepo` builds as parts of another, through `!include` in that one's `nav`."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator
from fnmatch import fnmatchcase

from truedoc.queries.project import Project, text_of
from truedoc.syntax.values import repository_path
from truedoc.text.regex import regex

_INCLUDE = regex(r"""[!*]include +([^\s"']+)""")
_NAMES = ("mkdocs.yml", "mkdocs.yaml")


def whole_of(project: Project, config: str) -> str | None:
    """The settings file, in a folder above this one, whose navigation includes it."""
    for path in _settings_above(config):
        included = (repository_path(posixpath.dirname(path), each) for each in _INCLUDE.findall(text_of(project, path)))
        if any(pattern and fnmatchcase(config, pattern) for pattern in included):
            return path
    return None


def _settings_above(config: str) -> Iterator[str]:
    folder = posixpath.dirname(config)
    while folder:
        folder = posixpath.dirname(folder)
        yield from (posixpath.join(folder, name) for name in _NAMES)

"""What may read a key although the vocabulary has no word of it: templates, notebooks and plugins."""

from __future__ import annotations

import posixpath
import re

from truedoc.commands.plugins import plugin_for
from truedoc.document.model import Document
from truedoc.packaging.packages import packages
from truedoc.queries.project import Project, query, stored_query
from truedoc.text.paths import is_within
from truedoc.text.regex import regex

_SUFFIXES = (".html", ".htm", ".txt", ".tex", ".md", ".rst", ".css", ".svg")
_TAG = regex(r"\{[{%]([^{}]{1,400})")
_NAME = regex(r"[A-Za-z]\w+")
_MOST_FILES = 500


def why_read_by_another(project: Project, document: Document, name: str) -> str | None:
    """Why a template, a notebook beside a recipe or a plugin may read a key that the source doesn't spell."""
    if template := template_with(project, name):
        return f"the template `{template}` reads it"
    if document.page.kind == "script" and (notebook := _notebook_with(project, posixpath.dirname(document.path), name)):
        return f"the notebook `{notebook}` reads it"
    plugin = plugin_for(project, document, name)
    return plugin and f"it may belong to `{plugin}`"


@stored_query
def _notebook_with(project: Project, folder: str, name: str) -> str | None:
    """A notebook of this folder that looks the name up, as a key or an attribute."""
    lookup = re.compile(rf"(?:[\[(]\\?[\"']|\.){re.escape(name)}\b")
    sources = map(project.source, _notebooks_in(project, folder))
    return next((each.path for each in sources if each and lookup.search(each.text)), None)


@query
def _notebooks_in(project: Project, folder: str) -> tuple[str, ...]:
    return tuple(posixpath.join(folder, each) for each in project.listing(folder) if each.endswith(".ipynb"))


def template_with(project: Project, name: str) -> str | None:
    """A template inside the project's packages that has this name in a `{{ ... }}` or `{% ... %}`."""
    return _names_in_templates(project).get(name.replace("-", "_").lower())


@stored_query
def _names_in_templates(project: Project) -> dict[str, str]:
    folders = [each.path for each in packages(project) if each.path]
    texts = (path for path in project.files() if path.endswith(_SUFFIXES))
    shipped = sorted(path for path in texts if any(is_within(path, folder) for folder in folders))
    found: dict[str, str] = {}
    for source in filter(None, map(project.source, shipped[:_MOST_FILES])):
        for name in _NAME.findall(" ".join(_TAG.findall(source.text))):
            found.setdefault(name.lower(), source.path)
    return found

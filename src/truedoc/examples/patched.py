"""The callees that the set-up of a site's doctests replaces, so that the examples can leave arguments out."""

from __future__ import annotations

import posixpath

from truedoc.discovery.sites import all_sites
from truedoc.examples.execution import runner_of
from truedoc.queries.project import Project, stored_query, text_of
from truedoc.snippets.python.snippet import PythonSnippet
from truedoc.text.regex import regex

_SETTING = "doctest_global_setup"
_SCRIPT = regex(r"""["']([\w./-]++)(?<=\.py)["']""")
_PATCH = regex(r"(?m)^[ \t]*+(?:\w++\.)*?(?:(\w++)\.__(?:init|new)__|\w++\.(\w++)) = [A-Za-z_]")


def why_patched(project: Project, snippet: PythonSnippet, name: str) -> str | None:
    """Why a doctest's call of this name may get arguments that it doesn't show."""
    is_doctest = snippet.is_session or runner_of(snippet) == "doctest"
    return f"the doctests' set-up replaces `{name}`" if is_doctest and name in _patched_names(project) else None


@stored_query
def _patched_names(project: Project) -> frozenset[str]:
    """What is assigned to in a site's set-up, or in a script that its settings name where they compute the set-up."""
    texts: list[str] = []
    for site in all_sites(project):
        if site.is_dynamic(_SETTING):
            folder = posixpath.dirname(site.config)
            scripts = (posixpath.join(folder, name) for name in _SCRIPT.findall(text_of(project, site.config)))
            texts += [text_of(project, posixpath.normpath(path)) for path in scripts]
        texts.append(str(site.settings.get(_SETTING, "")))
    return frozenset(cls or function for text in texts for cls, function in _PATCH.findall(text))

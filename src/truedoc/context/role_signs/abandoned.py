"""What shows that a site has given up on a notebook that it still builds."""

from __future__ import annotations

import posixpath
from fnmatch import fnmatchcase

from truedoc.context.model import Sign
from truedoc.discovery.checked import checked_files
from truedoc.document.page import Page, Site
from truedoc.queries.project import Project, ask_each, query, stored_query, text_of
from truedoc.text.path_kinds import PYTHON_SUFFIXES
from truedoc.text.regex import regex

_NOT_EXECUTED = ("nb_execution_excludepatterns", "execution_excludepatterns")
_TARGET = regex(r"(?m)(?:^[ \t]*+(?:- file: )?|[<(`]|: )([\w./*-]++)(?=[>)`#]|[ \t]*+$)")
"""What may be an entry of a table of contents, or the target of a link."""


@query
def abandoned_sign(project: Project, page: Page) -> Sign | None:
    """The sign that the site doesn't run the page, and that no other leads to it. Slow notebooks aren't run either."""
    site = page.site
    if site is None or not _is_not_executed(site, page.path) or _is_reached(project, site, page.path):
        return None
    return Sign("archive", f"`{site.config}` keeps the notebook from running, and no page leads to it")


def _is_not_executed(site: Site, path: str) -> bool:
    """Whether the settings name this very notebook, or its twin. A pattern for many says nothing of any one."""
    patterns = [each.value for setting in _NOT_EXECUTED for each in site.strings.get(setting, ())]
    names = (path, f"{site.without_suffix(path)}.ipynb")
    return any(f"/{name}".endswith(f"/{pattern}") for pattern in patterns for name in names)


def _is_reached(project: Project, site: Site, path: str) -> bool:
    own = site.without_suffix(path)
    if posixpath.basename(own) == "index" or project.kind(posixpath.join(site.root, "_toc.yml")):
        return True
    pages = (each for each in checked_files(project) if not each.endswith(PYTHON_SUFFIXES))
    others = [each for each in pages if site.holds(each) and site.without_suffix(each) != own]
    for other, targets in ask_each(project, _targets_in, others).items():
        for target in targets:
            folder = site.root if target.startswith("/") else posixpath.dirname(other)
            pattern = posixpath.normpath(posixpath.join(folder, target.lstrip("/")))
            if fnmatchcase(own, site.without_suffix(pattern.removesuffix(".html"))):
                return True
    return not others


@stored_query
def _targets_in(project: Project, path: str) -> frozenset[str]:
    """A bare `*` counts only on a page with a table of contents that takes patterns."""
    text = text_of(project, path)
    has_patterns = ":glob:" in text
    return frozenset(target for target in _TARGET.findall(text) if has_patterns or "*" not in target)

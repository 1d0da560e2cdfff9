"""Which files are checked."""

from __future__ import annotations

import posixpath

from truedoc.config.patterns import matches, verdict
from truedoc.discovery.foreign import is_foreign
from truedoc.discovery.pages import page_at
from truedoc.discovery.versions import why_older_version
from truedoc.document.page import Page
from truedoc.queries.project import Project, stored_query
from truedoc.text.path_kinds import (
    PYTHON_SUFFIXES,
    is_generated,
    is_template,
    is_test_data,
    is_test_file,
    is_vendored,
    within_tests,
)
from truedoc.text.paths import is_within
from truedoc.text.regex import regex

_TEMPLATE_FOLDER = regex(r"(?i)(?:^|/)[\w-]*templates?/")

MANY_OLDER_PAGES = 200
"""Fewer pages of older versions cost little, and are checked like any others."""


@stored_query
def checked_files(project: Project) -> tuple[str, ...]:
    """The files that every run checks, and that speak for the project: all its docs but the `older_pages`."""
    older = older_pages(project)
    return tuple(path for path in _all_docs(project) if path not in older)


@stored_query
def older_pages(project: Project) -> frozenset[str]:
    """The pages of older versions, which are checked only on request. Empty unless there are `MANY_OLDER_PAGES`."""
    pages = [path for path in _all_docs(project) if not path.endswith(PYTHON_SUFFIXES)]
    if len(pages) < MANY_OLDER_PAGES:
        return frozenset()
    unmarked = (path for path in pages if verdict(project.config.history, path) is not False)
    older = frozenset(path for path in unmarked if _is_older_page(project, path))
    return older if len(older) >= MANY_OLDER_PAGES else frozenset()


def _is_older_page(project: Project, path: str) -> bool:
    page = page_at(project, path)
    return page is not None and page.kind in ("text", "notebook") and why_older_version(project, path) is not None


@stored_query
def _all_docs(project: Project) -> tuple[str, ...]:
    """The pages, notebooks, package modules and example scripts: not excluded, vendored or fixtures."""
    config = project.config
    by_real_path: dict[str, Page] = {}
    for path in project.files():
        page = page_at(project, path)
        if page is None or matches(config.exclude, path):
            continue
        if page.kind != "script" and not matches(config.include, path) and _is_set_aside(project, page):
            continue
        # A page and a symbolic link to it are one text, best checked where the text is.
        real = project.real_path(path) or path
        if real not in by_real_path or real == path:
            by_real_path[real] = page
    return tuple(sorted(page.path for page in by_real_path.values()))


def text_pages(project: Project) -> list[str]:
    """The checked files whose text can be searched as it stands: all but Python files and notebooks."""
    return [path for path in checked_files(project) if not path.endswith((*PYTHON_SUFFIXES, ".ipynb"))]


def _is_set_aside(project: Project, page: Page) -> bool:
    """Whether a file that could be read as docs is not the project's docs, by where it lies."""
    path = page.path
    if page.kind == "module":
        return is_foreign(project, path) or is_test_file(path)
    if page.site and page.site.root and is_within(path, page.site.root):
        # A site's own pages may well be about tests, templates or third parties.
        inner = path[len(page.site.root) :]
        is_output = any(f"/{name}/" in inner for name in ("node_modules", "_build", "_site"))
        return is_template(inner) or is_output or ("/_" in inner and _holds_template_tags(project, path))
    if is_vendored(path) or is_generated(path) or is_test_data(path) or is_template(path):
        return True
    if (inner_path := within_tests(path)) is not None:
        is_guide = posixpath.basename(path).lower().startswith(("readme", "contributing", "agents.md", "claude.md"))
        return not (is_guide and inner_path.count("/") <= 1) and not path.startswith(("docs/", "doc/"))
    return _holds_template_tags(project, path)


def _holds_template_tags(project: Project, path: str) -> bool:
    """Whether it lies in a folder of templates, and has their tags."""
    source = project.source(path) if _TEMPLATE_FOLDER.search(path) else None
    return source is not None and ("{{" in source.text or "{%" in source.text)

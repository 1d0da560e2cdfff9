"""Which files are checked."""

from __future__ import annotations

import posixpath

from truedoc.config.patterns import matches
from truedoc.discovery.foreign import FIXTURES, TEMPLATE, TEST_FOLDER, VENDORED, is_foreign
from truedoc.discovery.pages import page_at
from truedoc.document.page import Page
from truedoc.queries.project import Project, stored_query
from truedoc.text.paths import is_within
from truedoc.text.regex import regex

_TEMPLATE_FOLDER = regex(r"(?i)(?:^|/)[\w-]*templates?/")

_TEST_MODULE = regex(r"(?:^|/)(?:test_[^/]*|[^/]*_test|conftest|[^/]*_pb2(?:_grpc)?)\.pyi?$")


@stored_query
def checked_files(project: Project) -> tuple[str, ...]:
    """The pages, notebooks, package modules and example scripts to check: not excluded, vendored or fixtures."""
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


def _is_set_aside(project: Project, page: Page) -> bool:
    path = page.path
    if page.kind == "module":
        return is_foreign(project, path) or bool(_TEST_MODULE.search(path))
    if page.site and page.site.root and is_within(path, page.site.root):
        # A site's own pages may well be about tests, templates or third parties.
        inner = path[len(page.site.root) :]
        return bool(TEMPLATE.search(inner)) or any(f"/{name}/" in inner for name in ("node_modules", "_build", "_site"))
    if VENDORED.search(path) or FIXTURES.search(path) or TEMPLATE.search(path):
        return True
    if tests := TEST_FOLDER.search(path):
        is_guide = posixpath.basename(path).lower().startswith(("readme", "contributing"))
        return not (is_guide and path.count("/", tests.end()) <= 1) and not path.startswith(("docs/", "doc/"))
    if _TEMPLATE_FOLDER.search(path) and (source := project.source(path)):
        return "{{" in source.text or "{%" in source.text
    return False

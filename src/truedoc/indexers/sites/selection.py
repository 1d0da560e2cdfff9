"""Which files are checked, and which of them describe the past."""

from __future__ import annotations

import posixpath
from functools import lru_cache

from truedoc.analysis.paths import is_within
from truedoc.config.patterns import matches, verdict
from truedoc.model import sites
from truedoc.model.project import Project
from truedoc.text.regex import regex

_VENDORED = regex(
    r"(?i)(?:^|/)(?:_*vendor(?:ed|s)?|_?(?:third|3rd)[-_]?party|_?extern|node_modules|bower_components|site-packages"
    r"|\.?venv|\.tox|\.nox|\.eggs|[^/]*\.(?:egg|dist)-info|\.ipynb_checkpoints|_build|_site|_freeze|_extensions)/"
)
_TEST_FOLDER = regex(r"(?i)(?:^|/)(?:tests?|__tests__|(?:unit|e2e|integration)[-_]?tests?|tests_\w+)/")
_FIXTURES = regex(r"(?i)(?:^|/)(?:_*fixtures?_*|test[-_]?(?:data|files|cases|roots)|_*snapshots_*|goldens?)/")
_TEMPLATE = regex(
    r"(?i)\{\{|\{%|(?:^|/)(?:(?:issue|pull_request|discussion|merge_request)_templates?(?:/|\.\w+$)"
    r"|_templates?/|_layouts/|_themes?/)|[._-](?:template|tmpl|tpl|jinja2?|j2)\.(?:md|rst)$"
)
_TEMPLATE_FOLDER = regex(r"(?i)(?:^|/)[\w-]*templates?/")
_TEST_MODULE = regex(r"(?:^|/)(?:test_[^/]*|[^/]*_test|conftest|[^/]*_pb2(?:_grpc)?)\.pyi?$")

_HISTORY_WORDS = (
    r"change[-_ ]?logs?|changes|history|news|release[-_ ]?notes?|releases|what'?s[-_]?new|relnotes"
    r"|migrat(?:ion|ing|e)s?(?:[-_]?guides?)?|upgrad(?:e|ing)(?:[-_]?(?:guides?|notes))?|breaking[-_]changes"
    r"|deprecations?|announcements?"
)
_HISTORY = regex(
    rf"(?i)(?:^|/)(?:(?:{_HISTORY_WORDS})(?:\.d)?|_?blogs?|_?posts|_drafts|_?archived?s?|versioned_docs|newsfragments"
    r"|\.changeset|upcoming_changes|v?\d+\.(?:\d+|x)(?:\.(?:\d+|x))?|rfcs?|adrs?|[a-z]eps?|proposals)/"
    rf"|(?:^|/)(?:v?[\d.]+[-_])?(?:{_HISTORY_WORDS})(?:[-_.](?:v?\d[^/]*|(?:from|to|old|archive|pre)[^/]*|[a-z]{{2}}))?\.\w+$"
    r"|(?:^|/)[^/]*(?:change[-_]?log|(?:past|old)[-_]release[\w-]*|release[-_]?notes|migration[-_]guide|[-_]migration)\.\w+$"
    r"|(?:^|/)(?:\d{4}-\d\d-\d\d-[^/]*|(?:release[-_]?|version[-_]?|v)\d+\.\d[\w.]*)\.\w+$"
)


def checked_files(project: Project) -> tuple[str, ...]:
    config = project.config
    by_real_path: dict[str, sites.Page] = {}
    for path in project.files():
        page = sites.page_at(project, path)
        if page is None or matches(config.exclude, path):
            continue
        if page.kind != "script" and not matches(config.include, path) and _is_set_aside(project, page):
            continue
        # A page and a symbolic link to it are one text, best checked where the text is.
        real = project.real_path(path) or path
        if real not in by_real_path or real == path:
            by_real_path[real] = page
    return tuple(sorted(page.path for page in by_real_path.values()))


def is_foreign(project: Project, path: str) -> bool:
    """Whether a file is someone else's, or test data, or a template for other files."""
    if matches(project.config.include, path):
        return False
    return _is_foreign_folder(path[: path.rfind("/") + 1]) or bool(_TEMPLATE.search(path))


@lru_cache(maxsize=4096)
def _is_foreign_folder(folder: str) -> bool:
    return any(pattern.search(folder) for pattern in (_VENDORED, _TEST_FOLDER, _FIXTURES))


def _is_set_aside(project: Project, page: sites.Page) -> bool:
    path = page.path
    if page.kind == "module":
        return is_foreign(project, path) or bool(_TEST_MODULE.search(path))
    if page.site and page.site.root and is_within(path, page.site.root):
        # A site's own pages may well be about tests, templates or third parties.
        inner = path[len(page.site.root) :]
        return bool(_TEMPLATE.search(inner)) or any(
            f"/{name}/" in inner for name in ("node_modules", "_build", "_site")
        )
    if _VENDORED.search(path) or _FIXTURES.search(path) or _TEMPLATE.search(path):
        return True
    if tests := _TEST_FOLDER.search(path):
        is_guide = posixpath.basename(path).lower().startswith(("readme", "contributing"))
        return not (is_guide and path.count("/", tests.end()) <= 1) and not path.startswith(("docs/", "doc/"))
    if _TEMPLATE_FOLDER.search(path) and (source := project.source(path)):
        return "{{" in source.text or "{%" in source.text
    return False


def is_history(project: Project, path: str) -> bool:
    stated = verdict(project.config.history, path)
    return bool(_HISTORY.search(path)) if stated is None else stated

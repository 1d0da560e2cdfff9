"""Tells the project's own files from vendored code, test data and templates."""

from __future__ import annotations

from functools import lru_cache

from truedoc.config.patterns import matches
from truedoc.queries.project import Project
from truedoc.text.regex import regex

VENDORED = regex(
    r"(?i)(?:^|/)(?:_*vendor(?:ed|s)?|_?(?:third|3rd)[-_]?party|_?extern|node_modules|bower_components|site-packages"
    r"|\.?venv|\.tox|\.nox|\.eggs|[^/]*\.(?:egg|dist)-info|\.ipynb_checkpoints|_build|_site|_freeze|_extensions)/"
)
TEST_FOLDER = regex(r"(?i)(?:^|/)(?:tests?|__tests__|(?:unit|e2e|integration)[-_]?tests?|tests_\w+)/")
FIXTURES = regex(r"(?i)(?:^|/)(?:_*fixtures?_*|test[-_]?(?:data|files|cases|roots)|_*snapshots_*|goldens?)/")
TEMPLATE = regex(
    r"(?i)\{\{|\{%|(?:^|/)(?:(?:issue|pull_request|discussion|merge_request)_templates?(?:/|\.\w+$)"
    r"|_templates?/|_layouts/|_themes?/)|[._-](?:template|tmpl|tpl|jinja2?|j2)\.(?:md|rst)$"
)


def is_foreign(project: Project, path: str) -> bool:
    """Whether a file is someone else's, or test data, or a template for other files."""
    if matches(project.config.include, path):
        return False
    return _is_foreign_folder(path[: path.rfind("/") + 1]) or bool(TEMPLATE.search(path))


@lru_cache(maxsize=4096)
def _is_foreign_folder(folder: str) -> bool:
    return any(pattern.search(folder) for pattern in (VENDORED, TEST_FOLDER, FIXTURES))

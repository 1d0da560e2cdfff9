"""The doubts that come from where a use stands: the code around it may expect a failure, or tests may run it."""

from __future__ import annotations

import posixpath

from truedoc.document.model import Document
from truedoc.examples.execution import why_build_stops
from truedoc.examples.expected_failures import is_tested_to_fail
from truedoc.examples.formulas import why_a_formula
from truedoc.examples.uses import Setting
from truedoc.findings.grounds import Grounds
from truedoc.queries.project import Project, stored_query
from truedoc.vocabulary.lookups import occurs

_PYTEST_SETTINGS = ("pyproject.toml", "pytest.ini", "setup.cfg", "tox.ini")
_RUNNERS = {"run_print_check": "pytest-examples", "check_md_file": "mktestdocs"}
"""The functions with which tests run a page's blocks, and their libraries."""


def in_setting(project: Project, document: Document, grounds: Grounds, setting: Setting, *raised: str) -> Grounds:
    """The grounds with the doubts that follow from where the use stands. `raised` is what it raises if it is wrong."""
    doubted = grounds.doubted("context", why_expected(setting, *raised) or why_a_formula(setting))
    return doubted.doubted("model", _why_tested(project, document, setting))


def why_expected(setting: Setting, *raised: str) -> str | None:
    """Why the example expects the use to fail: by an `except`, a `pytest.raises`, a traceback or a version test."""
    is_expected = "Exception" in setting.caught or not setting.caught.isdisjoint(raised)
    return "the example allows for its failure" if is_expected or is_tested_to_fail(setting) else None


def _why_tested(project: Project, document: Document, setting: Setting) -> str | None:
    """Why the project itself would notice if the statement failed. The body of a function may never be run."""
    snippet = setting.snippet
    block, path = snippet.piece.block, snippet.code.source.path
    is_skipped = "test" in block.options or "skipif" in block.options or "+SKIP" in block.text.text
    if setting.is_inline or setting.is_deferred or is_skipped:
        return None
    if document.page.kind == "script":
        return None
    if path != document.path:
        return "the file is one of the project's tests" if posixpath.basename(path).startswith("test_") else None
    if reason := why_build_stops(project, document, block):
        return reason
    option = "--doctest-modules" if document.owner else "--doctest-glob"
    if snippet.is_session and _is_pytest_option(project, option):
        return f"pytest runs it, by `{option}`"
    runner = next((library for function, library in _RUNNERS.items() if occurs(project, function)), None)
    return f"the tests run the examples with {runner}" if runner and snippet.piece.origin == "block" else None


@stored_query
def _is_pytest_option(project: Project, option: str) -> bool:
    sources = filter(None, map(project.source, _PYTEST_SETTINGS))
    return any(option in line.partition("#")[0] for source in sources for line in source.text.split("\n"))

"""What shows that nobody keeps up a module's docstrings: it was put away, or copied from another project."""

from __future__ import annotations

from itertools import takewhile

from truedoc.config.patterns import matches
from truedoc.context.lexicon.roles import PUT_AWAY_CODE_PATH
from truedoc.context.model import Sign
from truedoc.document.model import Document
from truedoc.queries.project import Project, query
from truedoc.text.regex import regex

_NO_LINTING = regex(r"(?im)^# *(?:(?:ruff|flake8) *: *noqa|pylint *: *skip-file) *$")
_COPYRIGHT = regex(r"(?im)^#\W{0,20}copyright\b")


def module_sign(project: Project, document: Document) -> Sign | None:
    """None for a module that is kept up, as is any that the `include` setting names."""
    if document.page.kind != "module" or matches(project.config.include, document.path):
        return None
    if PUT_AWAY_CODE_PATH.search(document.path):
        return Sign("archive", "the module lies in a folder of code that was put away")
    if _is_copied(project, document.path):
        return Sign("unread", "the module has a copyright notice and is exempt from all linting, so it may be a copy")
    return None


@query
def _is_copied(project: Project, path: str) -> bool:
    source = project.source(path)
    # A package's `__init__.py` is exempted for its unused imports.
    if source is None or path.endswith("__init__.py"):
        return False
    header = "\n".join(takewhile(lambda line: not line.strip() or line.startswith("#"), source.text.splitlines()))
    return bool(_NO_LINTING.search(header) and _COPYRIGHT.search(header))

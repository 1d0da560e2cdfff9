"""What shows that nobody keeps up a module's docstrings: it was put away, or copied from another project."""

from __future__ import annotations

from itertools import pairwise, takewhile

from truedoc.config.patterns import matches
from truedoc.context.lexicon.roles import PUT_AWAY_CODE_PATH, SAYS_COPIED
from truedoc.context.model import Sign
from truedoc.discovery.versions import is_earlier_package
from truedoc.document.model import Document
from truedoc.packaging.packages import packages
from truedoc.queries.project import Project, query, stored_query
from truedoc.text.regex import regex

_NO_LINTING = regex(r"(?im)^# *(?:(?:ruff|flake8) *: *noqa|pylint *: *skip-file) *$")
_COPYRIGHT = regex(r"(?im)^#\W{0,20}copyright\b")
_LINT_SETTINGS = ("pyproject.toml", "ruff.toml", ".ruff.toml", "setup.cfg", ".flake8", "tox.ini")
_PATH_IN_SETTINGS = regex(r"[\w.*-]++(?:/[\w.*-]*+)++")


def module_sign(project: Project, document: Document) -> Sign | None:
    """The sign that nobody keeps up a module's docstrings. A module that the `include` setting names has none."""
    if document.page.kind != "module" or matches(project.config.include, document.path):
        return None
    if PUT_AWAY_CODE_PATH.search(document.path):
        return Sign("archive", "the module lies in a folder of code that was put away")
    if _is_copied(project, document.path):
        return Sign("unread", "the module has a copyright notice and is exempt from all linting, so it may be a copy")
    if matches(_paths_called_copies(project), document.path):
        return Sign("unread", "the project's lint settings call the module a copy of another project's")
    for folder in _subpackages_around(project, document.path):
        if is_earlier_package(project, folder):
            return Sign("older version", f"`{folder}/` is a copy of the package for an earlier version")
    return None


def _subpackages_around(project: Project, path: str) -> list[str]:
    """The folders that hold a module, below that of its top-level package."""
    names = path.split("/")
    folders = ["/".join(names[:depth]) for depth in range(1, len(names))]
    roots = tuple(f"{each.path}/" for each in packages(project))
    return [folder for folder in folders if folder.startswith(roots)]


@stored_query
def _paths_called_copies(project: Project) -> tuple[str, ...]:
    """The patterns in the repository's lint settings that have a comment such as "Vendored" beside or right above."""
    patterns: list[str] = []
    for source in filter(None, map(project.source, _LINT_SETTINGS)):
        for above, line in pairwise(["", *source.text.splitlines()]):
            setting, _, remark = line.partition("#")
            if SAYS_COPIED.match(remark) or (above.lstrip().startswith("#") and SAYS_COPIED.match(above)):
                patterns += _PATH_IN_SETTINGS.findall(setting)
    return tuple(patterns)


@query
def _is_copied(project: Project, path: str) -> bool:
    source = project.source(path)
    # A package's `__init__.py` is exempted for its unused imports.
    if source is None or path.endswith("__init__.py"):
        return False
    header = "\n".join(takewhile(lambda line: not line.strip() or line.startswith("#"), source.text.splitlines()))
    return bool(_NO_LINTING.search(header) and _COPYRIGHT.search(header))

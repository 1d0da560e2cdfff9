"""Searches a package's text for the modules that may add to a parser which another module made."""

from __future__ import annotations

import posixpath
import re

from truedoc.queries.project import Project, stored_query
from truedoc.text.path_kinds import is_in_tests, is_test_file


# Stored by itself, so that an edit to any other module repeats this search and not the program's evaluation.
@stored_query
def extending_modules(
    project: Project, home_path: str, home_name: str, top: str, parsers: str, functions: str
) -> tuple[str, ...]:
    """The modules under the folder `top` that may add to the home module's parsers.

    `parsers` and `functions` are the home module's names, with `|` between them.
    """
    use = re.compile(
        rf"\b(?:{parsers})(?:\.(?:command|group|callback|add_)| as |[,)])|@(?:\w+\.)?(?:{functions or parsers})\b"
    )
    # The parser may be imported by way of a package that re-exports it.
    last = home_name.rpartition(".")[2]
    origin = re.compile(rf"import\b(?:[^\n(]{{0,200}}|\s*\([^)]{{0,2000}}?)\b(?:{re.escape(last)}|{parsers})\b")
    found = []
    for path in _python_files(project, top, recursive="." in home_name or home_path.endswith("__init__.py")):
        source = project.source(path) if path != home_path else None
        text = source.text if source else ""
        # `use` opens with no fixed text, which makes it much the slowest test.
        if (f"{last} import" in text or ". import" in text or origin.search(text)) and use.search(text):
            found.append(path)
    return tuple(found)


def _python_files(project: Project, folder: str, *, recursive: bool) -> list[str]:
    found = []
    for name in project.listing(folder):
        path = posixpath.join(folder, name)
        if name.endswith(".py") and not is_test_file(name) and name != "__main__.py":
            found.append(path)
        elif recursive and name.isidentifier() and name != "__pycache__" and not is_in_tests(f"{name}/"):
            found += _python_files(project, path, recursive=True) if project.real_path(path) == path else []
    return found

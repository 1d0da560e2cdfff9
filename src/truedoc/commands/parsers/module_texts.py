"""What the text of modules shows of their bearing on a command line. It is worked out once for all programs."""

from __future__ import annotations

import posixpath
import re
from typing import NamedTuple

from truedoc.commands.parsers.frameworks.libraries import MAKERS, MENTIONS
from truedoc.queries.project import Project, query, stored_query, text_of
from truedoc.text.path_kinds import is_in_tests, is_test_file
from truedoc.text.regex import regex

_CLICK = regex(r"import \w*click\b|click(?:\.\w| import )|@[\w.]{1,80}\.group\(")
_MAIN_BLOCK = regex(r"""\nif __name__ == ["']__main__["']:.*(?:\n(?:[ \t#\r].*)?)*+""")


class Bearing(NamedTuple):
    """What a module's text shows of its part in a command line."""

    is_about_commands: bool
    """It may declare commands when imported. A block that runs only under `__main__` doesn't count."""
    makes_parser: bool


class Tree(NamedTuple):
    """The modules that may import one another: those of a package, or the scripts of one folder."""

    folder: str
    package: str
    """Its name, or empty for a folder of scripts."""

    def module_name(self, path: str) -> str:
        inner = path[len(self.folder) :].lstrip("/").removesuffix(".py").replace("/", ".")
        return f"{self.package}.{inner}".strip(".").removesuffix(".__init__")


def tree_of(name: str, path: str) -> Tree:
    """The tree that holds the module with this dotted name."""
    depth = name.count(".") + path.endswith("__init__.py")
    return Tree("/".join(path.split("/")[: -max(depth, 1)]), name.partition(".")[0] if depth else "")


@query
def bearing_of(project: Project, path: str) -> Bearing:
    whole = text_of(project, path)
    text = _MAIN_BLOCK.sub("\n", whole) if "__main__" in whole else whole
    may_use_click = "click" in text or ".group(" in text
    is_mentioned = any(word in text for word in MENTIONS) or (may_use_click and _CLICK.search(text) is not None)
    return Bearing(is_mentioned or path.endswith("__main__.py"), any(word in whole for word in MAKERS))


# Each search is stored by itself, so that an edit to any other module repeats it and not the program's evaluation.
@stored_query
def modules_with(project: Project, folder: str, package: str, word: str, pattern: str) -> tuple[str, ...]:
    """The modules of a `Tree` whose text holds the word, and in which the pattern matches too."""
    found = []
    for path in _python_files(project, folder, bool(package)):
        source = project.source(path)
        if source and word in source.text and re.search(pattern, source.text):
            found.append(path)
    return tuple(found)


@stored_query
def command_modules(project: Project, folder: str, package: str) -> tuple[str, ...]:
    """The modules of a `Tree` that are about commands."""
    paths = _python_files(project, folder, bool(package))
    return tuple(path for path in paths if bearing_of(project, path).is_about_commands)


@stored_query
def extending_modules(
    project: Project, folder: str, package: str, home_name: str, parsers: str, functions: str
) -> tuple[str, ...]:
    """The modules of a `Tree` that may add to the parsers of its module `home_name`.

    `parsers` and `functions` are the home module's names, with `|` between them.
    """
    use = re.compile(
        rf"\b(?:{parsers})(?:\.(?:command|group|callback|add_)| as |[,)])|@(?:\w+\.)?(?:{functions or parsers})\b"
    )
    # The parser may be imported by way of a package that re-exports it.
    last = home_name.rpartition(".")[2]
    origin = re.compile(rf"import\b(?:[^\n(]{{0,200}}|\s*\([^)]{{0,2000}}?)\b(?:{re.escape(last)}|{parsers})\b")
    found = []
    for path in _python_files(project, folder, bool(package)):
        text = text_of(project, path)
        # `use` opens with no fixed text, which makes it much the slowest test.
        if (f"{last} import" in text or ". import" in text or origin.search(text)) and use.search(text):
            found.append(path)
    return tuple(found)


@query
def _python_files(project: Project, folder: str, is_deep: bool) -> tuple[str, ...]:
    """The modules in a folder, and with `is_deep` below it, without tests and `__main__.py`."""
    found: list[str] = []
    for name in project.listing(folder):
        path = posixpath.join(folder, name)
        if name.endswith(".py") and not is_test_file(name) and name != "__main__.py":
            found.append(path)
        elif is_deep and name.isidentifier() and name != "__pycache__" and not is_in_tests(f"{name}/"):
            found += _python_files(project, path, True) if project.real_path(path) == path else ()
    return tuple(found)

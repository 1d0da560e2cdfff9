"""The words of one source file, each with its role, in whatever language the file is."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator

from truedoc.changes.vanishing.in_python import python_spellings
from truedoc.changes.vanishing.in_strings import OPTION, VARIABLE, WORD
from truedoc.changes.vanishing.model import Role, Spelling
from truedoc.document.languages import script_language
from truedoc.packaging.own import distributions
from truedoc.packaging.packages import is_in_a_package, packages
from truedoc.queries.project import Project, query
from truedoc.syntax.python.trees import syntax_tree
from truedoc.text import Source
from truedoc.text.path_kinds import PYTHON_SUFFIXES, is_example, is_outside_product, is_test_file
from truedoc.text.regex import regex
from truedoc.vocabulary.lookups import sources_with
from truedoc.vocabulary.shards import shard_files, source_shards
from truedoc.vocabulary.words import bare_code

_DATA_SUFFIXES = (".yaml", ".yml", ".toml", ".json", ".ini", ".cfg", ".env")
_SHELL_NAMES = ("Makefile", "Dockerfile", "justfile", "Justfile")
DATA_KEY = regex(r"""(?m)(?:^[ \t-]*+|[{,] *+)["']?([A-Za-z][\w-]*+)["']? *+[:=]""")
"""A key of YAML, TOML, JSON or INI, in its one group."""
_QUOTED = regex(r"""["'`]([-\w.:]{3,80}+)["'`,]""")
_READ_IN_SHELL = regex(r"\$[{(]?([A-Z][A-Z0-9_]*+)")
_SET_IN_SHELL = regex(r"(?m)(?<![\w$])([A-Z][A-Z0-9_]*+)=(?![\"']?\$\{?\1)")
_OPTION_IN_SHELL = regex(rf"""({OPTION.pattern})(?:=\*)?["']? *+[)|]|==? ["']?({OPTION.pattern})""")
_SEARCHABLE = regex(r"[A-Za-z]\w+")
_SAMPLE = regex(r"(?i)example|sample")


@query
def product_files(project: Project) -> frozenset[str]:
    """The source of the product itself, in any language: no tests, no examples, no tooling for the docs."""
    found: set[str] = set()
    for shard in source_shards(project):
        # Dotfiles, such as `.gitignore`, set up other tools.
        paths = [path for path in shard_files(project, shard.name) if not posixpath.basename(path).startswith(".")]
        found.update(paths if shard.is_core else (path for path in paths if _is_shipped(project, path)))
    return frozenset(found)


def _is_shipped(project: Project, path: str) -> bool:
    """Whether a file is part of a package, although its folder sounds like tooling, as `shop/docs/` does."""
    return is_in_a_package(project, path) and not (is_outside_product(path) or is_test_file(path) or is_example(path))


def files_with(project: Project, word: str) -> Iterator[str]:
    """The source files that may have a word, tests and examples too."""
    longest = max(_SEARCHABLE.findall(word), key=len, default=None)
    if longest is None:
        return
    yield from sources_with(project, longest, longest)
    # A command is named after its function.
    if "-" in word.lstrip("-"):
        snake = word.lstrip("-").replace("-", "_")
        yield from sources_with(project, snake, snake)


def spells(project: Project, path: str, word: str) -> bool:
    """Whether a file has a word outside its comments and docstrings."""
    # With the word first, the search skips ahead to it, rather than try the look-behind at every character.
    whole_word = rf"{re.escape(word)}(?!\w)(?<!\w{re.escape(word)})"
    return re.search(whole_word, bare_code(project, path)) is not None


def has_roles(project: Project, path: str) -> bool:
    """Whether `spellings` tells all that a file does with a word. Otherwise any word in it may be a definition."""
    if path.endswith(PYTHON_SUFFIXES):
        return bool(spellings(project, path)) or syntax_tree(project, path) is not None
    return path.endswith(_DATA_SUFFIXES) or _is_shell(path)


@query
def spellings(project: Project, path: str) -> dict[str, list[Spelling]]:
    """A file's spellings by their word, each list in the order of lines. A missing file has none."""
    found: dict[str, list[Spelling]] = {}
    for each in _read(project, path) if project.source(path) else ():
        found.setdefault(each.word, []).append(each)
    return found


def _read(project: Project, path: str) -> Iterator[Spelling]:
    if path.endswith(PYTHON_SUFFIXES):
        if tree := syntax_tree(project, path):
            yield from python_spellings(path, tree, {package.name for package in packages(project)})
        return
    yield from _entry_points(project, path)
    code = Source(path, bare_code(project, path))
    if _is_shell(path):
        yield from _in_shell(code)
    elif path.endswith(_DATA_SUFFIXES):
        yield from _in_data(project, code)
    else:
        quoted = _matches(code, _QUOTED, "string", is_firm=False)
        yield from (each for each in quoted if WORD.fullmatch(each.word))


def _is_shell(path: str) -> bool:
    return script_language(path) == "shell" or posixpath.basename(path).startswith(_SHELL_NAMES)


def _entry_points(project: Project, path: str) -> Iterator[Spelling]:
    for entry in (entry for each in distributions(project) for entry in each.entry_points):
        if entry.location.path == path and entry.group != "scripts":
            role: Role = "command" if entry.group == "console_scripts" else "string"
            yield Spelling(entry.name, role, path, entry.location.line, entry.group)


def _in_shell(code: Source) -> Iterator[Spelling]:
    assigned = list(_matches(code, _SET_IN_SHELL, "passed"))
    own = {each.word for each in assigned}
    yield from assigned
    read = _matches(code, _READ_IN_SHELL, "variable", is_firm=False)
    yield from (each for each in read if each.word not in own and VARIABLE.fullmatch(each.word))
    yield from _matches(code, _OPTION_IN_SHELL, "option", is_firm=False)


def _in_data(project: Project, code: Source) -> Iterator[Spelling]:
    """A package's data and a schema declare their keys. Any other settings file only uses them."""
    name = posixpath.basename(code.path)
    if is_in_a_package(project, code.path) or "schema" in name:
        yield from _matches(code, DATA_KEY, "key")
        yield from _matches(code, WORD, "setting")
    elif not _SAMPLE.search(name):
        yield from _matches(code, WORD, "setting")


def _matches(code: Source, pattern: re.Pattern[str], role: Role, *, is_firm: bool = True) -> Iterator[Spelling]:
    for match in pattern.finditer(code.text):
        group = match.lastindex or 0
        yield Spelling(match[group], role, code.path, code.line_of(match.start(group)), is_firm=is_firm)

"""Lists what a project both defines and documents, with `ast` and text search alone: truedoc has no say in its test.

A word is *defined* if the package has it as a public class, function, variable or attribute (a name), as a parameter
of a public function (a parameter), or as a dataclass field, a `--flag` or an `UPPER_CASE` string (an option).

It is *documented* if the docstring of its function or class lists it, or if a current page shows it as code, in a role
or in an API entry. Changelogs, release notes and migration guides are not current. A page may merely share a word with
the package, so these don't count:

- a word that Python's builtins have, that names a module, or that the package imports from another;
- a word that the page's own examples define, or import from another package;
- a single word such as `timeout`, unless the page ties it to its definition: `Owner.word`, `from package import word`,
  `function(word=...)` or a role.
"""

from __future__ import annotations

import ast
import builtins
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

KINDS = ("name", "parameter", "option")

_PAST = re.compile(r"change|history|release|news|migrat|upgrad", re.IGNORECASE)
_OPTION = re.compile(r"--[a-z][a-z-]+|[A-Z]+(?:_[A-Z]+)+")
_COMPOUND = re.compile(r"[A-Za-z0-9][_-][A-Za-z0-9]|[a-z][A-Z]|[A-Z]{2}[a-z]|^--")
_BUILTIN = {word for each in (builtins, str, bytes, dict, list, set) for word in dir(each)} | {"self", "cls"}
_MARKDOWN_CODE = re.compile(
    r"^ *```.*?^ *```|`[^`\n]+`|^(?::::|\[\[autodoc\]\]) [^\n]+(?:\n +[^\n]+)*", re.MULTILINE | re.DOTALL
)
_REST_CODE = re.compile(
    r"^( *)(?:\.\. (?:code-block|sourcecode)::.*|(?! |\.\. ).*::)\n(?:\1 +.*\n|\n)+|``[^`]+``|:[\w:]+:`[^`]+`"
    r"|^ *\.\. (?:auto\w+|(?:py:)?(?:data|class|function|method|attribute))::.*|^ *:members:.*",
    re.MULTILINE,
)

Function = ast.FunctionDef | ast.AsyncFunctionDef


class Definition(NamedTuple):
    word: str
    kind: str
    owner: str
    """The class or function that has it; the package for a name at the top of a module."""
    docstring: str = ""
    """The owner's."""


class Documented(NamedTuple):
    word: str
    kind: str
    where: str


def documented(tree: Path, package: Path) -> list[Documented]:
    """Each word once, sorted. A word of several kinds is an option first, then a name."""
    modules = {path: ast.parse(path.read_bytes()) for path in sorted(package.rglob("*.py"))}
    shared = _BUILTIN | {part for path in modules for part in path.relative_to(package.parent).with_suffix("").parts}
    definitions = defaultdict(list)
    for module in modules.values():
        shared |= set(_imported_from_others(module, package.name))
        for definition in (*_definitions(module.body, package.name, ""), *_option_strings(module)):
            definitions[definition.word].append(definition)
    pages = {path.relative_to(tree).as_posix(): _code_on(path) for path in _current_pages(tree)}
    found = []
    for word in sorted(definitions.keys() - shared):
        if word.startswith("_"):
            continue
        ranked = sorted(definitions[word], key=lambda each: ("option", "name", "parameter").index(each.kind))
        showing = {path: code for path, code in pages.items() if word in code}
        for definition in ranked:
            if place := _place(definition, showing, package.name):
                found.append(Documented(word, definition.kind, place))
                break
    return found


def whole(word: str) -> str:
    """A pattern for the word where it is no part of a longer one."""
    return rf"(?<![\w-]){re.escape(word)}(?![\w-])"


def _current_pages(tree: Path) -> list[Path]:
    paths = [tree / "README.md", *sorted((tree / "docs").rglob("*"))]
    return [path for path in paths if path.suffix in (".md", ".rst") and not _PAST.search(str(path.relative_to(tree)))]


def _code_on(page: Path) -> str:
    pattern = _REST_CODE if page.suffix == ".rst" else _MARKDOWN_CODE
    return "\n".join(match[0] for match in pattern.finditer(page.read_text(encoding="utf-8")))


def _imported_from_others(module: ast.Module, package: str) -> Iterator[str]:
    for node in ast.walk(module):
        if isinstance(node, ast.Import | ast.ImportFrom):
            source = getattr(node, "module", None) or ""
            if not getattr(node, "level", 0) and source.partition(".")[0] != package:
                yield from re.findall(r"\w+", " ".join([source, *(alias.name for alias in node.names)]))


def _option_strings(module: ast.Module) -> Iterator[Definition]:
    for node in ast.walk(module):
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and _OPTION.fullmatch(node.value):
            yield Definition(node.value, "option", "")


def _definitions(body: list[ast.stmt], owner: str, docstring: str, variable: str = "name") -> Iterator[Definition]:
    """What the body of a module or class defines. `variable` is the kind that its assignments are of."""
    for node in body:
        if isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            yield from (Definition(t.id, variable, owner, docstring) for t in targets if isinstance(t, ast.Name))
        elif isinstance(node, Function) and node.name == "__init__":
            yield from _parameters(node, owner, f"{docstring}\n{ast.get_docstring(node) or ''}")
            for each in ast.walk(node):
                is_set = isinstance(each, ast.Attribute) and isinstance(each.ctx, ast.Store)
                if is_set and ast.unparse(each.value) == "self":
                    yield Definition(each.attr, "name", owner)
        elif isinstance(node, Function) and node.name[0] != "_":
            yield Definition(node.name, "name", owner)
            yield from _parameters(node, node.name, ast.get_docstring(node) or "")
        elif isinstance(node, ast.ClassDef) and node.name[0] != "_":
            yield Definition(node.name, "name", owner)
            is_dataclass = any("dataclass" in ast.unparse(each) for each in node.decorator_list)
            kind = "option" if is_dataclass else "name"
            yield from _definitions(node.body, node.name, ast.get_docstring(node) or "", kind)


def _parameters(function: Function, owner: str, docstring: str) -> Iterator[Definition]:
    for parameter in (*function.args.args, *function.args.kwonlyargs):
        yield Definition(parameter.arg, "parameter", owner, docstring)


def _place(definition: Definition, pages: dict[str, str], package: str) -> str | None:
    """Where the definition is documented: in its owner's docstring, or on the first page that shows it."""
    word, owner = re.escape(definition.word), definition.owner
    listed = rf"(?m)^ *(?::param {word}:|\* \*\*{word}\*\*|{word} \(.*\):|{word}:\s)"
    if definition.word in definition.docstring and re.search(listed, definition.docstring):
        return f"the docstring of {owner}"
    own = rf"\b(?:def|class) {word}\b|(?m:^[ >]*{word} = )|from (?!{package}\b)[\w.]+ import [^\n]*\b{word}\b"
    shown = whole(definition.word)
    if not _COMPOUND.search(definition.word):
        ties = [rf"\b{owner}\((?:[^()]|\([^()]*\))*?\b{word}="] if definition.kind != "name" else []
        if definition.kind != "parameter":
            ties += [rf"\b{owner}\.{word}\b", rf":(?:class|func|meth|attr|data|exc):`[~.]*{word}`"]
        if owner == package:
            ties += [rf"from {package}\b[\w.]* import [^\n]*\b{word}\b", rf"(?m:\.\. auto\w+:: {word}$)"]
        shown = "|".join(ties)
    return next((path for path, code in pages.items() if re.search(shown, code) and not re.search(own, code)), None)

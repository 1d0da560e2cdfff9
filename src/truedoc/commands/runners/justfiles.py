"""The recipes, aliases and modules of a justfile, read without running just."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator
from typing import NamedTuple

from truedoc.commands.runners.includes import IncludingReader
from truedoc.queries.project import Project, stored_query
from truedoc.syntax.values import repository_path
from truedoc.text import Location, Source
from truedoc.text.regex import regex

JUSTFILE_NAMES = ("justfile", "Justfile", "JUSTFILE", ".justfile", ".Justfile")

_NAME = r"[A-Za-z_][\w-]*+"
_TOKEN = regex(
    r"(?P<string>(?s:'''.*?'''|\"\"\".*?\"\"\"|```.*?```|'[^']*+'|\"(?:[^\"\\]|\\.)*+\"|`[^`]*+`))"
    r"|(?P<skipped>#[^\n]*|\\\n)|(?P<opening>[(\[{])|(?P<closing>[)\]}])|(?P<end>\n)|(?P<unclosed>['\"`])"
    r"|[^'\"`#\\(\[{)\]}\n]+|\\"
)
_BODY = regex(r"(?:[ \t][^\n]*+\n?|\n)*+")
_ALIAS = regex(rf"alias\s+({_NAME})\s*:=\s*([\w:-]+)")
_IMPORT = regex(r"import(?P<optional>\?)?\s*(?P<expanded>x)?S")
_MODULE = regex(rf"mod\??\s+(?P<name>{_NAME})\s*(?P<expanded>x)?(?P<path>S)?\s*$")
_FALLBACK = regex(r"set\s+fallback\b(?!\s*:=\s*false)")
_RECIPE = regex(rf"@?({_NAME})([^:]*+):(?!=)")
_DEFAULT = regex(r"=\s*[^\s]+")


class Recipe(NamedTuple):
    location: Location
    arguments: int | None
    """How many words it takes at most. None where it may take any number."""


class Justfile(NamedTuple):
    recipes: dict[str, Recipe]
    """With their aliases."""
    modules: dict[str, str | None]
    """The file of each, or None where that isn't in the repository."""
    open_to: str | None
    """Why it may have other recipes too."""


class _Item(NamedTuple):
    """An unindented statement."""

    outline: str
    """Its text without comments, with `S` for each string and `()` for each bracket."""
    strings: list[str]
    start: int


@stored_query
def justfile(project: Project, path: str) -> Justfile:
    """What a justfile and those that it imports declare."""
    reader = _Reader(project)
    reader.read(path)
    for name, (target, location) in reader.aliases.items():
        recipe = reader.recipes.get(target)
        reader.recipes[name] = Recipe(location, recipe.arguments if recipe else None)
    return Justfile(reader.recipes, reader.modules, reader.open_to)


class _Reader(IncludingReader):
    def __init__(self, project: Project) -> None:
        super().__init__(project)
        self.recipes: dict[str, Recipe] = {}
        self.aliases: dict[str, tuple[str, Location]] = {}
        self.modules: dict[str, str | None] = {}

    def read_source(self, path: str, source: Source) -> None:
        has_options = False
        for item in _items(source.text):
            if item is None:
                self.open_to = "a string or bracket isn't closed"
            elif item.outline.startswith("("):
                # The attribute `arg` may turn a parameter into an option, which takes more words.
                has_options |= "arg(" in source.line_text(source.line_of(item.start))
            else:
                self._statement(item, Location.of_line(path, source.line_of(item.start)), has_options=has_options)
                has_options = False

    def _statement(self, item: _Item, location: Location, *, has_options: bool) -> None:
        folder = posixpath.dirname(location.path)
        if alias := _ALIAS.match(item.outline):
            self.aliases[alias[1]] = alias[2], location
        elif (imported := _IMPORT.fullmatch(item.outline)) and item.strings:
            is_plain = not imported["expanded"] and not item.strings[0].startswith("~")
            if path := is_plain and repository_path(folder, item.strings[0]):
                self.read(path)
            else:
                self.open_to = "it imports a file from outside the repository"
        elif module := _MODULE.match(item.outline):
            stated = item.strings[0] if item.strings else None
            self.modules[module["name"]] = self._module_file(folder, module["name"], stated)
        elif _FALLBACK.match(item.outline):
            self.open_to = "it falls back on the justfiles above it"
        elif recipe := _RECIPE.match(item.outline):
            parameters = _DEFAULT.sub("", recipe[2]).split()
            is_unbounded = has_options or any(each[0] in "*+" for each in parameters)
            self.recipes[recipe[1]] = Recipe(location, None if is_unbounded else len(parameters))

    def _module_file(self, folder: str, name: str, stated: str | None) -> str | None:
        paths = [stated or f"{name}.just", *(f"{stated or name}/{each}" for each in ("mod.just", *JUSTFILE_NAMES))]
        inside = filter(None, (repository_path(folder, each) for each in paths))
        return next((path for path in inside if self.project.kind(path) == "file"), None)


def _items(text: str) -> Iterator[_Item | None]:
    """Each statement, without the bodies of recipes. It ends with None at a string or bracket that isn't closed."""
    position = 0
    while (body := _BODY.match(text, position)) and (start := body.end()) < len(text):
        outline: list[str] = []
        strings: list[str] = []
        depth, position = 0, len(text)
        for token in _TOKEN.finditer(text, start):
            kind = token.lastgroup
            if kind == "unclosed":
                depth = 1
                break
            if kind == "end" and depth <= 0:
                position = token.end()
                break
            if kind in ("opening", "closing"):
                outline += ["()"] if kind == "opening" and not depth else []
                depth += 1 if kind == "opening" else -1
            elif kind == "string" and not depth:
                strings.append(token[0][1:-1])
                outline.append("S")
            elif not depth:
                outline.append(" " if kind == "skipped" else token[0])
        if depth > 0:
            yield None
            return
        if joined := "".join(outline).strip():
            yield _Item(joined, strings, start)

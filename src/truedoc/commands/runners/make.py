"""What a `make` command asks for, and whether a Makefile has it."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator, Sequence

from truedoc.commands.runners.makefiles import Makefile, makefile
from truedoc.commands.runners.model import Answer, Request, Runner, RunnerFile, is_named
from truedoc.evidence.lookup import Found, Lookup, Unknown
from truedoc.queries.project import Project
from truedoc.syntax.shell.model import Word
from truedoc.text import Location
from truedoc.text.regex import regex

_WITH_VALUE = ("-C", "--directory", "-f", "--file", "--makefile", "-I", "-o", "-W")
_TARGET = regex(r"[A-Za-z_][\w./+-]*")
_LETTERS = {"--directory": "C", "--file": "f", "--makefile": "f"}


def _request(arguments: Sequence[Word]) -> Request:
    options: dict[str, str] = {}
    targets = []
    words = iter(arguments)
    for word in words:
        name, equals, value = word.value.partition("=")
        if name in _WITH_VALUE:
            options[_LETTERS.get(name, name[1])] = value if equals else next(words, word).value
        elif name.startswith(("-C", "-f")):
            options[name[1]] = name[2:]
        elif is_named(word) and _TARGET.fullmatch(word.value):
            targets.append(word)
    return Request(targets, folder=options.get("C"), file=options.get("f"))


def _answers(project: Project, file: RunnerFile, request: Request) -> Iterator[Answer]:
    for word in request.words:
        yield word.content, _target(project, file, word.value)


def _target(project: Project, file: RunnerFile, name: str) -> Lookup[Location]:
    rules = makefile(project, file.path, file.folder)
    if name in rules.targets:
        return Found(rules.targets[name])
    stem = posixpath.join(file.folder, name)
    # Built-in rules make a program from its source, and an existing file needs no making.
    if _fits_pattern(rules, name) or any(project.kind(stem + suffix) for suffix in ("", ".c", ".cpp", ".cc")):
        return Found(Location.of_line(file.path))
    if rules.open_to:
        return Unknown(f"in `{file.path}`, {rules.open_to}")
    return file.lacks("target", name, (each for each in rules.targets if not each.startswith(".")))


def _fits_pattern(rules: Makefile, target: str) -> bool:
    ends = (pattern.split("%") for pattern in rules.patterns)
    return any(target.startswith(parts[0]) and target.endswith(parts[-1]) for parts in ends)


RUNNER = Runner("Makefile", ("GNUmakefile", "makefile", "Makefile"), _request, _answers)

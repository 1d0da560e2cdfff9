"""What a `tox` command asks for, and whether the project's tox settings have it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from truedoc.commands.arguments import before_separator, part_of, values_after
from truedoc.commands.runners.model import Answer, Request, Runner, RunnerFile, is_named
from truedoc.commands.runners.tox_files import ToxFile, configures_tox, tox_file
from truedoc.evidence.lookup import Found, Lookup, Unknown
from truedoc.queries.project import Project
from truedoc.syntax.shell.model import Word
from truedoc.text import Location
from truedoc.text.regex import regex

_ENVIRONMENTS = regex(r"-[rvqa]*e=?")
# tox knows these without being told: `py`, `py312`, `pypy3.10`, `3.13t`, and the `3.12.1` of `cpython-3.12.1`.
_BUILT_IN_FACTOR = regex(
    r"(?:py|pypy|cpython|jython|graalpy|rustpython|ironpython)(?:[2-9][\d.]*t?d?)?|[23]\.[\d.]+t?d?"
    r"|alpha|beta|rc\.\d+|\.pkg\w*|\.tox"
)
_PYTHON_PLACE = regex(r"py3?\.?[NXYxy]+")


def _request(arguments: Sequence[Word]) -> Request:
    own = before_separator(arguments)
    environments: list[Word] = []
    labels: list[Word] = []
    file = None
    for index, word in enumerate(own):
        name, _, value = word.value.partition("=")
        values = values_after(own, index)
        if option := _ENVIRONMENTS.match(word.value):
            environments += [part_of(word, option.end())] if word.value != option[0] else values[:1]
        elif name in ("-c", "--conf"):
            file = value or (values[0].value if values else None)
        elif name == "-m":
            labels += values
        elif name in ("-x", "--override"):
            return Request()  # it may declare anything
    if words := list(filter(is_named, environments)):
        return Request(words, file=file)
    return Request(list(filter(is_named, labels)), file=file, options=(("-m", ""),))


def _answers(project: Project, file: RunnerFile, request: Request) -> Iterator[Answer]:
    declared = tox_file(project, file.path)
    for word in request.words:
        for name in (word.content.group(match) for match in re.finditer(r"[^,\s]+", word.value)):
            if request.options:
                yield name, _answer(file, declared, name.text, "label", is_known=name.text in declared.labels)
            elif not any(_PYTHON_PLACE.fullmatch(each) or each.isupper() for each in name.text.split("-")):
                yield name, _answer(file, declared, name.text, "environment", is_known=_can_run(declared, name.text))


def _can_run(declared: ToxFile, name: str) -> bool:
    factors = name.split("-")
    return name in declared.factors or all(
        each in declared.factors or _BUILT_IN_FACTOR.fullmatch(each) for each in factors
    )


def _answer(file: RunnerFile, declared: ToxFile, name: str, noun: str, *, is_known: bool) -> Lookup[Location]:
    if is_known:
        return Found(Location.of_line(file.path))
    if declared.open_to:
        return Unknown(f"in `{file.path}`, {declared.open_to}")
    return file.lacks(noun, name, declared.labels if noun == "label" else declared.environments)


RUNNER = Runner(
    "tox configuration",
    ("tox.ini", "setup.cfg", "pyproject.toml", "tox.toml"),
    _request,
    _answers,
    searches_upward=True,
    reads=configures_tox,
)

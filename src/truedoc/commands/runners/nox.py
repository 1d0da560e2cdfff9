"""What a `nox` command asks for, and whether the noxfile has it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from truedoc.commands.arguments import before_separator, part_of, values_after
from truedoc.commands.runners.model import Answer, Request, Runner, RunnerFile, is_named
from truedoc.commands.runners.noxfiles import Noxfile, Session, noxfile
from truedoc.evidence.lookup import Found, Lookup, Unknown
from truedoc.queries.project import Project
from truedoc.syntax.shell.model import Word
from truedoc.text import Location
from truedoc.text.regex import regex

_SESSIONS = regex(r"-[rRxvN]*[se]|--sessions?")
_OTHER_PYTHONS = regex(r"-P|--(?:force|extra)-pythons?")
_PYTHON_PLACE = regex(r".*-[\d.]*[NXYxy](?:\.[NXYxy])?")
_PYTHON = regex(r"(?:py(?:py|thon)?-?)?\d[\w.]*")


def _request(arguments: Sequence[Word]) -> Request:
    own = before_separator(arguments)
    sessions: list[Word] = []
    tags: list[Word] = []
    file, options = None, []
    for index, word in enumerate(own):
        name, equals, _ = word.value.partition("=")
        values = [part_of(word, len(name) + 1)] if equals else values_after(own, index)
        if _SESSIONS.fullmatch(name):
            sessions += values
        elif name in ("-t", "--tags"):
            tags += values
        elif name in ("-f", "--noxfile") and values:
            file = values[0].value
        elif _OTHER_PYTHONS.fullmatch(name):
            options.append(("-P", ""))
    if sessions:
        return Request(list(filter(is_named, sessions)), file=file, options=tuple(options))
    return Request(list(filter(is_named, tags)), file=file, options=(("-t", ""),))


def _answers(project: Project, file: RunnerFile, request: Request) -> Iterator[Answer]:
    declared, options = noxfile(project, file.path), dict(request.options)
    for word in request.words:
        if "-t" in options:
            yield word.content, _tag(file, declared, word.value)
        elif not _PYTHON_PLACE.fullmatch(word.value):
            yield word.content, _session(file, declared, word.value, has_any_python="-P" in options)


def _tag(file: RunnerFile, declared: Noxfile, name: str) -> Lookup[Location]:
    tags = {tag: each.location for each in declared.sessions.values() for tag in each.tags or ()}
    if name in tags:
        return Found(tags[name])
    if declared.open_to or any(each.tags is None for each in declared.sessions.values()):
        return Unknown(f"in `{file.path}`, {declared.open_to or 'some tags are computed'}")
    return file.lacks("tag", name, tags)


def _session(file: RunnerFile, declared: Noxfile, written: str, *, has_any_python: bool) -> Lookup[Location]:
    """Looks up `tests`, `tests-3.12`, `tests(django='5.0')` or `tests-3.12(django='5.0')`."""
    head, _, call = written.partition("(")
    head = head.strip()
    computed = None
    for name, session in declared.sessions.items():
        python = head[len(name) + 1 :]
        if head != name and not (head.startswith(f"{name}-") and _may_run_on(session, python, has_any_python)):
            continue
        if call and session.calls is not None and _essence(call) not in map(_essence, session.calls):
            continue
        if (python and python not in (session.pythons or ())) or (call and session.calls is None):
            computed = f"the variants of `{name}` are computed"
        else:
            return Found(session.location)
    if reason := computed or declared.open_to:
        return Unknown(f"in `{file.path}`, {reason}")
    names = [each for name, session in declared.sessions.items() for each in _spellings(name, session, bool(call))]
    return file.lacks("session", written, names)


def _may_run_on(session: Session, python: str, has_any_python: bool) -> bool:
    if session.pythons is None or has_any_python:
        return bool(_PYTHON.fullmatch(python))
    return python in session.pythons


def _essence(call: str) -> list[str]:
    """The arguments in a session's brackets, whatever their order, quotes and spaces."""
    return sorted(re.sub(r"[\s'\"()]", "", call).split(","))


def _spellings(name: str, session: Session, has_call: bool) -> list[str]:
    heads = [name, *(f"{name}-{python}" for python in session.pythons or ())]
    return [f"{head}({call})" for head in heads for call in session.calls or ()] if has_call else heads


RUNNER = Runner("noxfile", ("noxfile.py",), _request, _answers)

"""Finds a documented exception in whose place the function raises another."""

from __future__ import annotations

import builtins
import re
from collections.abc import Iterator

from truedoc.document.claims import DocumentedField
from truedoc.findings import VERIFIED, Fix, Outcome, Problem, Related, Unverified
from truedoc.findings.grounds import CERTAIN
from truedoc.python.classes import ancestors
from truedoc.python.names import global_symbol
from truedoc.python.survey import homes_of
from truedoc.python.symbols import PyClass, PyFunction
from truedoc.queries.project import Project
from truedoc.syntax.python.standard_names import BUILTIN_NAMES
from truedoc.text import Fragment
from truedoc.text.regex import regex
from truedoc.text.spelling import words_of

_CALLEE_MAY_RAISE = "something that the function calls may raise it"
_CALL = regex(r"\w\(|\w\[")
_CALLEE = regex(r"(?<![\w.])[A-Za-z_][\w.]*+(?=\()")
_FILLER = frozenset({"the", "not", "raise", "raised", "error", "when", "that", "this", "self", "and", "for", "with"})
_LONGEST_BODY = 50_000
_STEM_LENGTH = 6
_ENOUGH_SHARED_WORDS = 2


def exception_verdicts(
    project: Project, function: PyFunction, listed: tuple[DocumentedField, ...]
) -> Iterator[Outcome]:
    raised = {name: _lineage(project, function, name) for name in function.facts.raises}
    stated = {each.name.text: _lineage(project, function, each.name.text) for each in listed}
    unlisted = [
        name for name, lineage in raised.items() if not any(_are_kin(lineage, each) for each in stated.values())
    ]
    for field in listed:
        name = field.name.text
        if any(_are_kin(stated[name], lineage) for lineage in raised.values()):
            yield VERIFIED
            continue
        is_comparable = len(unlisted) == 1 and all(len(each) > 1 for each in (*raised.values(), stated[name]))
        is_comparable = is_comparable and not function.facts.is_placeholder and "NotImplementedError" not in unlisted
        statement = _raise_in_its_place(project, function, field, unlisted[0]) if is_comparable else None
        if statement is None:
            yield Unverified(field.name.location(), _CALLEE_MAY_RAISE)
            continue
        # Words in common are too little where the project's own code, to which it hands work, may raise it as well.
        is_sure = not _calls_own_code(project, function, unlisted[0])
        yield Problem(
            field.name.location(),
            f"`{function.qualname}` is said to raise `{name}`, but it raises `{unlisted[0]}`",
            f"{function.qualname} {name}",
            related=(Related(statement.location(), "raised here"),),
            fix=Fix.unsafe(field.name.location(), unlisted[0]),
            grounds=CERTAIN.doubted("namespace", _CALLEE_MAY_RAISE).witnessed(
                "source", f"the condition that the docs give is the one for `{unlisted[0]}`" if is_sure else None
            ),
        )


def _lineage(project: Project, function: PyFunction, name: str) -> list[str]:
    """The last names of an exception and its bases; only its own where those aren't known."""
    last = name.rpartition(".")[2]
    symbols = [global_symbol(project, function.module, name)] if name else []
    if last and last not in BUILTIN_NAMES and not isinstance(symbols[0], PyClass):
        symbols = [symbol for _, symbol in homes_of(project, last)]
    if len(symbols) == 1 and isinstance(symbols[0], PyClass):
        order = ancestors(project, symbols[0])
        known = [each for each in order if isinstance(each, (PyClass, type))]
        names = [each.facts.name if isinstance(each, PyClass) else each.__name__ for each in known]
        return names if len(known) == len(order) else [last]
    builtin = getattr(builtins, last, None)
    return [each.__name__ for each in builtin.__mro__] if isinstance(builtin, type) else [last]


def _are_kin(one: list[str], other: list[str]) -> bool:
    return one[0] in other or other[0] in one


def _raise_in_its_place(project: Project, function: PyFunction, field: DocumentedField, raised: str) -> Fragment | None:
    """The `raise` that the description is about: it shares words with it, or nothing else can fail."""
    body, name = _body(project, function), field.name.text.rpartition(".")[2]
    if body is None or re.search(rf"\b{re.escape(name)}\b", body.text):
        return None
    if name == "AssertionError" and re.search(r"\bassert\b", body.text):
        return None
    pattern = rf"(?m)^(?:.*\n)?.*\braise (?P<name>{re.escape(raised)})\b(?:\([^()]{{0,400}})?"
    described = _words(field.description.text if field.description else "")
    for match in re.finditer(pattern, body.text):
        shared = described & _words(match[0].replace(raised, ""))
        is_alone = not _CALL.search(body.text[: match.start()] + body.text[match.end() :])
        if is_alone or _is_much_of(shared, described):
            return body.group(match, "name")
    return None


def _calls_own_code(project: Project, function: PyFunction, raised: str) -> bool:
    """Whether it calls a method of its class or something that the project defines, other than the exception."""
    body = _body(project, function)
    callees = set(_CALLEE.findall(body.text if body else "")) - {raised}
    return any(each.startswith(("self.", "cls.", "super")) or _is_own(project, function, each) for each in callees)


def _is_own(project: Project, function: PyFunction, name: str) -> bool:
    return isinstance(global_symbol(project, function.module, name), (PyClass, PyFunction))


def _is_much_of(shared: set[str], described: set[str]) -> bool:
    """Whether the shared words are at least half of a description, and more than one where it has several."""
    return len(shared) >= min(_ENOUGH_SHARED_WORDS, len(described)) and 2 * len(shared) >= len(described) > 0


def _words(text: str) -> set[str]:
    return {word[:_STEM_LENGTH] for word in words_of(text) if len(word) > 2 and word not in _FILLER}


def _body(project: Project, function: PyFunction) -> Fragment | None:
    """What follows the docstring, or else the `def`, up to the next line that is no deeper than the `def`."""
    source, facts = project.source(function.location.path), function.facts
    if source is None:
        return None
    line = source.line_text(function.location.line)
    start = facts.docstring[1] if facts.docstring else source.text.find(line) + len(line)
    end = re.compile(rf"\n[ \t]{{0,{len(line) - len(line.lstrip())}}}[^\s#)]").search(source.text, start)
    return Fragment.of(source, start, min(end.start() if end else len(source.text), start + _LONGEST_BODY))

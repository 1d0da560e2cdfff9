"""Finds a documented exception in whose place the function raises another."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from truedoc.context.lexicon.parameters import FILLER_WORDS
from truedoc.document.claims import DocumentedField
from truedoc.findings import Fix, Outcome, Problem, Related, Unverified, Verified
from truedoc.findings.grounds import CERTAIN
from truedoc.python.decorators import decoration
from truedoc.python.definition_text import definition_text
from truedoc.python.names import global_symbol
from truedoc.python.symbols import PyClass, PyFunction
from truedoc.queries.project import Project
from truedoc.references.raised import Helpers, Raised, body_text, helpers_of, is_translated, lineage_of, raised_by
from truedoc.syntax.python.scanner import mask
from truedoc.text import Fragment
from truedoc.text.regex import regex
from truedoc.text.spelling import is_typo, words_of
from truedoc.vocabulary.lookups import occurs

_CALLEE_MAY_RAISE = "something that the function calls may raise it"
_CALL = regex(r"(\w++)[(\[]")
_CATCHES = regex(r"\b(?:except|suppress)\b")
_RAISED_BY_PYTHON = {
    "ArithmeticError": r"[/%]|\*\*",
    "AssertionError": r"\bassert\b",
    "AttributeError": r"\w\.[^\W\d]",
    "ImportError": r"\bimport\b",
    "KeyboardInterrupt": "",
    "MemoryError": "",
    "OSError": r"\bopen\(|\.(?:read|write)_(?:text|bytes)\(",
    "Warning": "",
}
"""What needs no `raise`, with the code that may give it or a subclass. A warning is issued, and replaces no error."""
_STEM_LENGTH = 6
_ENOUGH_SHARED_WORDS = 2


def exception_verdicts(
    project: Project, function: PyFunction, listed: tuple[DocumentedField, ...]
) -> Iterator[Outcome]:
    stated = {each.name.text: lineage_of(project, function, each.name.text) for each in listed}
    own = raised_by(project, function)
    unmatched = [each for each in listed if not _is_among(stated[each.name.text], own)]
    yield from (Verified.at(each.name.location()) for each in listed if each not in unmatched)
    if not unmatched:
        return
    helpers = helpers_of(project, function)
    passed_on = [raised for helper in helpers.functions for raised in raised_by(project, helper)]
    candidates = own or (() if _catches(project, [function, *helpers.functions]) else passed_on)
    unlisted = [each for each in candidates if not any(_are_kin(each.lineage, other) for other in stated.values())]
    is_comparable = (
        len({each.lineage for each in unlisted}) == 1
        and all(len(each.lineage) > 1 for each in candidates)
        and unlisted[0].name != "NotImplementedError"
        and not function.facts.is_placeholder
    )
    for field in unmatched:
        lineage = stated[field.name.text]
        if _is_among(lineage, passed_on):
            yield Verified.at(field.name.location())
            continue
        places = (_raise_in_its_place(project, function, helpers, field, each) for each in unlisted)
        is_decidable = is_comparable and (len(lineage) > 1 or _is_misnomer(project, field.name.text, unlisted[0]))
        statement = next(filter(None, places), None) if is_decidable else None
        if statement is None:
            yield Unverified(field.name.location(), _CALLEE_MAY_RAISE)
        else:
            # Words in common are too little where code of the project that we didn't follow may raise it as well.
            is_sure = helpers.is_complete and all(len(each.lineage) > 1 for each in passed_on)
            is_sure = is_sure and not _may_be_translated_outside(project, function)
            yield _problem(function, field, unlisted[0].name, statement, is_sure=is_sure)


def _problem(
    function: PyFunction, field: DocumentedField, raised: str, statement: Fragment, *, is_sure: bool
) -> Problem:
    witness = f"the condition that the docs give is the one for `{raised}`" if is_sure else None
    return Problem(
        field.name.location(),
        f"`{function.qualname}` is said to raise `{field.name.text}`, but it raises `{raised}`",
        f"{function.qualname} {field.name.text}",
        related=(Related(statement.location(), "raised here"),),
        fix=Fix.unsafe(field.name.location(), raised),
        grounds=CERTAIN.doubted("namespace", _CALLEE_MAY_RAISE).witnessed("source", witness),
    )


def _is_misnomer(project: Project, name: str, raised: Raised) -> bool:
    """Whether no source has the name and it resembles the raised one, as `StockException` does `StockError`."""
    written, meant = name.rpartition(".")[2], raised.lineage[0]
    stem = words_of(written)[:-1]
    is_alike = is_typo(written, meant) or (bool(stem) and stem == words_of(meant)[:-1])
    return is_alike and not occurs(project, written)


def _may_be_translated_outside(project: Project, function: PyFunction) -> bool:
    """Whether a decorator is unknown, or itself raises or catches something."""
    decorators = (global_symbol(project, function.module, each.callee) for each in function.facts.decorators)
    texts = (definition_text(project, each.location) for each in decorators if isinstance(each, (PyClass, PyFunction)))
    is_active = any(re.search(r"\b(?:raise|except|with)\b", each) for each in texts)
    return is_active or bool(decoration(project, function).obscured_by)


def _is_among(lineage: tuple[str, ...], raised: Sequence[Raised]) -> bool:
    return any(_are_kin(lineage, each.lineage) for each in raised)


def _are_kin(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    return one[0] in other or other[0] in one


def _code_of(project: Project, functions: Sequence[PyFunction]) -> str:
    return "\n".join(body.text for each in functions if (body := body_text(project, each)))


def _catches(project: Project, functions: Sequence[PyFunction]) -> bool:
    return _CATCHES.search(_code_of(project, functions)) is not None


def _raise_in_its_place(
    project: Project, function: PyFunction, helpers: Helpers, field: DocumentedField, raised: Raised
) -> Fragment | None:
    """The `raise` of another exception that the entry seems to describe.

    It is the one that replaces the listed exception, shares words with the description, or is all that can fail.
    """
    body, name = body_text(project, raised.function), field.name.text.rpartition(".")[2]
    code = _code_of(project, [function, *helpers.functions])
    uses = len(re.findall(rf"\b{re.escape(name)}\b", code))
    is_replaced = uses == 1 and raised.function == function and is_translated(project, name, raised)
    if body is None or (uses and not is_replaced):
        return None
    signs = (_RAISED_BY_PYTHON.get(each) for each in lineage_of(project, function, field.name.text))
    if not is_replaced and any(re.search(sign, mask(code)) for sign in signs if sign is not None):
        return None
    pattern = rf"(?m)^(?:.*\n)?.*\braise (?P<name>{re.escape(raised.written)})\b(?:\([^()]{{0,400}})?"
    described = _words(field.description.text if field.description else "")
    followed = {each.facts.name for each in helpers.functions}
    for match in re.finditer(pattern, body.text):
        shared = described & _words(match[0].replace(raised.written, ""))
        is_alone = set(_CALL.findall(code.replace(match[0], "", 1))) <= followed
        if is_replaced or is_alone or _is_much_of(shared, described):
            return body.group(match, "name")
    return None


def _is_much_of(shared: set[str], described: set[str]) -> bool:
    """Whether the shared words are at least half of a description, and more than one where it has several."""
    return len(shared) >= min(_ENOUGH_SHARED_WORDS, len(described)) and 2 * len(shared) >= len(described) > 0


def _words(text: str) -> set[str]:
    return {word[:_STEM_LENGTH] for word in words_of(text) if len(word) > 2 and word not in FILLER_WORDS}

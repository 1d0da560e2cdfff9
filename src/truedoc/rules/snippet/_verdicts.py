"""Turns the parse of a piece into outcomes, for the four rules that ask whether it parses."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from truedoc.document.languages import NAMES, Language
from truedoc.document.model import Document
from truedoc.findings import VERIFIED, Fix, Outcome, Problem, Unverified
from truedoc.queries.project import Project
from truedoc.rules.snippet._not_source import COMMAND, why_doubtful, why_not_source
from truedoc.snippets.data import DataSnippet, data_snippets, valid_format
from truedoc.snippets.intent import shows_a_mistake
from truedoc.snippets.pieces import Piece
from truedoc.snippets.python.parse import plain_tree
from truedoc.snippets.python.snippet import PythonSnippet
from truedoc.syntax.flaws import Flaw
from truedoc.text.regex import regex

_MAX_FLAWS = 50
_PYTHON_MARKS = regex(r"(?m)^(?:import|from|def|class) |^[\w.]+(?: ?= ?|\()|\b(?:True|False|None)\b|[{,]\s*'")


def check_data(document: Document, project: Project, language: Language) -> Iterator[Outcome]:
    for snippet in data_snippets(project, document):
        if snippet.piece.language == language:
            yield from verdicts(snippet, document)


def verdicts(snippet: DataSnippet | PythonSnippet, document: Document) -> Iterator[Outcome]:
    piece, flaws = snippet.piece, snippet.flaws
    if not flaws:
        yield Unverified(piece.code.strip().lines()[0].location(), snippet.doubt) if snippet.doubt else VERIFIED
    elif shows_a_mistake(document, piece.block):
        yield Unverified(flaws[0].text.location(), "the page shows this mistake on purpose")
    elif piece.language == "json" and all(_breaks_off(piece, flaw) for flaw in flaws):
        yield Unverified(flaws[0].text.location(), "it is the start of a longer file")
    elif reason := _why_frozen(piece, document) or why_not_source(piece, flaws[0]):
        yield Unverified(flaws[0].text.location(), reason)
    elif piece.origin == "block" and (other := _other_language(piece, flaws)):
        yield _mislabelled(piece, flaws[0], other)
    elif reason := why_doubtful(piece, flaws[0]):
        yield Unverified(flaws[0].text.location(), reason)
    else:
        yield from (_problem(piece, flaw) for flaw in flaws[:_MAX_FLAWS])


def _why_frozen(piece: Piece, document: Document) -> str | None:
    if "/versioned_docs/" in f"/{document.path}":
        return "the page is a copy kept for an earlier release"
    if document.page.is_history and piece.origin == "unlabelled":
        return "the page describes the past, and doesn't say that this is Python"
    return None


def _breaks_off(piece: Piece, flaw: Flaw) -> bool:
    return (
        piece.origin == "block" and "never closed" in flaw.message and piece.code.text.rstrip().endswith(("],", "},"))
    )


def _other_language(piece: Piece, flaws: tuple[Flaw, ...]) -> Language | None:
    code = piece.code.dedent()
    if (other := valid_format(code)) and other != piece.language:
        return other
    if piece.language != "python" and _PYTHON_MARKS.search(code.text) and _is_program(code.text):
        # A stray comma or `True` in what is otherwise JSON is a slip, with a repair of its own.
        return None if all(flaw.replacement is not None for flaw in flaws) or piece.language == "toml" else "python"
    has_python = re.search(r"(?m)^(?:import|from|def|class) ", code.text)
    return "shell" if COMMAND.match(code.text) and not has_python else None


def _is_program(text: str) -> bool:
    """Whether the text parses as Python, and not just because YAML's `key: value` passes for an annotation."""
    tree = plain_tree(text)
    return tree is not None and not any(isinstance(each, ast.AnnAssign) and not each.value for each in tree.body)


def _mislabelled(piece: Piece, flaw: Flaw, other: Language) -> Problem:
    label = piece.block.label
    verdict = "looks like shell" if other == "shell" else f"is valid {NAMES[other]}"
    return _problem(piece, flaw)._replace(
        message=f"this block is not {NAMES[piece.language]}, but {verdict}",
        help=f"label it `{other}`",
        fix=Fix.unsafe(label.location(), other) if label else None,
        # Only the colours are wrong.
        severity="warning",
    )


def _problem(piece: Piece, flaw: Flaw) -> Problem:
    location = flaw.text.location()
    fix = None
    if flaw.replacement is not None and (flaw.is_safe or _is_verbatim(flaw)):
        fix = (Fix.safe if flaw.is_safe else Fix.unsafe)(location, flaw.replacement)
    line = flaw.text.source.line_text(location.line)
    subject = " ".join(line[max(0, location.column - 80) : location.column + 80].split())
    return Problem(location, f"invalid {NAMES[piece.language]}: {flaw.message}", subject, flaw.help, fix=fix)


def _is_verbatim(flaw: Flaw) -> bool:
    """Whether no escape lies between the text and the page, which a replacement would lose."""
    text = flaw.text
    return text.source.text[text.start : text.end] == text.text and text.source.text[text.start - 1] != "\\"

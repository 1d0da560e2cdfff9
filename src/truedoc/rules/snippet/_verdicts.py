"""Turns the parse of a piece into outcomes, for the four rules that ask whether it parses."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truedoc.analysis.languages import NAMES, Language
from truedoc.analysis.snippets.data import DataSnippet, data_snippets
from truedoc.analysis.snippets.data.find import valid_format
from truedoc.analysis.snippets.intent import shows_a_mistake
from truedoc.analysis.snippets.pieces import Flaw, Piece
from truedoc.analysis.snippets.python import PythonSnippet
from truedoc.analysis.snippets.python.parse import plain_tree
from truedoc.findings import VERIFIED, Fix, Outcome, Problem, Unverified
from truedoc.model.document import Document
from truedoc.model.project import Project
from truedoc.text.regex import regex

_MAX_FLAWS = 50
_COMMAND = regex(
    r"(?:\s++|#.*+)*+(?:\w+=\S* +)*+(?:pip3?|python3?|uv|conda|git|cd|export|curl|wget|docker|sudo|bash|sh|make"
    r"|npm|mkdir|torchrun|pytest|source) +[-\w./$\"']|(?:\s++|#.*+)*+[a-z][\w.-]*(?: +[\w./-]+){0,4}[\s\\]+--[a-z]"
)
_SIGNS = {
    "python": regex(
        r"""(?m)^[ \t]*+(?:(?:from|import|def|class|async|if|for|while|with|try|return|print|raise|assert|await)\b"""
        r"""|[@{(\["']|[\w.]++(?:[()\[]|(?:[,:] [\w.\[\], |]{1,80})? ?[-+*|]?=))"""
    ),
    "json": regex(r"""\A\s*[{\[]|["']\s*:"""),
    "yaml": regex(r"""(?m)^[ \t]*+(?:- |["']?[\w./-]++["']?:|[{\[])"""),
    "toml": regex(r"(?m)^[ \t]*+\[|[=:]"),
}
_PRINTED = regex(
    r"\s*+(?:Traceback \(|File \"|[\w.]+(?:Error|Exception|Warning): |\[?(?:INFO|DEBUG|WARNING|ERROR)\b[ :\]]"
    r"|\[?\d{4}-\d\d-\d\d[ T]\d|\w+\(\n\s+\(\w+\): |(?:tensor|array)\(\[|(?:.*\n){0,3}.*[├└]"
    r"|[A-Z]\w+ \{\n|[A-Z]\w+: [a-z]+ [a-z]+ )"
)
_TEST_REPORT = regex(r"(?m)^[ \t]*+E {3,}\w")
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
    elif piece.origin == "block" and (other := _other_language(piece, flaws)):
        yield _mislabelled(piece, flaws[0], other)
    elif piece.origin in ("block", "unlabelled") and _is_output(piece):
        yield Unverified(flaws[0].text.location(), "it looks like a program's output")
    else:
        yield from (_problem(piece, flaw) for flaw in flaws[:_MAX_FLAWS])


def _breaks_off(piece: Piece, flaw: Flaw) -> bool:
    return (
        piece.origin == "block" and "never closed" in flaw.message and piece.code.text.rstrip().endswith(("],", "},"))
    )


def _is_output(piece: Piece) -> bool:
    """Authors label logs and printed objects with a language for the sake of its colours."""
    text = piece.code.text
    if piece.block.form in ("cell", "script", "doctest") or ">>>" in text:
        return False
    return bool(_PRINTED.match(text) or _TEST_REPORT.search(text)) or not _SIGNS[piece.language].search(text)


def _other_language(piece: Piece, flaws: tuple[Flaw, ...]) -> Language | None:
    code = piece.code.dedent()
    if (other := valid_format(code)) and other != piece.language:
        return other
    if piece.language != "python" and _PYTHON_MARKS.search(code.text) and plain_tree(code.text):
        # A stray comma or `True` in what is otherwise JSON is a slip, with a repair of its own.
        return None if all(flaw.replacement is not None for flaw in flaws) or piece.language == "toml" else "python"
    has_python = re.search(r"(?m)^(?:import|from|def|class) ", code.text)
    return "shell" if _COMMAND.match(code.text) and not has_python else None


def _mislabelled(piece: Piece, flaw: Flaw, other: Language) -> Problem:
    label = piece.block.label
    verdict = "looks like shell" if other == "shell" else f"is valid {NAMES[other]}"
    return _problem(piece, flaw)._replace(
        message=f"this block is not {NAMES[piece.language]}, but {verdict}",
        help=f"label it `{other}`",
        fix=Fix.unsafe(label.location(), other) if label else None,
        # Nobody takes a command for Python, so only the colours are wrong.
        severity="warning" if other == "shell" else None,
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

"""Turns the parse of a piece into outcomes, for the four rules that ask whether it parses."""

from __future__ import annotations

import json
from collections.abc import Iterator

from truedoc.document.languages import NAMES, Language
from truedoc.document.model import Document
from truedoc.findings import VERIFIED, Fix, Outcome, Problem, Unverified
from truedoc.findings.grounds import CERTAIN, Grounds
from truedoc.queries.project import Project
from truedoc.rules.snippet._subjects import line_around
from truedoc.snippets.data import data_snippets
from truedoc.snippets.lenient_json import has_comments, why_commas_are_allowed
from truedoc.snippets.other_language import is_python_literal, other_language
from truedoc.snippets.pieces import Piece
from truedoc.snippets.repairs.data import is_data_slip
from truedoc.snippets.repairs.truncation import may_be_cut_short
from truedoc.syntax.flaws import Flaw
from truedoc.text import Fragment
from truedoc.text.regex import regex

MOST_FLAWS = 50

_TEMPLATE_TAG = regex(r"(?<!\$)\{\{|\{%|<%")


def check_data(document: Document, project: Project, language: Language) -> Iterator[Outcome]:
    for snippet in data_snippets(project, document):
        piece, flaws = snippet.piece, snippet.flaws
        if piece.language != language:
            continue
        if not flaws:
            yield without_flaws(piece, snippet.doubt)
            continue
        # A hunk can't parse as a whole, so it keeps only the flaws that have a repair.
        is_slip = piece.origin == "diff" or (
            not may_be_cut_short(piece, piece.code) and is_data_slip(piece.code, language)
        )
        if not is_slip and (problem := mislabelled(piece, flaws)):
            yield problem
        else:
            grounds = _grounds_of_data(piece, flaws, is_slip=is_slip)
            grounds = grounds.doubted("context", why_commas_are_allowed(project, document, piece, flaws))
            yield from (problem_of(piece, flaw, grounds) for flaw in flaws[:MOST_FLAWS])


def _grounds_of_data(piece: Piece, flaws: tuple[Flaw, ...], *, is_slip: bool) -> Grounds:
    # Where each flaw has only one repair, as a last comma has, the text can't be meant as anything else.
    is_plain = is_slip and all(flaw.is_safe for flaw in flaws)
    if piece.is_guessed and is_python_literal(piece.code.text):
        grounds = CERTAIN.doubted("referent", "the program may read the argument as Python, in which it is valid")
        return grounds.witnessed("slip", "it is JSON but for a stray comma" if is_plain else None)
    # What reads the comments may read the comma too.
    return CERTAIN if is_plain and not has_comments(piece) else grounds_of(piece, is_slip=is_slip)


def without_flaws(piece: Piece, doubt: str | None) -> Outcome:
    return Unverified(piece.code.strip().lines()[0].location(), doubt) if doubt else VERIFIED


def grounds_of(piece: Piece, *, is_slip: bool) -> Grounds:
    """The grounds of a flaw. That a block is meant as source is a guess, for which a small repair is the witness."""
    # A cell or a command may also leave a blank for the reader to fill, which no small repair mends.
    is_file = piece.block.form == "script" and piece.origin == "block"
    if is_file and _TEMPLATE_TAG.search(piece.code.text) and piece.language != "python":
        return CERTAIN.doubted("referent", "the file may be a template, which is read only once it is filled in")
    if is_file or (is_slip and _is_run(piece)):
        return CERTAIN
    name = NAMES[piece.language]
    grounds = CERTAIN.doubted("referent", f"the block may be output or a sketch rather than {name}")
    return grounds.witnessed("slip", f"a small repair makes it ordinary {name}" if is_slip else None)


def _is_run(piece: Piece) -> bool:
    """Whether a program gets the text as it stands, and reads it in this language."""
    if piece.language == "python":
        return piece.block.form == "cell" or piece.origin in ("heredoc", "argument")
    return piece.origin == "heredoc" and piece.file.endswith((".json", ".toml", ".yaml", ".yml"))


def mislabelled(piece: Piece, flaws: tuple[Flaw, ...]) -> Problem | None:
    """The one problem of a block that is wholly in another language than its label says."""
    other = other_language(piece, flaws) if piece.origin == "block" else None
    if other is None:
        return None
    label, name = piece.block.label, NAMES[piece.language]
    is_annotated = other == "json" and has_comments(piece._replace(language=other))
    verdict = "looks like shell" if other == "shell" else f"is valid {NAMES[other]}"
    if other == "json" and not _is_strict_json(piece.code.text):
        verdict = "looks like JSON"
    grounds = CERTAIN.doubted("referent", "the label may be chosen for its colours")
    grounds = grounds.witnessed("slip", None if is_annotated else f"all of the block {verdict}")
    # Output often passes for data, and gets one label throughout. A command is plainly one, however often it is copied.
    if other != "shell":
        grounds = grounds.among(f"blocks of {NAMES[other]} under a {name} label")
    return problem_of(piece, flaws[0], grounds)._replace(
        message=f"this block is not {name}, but {verdict}",
        help=f"label it `{other}`",
        fix=Fix.unsafe(label.location(), other) if label and not _names_an_engine(label) else None,
        # Only the colours are wrong.
        severity="warning",
        is_cosmetic=True,
    )


def _is_strict_json(text: str) -> bool:
    """Whether it parses as it stands, with no comment, `...` or placeholder."""
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def _names_an_engine(label: Fragment) -> bool:
    """Whether the label stands in braces, as in Quarto's `{python}`, where another one would have the block run."""
    return label.source.text[label.start - 1] == "{"


def problem_of(piece: Piece, flaw: Flaw, grounds: Grounds) -> Problem:
    location = flaw.text.location()
    fix = None
    if flaw.replacement is not None and (flaw.is_safe or _is_verbatim(flaw)):
        # A line that a diff leaves alone also stands for the file as it was.
        is_safe = flaw.is_safe and piece.origin != "diff"
        fix = (Fix.safe if is_safe else Fix.unsafe)(location, flaw.replacement)
    message = f"invalid {NAMES[piece.language]}: {flaw.message}"
    return Problem(location, message, line_around(flaw.text), flaw.help, fix=fix, grounds=grounds)


def _is_verbatim(flaw: Flaw) -> bool:
    """Whether no escape lies between the text and the page, which a replacement would lose."""
    text = flaw.text
    return text.source.text[text.start : text.end] == text.text and text.source.text[text.start - 1] != "\\"

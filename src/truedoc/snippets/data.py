"""Every piece of data in a page."""

from __future__ import annotations

import re
from dataclasses import dataclass

from truedoc.document.languages import Language
from truedoc.document.model import Document
from truedoc.queries.project import Project, query
from truedoc.snippets.pieces import Piece, pieces
from truedoc.syntax.data.json import parse_json
from truedoc.syntax.data.strict import is_valid_as_written
from truedoc.syntax.data.toml import parse_toml
from truedoc.syntax.data.tree import Node, Parsed
from truedoc.syntax.data.yaml import parse_yaml
from truedoc.syntax.flaws import Flaw
from truedoc.text import Fragment
from truedoc.text.regex import regex

_LEAD = r"(?:\s++|#.*+|\.\.\.|---)*+"
_STARTS: dict[Language, re.Pattern[str]] = {
    "json": regex(_LEAD + r'(?:\[\s*)?\{?\s*(?://.*\s*|\.\.\.,?\s*)?"[^"\n]+"\s*:'),
    "toml": regex(_LEAD + r"\[\[?[A-Za-z][\w.\"-]*\]\]?[ \t]*(?:#.*)?\n"),
    "yaml": regex(_LEAD + r"(?:- +)?[a-z_][\w.-]*:(?:\s|$)"),
}
_SESSION = regex(r"\s*(?:\$|>>>) ")


@query
def data_snippets(project: Project, document: Document) -> tuple[DataSnippet, ...]:
    """What is declared to be JSON, YAML or TOML, by a label, a file's name or its place in a command."""
    snippets = []
    for piece in pieces(project, document):
        if piece.language in _STARTS:
            snippets.append(_snippet(piece))
        elif piece.origin == "diff" and piece.language == "text" and (language := evident_format(piece.code.text)):
            snippets.append(_snippet(piece._replace(language=language)))
    return tuple(snippets)


@query
def unlabelled_data(project: Project, document: Document) -> tuple[DataSnippet, ...]:
    """The blocks with no label, or that of plain text, which parse as a mapping or list."""
    snippets = []
    for piece in pieces(project, document):
        if piece.origin == "unlabelled" and (language := evident_format(piece.code.text)):
            snippet = _snippet(piece._replace(language=language))
            if snippet.roots and not snippet.flaws:
                snippets.append(snippet)
    return tuple(snippets)


def parse_data(code: Fragment, language: Language) -> Parsed:
    """Parses any text, such as inline code, as `json`, `yaml` or `toml`."""
    if language == "json":
        return parse_json(code)
    return parse_yaml(code) if language == "yaml" else parse_toml(code)


def evident_format(text: str) -> Language | None:
    """The format that the text starts like."""
    return next((language for language, start in _STARTS.items() if start.match(text)), None)


def _snippet(piece: Piece) -> DataSnippet:
    """Parses a piece, and drops the flaws that its label or its origin excuses."""
    if _SESSION.match(piece.code.text):
        return DataSnippet(piece, (), doubt="it is a session with prompts and output")
    if piece.language == "json" and piece.code.text.lstrip().startswith(("'", "b'")):
        return DataSnippet(piece, (), doubt="it is a quoted string")
    if piece.language == "json":
        parsed = parse_json(piece.code, is_whole=piece.origin in ("argument", "heredoc"))
    else:
        parsed = parse_data(piece.code, piece.language)
    flaws, doubt = parsed.flaws, parsed.doubt
    if flaws and is_valid_as_written(piece.code.text, piece.language):
        return DataSnippet(piece, (), doubt="it is valid as it stands, but not with its shorthand masked")
    label = piece.block.language
    if label == "jsonc" or piece.file.endswith(".jsonc"):
        flaws = tuple([flaw for flaw in flaws if not flaw.is_safe])
    elif flaws and (label == "json5" or piece.file.endswith(".json5")):
        flaws, doubt = (), "JSON5 is not checked"
    if piece.origin == "diff" and flaws:
        # A hunk starts and ends anywhere, so only a slip between two of its own tokens is sure.
        flaws = tuple([flaw for flaw in flaws if flaw.replacement is not None])
        doubt = None if flaws else "a diff shows only part of the file"
    return DataSnippet(piece, parsed.roots, flaws, doubt)


@dataclass(frozen=True, eq=False, slots=True)
class DataSnippet:
    piece: Piece
    """Its language, block, command and file."""
    roots: tuple[Node, ...]
    flaws: tuple[Flaw, ...] = ()
    doubt: str | None = None

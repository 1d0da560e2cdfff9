"""Recognises a block that is wholly in another language than its label says."""

from __future__ import annotations

import ast

from truedoc.document.languages import Language
from truedoc.snippets.data import evident_format, parse_data
from truedoc.snippets.pieces import Piece
from truedoc.snippets.repairs.data import is_ordinary_data
from truedoc.syntax.flaws import Flaw
from truedoc.syntax.python.trees import parse_text
from truedoc.text.regex import regex

_COMMAND = regex(
    r"(?:\w+=\S* +)*+(?:pip3?|python3?|uv|conda|git|cd|export|curl|wget|docker|sudo|bash|sh|make"
    r"|npm|mkdir|torchrun|pytest|source) +[-\w./$\"']|[a-z][\w.-]*(?: +[\w./-]+){0,4} +--[a-z]"
)
_ONLY_IN_PROGRAMS = (ast.Call, ast.Import, ast.ImportFrom, ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_CONTINUATION = regex(r"\\[ \t]*+\n")


def other_language(piece: Piece, flaws: tuple[Flaw, ...]) -> Language | None:
    """The language that the piece is evidently in, given the flaws that it has in the language of its label."""
    code = piece.code.dedent()
    if (other := evident_format(code.text)) and other != piece.language:
        parsed = parse_data(code, other)
        if not parsed.flaws and is_ordinary_data(parsed.roots):
            return other
    # A stray comma or `True` in what is otherwise JSON is a slip, with a repair of its own.
    has_repairs = all(flaw.replacement is not None for flaw in flaws)
    if piece.language in ("json", "yaml") and not has_repairs and _is_program(code.text, piece.language):
        return "python"
    return "shell" if _is_commands(code.text) else None


def is_python_literal(text: str) -> bool:
    """Whether it is a value as Python writes one: with `True` and `None`, and no name such as `true` or `null`."""
    tree = parse_text(text.strip())
    return tree is not None and not any(isinstance(each, ast.Name) for each in ast.walk(tree))


def _is_program(text: str, label: Language) -> bool:
    """Whether it is Python that does something. A printed dictionary parses too, and so does `key: value`."""
    tree = parse_text(text)
    if tree is None or any(isinstance(each, ast.AnnAssign) and not each.value for each in tree.body):
        return False
    # `opens = 9` is as much TOML, an override, or YAML with the wrong sign.
    if label == "yaml" and not any(isinstance(each, _ONLY_IN_PROGRAMS) for each in ast.walk(tree)):
        return False
    return any(not isinstance(each, ast.Expr) for each in tree.body)


def _is_commands(text: str) -> bool:
    """Whether every line is a comment, or starts with a common program or a program and a long option."""
    lines = [line.strip() for line in _CONTINUATION.sub(" ", text).split("\n")]
    commands = [line for line in lines if line and not line.startswith("#")]
    return bool(commands) and all(_COMMAND.match(line) for line in commands)

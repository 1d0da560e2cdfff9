"""Spells an edit's plain text as its file needs it: inside a notebook's JSON string, or a Python docstring."""

from __future__ import annotations

import ast
import json
import re
from bisect import bisect_right
from collections.abc import Callable
from typing import NamedTuple

from truedoc.findings import Edit, Fix
from truedoc.syntax.python.interpolation import has_fields, prefix_before
from truedoc.syntax.python.scanner import strings_and_comments
from truedoc.syntax.python.trees import all_nodes, parse_text
from truedoc.text import Source
from truedoc.text.path_kinds import PYTHON_SUFFIXES
from truedoc.text.regex import regex

_OPENING = regex(r"([A-Za-z]*)(\"\"\"|'''|\"|')")
_NEEDS_CARE = regex(r"[\\\n\"']")


class _Literal(NamedTuple):
    """A docstring's literal. The offsets are those of the text between its quotes."""

    start: int
    end: int
    quotes: str
    is_raw: bool


class Escaper:
    def __init__(self, source: Callable[[str], Source | None]) -> None:
        self._source = source
        self._literals: dict[str, list[_Literal]] = {}

    def as_written(self, fix: Fix) -> Fix | None:
        """The fix with the very text to put in each span, or None where some file can't hold it."""
        edits = []
        for edit in fix.edits:
            # `<site>` and `<site-packages>` are not the project's files.
            source = None if edit.location.path.startswith("<") else self._source(edit.location.path)
            text = self._escaped(edit, source) if source else None
            if text is None:
                return None
            edits.append(edit._replace(text=text))
        return fix._replace(edits=tuple(edits))

    def _escaped(self, edit: Edit, source: Source) -> str | None:
        if source.path.lower().endswith(".ipynb"):
            return json.dumps(edit.text, ensure_ascii=source.text.isascii() and "\\u" in source.text)[1:-1]
        if not source.path.endswith(PYTHON_SUFFIXES):
            return edit.text
        start, end = source.span_of(edit.location)
        if not _NEEDS_CARE.search(source.text[max(0, start - 1) : start] + edit.text):
            return edit.text
        if source.path not in self._literals:
            self._literals[source.path] = _docstring_literals(source)
        literals = self._literals[source.path]
        index = bisect_right(literals, start, key=lambda literal: literal.start) - 1
        if index < 0 or start > literals[index].end:
            return edit.text
        literal = literals[index]
        if end > literal.end:
            return None
        return _in_literal(edit.text, literal, source.text[literal.start : start], source.text[end : literal.end])


def _in_literal(text: str, literal: _Literal, before: str, after: str) -> str | None:
    """The text as it must be spelled between `before` and `after`, or None where this kind of literal can't hold it."""
    quote, is_one_line = literal.quotes[0], len(literal.quotes) == 1
    if not literal.is_raw:
        text = text.replace("\\", "\\\\")
        text = text.replace("\n", "\\n") if is_one_line else text
        # A backslash that escaped nothing stood for itself, and must not start to escape what now follows it.
        if _ends_in_escape(before):
            text = "\\" + text
    if _closes_early(before + text + after, literal.quotes) and not literal.is_raw:
        text = text.replace(quote, "\\" + quote)
    return None if _closes_early(before + text + after, literal.quotes) or (is_one_line and "\n" in text) else text


def _ends_in_escape(text: str) -> bool:
    return (len(text) - len(text.rstrip("\\"))) % 2 == 1


def _closes_early(body: str, quotes: str) -> bool:
    bare = re.sub(r"(?s)\\.", "_", body)
    return quotes in bare or bare.endswith(("\\", quotes[0]))


def _docstring_literals(source: Source) -> list[_Literal]:
    """The literals of every string that is a statement of its own, or of every string if the file doesn't parse."""
    tree = parse_text(source.text)
    lines = {
        line
        for node in (all_nodes(tree) if tree else ())
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        for line in range(node.lineno, (node.end_lineno or node.lineno) + 1)
    }
    literals = []
    for start, end in strings_and_comments(source.text):
        prefix = prefix_before(source.text, start)
        opening = None if has_fields(prefix) else _OPENING.match(source.text, start - len(prefix))
        if opening and (tree is None or source.line_of(start) in lines):
            literals.append(_Literal(opening.end(), end - len(opening[2]), opening[2], "r" in prefix))
    return literals

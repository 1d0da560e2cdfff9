"""One parsed piece of Python."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import accumulate

from truedoc.analysis.snippets.pieces import Flaw, Piece
from truedoc.analysis.snippets.python.shorthand import PLACEHOLDER
from truedoc.text import Fragment, Location
from truedoc.text.regex import regex

_ELISION = regex(r"\.\.\.|…")

Placed = ast.expr | ast.stmt | ast.arg | ast.keyword | ast.alias | ast.excepthandler | ast.pattern


@dataclass(frozen=True, eq=False)
class PythonSnippet:
    piece: Piece
    """Its block, origin and any command, with the code as written."""
    code: Fragment
    """What was parsed: no prompts, output or magics, and the name `PLACEHOLDER` for each placeholder."""
    tree: ast.Module | None
    """None where it doesn't parse. Of a session, the entries that do."""
    flaws: tuple[Flaw, ...] = ()
    doubt: str | None = None
    """Why it can be neither parsed nor called wrong."""
    is_session: bool = False
    is_exact: bool = True
    """Nothing but prompts and output had to be masked."""
    raising: dict[ast.stmt, str] = field(default_factory=dict)
    """The top-level statements that are shown with a traceback, each with the exception's name."""

    @cached_property
    def _lines(self) -> tuple[list[str], list[int]]:
        lines = self.code.text.split("\n")
        return lines, [0, *accumulate([len(line) + 1 for line in lines])]

    def _index(self, line: int, byte: int) -> int:
        lines, starts = self._lines
        text = lines[line - 1]
        return starts[line - 1] + (byte if text.isascii() else self._characters_before(line)[byte])

    @cached_property
    def _characters_before(self) -> Callable[[int], list[int]]:
        """For a line, how many characters precede each of its bytes."""
        lines = self._lines[0]
        return cache(lambda line: [0, *accumulate(not 0x80 <= byte < 0xC0 for byte in lines[line - 1].encode())])

    def text_of(self, node: Placed) -> Fragment:
        start = self._index(node.lineno, node.col_offset)
        return self.code[start : self._index(node.end_lineno or node.lineno, node.end_col_offset or 0)]

    def location(self, node: Placed) -> Location:
        return self.text_of(node).location()

    def name_location(self, node: ast.Attribute | ast.keyword | ast.alias | ast.arg | ast.ImportFrom) -> Location:
        """Just the attribute, keyword, imported name, parameter or module."""
        text = self.text_of(node)
        if isinstance(node, ast.Attribute):
            return text[-len(node.attr) :].location()
        if isinstance(node, ast.ImportFrom):
            module = re.match(r"from[\s\\]*([\w.]+)", text.text)
            return text.location(*module.span(1)) if module else text.location()
        return text[: len(node.name if isinstance(node, ast.alias) else node.arg or text.text)].location()

    def is_abridged(self, node: Placed) -> bool:
        """Whether the page shows a `...` or a placeholder in it, which may stand for any number of things."""
        text = self.text_of(node)
        return PLACEHOLDER in text.text or bool(_ELISION.search(text.source.text, text.start, text.end))

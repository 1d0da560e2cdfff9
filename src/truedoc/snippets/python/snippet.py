"""One parsed piece of Python."""

from __future__ import annotations

import ast
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from truedoc.snippets.pieces import Piece
from truedoc.snippets.python.shorthand import PLACEHOLDER
from truedoc.syntax.flaws import Flaw
from truedoc.syntax.python.trees import FunctionNode, Positioned, all_nodes, node_span
from truedoc.text import Fragment, Location, Source
from truedoc.text.regex import regex

_ELISION = regex(r"\.\.\.|…")
_DEFINING_KEYWORD = regex(r"(?:async\s+)?(?:def|class)\s+")


class Failure(NamedTuple):
    """A block, or one entry of a session, that doesn't parse."""

    code: Fragment
    """With its shorthand masked."""
    flaw: Flaw


@dataclass(frozen=True, eq=False)
class PythonSnippet:
    piece: Piece
    """Its block, origin and any command, with the code as written."""
    code: Fragment
    """What was parsed: no prompts, output or magics, and the name `PLACEHOLDER` for each placeholder."""
    tree: ast.Module | None
    """None where it doesn't parse. Of a session, the entries that do."""
    failures: tuple[Failure, ...] = ()
    doubt: str | None = None
    """Why it can be neither parsed nor called wrong."""
    is_session: bool = False
    is_exact: bool = True
    """Nothing but prompts and output had to be masked."""
    raising: dict[ast.stmt, str] = field(default_factory=dict)
    """The top-level statements that are shown with a traceback, each with the exception's name."""

    @property
    def flaws(self) -> tuple[Flaw, ...]:
        return tuple([failure.flaw for failure in self.failures])

    @cached_property
    def nodes(self) -> Sequence[ast.AST]:
        """Every node of its tree. Empty where it doesn't parse."""
        return all_nodes(self.tree) if self.tree else ()

    @property
    def statements(self) -> Sequence[ast.stmt]:
        """The statements of its top level. Empty where it doesn't parse."""
        return self.tree.body if self.tree else ()

    @cached_property
    def _as_file(self) -> Source:
        # `Source` would drop a carriage return, and so shift the offsets.
        return Source("", self.code.text.replace("\r", " "))

    def text_of(self, node: Positioned) -> Fragment:
        start, end = node_span(self._as_file, node)
        return self.code[start:end]

    def location(self, node: Positioned) -> Location:
        return self.text_of(node).location()

    def name_location(self, node: ast.Attribute | ast.keyword | ast.alias | ast.arg | ast.ImportFrom) -> Location:
        """The place of just the attribute, keyword, imported name, parameter or module that the node names."""
        text = self.text_of(node)
        if isinstance(node, ast.Attribute):
            return text[-len(node.attr) :].location()
        if isinstance(node, ast.ImportFrom):
            module = re.match(r"from[\s\\]*([\w.]+)", text.text)
            return text.location(*module.span(1)) if module else text.location()
        return text[: len(node.name if isinstance(node, ast.alias) else node.arg or text.text)].location()

    def defined_name(self, node: FunctionNode | ast.ClassDef) -> Fragment:
        """The name that follows the `def` or `class` of a definition."""
        text = self.text_of(node)
        keyword = _DEFINING_KEYWORD.match(text.text)
        return text[keyword.end() : keyword.end() + len(node.name)] if keyword else text

    def is_abridged(self, node: Positioned) -> bool:
        """Whether the page shows a `...` or a placeholder in it, which may stand for any number of things."""
        text = self.text_of(node)
        return PLACEHOLDER in text.text or bool(_ELISION.search(text.source.text, text.start, text.end))

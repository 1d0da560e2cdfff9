"""Doubts about an example that misuses what the page itself defines.

The project's code drifts away from a page, but a page's own definitions can't. Where the two disagree, the page is
often making a point, or has moved on from a toy that it defined earlier.
"""

from __future__ import annotations

import ast

from truedoc.context.lexicon.matching import any_of
from truedoc.context.lexicon.python_names import TYPING
from truedoc.context.stance_signs.statements import statement_at
from truedoc.context.stand_ins import is_stand_in
from truedoc.document.model import Document
from truedoc.examples.guesses import Guess
from truedoc.examples.uses import CallUse
from truedoc.queries.project import Project
from truedoc.snippets.python.find import python_snippets
from truedoc.snippets.python.snippet import PythonSnippet
from truedoc.syntax.python.trees import FunctionNode
from truedoc.text.regex import regex

_TYPING = regex(f"(?i){any_of(TYPING)}")


def guess_at_toy(project: Project, document: Document, call: CallUse, keyword: str) -> Guess | None:
    """Why a call with a strange keyword may not mean what another block of the page defines under its name."""
    if call.callee is not None or _definitions(call.setting.snippet, call.name):
        return None
    shown = [node for snippet in python_snippets(project, document) for node in _definitions(snippet, call.name)]
    if shown and (is_stand_in(call.name) or all(map(_is_stub, shown))):
        return Guess(f"the `{call.name}` of another block is only a sketch, and this may be another")
    if shown and any(each.text.text == keyword for each in document.inline_code):
        return Guess(f"the page speaks of `{keyword}`, so it may have the reader add it")
    return None


def why_about_types(document: Document, call: CallUse) -> str | None:
    """Why a page may defy an annotation of its own on purpose, to show what a checker or Python makes of that."""
    snippet = call.setting.snippet
    if any(line.comment for line in statement_at(snippet.piece.block, call.text).lines):
        return "the page wrote the annotation itself, and comments on this call"
    if _TYPING.search(document.text.text):
        return "the page wrote the annotation itself, and is about types"
    return None


def _definitions(snippet: PythonSnippet, name: str) -> list[FunctionNode | ast.ClassDef]:
    return [each for each in snippet.statements if isinstance(each, FunctionNode | ast.ClassDef) and each.name == name]


def _is_stub(node: FunctionNode | ast.ClassDef) -> bool:
    """Whether it is a function with nothing but `pass`, `...` or a docstring for a body."""
    values = [each.value if isinstance(each, ast.Expr) else each for each in node.body]
    return isinstance(node, FunctionNode) and all(isinstance(each, (ast.Pass, ast.Constant)) for each in values)

"""Tells what a page hands to the reader from what its examples were meant to bind."""

from __future__ import annotations

import ast
import re

from truedoc.document.model import Document
from truedoc.examples.unbound.missing_imports import why_bound_to_stand_alone
from truedoc.examples.uses import Unbound, Uses
from truedoc.queries.project import Project
from truedoc.syntax.python.standard_names import RECEIVERS
from truedoc.syntax.python.trees import last_name
from truedoc.text.spelling import words_of
from truedoc.vocabulary.lookups import occurs_in_core

_FEWEST_WORDS_OF_OWN_CLASS = 3
"""A shorter name, such as `Model` or `UserStore`, may stand for any class of the reader's."""
_SHORTEST_NAME_IN_COMMENT = 3


def is_introduced(document: Document, use: Unbound) -> bool:
    """Whether the prose, an entry or a comment speaks of the name, and so tells the reader to supply it."""
    if any(code.text.text.removesuffix("()") == use.name for code in document.inline_code):
        return True
    if any(each.target.text.partition("(")[0].rpartition(".")[2] == use.name for each in document.api_entries):
        return True
    if len(use.name) < _SHORTEST_NAME_IN_COMMENT:
        return False
    return re.search(rf"#.{{0,200}}\b{re.escape(use.name)}\b", use.setting.snippet.piece.code.text) is not None


def is_no_input(uses: Uses, use: Unbound) -> bool:
    """Whether the name is of a kind that a whole example doesn't leave to the reader."""
    if use.role == "annotation":
        returned = [each.value for each in ast.walk(use.method) if isinstance(each, ast.Return)] if use.method else []
        is_result = use.method is not None and getattr(use.method.returns, "value", None) == use.name
        return is_result and any(each and last_name(each) in RECEIVERS for each in returned)
    if use.name[0].isupper():
        return not use.name.isupper() and len(words_of(use.name)) >= _FEWEST_WORDS_OF_OWN_CLASS
    # An example prints or checks what it has worked out, not what the reader brings.
    statement = use.setting.statement
    is_printed = isinstance(statement, ast.Expr) and last_name(statement.value) == "print"
    is_output = is_printed or isinstance(statement, ast.Assert)
    is_idle = any(uses.inventory.bindings[other] and not uses.inventory.reads[other] for other, _ in use.in_reach)
    return is_output and is_idle and use.role != "callee"


def why_not_the_readers(project: Project, document: Document, uses: Uses, use: Unbound) -> str | None:
    """What shows that a name with no look-alike was meant to be bound. The reader may have a class of any name."""
    if use.role == "annotation":
        return "the method returns an object of its own class"
    has_idle_import = any(each[:1].isupper() and _is_idle_import(uses, each) for each, _ in use.in_reach)
    if use.name[0].isupper() and not has_idle_import:
        # A docstring is read amid its package, and takes that package's classes for granted.
        is_forgotten = not document.owner and occurs_in_core(project, use.name)
        if not is_forgotten:
            return None
    return why_bound_to_stand_alone(project, document, uses, use)


def _is_idle_import(uses: Uses, name: str) -> bool:
    inventory = uses.inventory
    return not (inventory.reads[name] or inventory.bindings[name] or name in inventory.definitions)

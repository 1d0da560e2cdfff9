"""What the annotations of a page's own functions and dataclasses expect, and whether their bodies take more."""

from __future__ import annotations

import ast
from typing import NamedTuple

from truedoc.document.model import Document
from truedoc.examples.page import example_uses
from truedoc.examples.page_classes import lineage
from truedoc.examples.values import PageClass
from truedoc.python.admission import ANYTHING, Expected, expected_of
from truedoc.python.binding import Slot
from truedoc.python.symbols import External, PyClass
from truedoc.queries.project import Project
from truedoc.snippets.python.find import python_nodes, python_snippets
from truedoc.snippets.python.snippet import PythonSnippet
from truedoc.syntax.python.trees import (
    FunctionNode,
    all_nodes,
    dotted_name,
    last_name,
    parents_in,
    tuple_items,
    unparsed,
)

_KINDS = frozenset({"classmethod", "staticmethod"})
_ONLY_LOOKS = frozenset({"print", "len", "range", "sum", "min", "max", "round", "append", "join"})


class PageParameter(NamedTuple):
    annotation: str
    expected: tuple[Expected, ...]


def page_parameter(project: Project, document: Document, slot: Slot) -> PageParameter | None:
    """The annotation of a slot that the page declares. None where its definition may test or convert the value."""
    for snippet in python_snippets(project, document):
        if snippet.tree is None or not snippet.piece.code.location().overlaps(slot.location):
            continue
        parents = parents_in(snippet.tree)
        for node, parent in parents.items():
            if isinstance(node, ast.arg) and snippet.name_location(node) == slot.location:
                definition = parents[parent]
                owner = parents[definition]
                scope = owner if isinstance(owner, ast.ClassDef) else definition
                if not isinstance(definition, FunctionNode) or set(map(last_name, definition.decorator_list)) - _KINDS:
                    return None
            elif isinstance(node, ast.AnnAssign) and snippet.location(node.target) == slot.location:
                scope = parent
                if not _is_plain_record(scope) or _has_other_dataclass(project, document):
                    return None
            else:
                continue
            if node.annotation is None or _may_take_more(scope, slot.name):
                return None
            return PageParameter(unparsed(node.annotation), _expected(project, document, snippet, node.annotation))
    return None


def _is_plain_record(node: ast.AST) -> bool:
    """Whether it is a dataclass or named tuple that keeps its fields as they are given."""
    if not isinstance(node, ast.ClassDef):
        return False
    marks = [last_name(each) for each in (*node.decorator_list, *node.bases)]
    has_hook = any(isinstance(each, FunctionNode) and each.name.startswith("__") for each in node.body)
    return marks in (["dataclass"], ["NamedTuple"]) and not has_hook


def _has_other_dataclass(project: Project, document: Document) -> bool:
    """Whether the page takes `dataclass` from another library, such as pydantic, whose version converts values."""
    for node in python_nodes(project, document):
        match node:
            case ast.ImportFrom(module, names) if module != "dataclasses":
                if any(each.name in ("dataclass", "dataclasses") for each in names):
                    return True
            case ast.Attribute(owner, "dataclass") if dotted_name(owner) != "dataclasses":
                return True
    return False


def _may_take_more(scope: ast.AST, name: str) -> bool:
    """Whether the value is handed to a call or compared, or the definition tests types, catches errors or is a stub."""
    for node in all_nodes(scope):
        if isinstance(node, (ast.Try, ast.Match)) or dotted_name(node) == "isinstance":
            return True
        if isinstance(node, ast.Call) and last_name(node) not in _ONLY_LOOKS:
            operands = [*node.args, *(each.value for each in node.keywords)]
        elif isinstance(node, ast.Compare) and not isinstance(node.ops[0], (ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Is)):
            operands = [node.left, *node.comparators]
        else:
            continue
        if any(dotted_name(each) in (name, f"self.{name}") for each in operands):
            return True
    return False


def _expected(project: Project, document: Document, snippet: PythonSnippet, node: ast.expr) -> tuple[Expected, ...]:
    def inner(part: ast.expr) -> tuple[Expected, ...]:
        return _expected(project, document, snippet, part)

    head, items = node, []
    match node:
        case ast.Constant(None):
            return (Expected(None),)
        case ast.BinOp(left, ast.BitOr(), right):
            return (*inner(left), *inner(right))
        case ast.Subscript(head, index):
            items = tuple_items(index)
    name = dotted_name(head)
    if name is None:
        return ANYTHING
    if last_name(head) in ("Optional", "Union"):
        return tuple(each for item in items for each in inner(item)) or ANYTHING
    uses = example_uses(project, document)
    if shown := [each.cls for each in uses.classes if each.cls.node.name == name]:
        classes = (base for each in shown for base in lineage(each))
        is_plain = all(isinstance(each, PageClass) and not each.node.keywords for each in classes)
        return (Expected(None),) if is_plain else ANYTHING
    imported = {each.symbol for each in uses.names if each.name == name and each.kind == "import"}
    if imported:
        symbol = imported.pop()
        return (expected_of(project, symbol),) if isinstance(symbol, PyClass) and not imported else ANYTHING
    # Of `typing`, only the old spellings of the builtins are so well known that no import needs to say so.
    builtin = name.lower() if name in ("List", "Dict", "Set", "Tuple") else name
    return (expected_of(project, External(f"builtins.{builtin}"), tuple(map(inner, items))),)

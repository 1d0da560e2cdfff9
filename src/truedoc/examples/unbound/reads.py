"""What a block reads without having bound it itself, whatever the rest of its page binds."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from truedoc.examples.inventory import Inventory, bound_names, take_inventory
from truedoc.examples.names import BUILTINS
from truedoc.examples.uses import Role, Setting, Unbound
from truedoc.snippets.python.shorthand import PLACEHOLDER
from truedoc.snippets.python.snippet import PythonSnippet
from truedoc.syntax.python.trees import FunctionNode, all_nodes, last_name, type_parameters


class Read(NamedTuple):
    use: Unbound
    """Its `statement` is the top-level one that holds the read, and its `in_reach` is left empty."""
    is_prompt: bool
    """It is evaluated as soon as the statement runs: it stands in no body and no annotation."""


def free_reads(snippet: PythonSnippet) -> Iterator[Read]:
    """Each read of a name that neither an earlier statement of the block binds, nor any scope of its own statement.

    A statement that may expect an exception is left out.
    """
    bound = set(BUILTINS)
    for statement in snippet.statements:
        nodes = all_nodes(statement)
        # `total = total + 1` reads before it binds.
        inner = all_nodes(statement.value) if isinstance(statement, ast.Assign) else nodes
        own = _bound_in_any_scope(inner)
        loads = (each for each in nodes if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Load))
        free = [each for each in loads if each.id not in bound and each.id not in own and PLACEHOLDER not in each.id]
        if free and statement not in snippet.raising and not any(map(_may_catch, nodes)):
            yield from _described(snippet, statement, nodes, free)
        bound.update(bound_names([statement]))


def borrowed_reads(snippets: Sequence[PythonSnippet], page: Inventory) -> Iterator[list[Unbound]]:
    """For each block, the first read of each name that only other blocks bind. A star import may bind any."""
    for snippet in snippets if len(snippets) > 1 and "*" not in page.globals else ():
        firsts: dict[str, Unbound] = {}
        for read in free_reads(snippet):
            if read.use.name in page.globals:
                firsts.setdefault(read.use.name, read.use)
        own = take_inventory([snippet]).globals if firsts else set()
        yield [use for name, use in firsts.items() if name not in own]


def _described(
    snippet: PythonSnippet, statement: ast.stmt, nodes: list[ast.AST], free: list[ast.Name]
) -> Iterator[Read]:
    deferred = {inner for each in nodes for part in _body_of(each) for inner in all_nodes(part)}
    hints = (getattr(each, field, None) for each in nodes for field in ("annotation", "returns"))
    annotations = {inner for each in hints if each for inner in all_nodes(each)}
    roles: dict[ast.AST, Role] = dict.fromkeys(annotations, "annotation")
    roles |= {each.value: "owner" for each in nodes if isinstance(each, ast.Attribute)}
    roles |= {each.func: "callee" for each in nodes if isinstance(each, ast.Call)}
    for node in sorted(free, key=lambda each: (each.lineno, each.col_offset)):
        setting = Setting(snippet, snippet.piece.block, statement, is_deferred=node in deferred)
        role = roles.get(node, "value")
        use = Unbound(node.id, node, snippet.text_of(node), role, in_reach=(), method=None, setting=setting)
        yield Read(use, is_prompt=node not in deferred and node not in annotations)


def _body_of(node: ast.AST) -> list[ast.AST]:
    if isinstance(node, ast.Lambda):
        return [node.body]
    return list(node.body) if isinstance(node, FunctionNode) else []


def _bound_in_any_scope(nodes: list[ast.AST]) -> set[str]:
    names = set()
    for node in nodes:
        if isinstance(node, ast.arg):
            names.add(node.arg)
        elif isinstance(node, FunctionNode | ast.ClassDef):
            names.update([node.name, *type_parameters(node)])
        elif isinstance(node, (ast.Name, ast.alias, ast.ExceptHandler, ast.pattern)):
            names.update(bound_names([node]))
    return names


def _may_catch(node: ast.AST) -> bool:
    if isinstance(node, ast.ExceptHandler):
        caught = {each.id for each in all_nodes(node.type) if isinstance(each, ast.Name)} if node.type else None
        return caught is None or not caught.isdisjoint({"NameError", "Exception", "BaseException"})
    return isinstance(node, ast.withitem) and last_name(node.context_expr) in ("raises", "suppress")

"""What a pass over a page remembers of the expressions that it has evaluated."""

from __future__ import annotations

import ast
from dataclasses import replace

from truedoc.document.model import Document
from truedoc.evidence.lookup import Found
from truedoc.examples.guesses import Guess, weaker
from truedoc.examples.inventory import Inventory
from truedoc.examples.names import Names
from truedoc.examples.scope import Binding, Scope
from truedoc.examples.uses import Role
from truedoc.examples.values import UNKNOWN, Typed, Value, as_symbol
from truedoc.python.generics import loosened
from truedoc.python.inference import member
from truedoc.python.symbols import NONE, UNTYPED, Builtin, Either, External, Instance
from truedoc.queries.project import Project


class Tracker(Names):
    """The second layer of a pass over a page: it remembers each expression's value, and what gave it that value."""

    def __init__(self, project: Project, document: Document, inventory: Inventory) -> None:
        super().__init__(project, document, inventory)
        self.seen: dict[ast.expr, Typed] = {}
        """The value of each expression so far. Asking here records no second use."""
        self.is_in_annotation = False
        self.added_keys: set[object] = set()
        """The constants that the page has stored something under, as in `row["note"] = ...`."""

    def read(self, node: ast.Name, role: Role) -> Typed:
        """A variable's value. One that was set from a literal is trusted less, since pages write those as stand-ins."""
        typed = self.look_up(node, role)
        scope = self.scope_of(node.id)
        value = typed.value
        # In its class's body, a field is still what declares it, as in `@size.default`.
        is_declared = isinstance(value, (Instance, Builtin, Either)) and value == loosened(value)
        if scope and scope.kind == "class" and is_declared:
            return UNKNOWN
        if scope is None or not isinstance(value, Builtin) or not value.is_exact:
            return typed
        binding = scope.names[node.id]
        if binding.origin is not None:
            return typed
        if value == NONE:
            return UNKNOWN
        if binding.snippet is not self.setting.snippet:
            literal = Guess(f"`{node.id}` may no longer be the literal of an earlier example")
            return Typed(without_items(value), weaker(typed.guess, literal))
        is_outside_function = self.setting.is_deferred and scope is self.page
        return Typed(without_items(value), typed.guess) if is_outside_function else typed

    def scope_of(self, name: str) -> Scope | None:
        """The scope whose binding of the name is in force."""
        for scope in self.scope.chain():
            if name in scope.names:
                return scope
            if name in scope.declared and scope.kind != "class":
                return None
        return None

    def binding_of(self, name: str) -> Binding | None:
        scope = self.scope_of(name)
        return scope.names[name] if scope else None

    def peek(self, node: ast.expr) -> Typed:
        """What an expression is, without recording a use. One that wasn't evaluated must be a dotted name."""
        if node in self.seen:
            return self.seen[node]
        if isinstance(node, ast.Name):
            binding = self.binding_of(node.id)
            return binding.typed if binding else UNKNOWN
        if isinstance(node, ast.Attribute):
            owner, guess = self.peek(node.value)
            answer = member(self.project, as_symbol(owner) or UNTYPED, node.attr)
            return Typed(answer.value, guess) if isinstance(answer, Found) else UNKNOWN
        return UNKNOWN

    def origin_of(self, node: ast.expr | None) -> Value | None:
        """The function, property or attribute that gave an evaluated expression its value. A literal has none."""
        match node:
            case ast.Call():
                callee = self.peek(node.func).value
                return None if callee == External("builtins.dict") and not node.args else callee
            case ast.Await():
                return self.origin_of(node.value)
            case ast.Name():
                binding = self.binding_of(node.id)
                return binding.origin if binding else None
            case ast.Attribute():
                answer = member(self.project, as_symbol(self.peek(node.value).value) or UNTYPED, node.attr)
                return answer.value if isinstance(answer, Found) else None
        return None

    def retype(self, name: str, value: Value) -> None:
        """Gives a variable another type, without binding it anew."""
        if scope := self.scope_of(name):
            binding = scope.names[name]
            scope.names[name] = binding._replace(typed=binding.typed._replace(value=value))

    def note_change(self, node: ast.expr) -> None:
        """Forgets the items of the literal that this expression is, or is a part of, since they may now change."""
        root = _root(node)
        if isinstance(root, ast.Name) and (binding := self.binding_of(root.id)):
            self.retype(root.id, without_items(binding.typed.value))

    def widen_root(self, node: ast.expr) -> None:
        """Forgets the type of the variable that a tested expression starts with: `rows` for `rows[0].total`."""
        root = _root(node)
        if isinstance(root, ast.Name):
            scope = next((each for each in self.scope.chain() if root.id in each.names), None)
            if scope and not scope.names[root.id].is_import:
                scope.forget([root.id])


def _root(node: ast.expr) -> ast.expr:
    while isinstance(node, (ast.Subscript, ast.Attribute, ast.Call)):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node


def without_items(value: Value) -> Value:
    """The value without the types of its items, if it is a literal list, set or dict: other items may be added."""
    if isinstance(value, Builtin) and value.is_exact and value.cls in (list, set, dict):
        return replace(value, arguments=())
    return value

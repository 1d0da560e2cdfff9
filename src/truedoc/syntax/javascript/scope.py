"""The names of a module or of a function's call, and what becomes of them in code that isn't followed."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from tree_sitter import Node

from truedoc.syntax.javascript.model import OwnCode, containers_in, objects_in
from truedoc.syntax.javascript.parsing import Script, field, parts, text_of
from truedoc.syntax.values import COMPUTED
from truedoc.text.regex import regex

MOST_STEPS = 300_000
"""The nodes that are read, and the items and characters that are copied, for one settings file and its imports."""
CHARACTERS_PER_STEP = 20

ADDS_ITEMS = frozenset({"push", "unshift"})
_CHANGES_ITEMS = frozenset({"splice", "pop", "shift", "forEach"})
_ASSIGNMENTS = frozenset({"assignment_expression", "augmented_assignment_expression"})
_ASSIGNED_KEY = regex(r"\.(\w++)\s*+\+?=(?![=>])")


class TooMuchWork(Exception):
    """The budget is used up."""


@dataclass(slots=True)
class Budget:
    steps: int = MOST_STEPS

    def spend(self, steps: int = 1) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise TooMuchWork


@dataclass(frozen=True, eq=False, slots=True)
class Scope:
    script: Script
    names: ChainMap[str, Any]
    budget: Budget
    load: Callable[[str], Any]
    """Gives the exports of a module that this one names."""
    call: Callable[[Function, list[Any]], Any]
    """Gives what a function of the project returns."""

    def inner(self) -> Scope:
        return replace(self, names=self.names.new_child())

    def rebind(self, name: str, value: Any) -> None:
        owner = next((each for each in self.names.maps if name in each), self.names.maps[0])
        owner[name] = value


@dataclass(frozen=True, eq=False, slots=True)
class Function(OwnCode):
    node: Node
    scope: Scope

    def text(self) -> str:
        return text_of(self.node)


def put(members: dict[Any, Any], key: Any, value: Any) -> None:
    """Sets a key and moves it to the end, since the order tells which keys the key `COMPUTED` may replace."""
    members.pop(key, None)
    members[key] = value


def open_up(container: Any) -> None:
    """Marks an object or array as one that may have other members."""
    if isinstance(container, dict):
        put(container, COMPUTED, COMPUTED)
    elif isinstance(container, list) and container[-1:] != [COMPUTED]:
        container.append(COMPUTED)


def forget_changes(scope: Scope, code: Node) -> None:
    """Makes computed all that a branch, a loop or an unknown call may change, also through the functions it names."""
    pending, followed = [(scope, code)], set()
    while pending:
        scope, node = pending.pop()
        scope.budget.spend()
        pending += [(scope, each) for each in node.named_children]
        if node.type in _ASSIGNMENTS:
            _forget_target(scope, field(node, "left"))
        elif node.type == "unary_expression" and text_of(field(node, "operator")) == "delete":
            _forget_target(scope, field(node, "argument"))
        elif node.type == "call_expression":
            _forget_call(scope, node)
        elif node.type in ("for_in_statement", "variable_declarator"):
            # The value gets another name, under which anything may happen to it.
            _open_deeply(scope, field(node, "right") or field(node, "value"))
            _forget_assigned(scope, field(node, "right"), field(node, "body"))
        elif node.type == "identifier":
            function = scope.names.get(text_of(node))
            if isinstance(function, Function) and function not in followed:
                followed.add(function)
                pending.append((function.scope, function.node))


def _named(scope: Scope, node: Node | None) -> Any:
    """The value of a name such as `config.presets[0]`. An unknown key stands for the whole of its owner."""
    if node is None or node.type == "identifier":
        return scope.names.get(text_of(node))
    if node.type == "array":
        return [_named(scope, each) for each in parts(node)]
    owner = _named(scope, field(node, "object"))
    if node.type == "member_expression" and isinstance(owner, dict):
        return owner.get(text_of(field(node, "property")))
    return owner


def _forget_target(scope: Scope, target: Node | None) -> None:
    if target is None:
        return
    if target.type == "identifier":
        scope.rebind(text_of(target), COMPUTED)
        return
    place = field(target, "object")
    owner = _named(scope, place)
    if target.type == "member_expression" and isinstance(owner, dict) and "[" not in text_of(place):
        put(owner, text_of(field(target, "property")), COMPUTED)
    else:
        _open_deeply(scope, place)


def _forget_call(scope: Scope, call: Node) -> None:
    callee = field(call, "function")
    if callee is None or text_of(callee).startswith(("console.", "JSON.")):
        return
    method = text_of(field(callee, "property"))
    if method in ADDS_ITEMS and isinstance(listed := _named(scope, field(callee, "object")), list):
        open_up(listed)
    if method in _CHANGES_ITEMS or (method in ADDS_ITEMS and "[" in text_of(callee)):
        _open_deeply(scope, field(callee, "object"))
    if method == "forEach":
        _forget_assigned(scope, field(callee, "object"), field(call, "arguments"))
    for argument in parts(field(call, "arguments")):
        _open_deeply(scope, argument)


def _forget_assigned(scope: Scope, looped: Node | None, body: Node | None) -> None:
    """Makes computed each key that a loop's body assigns, such as `item.id`, in all that it loops over."""
    if looped is None or body is None:
        return
    scope.budget.spend((body.end_byte - body.start_byte) // CHARACTERS_PER_STEP)
    keys = set(_ASSIGNED_KEY.findall(text_of(body)))
    for members in objects_in(_named(scope, looped)):
        members.update(dict.fromkeys(members.keys() & keys, COMPUTED))


def _open_deeply(scope: Scope, name: Node | None) -> None:
    for container in containers_in(_named(scope, name)):
        scope.budget.spend(1 + len(container))
        open_up(container)

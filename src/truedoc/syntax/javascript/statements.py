"""Follows the straight-line statements of a module or a function. Branches and loops are not followed."""

from __future__ import annotations

from typing import Any

from tree_sitter import Node

from truedoc.syntax.javascript.expressions import accessed, key_of, member, value_of
from truedoc.syntax.javascript.parsing import field, parts, text_of
from truedoc.syntax.javascript.scope import ADDS_ITEMS, Function, Scope, forget_changes, open_up, put
from truedoc.syntax.values import COMPUTED

ES_MODULE = "__esModule"
"""Among a module's exports, it says that `default` is one of them, rather than the whole."""

_DECLARATIONS = ("lexical_declaration", "variable_declaration")
_WITHOUT_EFFECT = ("function_declaration", "generator_function_declaration", "class_declaration", "empty_statement")


def default_of(exports: Any) -> Any:
    return member(exports, "default") if isinstance(exports, dict) and ES_MODULE in exports else exports


def returned(function: Function, arguments: list[Any]) -> Any:
    """What a function gives for these arguments."""
    scope, node = function.scope.inner(), function.node
    single = field(node, "parameter")
    for index, parameter in enumerate([single] if single else parts(field(node, "parameters"))):
        given = arguments[index] if index < len(arguments) else None
        value = value_of(scope, field(parameter, "value")) if given is None else given
        _bind(scope, field(parameter, "pattern") or parameter, COMPUTED if COMPUTED in arguments[:index] else value)
    body = field(node, "body")
    return follow(scope, body) if body and body.type == "statement_block" else value_of(scope, body)


def follow(scope: Scope, block: Node) -> Any:
    """Binds the names of a block's statements, and gives what the block returns."""
    statements = parts(block)
    for statement in statements:
        declared = field(statement, "declaration") or statement
        if declared.type == "function_declaration":
            scope.names[text_of(field(declared, "name"))] = Function(declared, scope)
    for statement in statements:
        scope.budget.spend()
        if statement.type == "return_statement":
            return value_of(scope, next(iter(parts(statement)), None))
        if not _follow_statement(scope, statement):
            forget_changes(scope, statement)
            if block.type != "program" and "return" in text_of(statement):
                return COMPUTED
    return None


def _follow_statement(scope: Scope, statement: Node) -> bool:
    """Whether the statement is one whose effect is known."""
    if statement.type in _DECLARATIONS:
        for declarator in parts(statement):
            _bind(scope, field(declarator, "name"), value_of(scope, field(declarator, "value")))
    elif statement.type == "import_statement":
        _import(scope, statement)
    elif statement.type == "export_statement":
        _export(scope, statement)
    elif statement.type == "expression_statement":
        return _follow_change(scope, parts(statement)[0])
    else:
        return statement.type in _WITHOUT_EFFECT
    return True


def _bind(scope: Scope, pattern: Node | None, value: Any) -> None:
    if pattern is None:
        return
    if pattern.type in ("identifier", "shorthand_property_identifier_pattern"):
        scope.names[text_of(pattern)] = value
        return
    for each in parts(pattern):
        if each.type == "shorthand_property_identifier_pattern":
            _bind(scope, each, member(value, text_of(each)))
        elif each.type == "pair_pattern":
            _bind(scope, field(each, "value"), member(value, key_of(scope, field(each, "key"))))
        else:
            _bind(scope, field(each, "left") or each, COMPUTED)


def _follow_change(scope: Scope, change: Node) -> bool:
    """Follows `name = value`, `owner.key = value` and `array.push(value)`."""
    target = field(change, "left") if change.type == "assignment_expression" else field(change, "function")
    if target is None:
        return False
    if target.type == "identifier" and change.type == "assignment_expression":
        scope.rebind(text_of(target), value_of(scope, field(change, "right")))
        return True
    if target.type not in ("member_expression", "subscript_expression"):
        return False
    owner, key = accessed(scope, target)
    if change.type == "assignment_expression" and isinstance(owner, dict) and isinstance(key, str):
        put(owner, key, value_of(scope, field(change, "right")))
        return True
    if change.type == "call_expression" and isinstance(owner, list) and isinstance(key, str) and key in ADDS_ITEMS:
        added = [value_of(scope, each) for each in parts(field(change, "arguments"))]
        place = len(owner) if key == "push" else 0
        owner[place:place] = added
        return True
    return False


def _import(scope: Scope, statement: Node) -> None:
    clause = next((each for each in parts(statement) if each.type == "import_clause"), None)
    source = value_of(scope, field(statement, "source"))
    if clause is None or not isinstance(source, str):
        return
    exports = scope.load(source)
    for each in parts(clause):
        if each.type == "identifier":
            _bind(scope, each, default_of(exports))
        elif each.type == "namespace_import":
            _bind(scope, parts(each)[0], exports)
        else:
            for name, alias in _specifiers(each):
                scope.names[alias] = default_of(exports) if name == "default" else member(exports, name)


def _specifiers(clause: Node) -> list[tuple[str, str]]:
    """The two names of each `a` and `a as b`."""
    names = ((field(each, "name"), field(each, "alias")) for each in parts(clause))
    return [(text_of(name), text_of(alias or name)) for name, alias in names]


def _export(scope: Scope, statement: Node) -> None:
    exports = member(scope.names.get("module"), "exports")
    if not isinstance(exports, dict):
        return
    declared = field(statement, "declaration")
    source = value_of(scope, field(statement, "source"))
    origin = scope.load(source) if isinstance(source, str) else None
    clause = next((each for each in parts(statement) if each.type == "export_clause"), None)
    if any(each.type in ("default", "=") for each in statement.children):
        put(exports, "default", value_of(scope, declared or parts(statement)[-1]))
    elif declared:
        _follow_statement(scope, declared)
        for each in parts(declared) if declared.type in _DECLARATIONS else [declared]:
            name = text_of(field(each, "name"))
            put(exports, name, scope.names.get(name, COMPUTED))
    elif clause:
        for name, alias in _specifiers(clause):
            put(exports, alias, scope.names.get(name, COMPUTED) if source is None else member(origin, name))
    elif isinstance(origin, dict):
        scope.budget.spend(len(origin))
        exports.update({name: value for name, value in origin.items() if name != "default"})
    else:
        open_up(exports)
    exports[ES_MODULE] = True

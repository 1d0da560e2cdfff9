"""The value of an expression, as far as literals and constants state it."""

from __future__ import annotations

import posixpath
from collections.abc import Callable
from typing import Any

from tree_sitter import Node

from truedoc.syntax.javascript.model import Call, Imported, Pattern, is_computed, option
from truedoc.syntax.javascript.parsing import field, parts, text_of, unescaped
from truedoc.syntax.javascript.scope import CHARACTERS_PER_STEP, Function, Scope, open_up, put
from truedoc.syntax.values import COMPUTED, ROOT, Written

_CONSTANTS = {"true": True, "false": False, "null": None, "undefined": None}
_FUNCTIONS = frozenset({"arrow_function", "function_expression", "function_declaration", "method_definition"})
_WRAPPERS = frozenset(
    {"parenthesized_expression", "as_expression", "satisfies_expression", "non_null_expression", "await_expression"}
)
_GIVES_ITS_ARGUMENT = frozenset({"defineConfig", "defineConfigWithTheme", "defineUserConfig"})
_MEMBERS_PER_STEP = 50
_LONGEST_KNOWN_CALLEE = 40


def value_of(scope: Scope, node: Node | None) -> Any:
    if node is None:
        return None
    scope.budget.spend()
    if node.type in _CONSTANTS:
        return _CONSTANTS[node.type]
    if node.type in _WRAPPERS:
        return value_of(scope, parts(node)[0])
    if node.type in _FUNCTIONS:
        return Function(node, scope)
    read = _READERS.get(node.type)
    return read(scope, node) if read else COMPUTED


def _name(scope: Scope, node: Node) -> Any:
    return scope.names.get(text_of(node), COMPUTED)


def _string(scope: Scope, node: Node) -> Written:
    scope.budget.spend((node.end_byte - node.start_byte) // CHARACTERS_PER_STEP)
    return scope.script.written(unescaped(text_of(node)[1:-1]), node)


def _template(scope: Scope, node: Node) -> Any:
    pieces = parts(node)
    if all(each.type != "template_substitution" for each in pieces):
        return _string(scope, node)
    values = [
        value_of(scope, parts(each)[0]) if each.type == "template_substitution" else unescaped(text_of(each))
        for each in pieces
    ]
    return _joined(scope, values)


def _joined(scope: Scope, values: list[Any]) -> Any:
    """The strings joined, or `COMPUTED`. The result isn't `Written`, since no one literal holds it."""
    if not all(isinstance(each, str) for each in values):
        return COMPUTED
    scope.budget.spend(sum(map(len, values)) // CHARACTERS_PER_STEP)
    return "".join(values)


def _number(scope: Scope, node: Node) -> Any:
    try:
        number = float(text_of(node))
    except ValueError:
        return COMPUTED
    return int(number) if number.is_integer() else number


def _array(scope: Scope, node: Node | None) -> list[Any]:
    found: list[Any] = []
    for each in parts(node):
        if each.type != "spread_element":
            found.append(value_of(scope, each))
            continue
        spread = value_of(scope, parts(each)[0])
        added = spread if isinstance(spread, list) else [COMPUTED]
        scope.budget.spend(len(added))
        found += added
    return found


def _object(scope: Scope, node: Node) -> dict[Any, Any]:
    members: dict[Any, Any] = {}
    for each in parts(node):
        if each.type == "pair":
            put(members, key_of(scope, field(each, "key")), value_of(scope, field(each, "value")))
        elif each.type == "shorthand_property_identifier":
            put(members, text_of(each), _name(scope, each))
        elif each.type == "method_definition":
            put(members, key_of(scope, field(each, "name")), Function(each, scope))
        elif each.type == "spread_element":
            _spread(scope, members, parts(each)[0])
    return members


def _spread(scope: Scope, members: dict[Any, Any], node: Node) -> None:
    choices = _choices(scope, node)
    for choice in choices:
        if is_computed(choice):
            open_up(members)
        elif isinstance(choice, dict):
            scope.budget.spend(len(choice))
            for key, value in choice.items():
                put(members, key, value if len(choices) == 1 else COMPUTED)


def _choices(scope: Scope, node: Node | None) -> list[Any]:
    """The values that `test ? a : b` or `test && a` may have. They tell which keys a spread may set."""
    if node is None:
        return [None]
    if node.type == "parenthesized_expression":
        return _choices(scope, parts(node)[0])
    if node.type == "ternary_expression":
        test = _truth(value_of(scope, field(node, "condition")))
        names = {True: ["consequence"], False: ["alternative"], None: ["consequence", "alternative"]}[test]
        return [choice for name in names for choice in _choices(scope, field(node, name))]
    if node.type == "binary_expression" and text_of(field(node, "operator")) == "&&":
        test = _truth(value_of(scope, field(node, "left")))
        taken = [] if test is False else _choices(scope, field(node, "right"))
        return taken if test else [*taken, False]
    return [value_of(scope, node)]


def _only_choice(scope: Scope, node: Node) -> Any:
    choices = _choices(scope, node)
    return choices[0] if len(choices) == 1 else COMPUTED


def _truth(value: Any) -> bool | None:
    return None if is_computed(value) else isinstance(value, (list, dict)) or bool(value)


def _binary(scope: Scope, node: Node) -> Any:
    operator = text_of(field(node, "operator"))
    if operator == "&&":
        return _only_choice(scope, node)
    left = value_of(scope, field(node, "left"))
    if operator == "+":
        return _joined(scope, [left, value_of(scope, field(node, "right"))])
    if operator not in ("||", "??") or is_computed(left):
        return COMPUTED
    is_kept = _truth(left) if operator == "||" else left is not None
    return left if is_kept else value_of(scope, field(node, "right"))


def key_of(scope: Scope, node: Node | None) -> Any:
    """A key of an object or of a pattern, as a string or `COMPUTED`."""
    if node is None or node.type not in ("string", "computed_property_name"):
        return text_of(node)
    key = value_of(scope, node if node.type == "string" else parts(node)[0])
    return key if isinstance(key, str) else COMPUTED


def accessed(scope: Scope, node: Node) -> tuple[Any, Any]:
    """The owner and the key of `owner.key` or `owner[key]`."""
    owner = value_of(scope, field(node, "object"))
    if isinstance(owner, (dict, list)):
        scope.budget.spend(len(owner) // _MEMBERS_PER_STEP)
    if node.type == "member_expression":
        return owner, text_of(field(node, "property"))
    return owner, value_of(scope, field(node, "index"))


def member(owner: Any, key: Any) -> Any:
    if isinstance(owner, Imported) and isinstance(key, str):
        return Imported(owner.package, key)
    if isinstance(owner, dict) and isinstance(key, str):
        return option(owner, key)
    if isinstance(owner, list) and isinstance(key, int) and 0 <= key < len(owner) and COMPUTED not in owner[:key]:
        return owner[key]
    return COMPUTED


def _call(scope: Scope, node: Node) -> Any:
    callee = field(node, "function")
    arguments = _array(scope, field(node, "arguments"))
    first = arguments[0] if arguments else None
    written = text_of(callee) if callee and callee.end_byte - callee.start_byte < _LONGEST_KNOWN_CALLEE else ""
    if written in ("require", "import"):
        return scope.load(first) if isinstance(first, str) else COMPUTED
    if written == "require.resolve":
        return _resolved(scope, first)
    if written in _GIVES_ITS_ARGUMENT | {"Object.freeze"} and not isinstance(scope.names.get(written), Function):
        return first
    if callee and text_of(field(callee, "property")) == "filter" and text_of(field(node, "arguments")) == "(Boolean)":
        listed = value_of(scope, field(callee, "object"))
        return [each for each in listed if _truth(each) is not False] if isinstance(listed, list) else COMPUTED
    function = value_of(scope, callee)
    if isinstance(function, Function):
        return scope.call(function, arguments)
    return _call_of_package(scope, function, arguments) if isinstance(function, Imported) else COMPUTED


def _call_of_package(scope: Scope, function: Imported, arguments: list[Any]) -> Any:
    if function.name in _GIVES_ITS_ARGUMENT and arguments:
        return arguments[0]
    if function.package.removeprefix("node:") != "path":
        return Call(function, tuple(arguments))
    if function.name not in ("join", "resolve") or not arguments or _joined(scope, arguments) is COMPUTED:
        return COMPUTED
    return posixpath.normpath("/".join(arguments) if function.name == "join" else posixpath.join(*arguments))


def _resolved(scope: Scope, name: Any) -> Any:
    """What `require.resolve` gives: a package's name stands for its file."""
    if not isinstance(name, str):
        return COMPUTED
    if not name.startswith("."):
        return name
    path = posixpath.normpath(posixpath.join(ROOT, posixpath.dirname(scope.script.source.path), name))
    return Written.at(path, name.location) if isinstance(name, Written) else path


_READERS: dict[str, Callable[[Scope, Node], Any]] = {
    "identifier": _name,
    "string": _string,
    "template_string": _template,
    "number": _number,
    "regex": lambda scope, node: Pattern(text_of(field(node, "pattern"))),
    "array": _array,
    "object": _object,
    "ternary_expression": _only_choice,
    "binary_expression": _binary,
    "member_expression": lambda scope, node: member(*accessed(scope, node)),
    "subscript_expression": lambda scope, node: member(*accessed(scope, node)),
    "type_assertion": lambda scope, node: value_of(scope, parts(node)[-1]),
    "call_expression": _call,
}

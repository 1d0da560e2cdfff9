"""What one mention of a mapping does with it, judged by the expression around it."""

from __future__ import annotations

import ast

from truedoc.syntax.python.trees import Parents, dotted_name, string_value

_COPIES = frozenset({"dict", "copy", "deepcopy", "copy.copy", "copy.deepcopy"})
_LISTS = frozenset({"list", "set", "frozenset", "tuple", "sorted", "iter", "str", "repr", "print"})
_LISTING_METHODS = frozenset({"items", "keys", "values", "get"})


def key_used(node: ast.AST, name: str) -> str | None:
    """The literal key that an expression takes from, puts in or looks for in the named mapping."""
    match node:
        case ast.Call(ast.Attribute(mapping, "pop" | "get" | "setdefault"), [key, *_]):
            pass
        case ast.Subscript(mapping, key) | ast.Compare(key, [ast.In() | ast.NotIn()], [mapping]):
            pass
        case _:
            return None
    return string_value(key) if dotted_name(mapping) == name else None


def widest_copy(node: ast.AST, parents: Parents) -> ast.AST:
    """The widest expression around a mapping that still has all its keys: `{**defaults, **kwargs}` for `kwargs`."""
    while copy := _copy_around(node, parents):
        node = copy
    return node


def _copy_around(node: ast.AST, parents: Parents) -> ast.AST | None:
    match parent := parents.get(node):
        case ast.Dict() if node in unpacked_in(parent):
            return parent
        case ast.BinOp(_, ast.BitOr()):
            return parent
        case ast.BoolOp(ast.Or(), [first, ast.Dict([])]) if first is node:
            return parent
        case ast.Call(callee, [first]) if first is node and dotted_name(callee) in _COPIES:
            return parent
        case ast.keyword(None) if isinstance(call := parents[parent], ast.Call) and dotted_name(call.func) == "dict":
            return call
        case ast.Attribute(_, "copy") if isinstance(parents.get(parent), ast.Call):
            return parents[parent]
    return None


def unpacked_in(display: ast.Dict) -> list[ast.expr]:
    """The mappings that a display unpacks: `defaults` in `{**defaults, "size": 1}`."""
    return [value for key, value in zip(display.keys, display.values, strict=True) if key is None]


def is_new_dict(node: ast.AST | None) -> bool:
    """Whether the expression makes a dict that nothing else holds."""
    if isinstance(node, ast.Call):
        return dotted_name(node.func) in _COPIES or (isinstance(node.func, ast.Attribute) and node.func.attr == "copy")
    return isinstance(node, (ast.Dict, ast.DictComp))


def takes_nothing(node: ast.AST, parents: Parents) -> bool:
    """Whether the mapping is only added to, or tested for being empty."""
    match parent := parents.get(node):
        case ast.Attribute(_, "update"):
            return isinstance(parents.get(parent), ast.Call)
        case ast.Subscript(mapping, _, ast.Store()):
            return mapping is node
        case ast.If(test) | ast.While(test) | ast.IfExp(test) | ast.Assert(test):
            return test is node
        case ast.BoolOp():
            return takes_nothing(parent, parents)
        case ast.UnaryOp(ast.Not()) | ast.Call(ast.Name("len" | "bool" | "isinstance")):
            return True
        case ast.Compare(_, _, [ast.Constant() | ast.Dict([])]):
            return True
    return False


def only_reads(node: ast.AST, parents: Parents) -> bool:
    """Whether any of its keys may be read here, while the mapping stays as it is."""
    match parent := parents.get(node):
        case ast.Attribute(_, method):
            return method in _LISTING_METHODS
        case ast.Call(ast.Name(function)):
            return function in _LISTS
        case ast.Subscript(mapping, _, ast.Load()):
            return mapping is node
    return isinstance(parent, (ast.For, ast.comprehension, ast.FormattedValue, ast.Compare))

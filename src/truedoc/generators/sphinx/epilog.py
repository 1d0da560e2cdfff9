"""Reads the names that `rst_prolog` and `rst_epilog` define, where only the values beside them are computed."""

from __future__ import annotations

import ast

from truedoc.text.regex import regex

SHARED_MARKUP = ("rst_prolog", "rst_epilog")
_HOLE = "\0"
_FORMAT_FIELD = regex(r"\{[^{}]*+\}")
_PERCENT_FIELD = regex(r"%(?:\(\w++\))?[sdr]")
_BEFORE_A_VALUE = regex(r"[ \t]*+\.\. +(?:\|[^|]++\| +[\w-]++::|_[^:]++:)|[ \t]++:[\w-]++:")


def template_of(tree: ast.Module, setting: str) -> str | None:
    """The text of a setting such as `f".. |version| replace:: {version}"`, with `x` for each computed value.

    None unless the script sets it just once, and every computed part follows the name of a definition or an option.
    """
    mentions = [node for node in ast.walk(tree) if isinstance(node, ast.Name) and node.id == setting]
    assignments = (node for node in tree.body if isinstance(node, ast.Assign))
    value = next((each.value for each in assignments if each.targets == mentions), None)
    text = _with_holes(value) if value else None
    if text is None:
        return None
    openings = (line.partition(_HOLE)[0] for line in text.split("\n") if _HOLE in line)
    return text.replace(_HOLE, "x") if all(map(_BEFORE_A_VALUE.match, openings)) else None


def _with_holes(value: ast.expr) -> str | None:
    match value:
        case ast.JoinedStr(values=parts):
            return "".join(str(part.value) if isinstance(part, ast.Constant) else _HOLE for part in parts)
        case ast.Call(func=ast.Attribute(value=ast.Constant(value=str(text)), attr="format")):
            return _FORMAT_FIELD.sub(_HOLE, text)
        case ast.BinOp(left=ast.Constant(value=str(text)), op=ast.Mod()):
            return _PERCENT_FIELD.sub(_HOLE, text)
    return None

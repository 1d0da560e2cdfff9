"""Reads a type as docs write it, such as "list of :class:`~shop.Item` or None, optional", as an annotation."""

from __future__ import annotations

import ast
import re
from functools import lru_cache

from truedoc.context.lexicon.types import REMARKS_ON_A_TYPE, TYPE_NOUNS
from truedoc.syntax.python.trees import parse_expression
from truedoc.text.regex import regex

_TITLED_ROLE = regex(r":[\w:]+:`[^`<]*<([^`>]*)>`")
_LINK = regex(r"\[(`[^`]*`)\](?:\[[\w.]*\]|\([^()]*\))|\[([\w.]+)\]\[[\w.]*\]|(?<![\w\]`])\[(`[^`]*`)\]")
_MARKUP = regex(r":[\w:]+:(?=`)|\{[\w:]+\}(?=`)|[`~*!]|\\ ?")
_REMARK = regex(rf"(?is)(?:^|[,;]|\s\()\s*(?:{'|'.join(REMARKS_ON_A_TYPE)})\b(?![\[(]).*")
_BRACKET_OR_SEPARATOR = regex(r"""'[^']*'|"[^"]*"|[\[\](){}]|,? or |[,|/]""")
_CONTAINER_OF = regex(r"(\w+) of (.+)")
_ITEMS_IN_BRACKETS = regex(r"\([^(),]+,[^()]+\)")
_LONGEST_PHRASE = 300
_DEEPEST_PHRASE = 6
UNREAD = ast.Constant(...)
"""Stands for a part that is prose."""


@lru_cache(maxsize=4096)
def as_annotation(phrase: str, *, commas_part_choices: bool = True) -> ast.expr:
    """The phrase as an annotation, with `UNREAD` for each part that is prose.

    For a parameter, `int, str` is a choice or a pair. For a result, pass `commas_part_choices=False`: there it is left
    unread, and only `(int, str)` is a tuple.
    """
    if len(phrase) > _LONGEST_PHRASE:
        return UNREAD
    text = _LINK.sub(lambda match: match[1] or match[2] or match[3], _TITLED_ROLE.sub(r"\1", phrase))
    text = " ".join(_REMARK.sub("", _MARKUP.sub("", text)).split())
    text = text.removesuffix(".") if not text.endswith("...") else text
    if _ITEMS_IN_BRACKETS.fullmatch(text):
        # In `(dict[str, int])` the comma belongs to the one type that the brackets enclose.
        if "," not in _split(text[1:-1])[1]:
            text = text[1:-1].strip()
        elif not commas_part_choices:
            text = f"tuple{text}"
    parts, separators = _split(text)
    if "," in separators and not commas_part_choices:
        return UNREAD
    if set(separators) == {","}:
        return ast.BinOp(_choice(parts, 0), ast.BitOr(), _generic("tuple", text, 0))
    return _choice(parts, 0)


def _split(text: str) -> tuple[list[str], list[str]]:
    """The parts between the commas, bars and `or`s that are outside brackets, and those separators."""
    parts, separators, depth, start = [], [], 0, 0
    for token in _BRACKET_OR_SEPARATOR.finditer(text):
        mark = token[0]
        if mark in ("[", "(", "{"):
            depth += 1
        elif mark in ("]", ")", "}"):
            depth -= 1
        elif depth == 0 and mark[0] not in "'\"":
            parts.append(text[start : token.start()].strip())
            separators.append(mark)
            start = token.end()
    return [*parts, text[start:].strip()], separators


def _choice(parts: list[str], depth: int) -> ast.expr:
    choice = _one(parts[-1], [], depth)
    for index in reversed(range(len(parts) - 1)):
        choice = ast.BinOp(_one(parts[index], parts[index + 1 :], depth), ast.BitOr(), choice)
    return choice


def _one(text: str, following: list[str], depth: int) -> ast.expr:
    """One alternative. In `list of int or str`, those that follow may be about its items too."""
    if depth > _DEEPEST_PHRASE:
        return UNREAD
    if container := _CONTAINER_OF.fullmatch(text):
        item = _choice([container[2], *[each for each in following if " of " not in each]], depth + 1)
        return ast.Subscript(_one(container[1], [], depth + 1), ast.Tuple([item]))
    if generic := re.fullmatch(r"([\w.]*) ?[\[(](.+)[\])]", text):
        return _generic(generic[1], generic[2], depth)
    node = parse_expression(TYPE_NOUNS.get(text.lower(), text))
    if isinstance(node, ast.Set) and all(isinstance(each, ast.Constant) for each in node.elts):
        return ast.Subscript(ast.Name("Literal"), ast.Tuple(node.elts))
    is_none = isinstance(node, ast.Constant) and node.value is None
    return node if node and (is_none or isinstance(node, (ast.Name, ast.Attribute))) else UNREAD


def _generic(head: str, inside: str, depth: int) -> ast.expr:
    """`dict[str, int]`, also with round brackets. Brackets without a head may be a list, a tuple or an aside."""
    if not head:
        return UNREAD
    if head.endswith("Literal"):
        return parse_expression(f"Literal[{inside}]") or UNREAD
    parts, separators = _split(inside)
    arguments = [[parts[0]]]
    for separator, part in zip(separators, parts[1:], strict=True):
        if separator == ",":
            arguments.append([])
        arguments[-1].append(part)
    items = [ast.Name("...") if each == ["..."] else _choice(each, depth + 1) for each in arguments]
    return ast.Subscript(_one(head, [], depth + 1), ast.Tuple(items))

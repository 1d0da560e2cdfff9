"""Parses one run of Python, masking no more than it must."""

from __future__ import annotations

import ast
import re
import warnings
from typing import NamedTuple

from truedoc.analysis.snippets.pieces import Flaw
from truedoc.analysis.snippets.python.excerpts import completed
from truedoc.analysis.snippets.python.newer import without_newer_syntax
from truedoc.analysis.snippets.python.scanner import logical_lines, skeleton
from truedoc.analysis.snippets.python.shorthand import without_shorthand
from truedoc.text import Fragment

_LIMITS = ("too many nested", "too many levels", "too many statically", "too complex", "Exceeds the limit")
_SIGNATURE = re.compile(r"\s*(?:(?:async|def|class|classmethod|staticmethod|property) +)*[\w.]+ *(\(.*)", re.DOTALL)
_TOKEN = re.compile(r"\w+|\S")


class Attempt(NamedTuple):
    code: Fragment
    tree: ast.Module | None
    flaw: Flaw | None = None
    doubt: str | None = None
    is_exact: bool = False


def parse(code: Fragment) -> Attempt:
    result = _parse(code.text)
    if isinstance(result, ast.Module):
        return Attempt(code, result, is_exact=True)
    if result is not None:
        code = completed(without_shorthand(without_newer_syntax(code)))
        result = _parse(code.text)
    if result is None:
        return Attempt(code, None, doubt="it is nested too deeply for Python's parser")
    if isinstance(result, ast.Module):
        return Attempt(code, result)
    if _is_signatures(code.text):
        return Attempt(code, None, doubt="it is a signature, not a program")
    if _is_items(code.text):
        return Attempt(code, None, doubt="it is an excerpt from inside brackets")
    return Attempt(code, None, _flaw(code, result))


def plain_tree(text: str) -> ast.Module | None:
    result = _parse(text)
    return result if isinstance(result, ast.Module) else None


def _parse(text: str) -> ast.Module | SyntaxError | None:
    """None past one of the parser's limits."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(text)
    except SyntaxError as error:
        return None if any(limit in error.msg for limit in _LIMITS) else error
    except (RecursionError, MemoryError, ValueError):
        return None


def _is_signatures(text: str) -> bool:
    """Whether each statement that doesn't parse is like `shop.price(sku: str, *, count=1) -> int` or `f(a[, b])`."""
    bones = skeleton(text)
    is_any = False
    for start, end in logical_lines(bones)[:100]:
        line = text[start:end].strip()
        if plain_tree(line):
            continue
        signature = _SIGNATURE.fullmatch(bones[start:end])
        if signature is None or re.match(r"(?:async )?def \w+\(|class \w+\(\w*\)", line):
            return False
        parameters = re.sub(r'"+', "0", signature[1]).strip().removesuffix(":")
        has_optional = re.search(r"\[ *,|[(,] *\[\w+(?:=\w+)?, *\] *\w", parameters)
        if not has_optional and not plain_tree(f"def f{parameters}: ..."):
            return False
        is_any = True
    return is_any


def _is_items(text: str) -> bool:
    """Whether it is some members of a dictionary, or arguments of a call."""
    if plain_tree(f"{{\n{text}\n}}") and re.match(r'\s*"+ *:', skeleton(text)):
        return True
    return bool(re.match(r"\s*\w+=.*,\s*\n", skeleton(text) + "\n") and plain_tree(f"f(\n{text}\n)"))


def _flaw(code: Fragment, error: SyntaxError) -> Flaw:
    lines = code.lines() or [code]
    message = error.msg
    number = min(error.lineno or 1, len(lines))
    column = max(0, (error.offset or 1) - 1)
    if header := re.match(r"expected an indented block after (.*) on line (\d+)", message):
        number, column, message = int(header[2]), 0, f"this {header[1]} has no indented body"
    elif "Perhaps you forgot a comma" in message:
        message = "a comma may be missing after this"
    # The parser's line numbers are those of the masked text.
    message = re.sub(r" \(detected at line \d+\)", "", message)
    message = re.sub(r"(?<=on line )\d+", lambda line: str(lines[min(int(line[0]), len(lines)) - 1].line), message)
    while number > 1 and not lines[number - 1].text.strip():
        number, column = number - 1, 0
    line = lines[number - 1]
    if isinstance(error, IndentationError) or message.startswith("f-string"):
        column = 0
    token = _TOKEN.search(line.text, min(column, len(line.text.rstrip()) - 1))
    message, _, hint = re.sub(r"'([^' ]+)'", r"`\1`", message).partition(". ")
    text = line.group(token) if token else line
    return Flaw(text, message[0].lower() + message[1:], hint[:1].lower() + hint[1:] or None)

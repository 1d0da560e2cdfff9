"""Parses one run of Python, masking no more than it must."""

from __future__ import annotations

import ast
import re
from bisect import bisect_left
from typing import NamedTuple, cast

from truedoc.snippets.python.errors import flaw_of
from truedoc.snippets.python.excerpts import completed
from truedoc.snippets.python.shorthand import without_shorthand
from truedoc.syntax.flaws import Flaw
from truedoc.syntax.python.parsing import parse_python
from truedoc.syntax.python.scanner import logical_lines, mask, open_brackets
from truedoc.syntax.python.trees import parse_text
from truedoc.text import Fragment
from truedoc.text.regex import regex

_LIMITS = ("too many nested", "too many levels", "too many statically", "too complex", "Exceeds the limit")
_SIGNATURE = regex(r"\s*(?:(?:async|def|class|classmethod|staticmethod|property) +)*[\w.]+ *(\(.*)", re.DOTALL)
_OUTPUT = regex(
    r"Traceback \(|[\w.]+(?:Error|Exception|Warning): |(?:=>|->|-->|>>?|Out\[\d*\]:) |[\[(]?[-+\d/|]"
    r"|(?!(?:from|import|def|class|if|elif|else|for|while|with|try|except|return|print|assert|raise|async|await)\b)"
    r"[A-Za-z][\w ,'-]*(?::(?!.* = ).*|[.!]?)$"
)

_STATEMENT = regex(r"(?m)^(?:[\w., \[\]]{1,200}=|[ \t]*+(?:[a-z_][\w.]*+\(|(?:from|import|def|for|with|if|return) ))")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_MOST_SIGNATURES = 100
_FEWEST_OUTPUT_LINES = 3
"""Fewer lines that don't parse may as well be a broken statement."""


class Attempt(NamedTuple):
    """The outcome of parsing: a tree, or a flaw, or else a doubt that says why there is neither."""

    code: Fragment
    tree: ast.Module | None
    flaw: Flaw | None = None
    doubt: str | None = None
    is_exact: bool = False


def parse(code: Fragment) -> Attempt:
    """Parses the code as written or, failing that, with its shorthand masked and its excerpt completed."""
    written = code.text
    if exact := parse_text(written):
        return Attempt(code, exact, is_exact=True)
    code = completed(without_shorthand(code))
    result = tree_or_error(code.text)
    if result is None:
        return Attempt(code, None, doubt="it is nested too deeply for Python's parser")
    if isinstance(result, ast.Module):
        return Attempt(code, result)
    if _is_signatures(code.text):
        return Attempt(code, None, doubt="it is a signature, not a program")
    if _is_items(code.text):
        return Attempt(code, None, doubt="it is an excerpt from inside brackets")
    if _is_cut_short(written):
        return Attempt(code, None, doubt="it breaks off with an ellipsis")
    if all(re.search(rf"(?m)^{sign}[ \t]*+[A-Za-z_]", mask(written)) for sign in ("-", r"\+")):
        return Attempt(code, None, doubt="it shows a change, as a diff does")
    if (end := _start_of_output(code.text, result)) and (tree := parse_text(code.text[:end])):
        return Attempt(code[:end], tree)
    return Attempt(code, None, _with_tried_comma(code, flaw_of(code, result)))


def _with_tried_comma(code: Fragment, flaw: Flaw) -> Flaw:
    """The flaw, but without its advice to add a comma where that would only bring another error at the same place."""
    if flaw.replacement != f"{flaw.text.text},":
        return flaw
    end = bisect_left(range(len(code)), flaw.text.end, key=code.offset)
    error = tree_or_error(f"{code.text[:end]},{code.text[end:]}")
    if not isinstance(error, SyntaxError) or "forgot a comma" in error.msg:
        return flaw
    is_on_its_line = error.lineno == code.text.count("\n", 0, end) + 1
    if is_on_its_line or "follows keyword" in error.msg or "after dictionary key" in error.msg:
        return Flaw(flaw.text, "what follows this doesn't belong here")
    return flaw


def tree_or_error(text: str) -> ast.Module | SyntaxError | None:
    """The text's tree, or its syntax error. None where it is past one of the parser's limits."""
    try:
        return cast("ast.Module", parse_python(text, explain=True))
    except SyntaxError as error:
        return None if any(limit in error.msg for limit in _LIMITS) else error.with_traceback(None)
    except (RecursionError, MemoryError):
        return None


def _is_signatures(text: str) -> bool:
    """Whether each statement that doesn't parse is like `shop.price(sku: str, *, count=1) -> int` or `f(a[, b])`."""
    masked = mask(text)
    is_any = False
    for start, end in logical_lines(masked)[:_MOST_SIGNATURES]:
        line = text[start:end].strip()
        if parse_text(line):
            continue
        signature = _SIGNATURE.fullmatch(masked[start:end])
        if signature is None:
            return False
        parameters = re.sub(r'"+', "0", signature[1]).strip().removesuffix(":")
        has_optional = re.search(r"\[ *,|[(,] *\[\w+(?:=\w+)?, *\] *\w", parameters)
        if parse_text(f"f{parameters}") and not line.startswith(("class ", "def ", "async ")):
            return False
        is_header = re.match(r"(?:async )?def \w+\(|class \w+\(\w*\)", line)
        if not has_optional and (is_header or not parse_text(f"def f{parameters}: ...")):
            return False
        is_any = True
    return is_any


def _is_items(text: str) -> bool:
    """Whether it is some members of a dictionary, or arguments of a call."""
    if parse_text(f"{{\n{text}\n}}") and re.match(r'\s*"+ *:', mask(text)):
        return True
    return bool(re.match(r"\s*\w+=.*,(?:\s*\n| \w+=)", mask(text) + "\n") and parse_text(f"f(\n{text}\n)"))


def _is_cut_short(text: str) -> bool:
    """Whether its last statement trails off in `...`, and all is well up to there."""
    masked = mask(text).rstrip()
    before = masked.removesuffix("...").removesuffix("…")
    if before == masked or not (before.rpartition("\n")[2].strip() or before.rstrip().endswith(tuple(",([{"))):
        return False
    closers = "".join(_CLOSERS[before[offset]] for offset in reversed(open_brackets(before)))
    return parse_text(f"{text[: len(before)]}\n{closers}") is not None


def _start_of_output(text: str, error: SyntaxError) -> int:
    """The offset at which printed output follows the code with no prompt to set it apart. It is 0 if none does."""
    masked = mask(text)
    failing = len("\n".join(text.split("\n")[: error.lineno or 1]))
    previous = ""
    for start, end in logical_lines(masked):
        if end >= failing:
            follows_echo = re.fullmatch(r"[\w.]+|print\(.*\)", previous.rstrip())
            is_all_output = text.count("\n", start) >= _FEWEST_OUTPUT_LINES and not _STATEMENT.search(text, start)
            if follows_echo and is_all_output and "triple-quoted" not in error.msg:
                return start
            follows_call = re.match(r"\s*(?:await )?[\w.]+\(", previous)
            return start if follows_call and _OUTPUT.match(text[start:end].partition("\n")[0]) else 0
        previous = masked[start:end]
    return 0

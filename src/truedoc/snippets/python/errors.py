"""Turns Python's syntax errors into flaws at the token that needs the edit."""

from __future__ import annotations

import re
from keyword import iskeyword

from truedoc.syntax.flaws import Flaw
from truedoc.syntax.python.scanner import mask
from truedoc.text import Fragment
from truedoc.text.regex import regex

_TOKEN = regex(r"\w+|\S")
_MASKED_TOKEN = regex(r'\w*"+|\w+|\S')


def flaw_of(code: Fragment, error: SyntaxError) -> Flaw:
    """The flaw for an error that the parser raised on this code."""
    return _missing_comma(code, error) or _at_blamed_token(code, error)


def _missing_comma(code: Fragment, error: SyntaxError) -> Flaw | None:
    """The flaw at the token that lacks a comma after it, where the error is of that kind.

    Python blames the start of the item before the gap, which may be many lines above it.
    """
    if "forgot a comma" not in error.msg:
        return None
    lines = code.text.split("\n")[: (error.lineno or 1) - 1]
    start = sum(map(len, lines)) + len(lines) + (error.offset or 1) - 1
    depth = 0
    previous = None
    for token in _MASKED_TOKEN.finditer(mask(code.text), start):
        if previous and not depth and _is_operand(previous[0], ")]}") and _is_operand(token[0], "{"):
            text = code.group(previous)
            if not (previous[0][-1] == token[0][-1] == '"'):
                if joined := _as_one_name(previous[0], token[0], code.source.text):
                    return Flaw(text, "a comma is missing after this, or a name is split", f"is `{joined}` meant?")
                return Flaw(text, "a comma is missing after this", "add `,`", text.text + ",")
        if token[0] in "([{":
            depth += 1
        elif token[0] in ")]}":
            depth -= 1
        previous = token
    return None


def _as_one_name(first: str, second: str, page: str) -> str | None:
    """The name that two words make elsewhere on the page, as `price list` does where it has `price_list`."""
    if not (first.isidentifier() and second.isidentifier()):
        return None
    joined = (first + joint + second for joint in ("_", "", "."))
    return next((name for name in joined if name in page and re.search(rf"\b{re.escape(name)}\b", page)), None)


def _is_operand(token: str, brackets: str) -> bool:
    if iskeyword(token):
        return token in ("True", "False", "None")
    return token in brackets or token[0].isalnum() or token[0] in '_"'


def _at_blamed_token(code: Fragment, error: SyntaxError) -> Flaw:
    """The flaw where the parser puts it, with the parser's message reworded."""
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

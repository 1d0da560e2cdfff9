"""Words and places a syntax error in the same way on every interpreter.

Each Python explains more mistakes than the one before, and points at another token when it does. So only the messages
that all of them have are kept. Any other becomes `invalid syntax`, at the token where the parser got stuck, which is
what the oldest says of it.
"""

from __future__ import annotations

import ast
import re
from bisect import bisect_left
from keyword import iskeyword

from truedoc.syntax.python.scanner import mask
from truedoc.text.regex import regex

OLDEST_SUPPORTED = (3, 11)

_ALLOW_INCOMPLETE_INPUT = 0x4000
"""The flag of `compile` by which `codeop` tells code that may go on from code that is wrong."""

_COMMON_MESSAGE = regex(
    r"""(?x)invalid\ syntax(?:$|\.\ Perhaps\ you\ forgot\ a\ comma|\.\ Maybe\ you\ meant\ '==')
    |expected\ (?:'[:(]'|an\ indented|'except'|'else'\ after|default\ value|one\ or\ more\ exc|comma\ between)
    |unexpected\ |unindent|inconsistent\ use|unterminated|unmatched|closing\ parenthesis|'.'\ was\ never\ closed
    |invalid\ (?:character|non-printable|digit|\w+\ literal)|leading\ zeros|\((?:unicode|value)\ error\)|bytes\ can
    |cannot\ (?:assign\ to\ (?!\w+\ argument\ unpacking)|delete|mix\ bytes|have\ both)
    |cannot\ use\ (?:(?:double\ )?starred\ exp|a\ starred\ expression\ in\ a\ dictionary\ value|assignment\ exp)
    |expression\ (?:cannot\ contain|expected\ after)|':'\ expected\ after|Generator\ expression|Missing\ parentheses
    |(?:positional|iterable|non-default)\ [\w ]+\ follows?\ |named\ arguments|arguments\ cannot\ follow|var-
    |only\ single\ target|illegal\ target|'.+'\ is\ an\ illegal|trailing\ comma\ not|did\ you\ forget\ parentheses
    |multiple\ exception\ types|(?:Function|Lambda\ expression)\ parameters|\*\ argument|/\ m|at\ least\ one\ argument
    |too\ many|Exceeds\ the\ limit|source\ code\ string"""
)
_REWORDED = {
    "parameter without a default follows parameter with a default": "non-default argument follows default argument",
    "named parameters must": "named arguments must",
    "parameters cannot follow": "arguments cannot follow",
    "cannot use dict unpacking here": "cannot use double starred expression here",
    "at least one parameter": "at least one argument",
    "* may appear": "* argument may appear",
    "var-positional parameter": "var-positional argument",
    "var-keyword parameter": "var-keyword argument",
    "; perhaps you escaped the end quote?": "",
    " when using 'as'": "",
}
_PREFIX_WITH_FIELDS = regex(r"""(?i)(?<!\w)(?:[ft]r?|r[ft])(?=["'])""")
_MASKED_TOKEN = regex(
    r'\w*"+|\.\.\.|\.?\d[\w.]*(?:(?<=[eE])[-+]\d+)?|\w+|->|(?:\*\*|//|<<|>>)=?|[-+*/%&|^@<>=!:]=|[^ \t\\]'
)


def portable_error(text: str, error: SyntaxError | ValueError) -> SyntaxError:
    """The error for a text that raised this one, and that holds no newer syntax."""
    if not isinstance(error, SyntaxError):
        return SyntaxError("source code string cannot contain this character")
    masked = mask(text)
    # Only an f-string that isn't closed is left, and later versions would look for a mistake in its fields.
    if prefixes := list(_PREFIX_WITH_FIELDS.finditer(masked)):
        for prefix in prefixes:
            text = text[: prefix.start()] + "br"[-len(prefix[0]) :] + text[prefix.end() :]
        error = _error_of(text) or error
    message = error.msg
    for later, oldest in _REWORDED.items():
        message = message.replace(later, oldest)
    if _COMMON_MESSAGE.match(message) and not _is_about_assert(masked, error):
        error.msg = message
        return error
    message, offset = _oldest_verdict(text, masked)
    line, column = text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)
    return SyntaxError(message, ("", line, column, ""))


def _oldest_verdict(text: str, masked: str) -> tuple[str, int]:
    """The message and offset for a mistake that the oldest Python has no words of its own for."""
    tokens = list(_MASKED_TOKEN.finditer(masked))
    stuck = _where_stuck(text, tokens)
    if stuck == len(tokens):
        return "invalid syntax", len(text.rstrip())
    token = tokens[stuck]
    depth = sum(map(masked[: token.start()].count, "([{")) - sum(map(masked[: token.start()].count, ")]}"))
    previous = next((each for each in reversed(tokens[:stuck]) if each[0] != "\n"), None)
    if depth > 0 and previous and _is_atom(previous[0]) and _is_atom(token[0]):
        return "invalid syntax. Perhaps you forgot a comma?", previous.start()
    return "invalid syntax", token.start()


def _is_atom(token: str) -> bool:
    return (token[0].isalnum() or token[0] in '_"') and not iskeyword(token)


def _is_about_assert(masked: str, error: SyntaxError) -> bool:
    """Whether it explains the `=` of `assert total = 3`, which only later versions do."""
    lines = masked.split("\n")[(error.lineno or 1) - 1 :]
    return error.msg.startswith("cannot assign") and bool(lines) and lines[0].lstrip().startswith("assert ")


def _where_stuck(text: str, tokens: list[re.Match[str]]) -> int:
    """The index of the first token after which nothing could make valid Python of the text, or past the last."""

    def is_stuck(index: int) -> bool:
        token = tokens[index]
        # The continuation keeps the parser from seeing the line end there.
        error = _error_of(text[: token.end()] + ("" if token[0] == "\n" else " \\\n"), _ALLOW_INCOMPLETE_INPUT)
        return error is not None and error.msg != "incomplete input"

    return bisect_left(range(len(tokens)), True, key=is_stuck)


def _error_of(text: str, flags: int = 0) -> SyntaxError | None:
    try:
        compile(text, "", "exec", ast.PyCF_ONLY_AST | flags, dont_inherit=True, _feature_version=OLDEST_SUPPORTED[1])
    except SyntaxError as error:
        return error
    return None

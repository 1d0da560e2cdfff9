"""Rewrites the syntax of later Pythons into that of 3.11, so that no verdict depends on the interpreter."""

from __future__ import annotations

import re

from truedoc.syntax.python.edits import Change, apply_changes
from truedoc.syntax.python.scanner import mask
from truedoc.text import Fragment
from truedoc.text.regex import regex

_STRING_OR_COMMENT = regex(r"""#[^\n]*|(?<!\w)([A-Za-z]{0,2})('''|\"\"\"|'|")""")
_TYPE_PARAMETERS = r"\[(?:[^\[\]]|\[(?:[^\[\]]|\[[^\[\]]{0,200}\]){0,200}\]){1,600}\]"
_SYNTAX = regex(
    rf"(?m)\b(?:def|class) +\w+(?P<parameters>{_TYPE_PARAMETERS})(?= *[(:])"
    rf"|^[ \t]*+(?P<alias>type +)\w+(?P<alias_parameters>{_TYPE_PARAMETERS})? *=(?!=)"
    r"|^[ \t]*+except\*? +(?P<exceptions>[\w.]+(?: *, *[\w.]+)++) *:"
    r"|^[ \t]*+(?P<lazy>lazy +)(?:import|from) "
    r"|[\[({] *(?P<star>\*)[\w.]+ +for "
)
_MAX_NESTING = 20


def without_newer_syntax(code: Fragment) -> Fragment:
    code = apply_changes(code, _string_changes(code.text))
    changes: list[Change] = []
    for match in _SYNTAX.finditer(mask(code.text)):
        for name, text in match.groupdict().items():
            if text and name == "exceptions":
                changes += [(match.start(name), match.start(name), "("), (match.end(name), match.end(name), ")")]
            elif text:
                changes.append((match.start(name), match.end(name), ""))
    return apply_changes(code, changes)


def _string_changes(text: str) -> list[Change]:
    """Empties each t-string, and each f-string that needs PEP 701."""
    changes: list[Change] = []
    at = 0
    while opening := _STRING_OR_COMMENT.search(text, at):
        at = opening.end()
        if opening[2] is None:
            continue
        end, is_new = _string_end(text, opening, 0)
        if end < 0:
            break
        if is_new or opening[1].lower() in ("t", "rt", "tr"):
            changes.append((opening.start(), end, 'f""'))
        at = end
    return changes


def _string_end(text: str, opening: re.Match[str], nesting: int) -> tuple[int, bool]:
    """Where a string ends as PEP 701 reads it, or -1; and whether its fields hold what 3.11 refuses."""
    quote = opening[2]
    has_fields = opening[1].lower() in ("f", "rf", "fr", "t", "rt", "tr")
    at, depth, is_new = opening.end(), 0, False
    while at < len(text) and nesting < _MAX_NESTING:
        character = text[at]
        if depth and character in "'\"" and (inner := _opening_at(text, at)):
            end = _string_end(text, inner, nesting + 1)[0] if inner[2] else -1
            if end < 0:
                break
            is_new |= any(mark in text[at:end] for mark in (quote, "\\"))
            at = end
        elif not depth and text.startswith(quote, at):
            return at + len(quote), is_new
        elif character == "\n" and len(quote) == 1 and not depth:
            break
        elif not depth and (text.startswith("{{", at) or (character == "\\" and text[at + 1 : at + 2] != "{")):
            at += 2
        else:
            is_new |= depth > 0 and (character in "\\#" or (character == "\n" and len(quote) == 1))
            if has_fields and character == "{":
                depth += 1
            elif depth and character == "}":
                depth -= 1
            at += 1
    return -1, False


def _opening_at(text: str, quote_at: int) -> re.Match[str] | None:
    """The opening of the string whose quote is at this index, with any prefix such as `rf`."""
    has_prefix = text[quote_at - 1].isalpha()
    return _STRING_OR_COMMENT.search(text, quote_at - len("rf") if has_prefix else quote_at)

"""A rough scan of text that may not be Python: where its strings, comments and brackets are."""

from __future__ import annotations

from truedoc.text.regex import regex

_LITERAL = regex(
    r"""\#[^\n]*|\"\"\"(?:[^\\]|\\[\s\S])*?(?:\"\"\"|\Z)|'''(?:[^\\]|\\[\s\S])*?(?:'''|\Z)"""
    r"""|"(?:[^"\\\n]|\\[\s\S])*+"|'(?:[^'\\\n]|\\[\s\S])*+'"""
    # An unclosed string with escaped quotes is taken whole, or each of them would start another failing search.
    r"""|"(?=[^\n]*\\")[^\n]*|'(?=[^\n]*\\')[^\n]*"""
)
_BRACKET_OR_BREAK = regex(r"[()\[\]{}]|\\?\n")


def skeleton(text: str) -> str:
    """The text with its comments blanked and its strings filled with quotes, each character in its place."""
    return _LITERAL.sub(lambda match: (" " if match[0][0] == "#" else '"') * len(match[0]), text)


def logical_lines(bones: str) -> list[tuple[int, int]]:
    """The span of each statement in a skeleton, from the start of its first line to the end of its last."""
    spans = []
    start = depth = 0
    for match in _BRACKET_OR_BREAK.finditer(bones + "\n"):
        mark = match[0]
        if mark in "([{":
            depth += 1
        elif mark in ")]}":
            depth = max(0, depth - 1)
        elif mark == "\n" and not depth:
            spans.append((start, match.start()))
            start = match.end()
    spans.append((min(start, len(bones)), len(bones)))
    return [(start, end) for start, end in spans if bones[start:end].strip()]


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip(" \t"))

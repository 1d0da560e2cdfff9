"""Splits JSON into tokens, with the shorthand that docs add to it."""

from __future__ import annotations

from typing import NamedTuple

from truedoc.syntax.placeholders import ANGLE_PLACEHOLDER
from truedoc.text.regex import regex

_HOLE = (
    ANGLE_PLACEHOLDER
    + r"|\$?\{\{(?!\s*\"[^\"\n]*\"\s*:)[^\n]{1,200}?\}\}|\$\{[^{}\n]{1,200}\}|\$\([^\n]{1,200}\)|\$\w+|%\(?\w+(?:\)\w)?"
    + r"|\{[A-Za-z_][\w .-]{0,80}\}|\|\w+\||\?+|\*+"
)
_TOKEN = regex(
    r"(?P<blank>[ \t\n]+)"
    r'|(?P<dots>"(?:\.\.\.|…)"(?=[ \t]*\n\s*"))'
    r'|(?P<string>"(?:[^"\\\n]|\\.)*+")'
    r"|(?P<comment>(?://|\#)[^\n]*|/\*[\s\S]*?(?:\*/|\Z)|<!--[^\n]*|(?<= )\([A-Za-z][^()\n]{0,200}\)|"
    r"\{\#[^\n]{0,400}?\#\})"
    r"|(?P<tag>\{%[^\n]{0,400}?%\})"
    r"|(?P<ellipsis>(?:\.\.++|…+|⋮|\. \. \.|\(\.\.\.\))(?:[ \t]*[A-Za-z\d(][\w ()'-]*+(?:\.\.++|…|(?=[\n}\]])))?)"
    rf"|(?P<hole>{_HOLE})"
    r"|(?P<mark>[{}\[\]:,|])"
    r"|(?P<number>-?(?:0|[1-9][0-9]*+)(?:\.[0-9]++)?(?:[eE][-+]?[0-9]++)?(?![\w]|\.(?!\.)))"
    r"|(?P<single>'(?:[^'\\\n]|\\.)*+')"
    r"|(?P<word>[-+.]?\w(?:[\w/+-]|\.(?!\.))*+)"
    r"""|(?P<unclosed>["'][^\n]*)"""
    r"|(?P<other>.)"
)


class Token(NamedTuple):
    kind: str
    """A group of `_TOKEN`, the mark itself, or `end`."""
    start: int
    end: int
    follows_gap: bool
    """A comment or template tag stands between it and the token before."""


def tokenize(text: str) -> list[Token]:
    tokens: list[Token] = []
    follows_gap = False
    for match in _TOKEN.finditer(text):
        kind = "ellipsis" if match.lastgroup == "dots" else match.lastgroup or "other"
        if kind in ("comment", "tag"):
            follows_gap = True
        elif kind != "blank":
            tokens.append(Token(match[0] if kind == "mark" else kind, match.start(), match.end(), follows_gap))
            follows_gap = False
    # Two, so that looking one ahead is always safe.
    return [*tokens, *[Token("end", len(text), len(text), follows_gap)] * 2]

"""Reads the TOML of an example, with its placeholders and elisions.

A scanner finds where each key and value stands, which tomllib doesn't tell, and tomllib decodes each value.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from truedoc.syntax.data.tree import MAX_DEPTH, TOO_DEEP, Entry, Mapping, Node, Parsed, Scalar, Sequence, Unstated
from truedoc.syntax.flaws import Flaw
from truedoc.syntax.placeholders import ANGLE_PLACEHOLDER
from truedoc.text import Fragment
from truedoc.text.regex import regex

_TOKEN = regex(
    r"(?P<blank>[ \t]+|\#[^\n]*|\{%[^\n]{0,300}?%\})"
    r'''|(?P<string>"""(?:[^\\]|\\[\s\S])*?(?:"{3,5}|\Z)|\'\'\'[\s\S]*?(?:'{3,5}|\Z)|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')'''
    rf"|(?P<hole>\.\.++|…|{ANGLE_PLACEHOLDER}|\$?\{{\{{[^\n]{{0,200}}?\}}\}}|\$\{{[^{{}}\n]{{1,200}}\}}|\$\w+|\{{\w+\}})"
    r"|(?P<word>\d{4}-\d\d-\d\d \d\d:[\w:.+-]+|[\w+:-]++)"
    r"""|(?P<unclosed>["'][^\n]*)"""
    r"|(?P<mark>[\s\S])"
)

# A header's key, a pair's key and the nesting of its value together stay within `MAX_DEPTH`.
_MAX_KEY_PARTS = MAX_DEPTH // 4
_MAX_VALUE_DEPTH = MAX_DEPTH // 2
_LONGEST_QUOTE = 40
_LONGEST_MARK = 60


class _Stop(Exception):
    """Holds a `Flaw`, or else why the text can't be read."""


def parse_toml(code: Fragment) -> Parsed:
    reader = _Reader(code)
    try:
        reader.read()
    except _Stop as stop:
        cause = stop.args[0]
        return Parsed(flaws=(cause,)) if isinstance(cause, Flaw) else Parsed(doubt=cause)
    return Parsed((reader.root,))


class _Token(NamedTuple):
    kind: str
    """A group of `_TOKEN`, the mark itself, or `end`."""
    start: int
    end: int


def _tokens(text: str) -> Iterator[_Token]:
    for match in _TOKEN.finditer(text):
        if match.lastgroup != "blank":
            yield _Token(match[0] if match.lastgroup == "mark" else str(match.lastgroup), *match.span())


class _Reader:
    def __init__(self, code: Fragment) -> None:
        self.code = code
        self.tokens = [*_tokens(code.text), _Token("\n", len(code), len(code)), _Token("end", len(code), len(code))]
        self.at = 0
        self.root = Mapping(code)
        self.declared: set[Mapping] = set()
        self.children: dict[tuple[Mapping, str], Node] = {}

    @property
    def kind(self) -> str:
        return self.tokens[self.at].kind

    def _take(self) -> Fragment:
        _, start, end = self.tokens[self.at]
        self.at += 1
        return self.code[start:end]

    def _skip(self, kind: str) -> bool:
        """Passes over the next token if it is of this kind, and says whether it was."""
        if self.kind != kind:
            return False
        self.at += 1
        return True

    def _expect(self, kind: str, expected: str) -> None:
        if not self._skip(kind):
            raise self._unexpected(expected)

    def _unexpected(self, expected: str) -> _Stop:
        if self.kind in ("\n", "end"):
            _, start, end = next(token for token in reversed(self.tokens[: self.at]) if token.kind != "\n")
            return _Stop(Flaw(self.code[start:end], f"expected {expected} after this"))
        text = self._take()
        if self.tokens[self.at - 1].kind == "unclosed":
            return _Stop(Flaw(text[:1], "this string doesn't end on its line"))
        return _Stop(Flaw(text, f"expected {expected}, found `{text.text[:_LONGEST_QUOTE]}`"))

    def _is_elision(self) -> bool:
        return self.kind == "hole" and self.tokens[self.at + 1].kind not in ("=", ".")

    def read(self) -> None:
        table = self.root
        while self.kind != "end":
            if self.kind == "[":
                table = self._header()
            elif self._is_elision():
                table.is_abridged = True
                self.at += 1
            elif self.kind != "\n":
                self._pair(table, 0)
            self._expect("\n", "the end of the line")

    def _header(self) -> Mapping:
        self.at += 1
        is_array = self._skip("[")
        parent, key = self._key(self.root)
        self._expect("]", "`]`")
        if is_array:
            self._expect("]", "`]`")
        table = Mapping(key or self.code)
        known = self.children.get((parent, key.text)) if key else None
        if is_array and isinstance(known, Sequence):
            known.items.append(table)
        elif not is_array and isinstance(known, Mapping) and known not in self.declared:
            table = known
        else:
            self._add(parent, key, Sequence(table.text, [table]) if is_array else table)
        self.declared.add(table)
        return table

    def _key(self, table: Mapping) -> tuple[Mapping, Fragment | None]:
        """The table that a dotted key leads to, and its last part: None for a placeholder."""
        for _ in range(_MAX_KEY_PARTS):
            kind = self.kind
            if kind not in ("word", "string", "hole"):
                raise self._unexpected("a key")
            text = self._take()
            if kind == "word" and ":" in text.text:
                raise _Stop(Flaw(text, "TOML puts `=` between a key and its value, not `:`"))
            unquoted = text[1:-1] if kind == "string" else text
            key = None if kind == "hole" else unquoted
            if self.kind != ".":
                return table, key
            self.at += 1
            inner = self.children.get((table, key.text)) if key else None
            inner = inner.items[-1] if isinstance(inner, Sequence) and inner.items else inner
            if not isinstance(inner, Mapping):
                inner = Mapping(text)
                self._add(table, key, inner)
            table = inner
        raise _Stop(TOO_DEEP)

    def _add(self, table: Mapping, key: Fragment | None, value: Node) -> None:
        if key is None:
            table.is_abridged = True
        else:
            table.entries.append(Entry(key.text, key, value))
            self.children[table, key.text] = value

    def _pair(self, table: Mapping, depth: int) -> None:
        first = self.at
        table, key = self._key(table)
        self._expect("=", "`=`")
        self._add(table, key, self._value(depth + (self.at - first) // 2))

    def _value(self, depth: int) -> Node:
        if depth > _MAX_VALUE_DEPTH:
            raise _Stop(TOO_DEEP)
        if self.kind in ("[", "{"):
            return self._collection(depth)
        if self.kind not in ("string", "word", "hole"):
            raise self._unexpected("a value")
        first = self.at
        self.at += 1
        while self.tokens[first].kind != "string" and self.kind in ("word", "hole", "."):
            self.at += 1
        text = self.code[self.tokens[first].start : self.tokens[self.at - 1].end]
        if any(token.kind == "hole" for token in self.tokens[first : self.at]):
            return Unstated(text)
        return Scalar(text, _decode(text))

    def _collection(self, depth: int) -> Node:
        """An array or inline table. Line breaks and a last comma in a table are TOML 1.1."""
        start = self.tokens[self.at].start
        opener = self._take()
        node, closer = (Sequence(opener), "]") if opener.text == "[" else (Mapping(opener), "}")
        needs_comma = False
        while self.kind != closer:
            if self.kind == "end":
                raise _Stop(Flaw(opener, f"this `{opener.text}` is never closed"))
            if self.kind == "\n":
                self.at += 1
            elif self._is_elision():
                text = self._take()
                self._skip(",")
                needs_comma = False
                if isinstance(node, Mapping):
                    node.is_abridged = True
                else:
                    node.items.append(Unstated(text))
            elif needs_comma:
                self._expect(",", f"`,` or `{closer}`")
                needs_comma = False
            else:
                needs_comma = True
                if isinstance(node, Mapping):
                    self._pair(node, depth)
                else:
                    node.items.append(self._value(depth + 1))
        node.text = self.code[start : self.tokens[self.at].end]
        self.at += 1
        return node


def _decode(text: Fragment) -> Any:
    import tomllib

    source = text.text
    try:
        value = tomllib.loads(f"value = {source}")["value"]
    except ValueError:
        if re.search(r"\\[ex]|^[\d-]*[T ]?\d\d:\d\d(?!:)", source):
            # TOML 1.1 has these escapes, and times without seconds.
            return source.strip("\"'")
        raise _Stop(_flaw_in_value(text)) from None
    return value if isinstance(value, (str, int, float)) else source


def _flaw_in_value(text: Fragment) -> Flaw:
    source = text.text
    if source[0] in "\"'":
        problem = "a bad escape" if "\\" in source else "no end"
        return Flaw(text[:_LONGEST_MARK], f"this string has {problem}", "a backslash stands for itself in '...'")
    message = f"`{source[:_LONGEST_QUOTE]}` is not a TOML value"
    if source.lower() in ("null", "none"):
        return Flaw(text, message, "leave the key out")
    meant = source.lower() if source.lower() in ("true", "false") else f'"{source}"'
    return Flaw(text, message, f"write `{meant[: _LONGEST_QUOTE + 2]}`", meant)

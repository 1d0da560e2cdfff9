"""Reads JSON with its shorthand. It reads on past a slip that has one evident repair, and stops at any other."""

from __future__ import annotations

import json
import re

from truedoc.syntax.data.json_tokens import Token, tokenize
from truedoc.syntax.data.tree import MAX_DEPTH, TOO_DEEP, Entry, Mapping, Node, Parsed, Scalar, Sequence, Unstated
from truedoc.syntax.flaws import Flaw
from truedoc.text import Fragment
from truedoc.text.regex import regex

_CONSTANTS = {"true": True, "false": False, "null": None}
_PYTHON_CONSTANTS = {"True": "true", "False": "false", "None": "null", "TRUE": "true", "FALSE": "false", "NULL": "null"}
_CLOSERS = {"{": "}", "[": "]"}
_KEYS = ("string", "single", "word", "hole", "number", "ellipsis")
_VALUES = (*_KEYS, "{", "[")
_LOOKALIKES = {"“": '"', "”": '"', "，": ",", "：": ":", "\xa0": " ", ";": ",", "=": ":"}
_BAD_NUMBER = regex(r"[-+]?(?:\.\d+|\d+\.|0\d+|\d+(?:_\d+)+)|\+[\d.]+")
_ESCAPE = regex(r'\\(?:["\\/bfnrt]|u[\da-fA-F]{4}|(.))')
_INDENT = regex(r"[ \t]*")
_LONGEST_QUOTE = 40
_LONGEST_NUMBER = 99
_REACH_OF_ESCAPE = 6
"""A `...` within so many characters of a bad escape shows that it was cut short, as in `\\u00...`."""
# These keep the time linear.
_RECENT_ENTRIES = 8
_FLAWS_SEARCHED = 50
_LONGEST_LINE = 500


class _Stop(Exception):
    """Nothing further can be read."""


def parse_json(code: Fragment, *, is_whole: bool = False) -> Parsed:
    """The values in an example of JSON, and its flaws.

    `is_whole` is for text that a program receives as it stands, so that it can't be an excerpt.
    """
    reader = _Reader(code, is_whole)
    try:
        reader.read()
    except _Stop as stop:
        if stop.args:
            return Parsed(doubt=stop.args[0])
    return Parsed(tuple(reader.roots), tuple(reader.flaws))


class _Reader:
    def __init__(self, code: Fragment, is_whole: bool) -> None:
        self.code = code
        self.text = code.text
        self.tokens = tokenize(code.text)
        self.at = 0
        self.is_whole = is_whole
        self.has_members = bool(re.search(r'\{\s*"', code.text))
        self.roots: list[Node] = []
        self.flaws: list[Flaw] = []
        self.open: list[Token] = []
        self.pairs: list[tuple[Token, Token]] = []

    def read(self) -> None:
        bare: Mapping | None = None
        while (token := self.tokens[self.at]).kind != "end":
            if token.kind == "ellipsis" or (token.kind == "," and self.at and not self.is_whole):
                self.at += 1
            elif token.kind in "}]":
                self._surplus_closer(token)
            elif bare is None and self._is_caption(token):
                self.at += 2
                if self.tokens[self.at].kind not in _CLOSERS:
                    self._skip_prose(token)
            elif self._is_at_key():
                previous = self.tokens[self.at - 1]
                if bare is None or self._is_set_apart(previous, token):
                    bare = self._start_bare(token)
                elif previous.kind != "," and not self._repeats(bare, token):
                    self._missing_comma(previous, token)
                self._member(bare)
            elif token.kind == "word" and self._source(token) not in _CONSTANTS:
                self._skip_prose(token)
            else:
                bare = None
                self.roots.append(self._value())

    def _is_caption(self, token: Token) -> bool:
        """Whether this is `Response:`, `data:` or an HTTP header, before the JSON proper."""
        return token.kind == "word" and self._is_at_key() and self.has_members and not self.is_whole

    def _start_bare(self, token: Token) -> Mapping:
        """Starts a mapping for members that are shown without their braces."""
        if self.is_whole and self.roots:
            self._surplus_closer(self.pairs[-1][1] if self.pairs else token)
        bare = Mapping(self.code[token.start :])
        self.roots.append(bare)
        return bare

    def _is_set_apart(self, previous: Token, token: Token) -> bool:
        """Whether two members with no comma between them are separate excerpts, because a gap parts them."""
        has_blank_line = self.text.count("\n", previous.end, token.start) > 1
        return previous.kind != "," and (token.follows_gap or previous.kind == "ellipsis" or has_blank_line)

    def _repeats(self, mapping: Mapping, key: Token) -> bool:
        """Whether a key is one of the mapping's last few again, as where an example shows alternatives."""
        return any(entry.name == self._source(key)[1:-1] for entry in mapping.entries[-_RECENT_ENTRIES:])

    def _skip_prose(self, token: Token) -> None:
        """Passes over a line such as `or` or `POST /orders` between values."""
        line_end = self.text.find("\n", token.start)
        line_end = len(self.text) if line_end < 0 else line_end
        line = self.text[token.start : line_end].rstrip()
        if self.is_whole or line[-1] in "{[," or re.match(r"\w+ = [{\[]", line):
            raise self._unexpected(token, "a value")
        while self.tokens[self.at].start < line_end:
            self.at += 1

    def _is_at_key(self) -> bool:
        return self.tokens[self.at].kind in _KEYS and self.tokens[self.at + 1].kind == ":"

    def _source(self, token: Token) -> str:
        return self.text[token.start : token.end]

    def _fragment(self, token: Token) -> Fragment:
        return self.code[token.start : token.end]

    def _value(self) -> Node:
        first = self.tokens[self.at]
        node = self._single_value(first)
        while self._joins_on():
            if self._is_alternation(self.tokens[self.at]):
                self.at += 1
            self._single_value(self.tokens[self.at])
            node = Unstated(self.code[first.start : self.tokens[self.at - 1].end])
        return node

    def _single_value(self, token: Token) -> Node:
        return self._container(token) if token.kind in _CLOSERS else self._scalar(token)

    def _is_alternation(self, token: Token) -> bool:
        return token.kind == "|" or self._source(token) == "or"

    def _joins_on(self) -> bool:
        """Whether the next token continues a described value: `1 | 2`, `"a" or "b"`, `list of names`, `12...`."""
        previous, token = self.tokens[self.at - 1], self.tokens[self.at]
        if token.kind in ",}]" or "\n" in self.text[previous.end : token.start] or self._is_at_key():
            return False
        if self._is_alternation(token):
            return True
        loose = ("word", "hole")
        if previous.kind in loose and self._source(previous) not in _CONSTANTS:
            return token.kind in (*loose, "number", "[", "ellipsis")
        return previous.kind == "number" and token.kind in ("hole", "ellipsis")

    def _scalar(self, token: Token) -> Node:
        text, source = self._fragment(token), self._source(token)
        if token.kind not in _KEYS:
            raise self._unexpected(token, "a value")
        self.at += 1
        if token.kind in ("string", "single"):
            return Scalar(text, self._string(token))
        if token.kind == "number" and len(source) <= _LONGEST_NUMBER:
            return Scalar(text, json.loads(source))
        if source in _CONSTANTS:
            return Scalar(text, _CONSTANTS[source])
        if meant := _PYTHON_CONSTANTS.get(source):
            self.flaws.append(Flaw(text, f"JSON has no `{source}`", f"write `{meant}`", meant))
            return Scalar(text, _CONSTANTS[meant])
        if _BAD_NUMBER.fullmatch(source):
            self.flaws.append(Flaw(text, f"`{source}` is not a JSON number"))
        return Unstated(text)

    def _string(self, token: Token) -> str:
        source = self._source(token)
        inner = source[1:-1]
        if token.kind == "single":
            # A block that quotes this way does so throughout: one mistake.
            if not any(flaw.text.text[:1] == "'" for flaw in self.flaws[:_FLAWS_SEARCHED]):
                self.flaws.append(Flaw(self._fragment(token), "JSON strings take double quotes"))
            return inner
        if "\\" not in inner:
            return inner
        if bad := next((escape for escape in _ESCAPE.finditer(source) if escape[1]), None):
            if "..." not in source[bad.start() : bad.end() + _REACH_OF_ESCAPE]:
                text = self._fragment(token).group(bad)
                self.flaws.append(Flaw(text, f"`{bad[0]}` is not a JSON escape", "write a backslash as `\\\\`"))
            return inner
        return str(json.loads(source, strict=False))

    def _container(self, opener: Token) -> Node:
        if len(self.open) >= MAX_DEPTH:
            raise _Stop(TOO_DEEP)
        node = Mapping(self._fragment(opener)) if opener.kind == "{" else Sequence(self._fragment(opener))
        if not self.open and not self.roots:
            # So that what precedes a fatal flaw is kept.
            self.roots.append(node)
        self.open.append(opener)
        self.at += 1
        while (token := self.tokens[self.at]).kind not in ("}", "]", "end"):
            if token.kind == "ellipsis" and not self._is_at_key():
                self.at += 1
                _abridge(node, self._fragment(token))
            elif isinstance(node, Mapping):
                self._member(node)
            elif self._is_at_key():
                raise self._stop(self._fragment(token), "a list holds values, not `key: value` members", opener)
            else:
                node.items.append(self._value())
            self._separator(node)
        self._close(opener, token)
        if not self.open and self.roots[0] is node:
            self.roots.pop()
        node.text = self.code[opener.start : token.end]
        return node

    def _member(self, mapping: Mapping) -> None:
        key = self.tokens[self.at]
        if not self._is_at_key():
            is_dots = self._source(key) in ('"..."', '"…"')
            is_remark = key.kind == "word" and self.tokens[self.at + 1].kind in ("word", "}", ",")
            if is_dots or is_remark or key.kind == "hole":
                mapping.is_abridged = True
                self._value()
                return
            if key.kind in ("string", "word"):
                raise self._unexpected(self.tokens[self.at + 1], f"`:` after {_quote(self._source(key))}")
            raise self._unexpected(key, "a key")
        self.at += 2
        text = self._fragment(key)
        name = text.text
        if key.kind in ("string", "single"):
            name, text = self._string(key), text[1:-1]
        elif key.kind in ("word", "number") and not any(
            "needs double" in flaw.message for flaw in self.flaws[:_FLAWS_SEARCHED]
        ):
            self.flaws.append(Flaw(text, f"the key `{name}` needs double quotes"))
        value = self._value()
        if key.kind in ("hole", "ellipsis") or name in ("...", "…"):
            mapping.is_abridged = True
        else:
            mapping.entries.append(Entry(name, text, value))

    def _separator(self, node: Mapping | Sequence) -> None:
        previous, token, following = self.tokens[self.at - 1 : self.at + 2]
        if token.kind == ",":
            self.at += 1
            if following.kind in "}]" and previous.kind != "ellipsis" and not self._is_elision(token, following):
                message = f"JSON allows no comma before `{following.kind}`"
                self.flaws.append(Flaw(self._fragment(token), message, "remove the comma", "", is_safe=True))
        elif token.kind in ("}", "]", "end") or "ellipsis" in (previous.kind, token.kind):
            return
        elif token.kind in _VALUES and (isinstance(node, Sequence) or self._is_at_key() or token.kind == "hole"):
            is_alternative = isinstance(node, Mapping) and self._repeats(node, token)
            is_lone_hole = token.kind == "hole" or (previous.kind == "hole" and self.tokens[self.at - 2].kind != ":")
            if not (is_alternative or is_lone_hole or "{%" in self.text[previous.end : token.start]):
                self._missing_comma(previous, token)
        else:
            raise self._unexpected(token, f"`,` or `{_CLOSERS[self.open[-1].kind]}`")

    def _is_elision(self, comma: Token, closer: Token) -> bool:
        """Whether a comment on its own line, or a template, may stand for further members after the last comma."""
        gap = self.text[comma.end : closer.start]
        return closer.follows_gap and bool(gap.partition("\n")[2].strip() or re.search(r"\.\.\.|…|\{%|/\*", gap))

    def _missing_comma(self, previous: Token, token: Token) -> None:
        text = self._fragment(previous)
        message = f"a comma is missing before {_quote(self._source(token))}"
        self.flaws.append(Flaw(text, message, f"add `,` after {_quote(text.text)}", text.text + ","))

    def _close(self, opener: Token, token: Token) -> None:
        if token.kind == _CLOSERS[opener.kind]:
            self.pairs.append((opener, token))
            self.at += 1
        elif token.kind != "end":
            raise self._stop(self._fragment(token), f"`{token.kind}` can't close `{opener.kind}`", opener)
        elif self.is_whole or not self._trails_off():
            blamed = next((pair[0] for pair in self.pairs if self._outdent(*pair) > 0), opener)
            raise self._stop(self._fragment(blamed), f"this `{blamed.kind}` is never closed")
        self.open.pop()

    def _trails_off(self) -> bool:
        """Whether the text ends in `...`, as the top of a longer file does."""
        return self.text.rstrip().rstrip(",").endswith(("..", "…"))

    def _surplus_closer(self, token: Token) -> None:
        # An excerpt may leave the brackets that it started inside.
        if not self.is_whole and (self.tokens[0].kind == "ellipsis" or self._outdent(self.tokens[0], token) > 0):
            self.at += 1
            return
        blamed = next((pair[1] for pair in self.pairs if self._outdent(*pair) < 0), token)
        raise self._stop(self._fragment(blamed), f"this `{self._source(blamed)}` has nothing to close")

    def _outdent(self, opener: Token, closer: Token) -> int:
        """How far a closing bracket stands to the left of its opener's line. 0 unless it starts a line.

        Where brackets don't match, this layout shows which one is at fault.
        """
        line, indent = self._line_and_indent(closer)
        return self._line_and_indent(opener)[1] - indent if line + indent == closer.start else 0

    def _line_and_indent(self, token: Token) -> tuple[int, int]:
        """Where the token's line starts, and how far that is indented."""
        line = self.text.rfind("\n", max(0, token.start - _LONGEST_LINE), token.start) + 1
        indent = _INDENT.match(self.text, line)
        return line, len(indent[0]) if indent else 0

    def _unexpected(self, token: Token, expected: str) -> _Stop:
        source, text = self._source(token), self._fragment(token)
        if token.kind == "end":
            return self._stop(self._fragment(self.tokens[self.at - 1]), f"the JSON ends where {expected} is due")
        if token.kind == "unclosed":
            return self._stop(text[:1], "this string doesn't end on its line")
        meant = _LOOKALIKES.get(source)
        message = f"expected {expected}, found {_quote(source)}"
        self.flaws.append(Flaw(text, message, meant and f"did you mean `{meant}`?"))
        return _Stop()

    def _stop(self, text: Fragment, message: str, opener: Token | None = None) -> _Stop:
        where = opener and f"the `{opener.kind}` on line {self._fragment(opener).line} is still open"
        self.flaws.append(Flaw(text, message, where))
        return _Stop()


def _abridge(node: Mapping | Sequence, ellipsis: Fragment) -> None:
    if isinstance(node, Mapping):
        node.is_abridged = True
    else:
        node.items.append(Unstated(ellipsis))


def _quote(source: str) -> str:
    return f"`{source}`" if len(source) <= _LONGEST_QUOTE else f"`{source[: _LONGEST_QUOTE - len('...')]}...`"

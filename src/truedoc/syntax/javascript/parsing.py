"""Parses JavaScript, TypeScript and JSON with tree-sitter, and reads their literals."""

from __future__ import annotations

import re
from bisect import bisect_left
from functools import cache, cached_property
from itertools import accumulate

import tree_sitter_typescript
from tree_sitter import Language, Node, Parser

from truedoc.syntax.values import Written
from truedoc.text import Source, Unreadable
from truedoc.text.regex import regex

MOST_CHARACTERS = 1_000_000

_LONGEST_QUOTE = 40
_BEFORE_JSON = b"export default "
_COMMA_AFTER_NOTHING = regex(rb"[,{]\s*+,")
_ESCAPE = regex(r"\\(?:u\{([\da-fA-F]{1,5})\}|u([\da-fA-F]{4})|x([\da-fA-F]{2})|(.))", re.DOTALL)
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t", "b": "\b", "f": "\f", "v": "\v", "0": "\0", "\n": ""}
# Valid syntax that the grammar lacks, and on which no value rests: `export type *`, `as import("a").B[]`, `with {…}`.
_BEYOND_GRAMMAR = regex(
    rb"""(?<=export )type(?= \*)|(?<=['"] )with \{[^{}\n]{0,99}\}"""
    rb"""|(?:(?<=as )|(?<=typeof ))(?P<type>import\([^()\n]{0,200}\))"""
)
_TYPES = frozenset(
    {"type_annotation", "type_alias_declaration", "interface_declaration", "type_arguments", "type_parameters"}
)


@cache
def _grammars() -> tuple[Language, Language]:
    """TypeScript's covers JavaScript. The second has JSX in place of `<Type>value`."""
    return Language(tree_sitter_typescript.language_typescript()), Language(tree_sitter_typescript.language_tsx())


class Script:
    """A parsed file. JSON is read as a module that exports it. Raises `Unreadable`."""

    def __init__(self, source: Source) -> None:
        if len(source.text) > MOST_CHARACTERS:
            raise Unreadable(f"it is longer than the limit of {MOST_CHARACTERS:,} characters")
        self.source = source
        self._lead = _BEFORE_JSON if source.path.endswith(".json") else b""
        self.root = self._parsed(self._lead + source.text.encode(errors="replace"))

    def _parsed(self, data: bytes) -> Node:
        data = _BEYOND_GRAMMAR.sub(lambda each: (b"T" if each["type"] else b" ") * len(each[0]), data)
        errors = []
        for grammar in _grammars():
            root = Parser(grammar).parse(data).root_node
            error = _first_error(root) or _stray_comma(root, data)
            if error is None:
                return root
            errors.append(error)
        error = errors[0]
        dialect = "TypeScript" if self.source.path.endswith("ts") else "JavaScript"
        language = "JSON" if self._lead else dialect
        near = text_of(error).partition("\n")[0][:_LONGEST_QUOTE]
        cause = f"expected `{error.type}`" if error.is_missing else f"the syntax breaks near `{near}`"
        raise Unreadable(f"it is not valid {language}: {cause}", self.source.line_of(self._offset(error.start_byte)))

    @cached_property
    def _byte_starts(self) -> list[int]:
        return list(accumulate((len(each.encode(errors="replace")) for each in self.source.text), initial=0))

    def _offset(self, byte: int) -> int:
        byte = max(0, byte - len(self._lead))
        return byte if self.source.text.isascii() else bisect_left(self._byte_starts, byte)

    def written(self, text: str, literal: Node) -> Written:
        """A text with the place between a literal's quotes."""
        start, end = self._offset(literal.start_byte + 1), self._offset(literal.end_byte - 1)
        return Written.at(text, self.source.location(start, end))


def _first_error(root: Node) -> Node | None:
    """The first error outside types, which say nothing of values and may be newer than the grammar."""
    pending = [root]
    while pending:
        node = pending.pop()
        if node.is_error or node.is_missing:
            return node
        pending += [each for each in reversed(node.children) if each.has_error and each.type not in _TYPES]
    return None


def _stray_comma(root: Node, data: bytes) -> Node | None:
    """The second comma of `{a,, b}`. The grammar lets an object have holes, as only an array may."""
    for match in _COMMA_AFTER_NOTHING.finditer(data):
        node = root.descendant_for_byte_range(match.end() - 1, match.end())
        is_hole = node and node.type == "," and node.parent and node.parent.type == "object"
        if node and is_hole and node.prev_sibling and node.prev_sibling.type in {",", "{"}:
            return node
    return None


def text_of(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


def parts(node: Node | None) -> list[Node]:
    """A node's children, without punctuation and comments."""
    return [each for each in node.named_children if each.type != "comment"] if node else []


def field(node: Node, name: str) -> Node | None:
    return node.child_by_field_name(name)


def unescaped(text: str) -> str:
    def character(escape: re.Match[str]) -> str:
        if escape[4] is not None:
            return _ESCAPED.get(escape[4], escape[4])
        return chr(int(escape[escape.lastindex or 0], 16))

    if "\\" not in text:
        return text
    # A character beyond the basic plane is escaped as two halves.
    return _ESCAPE.sub(character, text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")

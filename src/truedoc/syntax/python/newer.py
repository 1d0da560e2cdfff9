"""Finds the syntax that is newer than Python 3.11, and writes what 3.11 accepts in its place.

All else keeps its line and its column, which `ast` counts in bytes. `restoring.py` puts the meaning back.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from truedoc.syntax.python.interpolation import Span, has_fields, prefix_before
from truedoc.syntax.python.scanner import strings_and_comments
from truedoc.text.regex import regex

Kind = Literal["string", "type parameters", "alias", "exceptions", "lazy", "unpacking", "sign"]

_STATEMENT_START = r"(?:^|(?<=[;:]))[ \t]*+"
_GAP = r"(?:[ \t]|\\\n)"
_GENERIC = regex(rf"\b(?:def|class){_GAP}++\w++{_GAP}*+(?=\[)")
_ALIAS = regex(rf"(?m){_STATEMENT_START}(type){_GAP}++(?!(?:in|is|if|or|and|not)\b)([^\W\d]\w*+){_GAP}*+(?=[\[=])")
_ASSIGNS = regex(rf"{_GAP}*+=(?!=)")
_HANDLER = regex(r"(?m)^[ \t]*+except\b[ \t]*+\*?[ \t]*+")
_LAZY = regex(rf"(?m){_STATEMENT_START}(lazy[ \t]++(import|from))\b")
_STAR_AFTER_BRACKET = regex(r"[(\[{]\s*+(\*\*?)")
_CASE = regex(r"(?m)^[ \t]++case\b.*:")
_SIGN = regex(r"(?:\bcase|[(\[,|:=]) *+(\+)(?=[\d.])")
_MARK = regex(r"[()\[\]{},:\n]|\b(?:for|as|except)\b")
_BRACKET = regex(r"[()\[\]{}]")
_ASCII = regex(r"[\x00-\t\x0b-\x7f]")


class Construct(NamedTuple):
    """One use of newer syntax."""

    kind: Kind
    span: Span
    """What is replaced: a string with its prefix, brackets, `type Sku`, `A, B`, `lazy import`, `*` or `+`."""
    stand_in: str
    """What 3.11 accepts there."""
    items: tuple[Span, ...] = ()
    """Each of the type parameters. Of an alias, its name comes first."""


def newer_constructs(text: str, masked: str) -> list[Construct]:
    """The constructs in order, none within another.

    Every f-string counts, as interpreters read them differently and word their errors differently.
    """
    found = [*_strings(text), *_generics(text, masked), *_aliases(text, masked)]
    found += [*_handlers(text, masked), *unpackings(masked), *_signs(masked)]
    if "lazy" in masked:
        found += [Construct("lazy", each.span(1), each[2].ljust(len(each[1]))) for each in _LAZY.finditer(masked)]
    outermost: list[Construct] = []
    for construct in sorted(found, key=lambda each: each.span):
        if not outermost or outermost[-1].span[1] <= construct.span[0]:
            outermost.append(construct)
    return outermost


def lowered(text: str, constructs: list[Construct]) -> str:
    """The text with the stand-in for each construct."""
    parts, done = [], 0
    for construct in constructs:
        parts += [text[done : construct.span[0]], construct.stand_in]
        done = construct.span[1]
    return "".join([*parts, text[done:]])


def _strings(text: str) -> Iterator[Construct]:
    for quote_at, end in strings_and_comments(text):
        prefix, quote = prefix_before(text, quote_at), text[quote_at]
        if quote != "#" and has_fields(prefix) and end > quote_at + 1 and text[end - 1] == quote:
            start = quote_at - len(prefix)
            filling = _ASCII.sub(" ", text[start + len("f'") : end - 1]).replace("\n", "\\\n")
            yield Construct("string", (start, end), f"r{quote}{filling}{quote}")


def _generics(text: str, masked: str) -> Iterator[Construct]:
    for header in _GENERIC.finditer(masked):
        if brackets := _type_parameters(text, masked, header.end()):
            yield brackets


def _aliases(text: str, masked: str) -> Iterator[Construct]:
    """`type Pair[T] = ...` becomes an assignment to `_`."""
    for alias in _ALIAS.finditer(masked):
        brackets = _type_parameters(text, masked, alias.end())
        end = brackets.span[1] if brackets else alias.end()
        if _ASSIGNS.match(masked, end):
            items = (alias.span(2), *(brackets.items if brackets else ()))
            yield Construct("alias", (alias.start(1), end), "_" + _blank(text[alias.start(1) + 1 : end]), items)


def _type_parameters(text: str, masked: str, start: int) -> Construct | None:
    if not masked.startswith("[", start):
        return None
    items: list[Span] = []
    item_start = start + 1
    for mark, at in _marks(masked, start + 1):
        if mark in ",]":
            # A comma may follow the last.
            if mark == "," or not items or masked[item_start:at].strip():
                items.append((item_start, at))
            item_start = at + 1
        if mark == "]":
            return Construct("type parameters", (start, at + 1), _blank(text[start : at + 1]), tuple(items))
    return None


def _handlers(text: str, masked: str) -> Iterator[Construct]:
    """`except A, B:` becomes `except _:`. With `as`, every version needs the brackets."""
    for handler in _HANDLER.finditer(masked):
        start, has_comma = handler.end(), False
        for mark, at in _marks(masked, start):
            if mark == ":" and has_comma:
                yield Construct("exceptions", (start, at), "_" + _blank(text[start:at])[1:])
            elif mark == "," and at > start:
                has_comma = True
                continue
            elif mark == "\n" and masked[at - 1] == "\\":
                continue
            break


def _signs(masked: str) -> Iterator[Construct]:
    """The `+` of `case +1:`."""
    for case in _CASE.finditer(masked):
        yield from (Construct("sign", sign.span(1), " ") for sign in _SIGN.finditer(masked, *case.span()))


def unpackings(masked: str) -> Iterator[Construct]:
    """The stars that open a comprehension."""
    for star in _STAR_AFTER_BRACKET.finditer(masked):
        first = next((mark for mark, _ in _marks(masked, star.end()) if mark != "\n"), None)
        if first == "for" and (star[1] == "*" or star[0].startswith("{")):
            yield Construct("unpacking", star.span(1), " " * len(star[1]))


def _marks(masked: str, start: int) -> Iterator[tuple[str, int]]:
    """Each separator that lies in no further brackets, with its offset, up to the bracket that closes this level."""
    at: int | None = start
    while at is not None and (found := _MARK.search(masked, at)):
        if found[0] in "([{":
            at = _bracket_ends(masked).get(found.start())
        else:
            yield found[0], found.start()
            at = None if found[0] in ")]}" else found.end()


# Jumping over what is nested keeps the time linear, however many constructs lie in one another.
@lru_cache(maxsize=1)
def _bracket_ends(masked: str) -> dict[int, int]:
    """The offset after each closing bracket, by that of its opening one."""
    ends, openings = {}, []
    for bracket in _BRACKET.finditer(masked):
        if bracket[0] in "([{":
            openings.append(bracket.start())
        elif openings:
            ends[openings.pop()] = bracket.end()
    return ends


def _blank(code: str) -> str:
    """As many spaces as each line has bytes, with a continuation at each break."""
    return "\\\n".join(" " * len(line.encode(errors="surrogatepass")) for line in code.split("\n"))

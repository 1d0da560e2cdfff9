"""The name that a heading or a caption gives, whatever it stands for."""

from __future__ import annotations

from typing import NamedTuple

from truedoc.references.meanings import DOTTED
from truedoc.text import Fragment
from truedoc.text.regex import regex

_KIND = r"(?i:class|function|method|module|def|async def)"
# The end is a badge or a link to the source.
_TITLE = regex(
    rf"(?P<core>(?:<\w+>)?[`*]*(?:(?P<kind>{_KIND}):?(?:</\w+>)?[`*]* [`*]*)?(?P<name>{DOTTED})(?P<call>\(.*?)?[`*]*)"
    r"(?: *(?:<\w|\[\W*source).*)?"
)
_SIGN_OF_CODE = regex(r"[`(._]|[a-z][A-Z]")
_ESCAPE = regex(r"\\(?=_)")
_PARTS = r"(?i:(?:constructor |decorator |keyword )?(?:parameters|arguments|options|fields|attributes|methods))"
_TOPICS = (
    regex(rf"(?:The )?[`*]*@?(?P<name>{DOTTED})(?:\(\))?[`*]* (?:{_PARTS}|(?i:class|function|method|constructor))"),
    regex(rf"{_PARTS} (?:of|for|to) [`*]*@?(?P<name>{DOTTED})(?:\(\))?[`*]*"),
)
_LONGEST_TITLE = 2000


class Title(NamedTuple):
    name: Fragment
    is_code: bool
    """It is more than a plain word."""
    is_declared: bool
    """Brackets or a word such as `class` say that it is something callable."""


def read_title(text: Fragment) -> Title | None:
    """The title, where it is nothing but a name or a signature: "`Cart.add(sku)`", "class `Cart`", "checkout"."""
    text = text.sub(_ESCAPE, "")
    match = _TITLE.fullmatch(text.text) if len(text) <= _LONGEST_TITLE else None
    if match is None:
        return None
    is_code = bool(_SIGN_OF_CODE.search(match["core"]))
    # "Class hierarchy" declares nothing.
    return Title(text.group(match, "name"), is_code, is_declared=is_code and bool(match["kind"] or match["call"]))


def topic_of(text: Fragment) -> str | None:
    """The name in a title such as "`Cart` parameters", "Arguments of checkout()" or "The Cart class"."""
    title = text.sub(_ESCAPE, "").text
    return next((match["name"] for pattern in _TOPICS if (match := pattern.fullmatch(title))), None)

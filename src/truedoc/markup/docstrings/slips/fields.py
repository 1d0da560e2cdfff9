"""Slips in Sphinx's fields."""

from __future__ import annotations

import re

from truedoc.markup.docstrings.slips.model import FIRST_NAME, Slip, misspelt
from truedoc.markup.rst.explicit import FIELD
from truedoc.markup.rst.lines import Line, span
from truedoc.text import Fragment
from truedoc.text.regex import regex

_PARAMETER_FIELDS = ("param", "parameter", "arg", "argument", "keyword", "kwarg", "type")
_EXCEPTION_FIELDS = ("raises", "raise")
_RESULT_FIELDS = ("returns", "return", "rtype", "yields", "yield")
_FIELDS = (*_PARAMETER_FIELDS, *_EXCEPTION_FIELDS, *_RESULT_FIELDS)
_LOOK_ALIKE_FIELDS = ("ytype", "ctype", "etype", "dtype", "itype", "vtype")
_FIELD_START = regex(r"(?P<opening>: ?|)(?P<word>[A-Za-z]{3,12})(?![\w-])(?P<rest>.*)")
_MISPLACED_COLON = regex(r"(?: [\w*\\]+){0,2} ?:")
_LAST_NAME = regex(r"(\w+)\W*$")


def field_slip(text: Fragment, line: Line) -> Slip | None:
    """What is wrong with a line that starts like a field, if it was meant as one."""
    whole = span(text, line, line)
    start = _FIELD_START.match(whole.text)
    if start is None:
        return None
    word, rest, token = start["word"], start["rest"], whole[: start.end("word")]
    if field := FIELD.match(whole.text):
        return _misnamed_field(whole, field, start)
    is_role = rest.startswith(("`", ":`")) and word not in _RESULT_FIELDS
    if word not in _FIELDS or is_role:
        return None
    if start["opening"] == ":":
        is_misplaced = _MISPLACED_COLON.match(rest) is not None
        fault = "needs a space after its second colon, and none before" if is_misplaced else "lacks its second colon"
        shape = f":{word}: ..." if word in _RESULT_FIELDS else f":{word} name: ..."
        message = f"the field `{token.text}` {fault}, so it is shown as running text"
        return Slip(token, message, f"write `{shape}`", "fields that aren't closed", "field")
    name, colon, _ = rest.partition(":")
    if not colon or (word not in _RESULT_FIELDS and not name.strip().isidentifier()):
        return None
    message = f"this field doesn't start with `:{word}`, so it is shown as running text"
    parameter = name.strip() if word in _PARAMETER_FIELDS else None
    return Slip(token, message, f"write `:{word}`", "fields that aren't opened", "field", f":{word}", parameter)


def _misnamed_field(whole: Fragment, field: re.Match[str], start: re.Match[str]) -> Slip | None:
    """A sound field that Sphinx doesn't know: `:parma sku:`, or `:param: sku`."""
    word, argument = start["word"], field[1][len(start["word"]) :].strip()
    if word in _PARAMETER_FIELDS and not argument and (name := FIRST_NAME.match(whole.text, field.end())):
        token = whole[: name.end() + whole.text.startswith(":", name.end())]
        mended = f":{word} {name[1]}:"
        message = f"the name `{name[1]}` stands after the field's colon, so the field describes no parameter"
        is_plain = whole.text[field.end() : name.end()] == name[1]
        form = f"uses of `:{word}:`"
        return Slip(token, message, f"write `{mended}`", form, "field", mended if is_plain else None, name[1])
    if word.lower() in (*_FIELDS, *_LOOK_ALIKE_FIELDS) or not start["rest"].startswith((" ", ":")):
        return None
    meant = misspelt(word, (*_PARAMETER_FIELDS, *_EXCEPTION_FIELDS) if argument else _RESULT_FIELDS)
    if meant is None:
        return None
    named = _LAST_NAME.search(argument) if meant in _PARAMETER_FIELDS else None
    message = f"`:{word}` is no field that Sphinx knows, so it isn't read as `:{meant}`"
    form = f"uses of `:{word}`"
    return Slip(
        whole.group(start, "word"), message, f"did you mean `{meant}`?", form, "field", meant, named and named[1]
    )

"""The types that a docstring gives outside its lists of parameters: of a result, or in a field of their own."""

from __future__ import annotations

from truedoc.document.blocks import Definition
from truedoc.markup.rst.lines import BLANK, Line, margin_of, span, split_lines
from truedoc.text import Fragment
from truedoc.text.regex import regex

# The colons of a role, and those within backticks or brackets, don't end a type.
_BEFORE_COLON = regex(r"((?::[\w:]+:(?=`)|`[^`\n]*+`|\[[^\]\n]*+\]|[^:\n]){1,300}+):(?:\s|$)")
_NAME_AND_TYPE = regex(r"[*`]*\w+[*`]* \((.+)\)")
_NUMPY_NAME = regex(r"[*`]*\w+[*`]* ?: +")
_UNDERLINE = regex(r"[-=]{3,}")


def result_types(section: Definition) -> tuple[Fragment, ...]:
    """The type of each entry of a "Returns" or "Yields" section. Any of them may turn out to be prose.

    NumPy's style has an entry for each item of a tuple. Where several entries can't be read so, there are none.
    """
    lines = [each for each in split_lines(section.text.text)[1:] if each.indent != BLANK]
    is_numpy = bool(lines) and _UNDERLINE.fullmatch(lines[0].content) is not None
    lines = lines[1:] if is_numpy else lines
    margin = margin_of(lines)
    entries = [each for each in lines if each.indent == margin]
    if not entries:
        return ()
    return _numpy_types(section.text, entries) if is_numpy else _google_type(section.text, lines, entries)


def _numpy_types(text: Fragment, entries: list[Line]) -> tuple[Fragment, ...]:
    types = []
    for entry in entries:
        name = _NUMPY_NAME.match(entry.content)
        # Entries without names may as well be alternatives.
        if name is None and len(entries) > 1:
            return ()
        types.append(span(text, entry, entry)[name.end() if name else 0 :])
    return tuple(types)


def _google_type(text: Fragment, lines: list[Line], entries: list[Line]) -> tuple[Fragment, ...]:
    first = span(text, lines[0], lines[0])
    stated = leading_type(first)
    if stated is None:
        return (first,) if len(lines) == 1 else ()
    if any(_BEFORE_COLON.match(each.content) for each in entries[1:]):
        return ()
    named = _NAME_AND_TYPE.fullmatch(stated.text)
    return (stated.group(named, 1) if named else stated,)


def leading_type(text: Fragment) -> Fragment | None:
    """What stands before the colon in `int: How many there are.`"""
    match = _BEFORE_COLON.match(text.text)
    return text.group(match, 1).strip() if match else None


def field_body(field: Definition) -> Fragment:
    """What follows the name of a field such as `:rtype: int`."""
    return field.text[len(f":{field.term.text}:") :].strip()

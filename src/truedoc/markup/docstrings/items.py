"""The names of docstring sections, and the syntax of the parameters that they list."""

from __future__ import annotations

import re
from typing import NamedTuple

from truedoc.document.claims import DocumentedField, FieldKind
from truedoc.text import Fragment
from truedoc.text.regex import regex

_TITLES: dict[FieldKind | None, str] = {
    "parameter": "args, arguments, parameters, params, other parameters, other params, other args, other arguments",
    "keyword": "keyword args, keyword arguments, keyword parameters, kwargs",
    "attribute": "attributes",
    "raises": "raises, raise, exceptions",
    None: """attention, caution, danger, error, example, examples, example usage, hint, important, methods, note, notes,
        receive, receives, references, return, returns, see also, tip, todo, usage, warn, warning, warnings, warns,
        yield, yields""",
}
SECTIONS = {title.strip(): kind for kind, titles in _TITLES.items() for title in titles.split(",")}
"""Each title in lower case, with the kind of field that the section lists."""

_NAME = r"(?:\\?\*){0,2}+[^\W\d](?:[\w.]|\\_)*+"
_WRAPPED = rf"(?:\*\*{_NAME}\*\*|``?{_NAME}``?|:\w+:`~?{_NAME}`|\[`~?{_NAME}`\]|{_NAME})"
_NAMES = rf"(?P<names>{_WRAPPED}(?:, ?{_WRAPPED}){{0,20}})"
_SEPARATOR = r"(?:[ \t]*:(?:\s+|\Z)|[ \t]+(?:--?|[–—])(?:\s+|\Z))"
_TYPE = r"\((?P<type>(?s:.{0,600}?))\)"
GOOGLE_ITEM = regex(rf"(?P<bullet>[-*+] +)?{_NAMES}(?:[ \t]*{_TYPE}(?:{_SEPARATOR}|:|$)|{_SEPARATOR})", re.MULTILINE)
NUMPY_ITEM = regex(rf"{_NAMES}(?:[ \t]*:(?:[ \t]*(?P<type>[^\s/].*))?)?[ \t]*$", re.MULTILINE)
_ONE_NAME = regex(r"(?:\*\*(?=[^,]+\*\*)|:\w+:)?[`\[~]*((?:\\?\*){0,2})([^\W\d](?:[\w.]|\\_)*)")
_BACKSLASH = regex(r"\\")
# These start a remark that has slipped to the margin of the list.
_REMARKS = frozenset(("default", "defaults", "e.g", "e.g.", "i.e.", "fixme", "nb", "none", "optional", "see", "shape"))


class Item(NamedTuple):
    """One entry of a section's list, with the match of `GOOGLE_ITEM` or `NUMPY_ITEM` on its text."""

    kind: FieldKind
    text: Fragment
    match: re.Match[str]

    def fields(self) -> list[DocumentedField]:
        """One field for each name that the entry lists."""
        text, match = self.text, self.match
        stated = text.group(match, "type").strip() if match["type"] else None
        description = text[match.end() :].strip() or None
        fields = []
        for found in _ONE_NAME.finditer(text.text, *match.span("names")):
            name = text.group(found, 2)
            if "\\" in name.text:
                name = name.sub(_BACKSLASH, "")
            fields.append(DocumentedField(self.kind, name, found[1].count("*"), stated, description))
        return fields


def is_remark(names: str) -> bool:
    """Whether what looks like a parameter's name is a word such as `Note` or `Default`."""
    word = names.lower()
    return (word != names and (word in SECTIONS or word in _REMARKS)) or word.endswith(".")

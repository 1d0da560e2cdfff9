"""The ids that Mintlify gives to headings and to its components."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence
from urllib.parse import quote, unquote

from truedoc.document.defined import Definitions, Element, Title
from truedoc.generators.base.slugs import titles_in, to_ascii, with_repeats_numbered
from truedoc.text.regex import regex

_DEEPEST_LINKED_HEADING = 4
_DROPPED = regex("[?,;:!'\"()\\[\\]{}\u200d\ufe0e\ufe0f]")
_PICTOGRAPH = regex(
    "[\xa9\xae\u203c\u2049\u2122\u2139\u2194-\u21aa\u231a-\u23fa\u25aa-\u27bf\u2b05-\u2b55\U0001f000-\U0001faff]"
)
_NO_PICTOGRAPHS = "\u2713\u2717"
_WORD_BREAK = regex(r"(?<=[A-Z]{2})(?=\d)|(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-rt-z\d])")
_FIELDS = ("paramfield", "param", "responsefield")
_FIELD_NAMES = ("query", "path", "body", "header", "name")


def slug(title: str) -> str:
    """`Pay & go (v2.0)` is `pay-&-go-v2-0`: what a URL escapes is kept, but for some punctuation and emoji."""
    escaped = quote("-".join(title.lower().split()), safe="!~*'()", errors="ignore")
    return cleaned(unquote(_hyphenated(escaped, kept="%_")))


def cleaned(identifier: str) -> str:
    """An id without the punctuation and emoji that Mintlify drops."""
    plain = _DROPPED.sub("", identifier)
    return _PICTOGRAPH.sub(lambda symbol: symbol[0] if _is_text(symbol[0]) else "", plain)


def _is_text(symbol: str) -> bool:
    return symbol in _NO_PICTOGRAPHS or unicodedata.category(symbol) == "Nd"


def _hyphenated(text: str, kept: str = "") -> str:
    words = re.sub(rf"[^a-zA-Z\d{kept}]+", "-", text)
    # What is left of `it's` and `don't` is one word.
    words = re.sub(r"(?<=[a-zA-Z\d])-([ts])(?=-|$)", r"\1", words)
    return words.strip("-")


def typeset(title: str) -> str:
    """The title with curled quotes, dashes and ellipses, as Mintlify sets them before it makes a slug."""
    title = re.sub(r"(?<![^\s(\[])'", "\u2018", title).replace("'", "\u2019")
    title = re.sub(r'(?<![^\s(\[])"', "\u201c", title).replace('"', "\u201d")
    return re.sub(r"(?<!-)--(?!-)", "\u2014", title).replace("...", "\u2026")


def heading_ids(parts: Sequence[Definitions]) -> set[str]:
    """The ids of a page's headings. The deepest levels have none, unless they state one."""
    titles = [title for title in titles_in(parts) if title.level <= _DEEPEST_LINKED_HEADING and not title.explicit_id]
    ids = set(with_repeats_numbered((slug(typeset(title.plain)) for title in titles), second=2))
    # Code isn't typeset.
    ids |= set(with_repeats_numbered((slug(title.plain) for title in titles if _has_markup(title)), second=2))
    return ids | {cleaned(title.explicit_id) for title in titles_in(parts) if title.explicit_id}


def _has_markup(title: Title) -> bool:
    return "`" in title.written or "<" in title.written


def component_ids(parts: Sequence[Definitions]) -> set[str]:
    """The ids that a page states, and those that accordions, tabs, steps, updates and fields make of their titles."""
    elements = [element for part in parts for element in part.elements]
    ids = {cleaned(identifier) for part in parts for identifier in part.ids}
    for name, key in (("update", "label"), ("step", "title"), ("tab", "title")):
        ids.update(with_repeats_numbered(map(slug, _values(elements, name, key)), second=2))
    for name in ("accordion", "view"):
        ids.update(with_repeats_numbered(map(_ascii_slug, _values(elements, name, "title"))))
    fields = (element.options for element in elements if element.name in _FIELDS)
    names = (next((options[key] for key in _FIELD_NAMES if key in options), "") for options in fields)
    ids.update(with_repeats_numbered(_ascii_slug(f"param-{_WORD_BREAK.sub(' ', name)}") for name in names if name))
    return ids


def _values(elements: Iterable[Element], name: str, key: str) -> list[str]:
    return [element.options[key] for element in elements if element.name == name and key in element.options]


def _ascii_slug(title: str) -> str:
    spaced = re.sub(r"[^\w\s]", " ", title.replace("&", " and "))
    return _hyphenated(to_ascii(spaced).lower())

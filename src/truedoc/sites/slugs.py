"""How each generator turns a heading's text into an id."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache

from truedoc.text.regex import regex

Slugger = Callable[[str], str]

# Letters that Unicode doesn't decompose, as docutils spells them.
_DOCUTILS_LETTERS = str.maketrans(
    {"ß": "sz", "æ": "ae", "œ": "oe", "ø": "o", "đ": "d", "ħ": "h", "\u0131": "i", "ł": "l", "ŧ": "t"}
)
_NOT_ALPHANUMERIC = regex(r"[\W_]+")


def _ascii(text: str) -> str:
    return unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()


def github(title: str) -> str:
    """Also that of Docusaurus and of Jekyll's default parser. Unlike `myst`, it keeps combining marks."""
    kept = re.sub(r"[^\w\- ]", lambda match: match[0] * unicodedata.category(match[0]).startswith("M"), title.lower())
    return kept.replace(" ", "-")


def myst(title: str) -> str:
    return re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-")


def python_markdown(title: str, separator: str = "-", *, keeps_unicode: bool = False) -> str:
    words = re.sub(r"[^\w\s-]", "", title if keeps_unicode else _ascii(title)).strip().lower()
    return re.sub(rf"[{re.escape(separator)}\s]+", lambda _: separator, words)


def pymdownx(title: str, separator: str = "-", *, lowers: bool = True) -> str:
    text = unicodedata.normalize("NFC", title).strip()
    return re.sub(r"[^\w\- ]", "", text.lower() if lowers else text).replace(" ", separator)


def docutils(title: str) -> str:
    words = re.sub(r"[^a-z0-9]+", "-", _ascii(title.lower().translate(_DOCUTILS_LETTERS)))
    return words.lstrip("-0123456789").rstrip("-")


def kramdown(title: str) -> str:
    """That of kramdown's own parser, for a Jekyll site that doesn't read GitHub's Markdown."""
    return re.sub(r"[^a-zA-Z0-9 -]", "", re.sub(r"^[^a-zA-Z]+", "", title)).replace(" ", "-").lower() or "section"


def pandoc(title: str) -> str:
    words = "-".join(re.sub(r"[^\w\s.-]", "", title.lower()).split())
    return re.sub(r"^[\W\d_]+", "", words) or "section"


def doc_builder(title: str) -> str:
    return re.sub(r"[^\w-]|_", "", "-".join(title.lower().split()))


def jupyter(title: str) -> str:
    return title.replace(" ", "-")


def numbered(slugs: Iterable[str], joiner: str = "-") -> set[str]:
    """The slugs made unique as generators do: the second `notes` is `notes-1`."""
    taken: set[str] = set()
    counts: dict[str, int] = {}
    for slug in slugs:
        unique = slug
        while unique in taken or (not unique and joiner == "_"):
            counts[slug] = counts.get(slug, 0) + 1
            unique = f"{slug}{joiner}{counts[slug]}"
        taken.add(unique)
    return taken


@lru_cache(maxsize=1024)
def skeleton(text: str) -> str:
    """What all generators' slugs of a title have in common."""
    return _NOT_ALPHANUMERIC.sub("", text.lower())

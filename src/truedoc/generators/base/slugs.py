"""Turns headings into ids, in the ways that several renderers share."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache

from truedoc.document.defined import Definitions, Title
from truedoc.text.regex import regex

Slugger = Callable[[str], str]

FOOTNOTE_IDS = r"(?:user-content-)?fn(?:ref)?-.*"
"""A pattern for the ids that GitHub and remark give footnotes, and the marks that cite them."""

# Letters that Unicode doesn't decompose, as docutils spells them.
_DOCUTILS_LETTERS = str.maketrans(
    {"ß": "sz", "æ": "ae", "œ": "oe", "ø": "o", "đ": "d", "ħ": "h", "\u0131": "i", "ł": "l", "ŧ": "t"}
)
_NOT_ALPHANUMERIC = regex(r"[\W_]+")
_SPELLED_SYMBOL = regex(r"and|amp|or|quot|39|lessthan|greaterthan|less|greater|percent|dollar|usd")
_NOT_PLAIN = regex(r"[^a-z0-9_ -]")
_WORD_CATEGORIES = ("L", "M", "Nd", "Nl", "Pc")
# Unicode calls these symbols, but alphabetic too.
_ENCLOSED_LETTER = regex("[\u24b6-\u24e9\U0001f130-\U0001f149\U0001f150-\U0001f169\U0001f170-\U0001f189]")
EMOJI_CODE = regex(r":[a-z0-9_+-]+:")


def to_ascii(text: str) -> str:
    """The text without accents, and without any other character that ASCII lacks."""
    return unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()


def github(title: str) -> str:
    """`Pay & go` is `pay--go`. Letters, marks and decimal digits stay; superscripts and fractions go."""
    return _NOT_PLAIN.sub(_if_of_a_word, title.lower()).replace(" ", "-")


def _if_of_a_word(character: re.Match[str]) -> str:
    is_kept = unicodedata.category(character[0]).startswith(_WORD_CATEGORIES) or _ENCLOSED_LETTER.match(character[0])
    return character[0] if is_kept else ""


def docutils(title: str) -> str:
    """`2. Pay & go` is `pay-go`."""
    words = re.sub(r"[^a-z0-9]+", "-", to_ascii(title.lower().translate(_DOCUTILS_LETTERS)))
    return words.lstrip("-0123456789").rstrip("-")


def jupyter(title: str) -> str:
    """`Pay & go` is `Pay-&-go`."""
    return title.replace(" ", "-")


def titles_in(parts: Sequence[Definitions]) -> list[Title]:
    """The headings of all the parts of a page, in order."""
    return [title for part in parts for title in part.titles]


def heading_ids(titles: Sequence[Title], slugger: Slugger, joiner: str = "-") -> set[str]:
    """The ids of the headings that state none. `joiner` stands before the number of a repeated one."""
    ids = _made_unique((slugger(title.plain) for title in titles if not title.explicit_id), joiner)
    # An image or a tag at a heading's edge leaves its space behind.
    for title in titles:
        if "<" in title.written or "![" in title.written:
            text = title.plain.strip()
            ids |= {slugger(each) for each in (text, f" {text}", f"{text} ", f" {text} ")}
    return ids


def typeset_ids(titles: Sequence[Title], slugger: Slugger) -> set[str]:
    """The ids that headings get where `:tada:`, `--` or `(c)` first becomes a symbol, which no slug keeps."""
    texts = (title.plain for title in titles if not title.explicit_id)
    return {
        slugger(re.sub(r"-{2,3}>?|\((?:c|r|tm)\)", "", EMOJI_CODE.sub("", text)))
        for text in texts
        if "`" not in text and re.search(r":\S+:|--|\(", text)
    }


def docutils_ids(parts: Sequence[Definitions]) -> set[str]:
    """The ids of a reST page's sections, labels, targets and API entries."""
    names = [title.plain for title in titles_in(parts)]
    names += [name for part in parts for name in part.labels | part.targets]
    return set(map(docutils, names)) | {target for part in parts for target in part.api_targets}


def with_repeats_numbered(names: Iterable[str], *, second: int = 1) -> Iterator[str]:
    """Each name, with a number after any repeat: `pay`, `pay-1`, `pay-2`. `second` is the first repeat's number."""
    seen: Counter[str] = Counter()
    for name in names:
        yield f"{name}-{seen[name] + second - 1}" if seen[name] else name
        seen[name] += 1


def _made_unique(slugs: Iterable[str], joiner: str) -> set[str]:
    """The slugs made unique, past any that is taken: a second `notes` is `notes-2` if a heading is `notes-1`.

    Python-Markdown, whose joiner is `_`, also numbers an empty one.
    """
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
def gist(text: str) -> str:
    """A `skeleton` without accents or spelled symbols, which `Café & bar` and `cafe-and-bar` share."""
    return _SPELLED_SYMBOL.sub("", skeleton(unicodedata.normalize("NFKD", text)))


def unnumbered(fragment: str) -> str:
    """Without what generators put before a leading digit, as in `id-1-pay`, and after a repeated title."""
    return re.sub(r"^id-(?=\d)|[-_]\d+$", "", fragment)


def skeleton(text: str) -> str:
    """What all generators' slugs of a title have in common: `Pay & go` and `pay--go` are both `paygo`."""
    return _NOT_ALPHANUMERIC.sub("", text.lower())

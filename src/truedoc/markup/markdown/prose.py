"""Tells a page's running text from code, for when a fence has swallowed some of it."""

from __future__ import annotations

from truedoc.text.regex import regex

_SPANS = regex(r"`[^`\n]+`|\]\([^()\s]+\)|https?://\S+")
_MARKED = regex(r"#{2,6} +[^\s#]|\*\*[A-Z][^*\n]+\*\*|(?:!!!|\?\?\?\+?) \w|=== \"|!?\[[^\]\n]+\]\([^()\s]+\)|</?Tip")
_MARKER = regex(r"(?:[-*]|\d{1,3}\.) +")
_SENTENCE = regex(r"[A-Z\0][a-z\0 ',][^=;{}<>|$\\]*[.:?!]|[^\x01-\x7f][^=;{}<>|$\\]*[。：:]")
_LONG_TEXT = regex(r"[A-Z\0][a-z\0 ',](?:[^=;{}<>|$\\ ]*+ ){7}[^=;{}<>|$\\]*")
_PLAIN_WORDS = regex(
    r"(?m)\n([ \t>]*+(?:- )?[A-Z][a-z]++(?:,? (?:[a-z']++|`[^`\n]+`)){2,}+[.:!?]?$"
    r"|(?<=\n\n)# [A-Z].*\n\n[A-Z][a-z]+ )"
)
_LONGEST_PARAGRAPH = 2000
_OUTPUT = regex(r"Traceback|\w+(?:Error|Warning|Exception)\b|\w+: ")
_PARAGRAPH_START = regex(r"(?:\A|\n[ \t>]*\n|\n(?=[ \t>]*\*\*[A-Z]))\n*+(?P<line>[ \t>]*+(?P<text>[^\n]+))")


def _is_prose(line: str) -> bool:
    line = line.strip()[:_LONGEST_PARAGRAPH]
    if _MARKED.match(line):
        return True
    line = _SPANS.sub("\0", line[marker.end() :] if (marker := _MARKER.match(line)) else line)
    return bool(_SENTENCE.fullmatch(line) or _LONG_TEXT.fullmatch(line)) and not _OUTPUT.match(line)


def prose_start(body: str) -> int | None:
    """Where the first paragraph of running text starts, outside any Python string."""
    quotes = done = 0
    for match in _PARAGRAPH_START.finditer(body):
        quotes += body.count('"""', done, match.start("line"))
        done = match.start("line")
        is_first_line = match.start("line") == 0
        if quotes % 2 == 0 and not is_first_line and _is_prose(match["text"]):
            return match.start("line")
    return None


def likely_prose_start(body: str) -> int | None:
    """Where a line of a few plain words or a short heading starts. In a block known to be open, that shows prose."""
    match = _PLAIN_WORDS.search(body)
    return match.start(1) if match and body.count('"""', 0, match.start()) % 2 == 0 else None


def starts_in_prose(body: str) -> bool:
    return _is_prose(body.partition("\n")[0])


def ends_in_prose(body: str) -> bool:
    paragraph = body.rstrip(" \t\n>")[-_LONGEST_PARAGRAPH:].rpartition("\n\n")[2]
    lines = paragraph.split("\n")
    return _is_prose(lines[-1].lstrip("> ")) or (_is_prose(lines[0]) and paragraph.endswith((".", ":")))

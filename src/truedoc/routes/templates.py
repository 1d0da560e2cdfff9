"""Turns each framework's way of writing a path into one kind of template, and compares templates."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache

from truedoc.routes.model import ANYTHING, PARAMETER
from truedoc.text import Fragment
from truedoc.text.regex import regex

Segments = tuple[str, ...]

_DECLARED_PARAMETER = regex(r"\{(?!\*\})[^{}/]*\}|<[^<>/]*>")
_SPANS_SEGMENTS = regex(r":path\}|<path:|=.*\*|\+\}")
_GROUP_WITHIN_A_SEGMENT = regex(r"\((?:\?P<\w+>)?(?:\[\^/\]|\\[dw]|[\w\[\]{},+|-])++\)(?![?*+{])")
_LITERAL_START = regex(r"(?:(?:[\w/-]|\\[./-]|\{\})(?![?*+]|\{\d))*")
_WRITTEN_PARAMETER = regex(r"[{<\[($*]|^:|^[A-Z][A-Z_]+$")
_HOLES = regex(r"\{\*?\}")


def declared(path: str) -> str:
    """The template of `/orders/{id}`, `/orders/<int:id>` or `/files/<path:name>`."""
    return _DECLARED_PARAMETER.sub(lambda match: ANYTHING if _SPANS_SEGMENTS.search(match[0]) else PARAMETER, path)


def of_regex(pattern: str, *, is_prefix: bool) -> str:
    """A template that fits at least the paths that a regular expression finds. A prefix needs no closing `$`."""
    plain = _GROUP_WITHIN_A_SEGMENT.sub(PARAMETER, pattern.removeprefix("^"))
    match = _LITERAL_START.match(plain)
    start = match[0] if match and "|" not in plain else ""
    rest = plain[len(start) :]
    is_whole = rest in ("$", "/?$", r"\Z") or (is_prefix and not rest)
    is_anchored = pattern.startswith("^") or not start
    return ("" if is_anchored else ANYTHING) + start.replace("\\", "") + ("" if is_whole else ANYTHING)


def segments(template: str) -> Segments:
    """Slashes at the ends don't count, since servers redirect from one form to the other."""
    return tuple(each for each in template.split("/") if each)


def written_segments(path: str) -> Segments:
    """The segments of a path on a page, with `PARAMETER` in place of `{id}`, `<id>`, `:id`, `$ID` and `ID`."""
    return tuple(PARAMETER if _WRITTEN_PARAMETER.search(each) else each for each in segments(path))


def fixed_part(path: Fragment) -> Fragment:
    """The longest stretch of a page's path that has no parameter."""
    stretches = [path[:0]]
    start = 0
    for match in re.finditer(r"/[^/]*", path.text):
        if _WRITTEN_PARAMETER.search(match[0][1:]):
            start = match.end()
        else:
            stretches.append(path[start : match.end()])
    return max(stretches, key=len)


def literals(parts: Sequence[str]) -> list[str]:
    """The segments that have text of their own."""
    return [each for each in parts if _HOLES.sub("", each)]


def fits(written: Segments, template: Segments) -> bool:
    """Whether the page's path may be one of the template's."""
    # How many written segments the template's segments so far may have used up.
    used = {0}
    for part in template:
        if ANYTHING in part:
            used = {end for start in used for end in range(start, len(written) + 1) if _holds(part, written[start:end])}
        else:
            used = {at + 1 for at in used if at < len(written) and _holds(part, written[at : at + 1])}
        if not used:
            return False
    return len(written) in used


def _holds(part: str, written: Segments) -> bool:
    if "{" not in part:
        return written[0] in (part, PARAMETER)
    first, last = _ends(part)
    text = "/".join(written)
    return PARAMETER in written or (text.startswith(first) and text.endswith(last))


@cache
def _ends(part: str) -> tuple[str, str]:
    """The text before a segment's first hole, and after its last."""
    texts = re.split(_HOLES.pattern, part)
    return texts[0], texts[-1] if len(texts) > 1 else ""

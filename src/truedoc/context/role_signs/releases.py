"""Finds the entries of a changelog by its headings, whatever the file is called."""

from __future__ import annotations

from bisect import bisect_right
from itertools import islice, pairwise
from typing import NamedTuple

from truedoc.context.lexicon.roles import RELEASE_LEAD, UNRELEASED_HEADING
from truedoc.context.role_signs.marks import is_marked_past
from truedoc.document.blocks import Heading
from truedoc.document.model import Document
from truedoc.packaging.own import distributions
from truedoc.queries.project import Project, query
from truedoc.text.regex import regex

_VERSION = regex(r"(?i)(?<![\w.])v?(\d{1,4}(?:\.\d{1,8}){1,3})")
_VERSION_LINE = regex(r"(?im)^[^\w\n]{0,12}(?:(?:version|release|update label)\W{1,3})?v?(\d{1,4}(?:\.\d{1,8}){1,3})")
"""Such as `**1.2.0**`, `:version: 1.2.0` or `<Update label="v1.2.0">`."""
_DATE = regex(r"(?<!\d)((?:19|20)\d\d)[-/](\d\d?)[-/](\d\d?)(?!\d)")
_WORD = regex(r"[^\W_]+(?:['’]s)?")

_FEWEST_ENTRIES = 3
_FALLS_FOR_EACH_RISE = 3
"""A changelog in order of date rises now and then, where an older series had a late release."""


class Entry(NamedTuple):
    start: int
    end: int
    title: str
    is_old: bool
    """A later release has an entry too."""


class _Release(NamedTuple):
    heading: Heading
    number: tuple[int, ...]
    """Its version, or else its date."""


def entry_at(project: Project, document: Document, offset: int) -> Entry | None:
    """The changelog entry that holds this offset of the file."""
    entries = _entries(project, document)
    index = bisect_right(entries, offset, key=lambda entry: entry.start)
    return entries[index - 1] if index and offset < entries[index - 1].end else None


def follows_a_later_release(project: Project, document: Document, offset: int) -> bool:
    """For a changelog whose entries have no headings: whether two entries above open with falling versions."""
    if _entries(project, document):
        return False
    if _is_in_a_directive_for_an_old_release(document, offset):
        return True
    lines = islice(_VERSION_LINE.finditer(document.text.source.text, 0, offset), 2)
    numbers = [tuple(map(int, line[1].split("."))) for line in lines]
    return len(numbers) > 1 and numbers[0] > numbers[1]


def _is_in_a_directive_for_an_old_release(document: Document, offset: int) -> bool:
    """Whether a directive such as `.. release:: 1.2` holds the offset, below one of its kind for a higher version."""
    highest: dict[str, tuple[int, ...]] = {}
    for directive in document.directives:
        version = _VERSION.match(directive.argument.text) if directive.argument else None
        if version is None:
            continue
        number = tuple(map(int, version[1].split(".")))
        highest[directive.name] = max(number, highest.get(directive.name, ()))
        if directive.text.start <= offset < directive.text.end and number < highest[directive.name]:
            return True
    return False


@query
def _entries(project: Project, document: Document) -> tuple[Entry, ...]:
    is_marked = is_marked_past(project, document.path)
    releases = [each for heading in document.headings if (each := _release(project, heading, is_marked=is_marked))]
    if not releases or not _is_falling([release.number for release in releases], is_marked=is_marked):
        return ()
    newest = releases[0].number
    first, last = releases[0].heading, releases[-1].heading
    above = (each for each in document.headings if each.text.start < first.text.start)
    opened = [(each, False) for each in above if UNRELEASED_HEADING.match(each.plain)]
    opened += [(release.heading, release.number != newest) for release in releases]
    ends = [*(heading.text.start for heading, _ in opened[1:]), _end_of_section(document, last)]
    return tuple(
        Entry(heading.text.start, end, heading.plain, is_old)
        for (heading, is_old), end in zip(opened, ends, strict=True)
    )


def _release(project: Project, heading: Heading, *, is_marked: bool) -> _Release | None:
    """The release that a heading names, as "Version 1.2" and "2024-05-01" do. "Python 3.12" names another's."""
    title = heading.plain
    version, date = _VERSION.search(title), _DATE.search(title)
    if version and (is_marked or date or _leads_to_a_release(project, title[: version.start()])):
        return _Release(heading, tuple(map(int, version[1].split("."))))
    if date and _leads_to_a_release(project, title[: date.start()]):
        return _Release(heading, tuple(map(int, date.groups())))
    return None


def _leads_to_a_release(project: Project, lead: str) -> bool:
    words = _WORD.findall(lead.lower())
    own = _own_words(project) if words else frozenset()
    return bool(RELEASE_LEAD.fullmatch("".join(f"{word} " for word in words if word not in own)))


@query
def _own_words(project: Project) -> frozenset[str]:
    return frozenset(word for each in distributions(project) for word in _WORD.findall((each.name or "").lower()))


def _is_falling(numbers: list[tuple[int, ...]], *, is_marked: bool) -> bool:
    """Whether the numbers fall as a changelog's do. On a page named like one, they only must not mostly rise."""
    falls = sum(above > below for above, below in pairwise(numbers))
    rises = sum(above < below for above, below in pairwise(numbers))
    if is_marked:
        return falls >= rises
    return falls >= _FEWEST_ENTRIES - 1 and falls >= _FALLS_FOR_EACH_RISE * rises


def _end_of_section(document: Document, heading: Heading) -> int:
    later = (each for each in document.headings if each.text.start > heading.text.start)
    return next((each.text.start for each in later if each.level <= heading.level), len(heading.text.source.text))

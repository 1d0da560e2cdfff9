"""Checks the numbers of headings, and of paragraphs that open with "Step N"."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from truedoc.context.lexicon.layout import FOLLOWS_A_VERSION
from truedoc.document.blocks import Block, ListItem, Paragraph
from truedoc.document.model import Document
from truedoc.document.sections import Outline, Section
from truedoc.findings import Outcome, Problem, Related, Verified
from truedoc.findings.grounds import Grounds
from truedoc.rules.structure._numbers import (
    ONE_COUNT,
    Number,
    dotted,
    grounds_of_repeat,
    grounds_of_skip,
    leading_number,
    offers_alternative,
    repeats_or_skips,
    slips,
)
from truedoc.rules.structure._renumber import Renumbering
from truedoc.text.excerpts import as_subject
from truedoc.text.regex import regex

_STEP = regex(r"[*_]{0,3}step ?\d{1,2}[*_]{0,3}(?:[.:)]| [-–—] |$)", re.IGNORECASE)
_OPENING = regex(r"[*_]{0,3}[^\W\d]{1,12} ?\d[\d.]*|[*_]{1,3}\d[\d.]*")
"""A number that opens a paragraph after one word or in bold: `Step 2.1`, `**2a`."""
_RANGE = regex(r"(?:\w+ )?\d{1,2}\.? ?(?:[-–&/+,]|and|to) ?(\d{1,2})\b")
_QUALIFIED = regex(r"\s*[(\[]")
_MOST_FIXES = 20
_NUMBERS_PER_SLIP = 3
"""Numbers that slip more often than this are no count at all."""


class _Entry(NamedTuple):
    number: Number
    block: Block
    section: Section | None
    """The section that it opens; None for a paragraph."""


class NumberedHeadings:
    def __init__(self, document: Document, outline: Outline, *, may_be_versions: bool) -> None:
        self._may_be_versions = may_be_versions
        self._document = document
        self._outline = outline
        read = ((section, leading_number(section.heading.title)) for section in outline.sections)
        self.numbers = {section: number for section, number in read if number}
        self._meant: dict[Section, tuple[int, ...]] = {}
        self._fixes = 0
        self._written: dict[tuple[int, ...], list[int]] = {}
        if self.numbers:
            # A number may stand at another level, or in bold text that poses as a heading.
            posing = [block.text for block in document.blocks if isinstance(block, Paragraph)]
            bold = [leading_number(text) for text in posing if text.text.startswith(("**", "Step"))]
            for number in (*self.numbers.values(), *filter(None, bold)):
                self._written.setdefault(number.parts, []).append(number.text.start)
            for title in (heading.title for heading in document.headings):
                if span := _RANGE.match(title.text):
                    self._written.setdefault((int(span[1]),), []).append(title.start)

    def outcomes(self) -> Iterator[Outcome]:
        for entries in (*self._heading_groups(), *self._step_groups()):
            outer = self._outer(entries[0])
            if self._counts_sections(entries, outer):
                yield from self._check(entries, outer)

    @property
    def counted(self) -> list[tuple[int, ...]]:
        """The numbers that proved to count sections rather than steps or options. `outcomes` must have run."""
        numbers = (self.numbers[section] for section in self._meant)
        return [number.parts for number in numbers if number.label in ("", "section", "chapter")]

    def has(self, parts: tuple[int, ...]) -> bool:
        """Whether a section has this number, or will have once it is renumbered."""
        return parts in self._written or parts in self._meant.values()

    def is_citable(self, parts: tuple[int, ...]) -> bool:
        """Whether the number could only mean a heading, and not an item of a section's numbered list."""
        holders = [section for section, number in self.numbers.items() if number.parts == parts[:-1]]
        items = (block for section in holders for block in section.blocks if isinstance(block, ListItem))
        return not any(item.number == parts[-1] for item in items)

    def _heading_groups(self) -> Iterator[list[_Entry]]:
        for siblings in self._outline.sibling_groups() if self.numbers else ():
            groups: dict[tuple[str, int], list[_Entry]] = {}
            for section in siblings:
                if number := self.numbers.get(section):
                    key = (number.label, len(number.parts))
                    groups.setdefault(key, []).append(_Entry(number, section.heading, section))
            yield from groups.values()

    def _step_groups(self) -> Iterator[list[_Entry]]:
        groups: dict[tuple[Section | None, Block | None], list[_Entry]] = {}
        for block in self._document.blocks:
            if type(block) is Paragraph and _STEP.match(block.text.text) and (number := leading_number(block.text)):
                holder = block.parent.parent if isinstance(block.parent, ListItem) else block.parent
                key = (self._outline.section_at(block.text.start), holder)
                if len(number.parts) == 1:
                    groups.setdefault(key, []).append(_Entry(number, block, None))
        yield from groups.values()

    def _outer(self, entry: _Entry) -> Section | None:
        """The enclosing section whose number this one extends."""
        for section in entry.section.lineage()[1:] if entry.section else ():
            if number := self.numbers.get(section):
                extends = len(number.parts) == len(entry.number.parts) - 1
                return section if extends and section in self._meant else None
        return None

    def _counts_sections(self, entries: list[_Entry], outer: Section | None) -> bool:
        """Whether the numbers count sections, rather than being versions, sizes or codes."""
        numbers = [entry.number for entry in entries]
        last = [number.parts[-1] for number in numbers]
        steps = [after - before for before, after in pairwise(last)]
        if steps and max(steps) < 0:
            return False
        if len(numbers[0].parts) > 1:
            if any(FOLLOWS_A_VERSION.match(number.rest) for number in numbers) or self._may_be_versions:
                return False
            return last[0] <= 1 or (outer is not None and numbers[0].parts[:-1] == self.numbers[outer].parts)
        most_slips = max(1, (len(last) + 1) // _NUMBERS_PER_SLIP)
        if len(slips(last, self._excused(entries))) > most_slips:
            return False
        if all(number.is_marked for number in numbers):
            return last[0] <= 1 or 1 in steps or not steps or bool(numbers[0].label)
        children = (child for each in entries if each.section for child in self._outline.children_of(each.section))
        has_parts = any(child in self.numbers for child in children)
        nouns = {number.rest.lower().strip()[:3] for number in numbers}
        doubles = all(after == 2 * before for before, after in pairwise(last))
        return has_parts or (last[0] <= 1 and 1 in steps and len(nouns) > 1 and not doubles)

    def _check(self, entries: list[_Entry], outer: Section | None) -> Iterator[Outcome]:
        last = [entry.number.parts[-1] for entry in entries]
        excused = self._excused(entries)
        wrong = slips(last, excused)
        first = entries[0].number
        if outer and last[0] > 1 and not self._stands_before((*first.parts[:-1], last[0] - 1), 0, first.text.start):
            wrong = {index - 1: number for index, number in slips([0, *last], {i + 1 for i in excused}).items()}
        prefixes = [self.numbers[outer].parts, self._meant[outer]] if outer else []
        for index, entry in enumerate(entries):
            parts = entry.number.parts
            prefix = prefixes[0] if outer and parts[:-1] not in prefixes else parts[:-1]
            meant = (*prefix, wrong.get(index, parts[-1]))
            if entry.section:
                self._meant[entry.section] = meant
            if meant == parts:
                yield Verified()
                continue
            written = entry.number.text.text
            if outer and (prefix != parts[:-1] or not index):
                other = self.numbers[outer]
                verb = "stands under" if prefix != parts[:-1] else "is the first under"
                message = f"section {written} {verb} section {other.text.text}"
                grounds = ONE_COUNT.witnessed("source", "the section above it is part of a count")
            else:
                other = entries[index - 1].number
                message = f"this {entry.number.label or 'section'} {repeats_or_skips(written, other.text.text)}"
                grounds = self._grounds(other, entry.number)
            related = Related(other.text.location(), f"{other.text.text} is here")
            subject = f"{written}{as_subject(entry.number.rest)}"
            advice = f"number it {dotted(meant)}"
            problem = Problem(entry.number.text.location(), message, subject, advice, (related,), grounds=grounds)
            self._fixes += 1
            if self._fixes <= _MOST_FIXES:
                problem = problem._replace(fix=self._renumbering(entries[index:], meant).fix())
            yield problem

    def _grounds(self, before: Number, number: Number) -> Grounds:
        if number.parts <= before.parts:
            return grounds_of_repeat(before.rest.partition("\n")[0], number.rest.partition("\n")[0])
        between = range(before.text.end, number.text.start)
        if any(include.target.start in between for include in self._document.includes):
            return ONE_COUNT.doubted("namespace", "an included file may bring the missing section")
        titles = [heading.plain for heading in self._document.headings if heading.title.end in between]
        paragraphs = (each.text for each in self._document.blocks if isinstance(each, Paragraph))
        openings = (_OPENING.match(text.text) for text in paragraphs if text.start in between)
        titles += [opening[0] for opening in openings if opening]
        missing = dotted((*before.parts[:-1], before.parts[-1] + 1))
        return grounds_of_skip(missing, "\n".join(titles))

    def _excused(self, entries: list[_Entry]) -> set[int]:
        return {index for index in range(1, len(entries)) if self._is_excused(entries[index - 1], entries[index])}

    def _is_excused(self, before: _Entry, entry: _Entry) -> bool:
        old, new = before.number, entry.number
        if old.parts[:-1] != new.parts[:-1] and (new.parts[-1] <= 1 or not self._outer(entry)):
            return True
        if new.parts == old.parts:
            return offers_alternative(new.rest[:120]) or all(_QUALIFIED.match(each.rest) for each in (old, new))
        missing = (*new.parts[:-1], new.parts[-1] - 1)
        return new.parts > old.parts and missing != old.parts and self._is_between(missing, before, entry)

    def _is_between(self, parts: tuple[int, ...], before: _Entry, entry: _Entry) -> bool:
        start, end = before.number.text.end, entry.number.text.start
        # A run of inner steps that counts up to the missing number is a sequence of its own.
        return self._stands_before(parts, start, end) and not self._stands_before((*parts[:-1], 1), start, end)

    def _stands_before(self, parts: tuple[int, ...], start: int, end: int) -> bool:
        return any(start <= offset < end for offset in self._written.get(parts, ()))

    def _renumbering(self, entries: list[_Entry], first: tuple[int, ...]) -> Renumbering:
        """Gives the first entry its number, and moves those that counted on from it."""
        renumbering = Renumbering(self._document, self.numbers.values())
        for step, entry in enumerate(entries):
            old = entry.number.parts
            if old[-1] != entries[0].number.parts[-1] + step:
                break
            new = (*first[:-1], first[-1] + step)
            renumbering.change(entry.number, new, entry.block)
            inner = list(self._outline.children_of(entry.section)) if entry.section else []
            for section in inner:
                inner += self._outline.children_of(section)
                number = self.numbers.get(section)
                if number and len(number.parts) > len(old) and number.parts[: len(old)] == old:
                    renumbering.change(number, (*new, *number.parts[len(old) :]), section.heading)
        return renumbering

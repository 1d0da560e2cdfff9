"""Builds the fix that renumbers headings, along with this page's links to them and mentions of them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from urllib.parse import unquote

from truedoc.document.blocks import Block, Heading
from truedoc.document.model import Document
from truedoc.findings import Edit, Fix
from truedoc.rules.structure._numbers import Number, dotted
from truedoc.rules.structure._section_mentions import section_mentions
from truedoc.text import Fragment, Location
from truedoc.text.regex import regex

_ADORNMENT = regex(r"(?m)^([^\w\s])\1{2,}$")


class Renumbering:
    def __init__(self, document: Document, numbers: Iterable[Number]) -> None:
        self._document = document
        self._uses = Counter(number.parts for number in numbers)
        self._edits: dict[Location, str] = {}
        self._by_title: dict[str, tuple[str, str]] = {}
        self._by_number: dict[str, str] = {}

    def change(self, number: Number, parts: tuple[int, ...], block: Block) -> None:
        old = number.text.text
        new = dotted(parts).zfill(len(old)) if len(parts) == 1 and old.startswith("0") else dotted(parts)
        if new == old:
            return
        self._edits[number.text.location()] = new
        if not isinstance(block, Heading):
            return
        if self._uses[number.parts] == 1:
            self._by_number[old] = new
        if block.explicit_id is None:
            self._by_title[_letters(block.plain)] = (old, new)
        if len(new) > len(old):
            for line in _ADORNMENT.finditer(block.text.text):
                self._edits[block.text.location(*line.span())] = line[0] + line[1] * (len(new) - len(old))

    def fix(self) -> Fix:
        for mention in section_mentions(self._document):
            if mention.text in self._by_number:
                self._edits[mention.location()] = self._by_number[mention.text]
        for target, label in self._pointers():
            if change := self._by_title.get(_letters(unquote(target.text))):
                for text in filter(None, (target, label)):
                    self._replace_number(text, *change)
        return Fix("unsafe", tuple(Edit(*edit) for edit in sorted(self._edits.items())))

    def _pointers(self) -> Iterator[tuple[Fragment, Fragment | None]]:
        own_name = self._document.path.rpartition("/")[2]
        for link in self._document.links:
            page, mark, _ = link.target.text.partition("#")
            if mark and page.removeprefix("./") in ("", own_name):
                yield link.target[len(page) + 1 :], link.label
        for reference in self._document.references:
            if reference.kind == "target":
                yield reference.target, reference.label

    def _replace_number(self, text: Fragment, old: str, new: str) -> None:
        # A slug drops the dots of a number, or turns them into hyphens.
        for dot in (".", "-", ""):
            written = re.escape(old.replace(".", dot))
            if match := re.search(rf"(?<![\d.%]){written}(?!\d)", text.text):
                self._edits[text.location(*match.span())] = new.replace(".", dot)
                return


def _letters(text: str) -> str:
    """What a title shares with its slug under any generator."""
    return "".join(filter(str.isalnum, text.lower()))

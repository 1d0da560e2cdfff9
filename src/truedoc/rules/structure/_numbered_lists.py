"""Checks the numbers of lists, also where a code block or a paragraph interrupts one."""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.document.blocks import Block, Heading, ListItem, Paragraph
from truedoc.document.model import Document
from truedoc.findings import Edit, Fix, Outcome, Problem, Related, Verified
from truedoc.findings.grounds import Grounds
from truedoc.rules.structure._numbers import (
    ONE_COUNT,
    grounds_of_repeat,
    grounds_of_skip,
    offers_alternative,
    repeats_or_skips,
    slips,
)
from truedoc.text.excerpts import as_subject
from truedoc.text.regex import regex

_DIGITS = regex(r"\d+")
_LONGEST_SKIP = 3
_ITEMS_PER_SLIP = 3
"""Numbers that slip more often than this are no count at all."""
_MOST_RENUMBERED = 500


def list_outcomes(document: Document) -> Iterator[Outcome]:
    for items, excused in _runs(document) if ListItem in map(type, document.blocks) else ():
        numbers = [item.number or 0 for item in items]
        # Markdown counts by itself, so many authors give every item the first one's number.
        is_lazy = numbers.count(numbers[0]) * 2 > len(numbers) or numbers[1:].count(numbers[0]) > 1
        # An item put in front of the list, for the renderer to count.
        is_lazy |= numbers[:3] == [1, 1, 2] and document.page.dialect != "rst"
        if is_lazy or numbers[0] != 1:
            continue
        excused |= {i for i in range(1, len(items)) if numbers[i] == numbers[i - 1] and _is_alternative(items[i])}
        wrong = slips(numbers, excused)
        jumps = [numbers[index] - right for index, right in wrong.items()]
        if len(wrong) > max(1, len(items) // _ITEMS_PER_SLIP) or max(jumps, default=0) > _LONGEST_SKIP:
            continue
        yield Verified(len(items) - len(wrong))
        for index, right in wrong.items():
            yield _problem(items, index, right)._replace(grounds=_grounds(document, items[index - 1], items[index]))


def _runs(document: Document) -> list[tuple[list[ListItem], set[int]]]:
    """The items that count on from one another, with the indexes at which a list resumes from elsewhere."""
    runs: list[tuple[list[ListItem], set[int]]] = []
    open_runs: dict[Block | None, tuple[list[ListItem], set[int]]] = {}
    latest: ListItem | None = None
    for block in document.blocks:
        run = open_runs.get(block.parent)
        if isinstance(block, Heading):
            open_runs.pop(block.parent, None)
        elif isinstance(block, ListItem) and block.number is not None:
            if run is None or (not block.position and block.number <= 1):
                run = open_runs[block.parent] = ([], set())
                runs.append(run)
            elif not block.position and _resumes_elsewhere(block.number, run[0][-1], latest):
                run[1].add(len(run[0]))
            run[0].append(block)
            latest = block
    return runs


def _grounds(document: Document, previous: ListItem, item: ListItem) -> Grounds:
    if item.position and document.page.dialect != "rst" and not document.owner:
        return ONE_COUNT.doubted("context", "Markdown numbers a list by itself, so readers see no slip")
    start, end = previous.text.end, item.text.start
    if (item.number or 0) > (previous.number or 0):
        inside = previous.text.start + len(previous.marker)
        return grounds_of_skip(str((previous.number or 0) + 1), item.text.source.text[inside:end])
    # Text between two lists may offer another path, which starts from the same number.
    if any(isinstance(block, Paragraph) and start <= block.text.start < end for block in document.blocks):
        return ONE_COUNT
    return grounds_of_repeat(*(each.text.text[len(each.marker) :].partition("\n")[0] for each in (previous, item)))


def _resumes_elsewhere(number: int, last: ListItem, latest: ListItem | None) -> bool:
    """Whether a list goes back to an earlier step, or counts on from items in a tab."""
    return number < (last.number or 0) or (latest is not None and latest is not last and latest.number == number - 1)


def _is_alternative(item: ListItem) -> bool:
    return offers_alternative(item.text.text[len(item.marker) :][:40])


def _problem(items: list[ListItem], index: int, right: int) -> Problem:
    item, previous = items[index], items[index - 1]
    edits = []
    for step, each in enumerate(items[index : index + _MOST_RENUMBERED]):
        if each.number != (item.number or 0) + step:
            break
        edits.append(Edit(each.marker.location(), _DIGITS.sub(str(right + step), each.marker.text)))
    # A wider or narrower marker would change the indentation that the item's body needs.
    keeps_width = all(len(edit.text) == edit.location.end_column - edit.location.column for edit in edits)
    return Problem(
        item.marker.location(),
        f"this item {repeats_or_skips(str(item.number), str(previous.number))}",
        subject=as_subject(item.text.text.partition("\n")[0]),
        help=f"number it {right}" + (", or restore what is missing" if (item.number or 0) > right else ""),
        related=(Related(previous.marker.location(), f"{previous.number} is here"),),
        fix=Fix("unsafe", tuple(edits)) if keeps_width else None,
    )

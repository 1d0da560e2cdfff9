"""The stance of a page towards a name, path or link, by the sentences that hold it or that repeat it."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import islice

from truedoc.context.model import Sign
from truedoc.context.stance_signs.containers import is_in_a_note_on_a_change, signs_of_containers
from truedoc.context.stance_signs.in_blocks import lead_of
from truedoc.context.stance_signs.labels import marked_by, stance_of_label
from truedoc.context.stance_signs.places import Neighbours, block_at, cell_at, holds, index_in
from truedoc.context.stance_signs.prose import last_sentence, sentence_with
from truedoc.context.stance_signs.said_of_names import (
    said_in_passing,
    said_to_be_absent,
    said_to_be_an_example,
    said_to_be_the_readers,
)
from truedoc.context.stance_signs.tenses import turns_to_today
from truedoc.document.blocks import Block, CodeBlock, ListItem, Paragraph, Table
from truedoc.document.model import Document
from truedoc.queries.project import Project, query
from truedoc.text import Fragment
from truedoc.text.regex import regex

_MOST_MENTIONS = 20
"""How many of a name's other mentions are read, so that a long page stays quick."""
_LONGEST_LIST = 100
_LONGEST_NAME = 200
_PATH = regex(r"/|\.(?:py|sh|md|rst|txt|json|jsonl|ya?ml|toml|ini|cfg|csv|ipynb|html|log|env)$")
_LAST_NAME = regex(r"([\w-]+)(?:\(.*|=.*|/)?$")
_LISTED = regex(r"\b(?:the following|these)(?: (?!(?:is|are|was|were|ha[sv]e?|will|no|do|does)\b)[\w-]+){0,3}")
_RECOMMENDS = regex(r"\b(?:use|see|call|to|by|with|added) (?:the )?IT\b|\bIT(?: \w+){0,3} (?:instead|now|added)\b")


def signs_of_a_link(document: Document, block: Block, text: Fragment) -> Iterator[Sign]:
    """The sign that a link or role is said to be gone or still to come. No other stance excuses one.

    What a paragraph says of one role holds for its other roles with that target.
    """
    first = bisect_right(document.references, block.text.start, key=lambda each: each.target.start)
    nearby = document.references[first : first + _MOST_MENTIONS] if isinstance(block, Paragraph) else ()
    repeats = [each.target for each in nearby if each.target.text == text.text and holds(block.text, each.target)]
    for mention in (text, *repeats):
        if sign := said_to_be_absent(_sentence_of(document, block, mention)):
            yield sign


def signs_in_prose(document: Document, around: Neighbours, block: Block, text: Fragment) -> Iterator[Sign]:
    """What its column, its sentence or the lead-in of its list says of a name."""
    sentence = _sentence_of(document, block, text)
    is_recommended = _RECOMMENDS.search(sentence) or turns_to_today(sentence.partition("IT")[0])
    if isinstance(block, Table) or not is_recommended:
        yield from signs_of_containers(block, text)
    if is_in_a_note_on_a_change(block) and not is_recommended:
        yield Sign("past", "it stands in a note on a change")
    yield from _said_in(sentence, text)
    if sentence.lstrip("-+| ").startswith("IT") and (lead := _lead_of_its_list(around, block, text)):
        if (stance := stance_of_label(lead, text)) in ("past", "future"):
            yield marked_by("the label of its list", stance)
        listed, count = _LISTED.subn("IT", lead, count=1)
        yield from _said_in(listed if count else f"{lead.rstrip(':')} IT", text)


def signs_of_other_mentions(
    project: Project, document: Document, around: Neighbours, block: Block, text: Fragment
) -> Iterator[Sign]:
    """The signs in other sentences that have the same name.

    "The reader creates it" counts anywhere on the page. "It is gone" counts only next to the claim, since an example
    further off that still uses the name is simply out of date.
    """
    is_block = isinstance(block, CodeBlock)
    nearby = (lead_of(around, block), around.after.get(block)) if is_block else (block,)
    for mention in islice(_mentions(project, document).get(_key(text.text), ()), _MOST_MENTIONS):
        holder = block_at(document, mention)
        if holder is None or holds(mention, text) or _are_other_paths(mention.text, text.text):
            continue
        sentence = _sentence_of(document, holder, mention)
        if sign := said_to_be_the_readers(sentence, is_path=_is_path(mention)):
            yield sign
        if holder in nearby and not isinstance(holder, Table) and (sign := said_to_be_absent(sentence)):
            yield sign


def _said_in(sentence: str, text: Fragment) -> Iterator[Sign]:
    is_path = _is_path(text)
    signs = [said_to_be_absent(sentence), said_in_passing(sentence), said_to_be_the_readers(sentence, is_path=is_path)]
    yield from filter(None, [*signs, said_to_be_an_example(sentence) if is_path else None])


def _sentence_of(document: Document, block: Block, text: Fragment) -> str:
    """Its plain sentence, with `IT` for all of the code span, role or link that it is a part of."""
    whole = block.text
    if isinstance(block, Table) and (cell := cell_at(block, text)):
        whole = cell[0][cell[1]]
    span = _span_around(document, text)
    return sentence_with(whole.text, index_in(whole, span.start), index_in(whole, span.end))


def _span_around(document: Document, text: Fragment) -> Fragment:
    code = bisect_right(document.inline_code, text.start, key=lambda each: each.text.start)
    if code and holds(document.inline_code[code - 1].text, text):
        return document.inline_code[code - 1].text
    for claims in (document.references, document.links):
        index = bisect_right(claims, text.start, key=lambda each: each.target.start)
        if index and holds(claims[index - 1].target, text):
            return claims[index - 1].target
    return text


def _lead_of_its_list(around: Neighbours, block: Block, text: Fragment) -> str | None:
    """The plain sentence that ends in a colon before its list, or before the table whose first column holds it."""
    if isinstance(block, Table):
        cell = cell_at(block, text)
        before = around.before.get(block) if cell and cell[1] == 0 else None
    else:
        before = block.parent if isinstance(block.parent, ListItem) else None
        for _ in range(_LONGEST_LIST):
            if isinstance(before, ListItem):
                before = around.before.get(before)
    lead = last_sentence(before.text.text) if before else ""
    return lead if lead.endswith(":") else None


@query
def _mentions(project: Project, document: Document) -> dict[str, Sequence[Fragment]]:
    found: dict[str, list[Fragment]] = {}
    for code in document.inline_code:
        if key := _key(code.text.text):
            found.setdefault(key, []).append(code.text)
    return dict(found)


def _key(name: str) -> str:
    """What two mentions of one thing share: a path's file name, or the last part of a dotted name."""
    if len(name) > _LONGEST_NAME or " " in name:
        return ""
    if _PATH.search(name):
        return name.rstrip("/").rpartition("/")[2]
    last = _LAST_NAME.search(name)
    return last[1] if last else ""


def _are_other_paths(first: str, second: str) -> bool:
    """Whether neither is the end of the other, though their file names are the same."""
    shorter, longer = sorted((f"/{path.removeprefix('./').strip('/')}" for path in (first, second)), key=len)
    return "/" in first and "/" in second and not longer.endswith(shorter)


def _is_path(text: Fragment) -> bool:
    return _PATH.search(text.text) is not None

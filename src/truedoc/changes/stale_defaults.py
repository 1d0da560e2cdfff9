"""The places where pages still state a default that a change has replaced.

A plain check must work out what a sentence means. Here the base vouches for that: a passage that calls a value the
default of a name, and was right until this change, speaks of the thing that changed.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from truedoc.changes.default_passages import Passage, passages
from truedoc.changes.defaults import ChangedDefault, is_same_default
from truedoc.changes.documented import docstrings_of
from truedoc.changes.inputs import Input
from truedoc.changes.namesakes import is_about, namesakes
from truedoc.changes.pages import words_in
from truedoc.context.doubts import why_not_asserted
from truedoc.context.lexicon.defaults import (
    FOLLOWS_A_DEFAULT,
    HAS_ITS_OWN_DEFAULT,
    IS_A_BOUND_OR_AN_EXAMPLE,
    LEADS_TO_A_DEFAULT,
    PRONOUNS,
    QUALIFY_NO_NAME,
    SPEAKS_OF_A_DEFAULT,
    SWITCH_WORDS,
)
from truedoc.context.role_signs.marks import is_marked_past
from truedoc.discovery.checked import text_pages
from truedoc.document.model import Document
from truedoc.markup.documents import readable_documents
from truedoc.queries.project import Project, query
from truedoc.syntax.python.literals import constant, written_value
from truedoc.text import Fragment
from truedoc.text.regex import regex
from truedoc.text.spelling import is_compound, words_of
from truedoc.vocabulary.lookups import occurs_in_core

_NUMBER = regex(r"(?<![\w.,/-])-?\d(?:[\d_]|,(?=\d{3}))*+(?:\.\d+)?+(?:e-?\d{1,3})?+(?!\.\d|[/-]\w)")
_SENTENCE_END = regex(r"(?<!e\.g)(?<!i\.e)[.!?;。](?:\s+|$)")
# What is evidently the name of an input: an option, a name with an underscore, or the subject of "defaults".
_SOME_NAME = regex(r"(?<![\w-])--[a-z][\w-]*|(?<![\w.])[A-Za-z]\w*_\w++(?![(.]\w|\()|(?<=`)\w+(?=`+ \(?default)")
_WORD_BEFORE = regex(r"(?<!\w)([A-Za-z]+) $")
_WORD_AFTER = regex(r" ([a-z]+)\b")
_MOST_WORDS_BESIDE_A_LABEL = 3
_REACH = 100
"""How many characters before a value may tie it to the word "default"."""
_COMMONPLACE = (None, "", 0, 1)
"""With the booleans, which equal 0 and 1: values that a sentence may have by chance."""


class Statement(NamedTuple):
    document: Document
    value: Fragment


@query
def stale_statements(project: Project, changed: ChangedDefault) -> tuple[Statement, ...]:
    """Where current pages, and the docstring of what declares the input, give it its old default."""
    found: dict[tuple[str, int], Statement] = {}
    for document in _documents(project, changed.input):
        for passage in passages(project, document):
            for value, sentence in _stated_in(project, passage, changed):
                rivals = namesakes(project, changed)
                if not is_about(project, changed.input, rivals, document, (sentence, passage)):
                    continue
                if not why_not_asserted(project, document, value, "code"):
                    found.setdefault((value.source.path, value.start), Statement(document, value))
    return tuple(found.values())


def _documents(project: Project, declared: Input) -> Iterator[Document]:
    word = max(words_of(declared.plain_name), key=len, default="")
    for path in text_pages(project):
        if not is_marked_past(project, path) and word in _lower_case_words(project, path):
            yield from readable_documents(project, path)
    if declared.kind == "parameter":
        yield from docstrings_of(project, declared)


@query
def _lower_case_words(project: Project, path: str) -> str:
    return " ".join(words_in(project, path)).lower()


def _stated_in(project: Project, passage: Passage, changed: ChangedDefault) -> Iterator[tuple[Fragment, str]]:
    """Each place where the passage calls the old value the default of something with this name, and its sentence."""
    text = passage.text.text
    # The plain search is quick, and finds "Default" too.
    if not passage.is_value and "efault" not in text and not SPEAKS_OF_A_DEFAULT.search(text):
        return
    of_new = list(_spans_of(changed.new, text))
    if any(passage.is_value or _is_called_default(text, *span) for span in of_new):
        return
    is_commonplace = written_value(changed.old) in _COMMONPLACE
    name = _spellings(changed.input, allows_prose=not is_commonplace)
    for start, end in _spans_of(changed.old, text):
        opening = max((each.end() for each in _SENTENCE_END.finditer(text, 0, start)), default=0)
        closing = next((each.start() for each in _SENTENCE_END.finditer(text, end)), len(text))
        sentence = text[opening:closing]
        is_outright = not re.search(r"\w", text[:start]) if passage.is_value else _is_called_default(text, start, end)
        if is_outright or passage.is_value:
            is_default = is_outright
        elif is_commonplace or of_new or IS_A_BOUND_OR_AN_EXAMPLE.search(text[max(0, start - _REACH) : start]):
            is_default = False
        else:
            # A plain word counts as a value only in quotes or code.
            is_marked = not text[start].isalpha() or text[start - 1 : start] in ("`", '"', "'")
            is_default = is_marked and bool(SPEAKS_OF_A_DEFAULT.search(sentence))
        owner = HAS_ITS_OWN_DEFAULT.search(sentence)
        if owner and owner[1].lower() not in PRONOUNS and not _is_in_the_code(project, owner[1]):
            continue
        if is_default and _has_subject(project, name, passage, (opening, start, closing), is_outright=is_outright):
            yield passage.text[start:end], sentence


def _is_called_default(text: str, start: int, end: int) -> bool:
    before, after = (" ".join(re.split(r"\s+", each)) for each in (text[max(0, start - _REACH) : start], text[end:]))
    return bool(LEADS_TO_A_DEFAULT.search(before) or FOLLOWS_A_DEFAULT.match(after[:_REACH]))


def _spans_of(default: str, text: str) -> Iterator[tuple[int, int]]:
    """Where a text has this value, in any spelling."""
    value = written_value(default)
    if isinstance(value, bool):
        spellings = list(SWITCH_WORDS[value])
    elif isinstance(value, (int, float)):
        yield from (each.span() for each in _NUMBER.finditer(text) if is_same_default(each[0], default))
        return
    elif value is None:
        spellings = ["none", "null"]
    elif constant(default) is ...:
        spellings = [default.rpartition(".")[2]]
    else:
        spellings = [str(value), str(value).replace("'", '"')] if value != "" else ['""', "''"]
    pattern = rf"(?<![\w/-])(?:{'|'.join(map(re.escape, spellings))})(?![\w/-]|\.\w)"
    yield from (each.span() for each in re.finditer(pattern, text, re.IGNORECASE))


def _spellings(declared: Input, *, allows_prose: bool) -> re.Pattern[str]:
    """Finds the input's name: `max_size`, `--max-size` or "max size". Only `allows_prose` admits one plain word."""
    names = [each for each in declared.names if len(each) > len("-x")] or declared.names
    each_joined = (r"(?:[\s-]|\\?_)?".join(map(re.escape, words_of(name))) for name in names)
    words = f"(?:{'|'.join(each_joined)})"
    is_telling = allows_prose or is_compound(declared.name)
    pattern = rf"(?:--)?{words}s?" if is_telling else rf"(?:--|(?<=[`*.\"])|^){words}"
    return re.compile(rf"(?<![\w-]){pattern}(?![\w-])", re.IGNORECASE)


def _has_subject(
    project: Project, name: re.Pattern[str], passage: Passage, places: tuple[int, int, int], *, is_outright: bool
) -> bool:
    """Whether a value is said of this name. `places` are its sentence's start, its own, and its sentence's end."""
    text, (opening, start, closing) = passage.text.text, places
    found = list(name.finditer(text))
    own = {each.end() for each in found if not _is_part_of_another_name(project, each)}
    mentions = sorted({each.end() for each in (*found, *_SOME_NAME.finditer(text))})
    if before := [end for end in mentions if opening < end <= start]:
        return before[-1] in own
    if labelled := name.search(passage.label):
        return _is_only_name(name, passage.label) and not _is_part_of_another_name(project, labelled)
    if after := [end for end in mentions if start < end <= closing]:
        return after[0] in own
    earlier = [end for end in mentions if end <= opening]
    is_of_another = "`" in passage.label
    return is_outright and bool(earlier) and earlier[-1] in own and not is_of_another


def _is_only_name(name: re.Pattern[str], label: str) -> bool:
    """Whether a label has the name as such, and not merely among the words of a description."""
    return len(re.findall(r"(?<![\w`-])[a-z]{2,}(?![\w`])", name.sub("", label))) <= _MOST_WORDS_BESIDE_A_LABEL


def _is_part_of_another_name(project: Project, name: re.Match[str]) -> bool:
    """Whether it makes another of the code's names with the word before or after, as in "the read timeout"."""
    before = _WORD_BEFORE.search(name.string, max(0, name.start() - _REACH), name.start())
    after = _WORD_AFTER.match(name.string, name.end())
    phrases = [f"{before[1]} {name[0]}"] if before and before[1].lower() not in QUALIFY_NO_NAME else []
    phrases += [f"{name[0]} {after[1]}"] if after and after[1].lower() not in QUALIFY_NO_NAME else []
    return any(_is_in_the_code(project, each.replace(" ", mark)) for each in phrases for mark in "_-")


def _is_in_the_code(project: Project, word: str) -> bool:
    return any(occurs_in_core(project, each) for each in (word, word.lower(), word.upper(), word.title()))
